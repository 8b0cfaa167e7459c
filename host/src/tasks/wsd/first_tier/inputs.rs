//! What classifiers' workers are sent for one split, and where their scores go.

use anyhow::Result;
use rayon::prelude::*;
use sensemble_api::classifier::protocol::{FoldLabels, Queries, Request, TEXT, VECTORS};
use sensemble_api::wire;

use super::packing::Numbering;
use super::score_table::{Opinion, ScoreTable};
use super::vectors::Vectors;
use crate::engine::{Inputs, Job, Session, classifier};
use crate::plugins::Failure;
use crate::store::cache::{self, Key};
use crate::tasks::wsd::data::{FOLDS, Fold, Lexelt, LexicalSample, Split, TrainingSense};

pub struct WorkerInputs<'a> {
    pub split: &'a Split,
    /// One for each of the split's lexelts.
    lexelts: Vec<LexeltInputs>,
    numbering: Numbering,
    /// Without vectors and then with them, each with a hash of everything that is sent.
    shared: [(Inputs, Key); 2],
}

struct LexeltInputs {
    /// Its position in the training text.
    position: usize,
    /// Without each fold and then with all, each with the senses that the worker's numbers stand for.
    labels: Vec<(FoldLabels, Vec<TrainingSense>)>,
    test: Queries,
}

impl LexeltInputs {
    /// Where only one sense is possible, no classifier is needed.
    fn has_choice(&self, pass: usize) -> bool {
        self.labels[pass].1.len() > 1
    }
}

impl<'a> WorkerInputs<'a> {
    pub fn new(sample: &LexicalSample, split: &'a Split, vectors: &Vectors) -> Result<Self> {
        let numbering = Numbering::new(sample, split);
        let all = split.all_lexelts();
        let of_lexelt = |lexelt: &Lexelt| {
            let labels = |held_out| {
                let (labels, senses) =
                    FoldLabels::new(lexelt.labels_without(held_out).map(bytemuck::cast_slice));
                (labels, bytemuck::cast_vec(senses))
            };
            let own = LexeltInputs {
                position: all.partition_point(|other| other.name < lexelt.name),
                labels: Fold::ALL.map(Some).into_iter().chain([None]).map(labels).collect(),
                test: numbering.queries(sample, vectors, &lexelt.name, &lexelt.test),
            };
            (cache::key(&[&wire::encode(&(own.position, &own.labels)), &own.test.text.0]), own)
        };
        let (text, (keys, lexelts)): (_, (Vec<Key>, Vec<_>)) = rayon::join(
            || numbering.training(sample, split).to_bytes(),
            || split.lexelts.par_iter().map(of_lexelt).unzip(),
        );
        let parts = Vec::from_iter(keys.iter().map(|key| &key.as_bytes()[..]).chain([&text[..]]));
        let (key, text) =
            rayon::join(|| cache::key(&parts), || Inputs::default().with(TEXT, &text));

        let (text, training) = (text?, vectors.of(all.iter().flat_map(|lexelt| &lexelt.train)));
        let mut parts = vec![key.as_bytes(), bytemuck::cast_slice(&training)];
        parts.extend(lexelts.iter().map(|lexelt| bytemuck::cast_slice(&lexelt.test.vectors.0)));
        let shared = [
            (text.clone().with(VECTORS, &[])?, key),
            (text.with(VECTORS, parts[1])?, cache::key(&parts)),
        ];
        Ok(Self { split, lexelts, numbering, shared })
    }

    pub fn key(&self, job: &Job) -> &Key {
        &self.shared[usize::from(reads_vectors(job))].1
    }

    pub fn session(&self, job: &Job) -> Session {
        job.session(&self.shared[usize::from(reads_vectors(job))].0)
    }

    /// Asks about some lexelts, for the tables of `folds` and, `with_test`, of the test instances.
    /// A worker that is never asked for those is sent nothing of the test set.
    pub fn ask(
        &self,
        session: &mut Session,
        lexelts: &[usize],
        folds: &[Fold],
        with_test: bool,
    ) -> Result<Vec<Opinion>, Failure> {
        let count = |at: usize| if with_test { self.split.lexelts[at].test.len() } else { 0 };
        let asked = lexelts.iter().map(|&at| (at, &self.lexelts[at].test, count(at)));
        self.ask_about(session, &Vec::from_iter(asked), folds, false)
    }

