//! A second tier that is a plugin. Its worker is sent held-out scores and training labels, and then
//! the scores of new instances.

use anyhow::Result;
use rayon::prelude::*;
use sensemble_api::classifier::protocol::FoldLabels;
use sensemble_api::combiner::protocol::Request;
use sensemble_api::wire::{self, Block};

use super::combiner::{Evidence, Panel, Tables, evidence, panel};
use crate::engine::{Engine, Fault, Inputs, Job, Outcome, Session, combiner};
use crate::plugins::Failure;
use crate::store::cache::{self, Key};
use crate::tasks::wsd::data::{Split, TrainingSense};
use crate::tasks::wsd::first_tier::ScoreTable;

/// What a combiner is asked about one lexelt.
pub struct Question {
    request: Request,
    /// The sense that each of the request's numbers stands for.
    senses: Vec<u32>,
    /// If nothing could be held out, there is nothing to train on.
    can_train: bool,
}

impl Question {
    /// `names` are those of the panel, which has `rows` new instances.
    pub fn new(names: &[String], evidence: &Evidence, queries: &Panel, rows: usize) -> Self {
        let Evidence { lexelt, held_out, .. } = evidence;
        let labels = lexelt.labels.iter().map(|own| bytemuck::cast_slice(own));
        let (labels, senses) = FoldLabels::with_senses(lexelt.entries.len() as u32, labels);
        let present =
            Vec::from_iter((0..names.len()).filter(|&at| held_out[at].and(queries[at]).is_some()));
        let scores = |panel: &Panel, rows: usize| {
            let of_row = |row| present.iter().filter_map(move |&at| Some(panel[at]?.row(row)));
            let renumbered = (0..rows)
                .flat_map(of_row)
                .flat_map(|row| senses.iter().map(|&sense| row[sense as usize]));
            Block(renumbered.collect())
        };
        let can_train = lexelt.can_hold_out();
        let request = Request {
            classifiers: present.iter().map(|&at| names[at].clone()).collect(),
            labels,
            held_out: scores(held_out, if can_train { lexelt.train.len() } else { 0 }),
            queries: scores(queries, rows),
        };
        Self { request, senses, can_train }
    }

    /// The combiner's scores as probabilities or, where it cannot be trained, each sense's share of the votes.
    pub fn ask(&self, session: &mut Session) -> Result<ScoreTable, Failure> {
        let (request, count) = (&self.request, self.senses.len());
        let scores = match self.can_train {
            true => session.ask(|worker| combiner::scores(worker, request))?,
            false => request
                .queries
                .0
                .chunks(request.classifiers.len() * count)
                .flat_map(|row| votes(row, count))
                .collect(),
        };
        let mut table = ScoreTable::blank(scores.len() / count, count);
        for (row, scores) in scores.chunks(count).enumerate() {
            table.set(row, bytemuck::cast_slice(&self.senses), &probabilities(scores));
        }
        Ok(table)
    }
}

fn votes(scores: &[f32], senses: usize) -> Vec<f32> {
    let mut votes = vec![0.0; senses];
    scores.chunks(senses).for_each(|scores| votes[TrainingSense::best(scores).index()] += 1.0);
    votes
}

/// Scores that are not negative are taken as shares, and others as logarithms of shares.
fn probabilities(scores: &[f32]) -> Vec<f32> {
    let (best, scores) =
        (TrainingSense::best(scores).index(), Vec::from_iter(scores.iter().map(|&s| f64::from(s))));
    let are_shares = scores[best] > 0.0 && scores.iter().all(|&score| score >= 0.0);
    let share = |&score: &f64| if are_shares { score } else { (score - scores[best]).exp() };
    let total: f64 = scores.iter().map(share).sum();
    let mut shares = Vec::from_iter(scores.iter().map(|score| (share(score) / total) as f32));
    // Rounding must not turn a narrow win into a tie.
    let below = shares[best].next_down();
    shares
        .iter_mut()
        .zip(&scores)
        .filter(|(_, own)| **own < scores[best])
        .for_each(|(share, _)| *share = share.min(below));
    shares
}

