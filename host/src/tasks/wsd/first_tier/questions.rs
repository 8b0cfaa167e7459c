//! What a classifier is asked about each lexelt, and where its scores go.

use std::ops::Range;

use sensemble_api::classifier::protocol::{FoldEntries, FoldLabels, Queries, Request};
use sensemble_api::text::packed::Topics;
use sensemble_api::wire::{self, Block};

use super::inputs::{reads_dictionary, reads_vectors};
use super::score_table::{Opinion, ScoreTable};
use crate::engine::{Job, Session, classifier};
use crate::plugins::Failure;
use crate::store::cache::{self, Key};
use crate::tasks::wsd::data::{FOLDS, Fold, Lexelt, TrainingSense};

/// One for each fold, and a last one for the test set.
pub const PASSES: usize = FOLDS + 1;
/// The pass that learns from all labels.
pub const LAST_PASS: Range<usize> = FOLDS..PASSES;

pub fn held_out_in(pass: usize) -> Option<Fold> {
    Fold::ALL.get(pass).copied()
}

pub struct Question<'a> {
    pub lexelt: &'a Lexelt,
    /// Its position in the training text.
    position: usize,
    /// For each pass.
    known: Vec<Known>,
    queries: Queries,
    topics: Topics,
    /// The number of queries.
    count: usize,
}

/// The labels that one model learns from.
#[derive(Default)]
struct Known {
    /// Their senses are those that have examples.
    labels: FoldLabels,
    /// The sense that each of a worker's numbers stands for. Those with no example come last.
    senses: Vec<TrainingSense>,
}

impl<'a> Question<'a> {
    pub(super) fn new(
        lexelt: &'a Lexelt,
        position: usize,
        passes: Range<usize>,
        (queries, topics, count): (Queries, Topics, usize),
    ) -> Self {
        let known = |pass| {
            let labels = lexelt.labels_without(held_out_in(pass)).map(bytemuck::cast_slice);
            let (labels, mut senses) = FoldLabels::new(labels);
            let unseen =
                Vec::from_iter((0..lexelt.entries.len() as u32).filter(|it| !senses.contains(it)));
            senses.extend(unseen);
            Known { labels, senses: bytemuck::cast_vec(senses) }
        };
        let known = (0..PASSES)
            .map(|pass| if passes.contains(&pass) { known(pass) } else { Known::default() });
        Self { lexelt, position, known: known.collect(), queries, topics, count }
    }

    /// Hashes of all that it sends and that decides its tables: apart from vectors, and then of those.
    pub fn hashes(&self) -> [Key; 2] {
        let known = Vec::from_iter(self.known.iter().map(|it| (&it.labels, &it.senses)));
        let asked =
            wire::encode(&(self.position, known, &self.lexelt.entries, self.lexelt.commonest()));
        let vectors = [&self.queries.vectors.0[..], &self.topics.values].map(bytemuck::cast_slice);
        [cache::key(&[&asked, &self.queries.text.0]), cache::key(&vectors)]
    }

    /// The senses that a job's model scores in a pass.
    fn senses(&self, job: &Job, pass: usize) -> &[TrainingSense] {
        let Known { labels, senses } = &self.known[pass];
        if reads_dictionary(job) { senses } else { &senses[..labels.sense_count] }
    }

    /// The rows that a pass answers for, in its table.
    fn rows(&self, pass: usize) -> Vec<usize> {
        match held_out_in(pass) {
            Some(fold) => self.lexelt.held_out_by(fold).collect(),
            None => (0..self.count).collect(),
        }
    }

    /// There is none where only one sense is possible, or nothing is to be answered.
    fn request(&self, job: &Job, passes: Range<usize>, keep: bool) -> Option<Request> {
        let mut request = Request { lexelt: self.position, keep, ..Request::default() };
        for pass in passes.clone() {
            let (senses, labels) = (self.senses(job, pass), &self.known[pass].labels);
            let rows = if pass == FOLDS { self.count } else { labels.held_out_count() };
            if senses.len() < 2 || rows == 0 {
                continue;
            }
            let labels = FoldLabels { sense_count: senses.len(), ..labels.clone() };
            if pass < FOLDS {
                request.folds.push(labels);
            } else if reads_vectors(job) {
                request.last = Some((labels, self.queries.clone()));
                if reads_dictionary(job) {
                    request.topics = self.topics.clone();
                }
            } else {
                request.last =
                    Some((labels, Queries { text: self.queries.text.clone(), ..<_>::default() }));
            }
            if reads_dictionary(job) {
                let senses =
                    Block(senses.iter().map(|it| self.lexelt.entries[it.index()]).collect());
                request.entries.push(FoldEntries { pass: pass - passes.start, senses });
            }
        }
        (!request.folds.is_empty() || request.last.is_some()).then_some(request)
    }

    /// Takes its tables from a reply.
    fn opinion(
        &self,
        job: &Job,
        passes: Range<usize>,
        tables: &mut impl Iterator<Item = Vec<f32>>,
    ) -> Opinion {
        let lexelt = self.lexelt;
        let held_out = if passes.start < FOLDS { lexelt.train.len() } else { 0 };
        let test = if passes.end == PASSES { self.count } else { 0 };
        let [mut held_out, mut test] =
            [held_out, test].map(|rows| ScoreTable::blank(rows, lexelt.senses.len()));
        for pass in passes {
            let (table, rows) =
                (if pass < FOLDS { &mut held_out } else { &mut test }, self.rows(pass));
            match self.senses(job, pass) {
                _ if rows.is_empty() => {}
                // With no example to learn from, it falls back on the dictionary's first sense.
                [] if pass == FOLDS => {
                    rows.into_iter().for_each(|row| table.vote(row, lexelt.commonest()))
                }
                [] => {}
                only @ [_] => rows.into_iter().for_each(|row| table.set(row, only, &[1.0])),
                senses => {
                    let scores = tables.next().expect("the reply has been checked");
                    let rows = rows.into_iter().zip(scores.chunks(senses.len()));
                    rows.for_each(|(row, scores)| table.set(row, senses, scores));
                }
            }
        }
        Opinion { held_out, test }
    }
}

/// Asks some questions in one message, of a worker that was started for these `passes`. One that
/// never makes the last pass is sent nothing of the test set. It may `keep` its models for new text.
pub fn ask(
    session: &mut Session,
    questions: &[&Question],
    passes: Range<usize>,
    keep: bool,
) -> Result<Vec<Opinion>, Failure> {
    let request =
        |it: &&Question| Some((it.request(&session.job, passes.clone(), keep)?, it.count));
    let (mut more, counts): (Vec<_>, Vec<_>) = questions.iter().filter_map(request).unzip();
    let mut tables = Vec::new().into_iter();
    if !more.is_empty() {
        let first = more.remove(0);
        let request = Request { more, ..first };
        tables = session.ask(|worker| classifier::scores(worker, &request, &counts))?.into_iter();
    }
    Ok(questions.iter().map(|it| it.opinion(&session.job, passes.clone(), &mut tables)).collect())
}