    /// The table of new instances of a lexelt. The worker keeps its model for the next batch.
    pub fn ask_for_new(
        &self,
        session: &mut Session,
        at: usize,
        queries: &Queries,
        count: usize,
    ) -> Result<ScoreTable, Failure> {
        Ok(self.ask_about(session, &[(at, queries, count)], &[], true)?.remove(0).test)
    }

    /// Packs new instances of a lexelt, as its test instances were.
    pub fn queries(
        &self,
        sample: &LexicalSample,
        vectors: &Vectors,
        at: usize,
        instances: &[usize],
    ) -> Queries {
        self.numbering.queries(sample, vectors, &self.split.lexelts[at].name, instances)
    }

    /// Sends one message about all that are `asked`: each a lexelt, its queries and their number.
    fn ask_about(
        &self,
        session: &mut Session,
        asked: &[(usize, &Queries, usize)],
        folds: &[Fold],
        keep: bool,
    ) -> Result<Vec<Opinion>, Failure> {
        let request = |&(at, queries, count): &(usize, &Queries, usize)| {
            let own = &self.lexelts[at];
            let labels = |pass| own.has_choice(pass).then(|| own.labels[pass].0.clone());
            let folds = folds.iter().filter_map(|fold| labels(fold.index()));
            let folds = Vec::from_iter(folds.filter(|fold| fold.held_out_count() > 0));
            let last = labels(FOLDS).filter(|_| count > 0).map(|labels| {
                let vectors = reads_vectors(&session.job).then(|| queries.vectors.clone());
                (
                    labels,
                    Queries { text: queries.text.clone(), vectors: vectors.unwrap_or_default() },
                )
            });
            let request = Request { lexelt: own.position, folds, last, keep, more: Vec::new() };
            (!request.folds.is_empty() || request.last.is_some()).then_some((request, count))
        };
        let (mut more, counts): (Vec<_>, Vec<_>) = asked.iter().filter_map(request).unzip();
        let mut tables = Vec::new().into_iter();
        if !more.is_empty() {
            let first = more.remove(0);
            let request = Request { more, ..first };
            tables =
                session.ask(|worker| classifier::scores(worker, &request, &counts))?.into_iter();
        }
        Ok(asked
            .iter()
            .map(|&(at, _, count)| self.opinion(at, folds, count, &mut tables))
            .collect())
    }

    /// Takes a lexelt's tables from a reply.
    fn opinion(
        &self,
        at: usize,
        folds: &[Fold],
        count: usize,
        tables: &mut impl Iterator<Item = Vec<f32>>,
    ) -> Opinion {
        let (own, lexelt) = (&self.lexelts[at], &self.split.lexelts[at]);
        let mut fill = |table: &mut ScoreTable, pass: usize, rows: Vec<usize>| {
            let senses = &own.labels[pass].1;
            if !own.has_choice(pass) {
                // A fold that holds out everything knows no sense, and its rows are in no figure.
                let only = [senses.first().copied().unwrap_or_default()];
                rows.into_iter().for_each(|row| table.set(row, &only, &[1.0]));
            } else if !rows.is_empty() {
                let scores = tables.next().expect("the reply has been checked");
                rows.into_iter()
                    .zip(scores.chunks(senses.len()))
                    .for_each(|(row, scores)| table.set(row, senses, scores));
            }
        };
        let held_out = if folds.is_empty() { 0 } else { lexelt.train.len() };
        let [mut held_out, mut test] =
            [held_out, count].map(|rows| ScoreTable::blank(rows, lexelt.senses.len()));
        folds.iter().for_each(|&fold| {
            fill(&mut held_out, fold.index(), lexelt.held_out_by(fold).collect())
        });
        fill(&mut test, FOLDS, (0..count).collect());
        Opinion { held_out, test }
    }
}

/// Stock plugins say if they need vectors, so the others keep their cached tables when one is added.
fn reads_vectors(job: &Job) -> bool {
    job.member.plugin.manifest.needs_vectors || !job.member.plugin.stock
}