/// The questions about one split, which every combiner is asked.
struct Questions<'a> {
    split: &'a Split,
    /// There is none about a lexelt that no classifier answered.
    by_lexelt: Vec<Option<Question>>,
    key: Key,
    is_trial: bool,
}

/// A combiner's table for each lexelt, unless it failed on that one.
pub type Answers = Vec<Option<ScoreTable>>;

impl<'a> Questions<'a> {
    /// About the test instances or else, in a trial, the training instances.
    fn new(
        names: &[String],
        split: &'a Split,
        tables: &Tables,
        priors: &[Option<f32>],
        is_trial: bool,
    ) -> Self {
        let question = |at: usize| {
            let evidence = evidence(split, tables, at, priors)?;
            let (lexelt, test) = (evidence.lexelt, panel(tables, at, |opinion| &opinion.test));
            match is_trial {
                true => lexelt.can_hold_out().then(|| {
                    Question::new(names, &evidence, &evidence.held_out, lexelt.train.len())
                }),
                false => Some(Question::new(names, &evidence, &test, lexelt.test.len())),
            }
        };
        let by_lexelt = Vec::from_iter((0..split.lexelts.len()).map(question));
        let sent = by_lexelt.iter().zip(&split.lexelts).map(|(one, lexelt)| {
            (&lexelt.name, one.as_ref().map(|one| (&one.request, &one.senses)))
        });
        Self {
            split,
            is_trial,
            key: cache::key(&[&wire::encode(&Vec::from_iter(sent))]),
            by_lexelt,
        }
    }

    /// Each split has a worker of its own, since one split's labels are another's test labels.
    fn ask(&self, engine: &Engine, job: &Job) -> Result<Outcome<Answers>> {
        engine.run(job, &self.key, || {
            let (mut session, mut faults) = (job.session(&Inputs::default()), Vec::new());
            let answers =
                self.by_lexelt.iter().zip(&self.split.lexelts).map(|(question, lexelt)| {
                    let part = Some(lexelt.name.clone());
                    let answer = question.as_ref()?.ask(&mut session);
                    answer
                        .map_err(|failure| {
                            faults.push(Fault { failure, part, saw_test: !self.is_trial })
                        })
                        .ok()
                });
            let answers = answers.collect();
            Outcome { faults, ..session.finish() }.with(answers)
        })
    }
}

/// All that one combiner did in a run.
pub struct Combined {
    /// On the last split's training instances, by a worker that saw no test instance.
    pub trial: Outcome<Answers>,
    /// For each split.
    pub tests: Vec<Answers>,
    pub whole: Outcome,
}

/// Runs each job on each split. `names` are those of the tables' classifiers.
pub fn run(
    engine: &Engine,
    jobs: &[Job],
    names: &[String],
    splits: &[(&Split, Tables)],
    priors: &[Option<f32>],
) -> Result<Vec<Combined>> {
    let Some((last, tables)) = splits.last().filter(|_| !jobs.is_empty()) else {
        return Ok(Vec::new());
    };
    let trial = Questions::new(names, last, tables, priors, true);
    let tests: Vec<_> = splits
        .par_iter()
        .map(|(split, tables)| Questions::new(names, split, tables, priors, false))
        .collect();
    let combine = |job: &Job| {
        let trial = trial.ask(engine, job)?;
        let mut combined = Combined { whole: trial.clone().split().1, trial, tests: Vec::new() };
        for questions in &tests {
            let (answers, outcome) = questions.ask(engine, job)?.split();
            combined.whole = combined.whole.and(outcome);
            combined.tests.push(answers);
        }
        Ok(combined)
    };
    jobs.par_iter().with_max_len(1).map(combine).collect()
}
