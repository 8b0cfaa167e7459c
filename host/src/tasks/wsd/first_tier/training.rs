//! Has one classifier answer for every fold and for the test set.
//!
//! A worker that has seen a fold's labels must not answer for that fold, so each pass has a worker
//! of its own. Only stock plugins, which are known to keep nothing between folds, share one.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;
use sensemble_api::wire::Block;
use serde::{Deserialize, Serialize};

use super::inputs::{WorkerInputs, reads_dictionary, reads_vectors};
use super::questions::{PASSES, Question, ask};
use super::score_table::Opinion;
use super::vectors::Vectors;
use crate::engine::{Engine, Fault, Job, Outcome, Session, Standing, classifier};
use crate::store::cache::{self, Key};
use crate::tasks::wsd::data::{FOLDS, Fold, Lexelt, LexicalSample, Split, TrainingSense};

/// A stock plugin is asked about as many lexelts at once as have about this many instances.
const BATCH: usize = 500;

/// A classifier's tables for each lexelt, unless it failed on that one.
type Opinions = Vec<Option<Opinion>>;

/// A submission's outcome as it stood before any worker saw a test instance. After that, it could
/// spell out test text by its time, its memory or the lexelts that it fails on.
pub type HeldOutVotes = Outcome<Vec<Option<Vec<TrainingSense>>>>;

/// All that a classifier gives for one split.
#[derive(Default, Serialize, Deserialize)]
pub struct ClassifierOutput {
    pub opinions: Opinions,
    pub before_test: Option<HeldOutVotes>,
    /// What it wants to be given back in `predict`.
    pub stored: Block<u8>,
}

/// All that every classifier is sent for one split.
pub struct Round<'a> {
    split: &'a Split,
    inputs: WorkerInputs<'a>,
    /// One for each of the split's lexelts.
    questions: Vec<Question<'a>>,
    /// Of the questions apart from their vectors, and of those.
    hashes: [Key; 2],
}

impl<'a> Round<'a> {
    pub fn new(sample: &LexicalSample, split: &'a Split, vectors: &Vectors) -> Result<Self> {
        let inputs = WorkerInputs::new(sample, split, vectors, 0..PASSES)?;
        let question = |lexelt: &'a Lexelt| {
            let question = inputs.question((sample, vectors), (lexelt, 0), &lexelt.test, 0..PASSES);
            (question.hashes(), question)
        };
        let (hashes, questions): (Vec<_>, Vec<_>) = split.lexelts.par_iter().map(question).unzip();
        let hash = |part: usize| {
            cache::key(&Vec::from_iter(hashes.iter().map(|it| &it[part].as_bytes()[..])))
        };
        Ok(Self { split, inputs, questions, hashes: [0, 1].map(hash) })
    }

    fn key(&self, job: &Job) -> Key {
        let vectors = &self.hashes[usize::from(reads_vectors(job))];
        cache::key(&[
            self.inputs.key(job).as_bytes(),
            self.hashes[0].as_bytes(),
            vectors.as_bytes(),
        ])
    }
}

/// The bar advances by [`PASSES`] for each lexelt.
pub fn train(
    engine: &Engine,
    job: &Job,
    round: &Round,
    bar: &ProgressBar,
) -> Result<Outcome<ClassifierOutput>> {
    let lexelts = &round.split.lexelts;
    let outcome = engine.run(job, &round.key(job), || {
        bar.set_message(job.member.name.clone());
        let mut order = Vec::from_iter(0..lexelts.len());
        order.sort_by_key(|&at| Reverse(lexelts[at].train.len()));
        let states = lexelts.iter().map(|_| Mutex::default()).collect();
        Training { job, round, bar, order, states, stored: Mutex::default() }.run()
    })?;
    bar.inc(if outcome.cost.cached { (PASSES * lexelts.len()) as u64 } else { 0 });
    Ok(outcome)
}

struct Training<'a> {
    job: &'a Job,
    round: &'a Round<'a>,
    bar: &'a ProgressBar,
    /// The lexelts, largest first, so that the last to finish are short.
    order: Vec<usize>,
    states: Vec<Mutex<State>>,
    stored: Mutex<Vec<Block<u8>>>,
}

/// How far one lexelt has got.
#[derive(Default)]
struct State {
    opinion: Opinion,
    /// That of the earliest pass that failed, so that it does not depend on which worker was quicker.
    fault: Option<(usize, Fault)>,
}

impl Training<'_> {
    fn run(self) -> Outcome<ClassifierOutput> {
        let in_own_worker = |pass| self.work(pass..pass + 1, &AtomicUsize::new(0));
        let in_parallel = |count: usize, work: &(dyn Fn(usize) -> Outcome + Sync)| {
            (0..count)
                .into_par_iter()
                .with_max_len(1)
                .map(work)
                .reduce(Outcome::default, Outcome::and)
        };
        let mut before_test = None;
        let outcome = if self.job.member.plugin.stock {
            // Its answers do not depend on its worker, so threads that fall idle can join in.
            let next = AtomicUsize::new(0);
            in_parallel(rayon::current_num_threads(), &|_| self.work(0..PASSES, &next))
        } else if self.job.member.standing == Standing::Submission {
            let folds = in_parallel(FOLDS, &in_own_worker);
            let votes = |state: &mut State| state.opinion.held_out.votes().to_vec();
            before_test = Some(self.gather(folds.clone(), votes));
            folds.and(in_own_worker(FOLDS))
        } else {
            in_parallel(PASSES, &in_own_worker)
        };
        let (opinions, outcome) =
            self.gather(outcome, |state| std::mem::take(&mut state.opinion)).split();
        // A worker that joined late has stored less.
        let stored = self.stored.into_inner().unwrap_or_default().into_iter();
        let stored = stored.max_by_key(|it| it.0.len()).unwrap_or_default();
        outcome.with(ClassifierOutput { opinions, before_test, stored })
    }

    /// Has one worker make these passes over the lexelts that are `next`.
    fn work(&self, passes: std::ops::Range<usize>, next: &AtomicUsize) -> Outcome {
        let mut session = self.round.inputs.session(self.job, passes.clone(), &[]);
        let lexelts = &self.round.split.lexelts;
        let (folds, with_test) =
            (&Fold::ALL[passes.start..passes.end.min(FOLDS)], passes.end == PASSES);
        let has_failed =
            |state: &State| state.fault.as_ref().is_some_and(|&(pass, _)| pass < passes.start);
        let mut alone = Vec::new();
        while let Some(batch) = alone.pop().or_else(|| self.take(next, passes.len())) {
            if has_failed(&self.state(batch[0])) {
                continue;
            }
            let questions = Vec::from_iter(batch.iter().map(|&at| &self.round.questions[at]));
            let session = session.as_mut().map_err(|failure| failure.clone());
            match (session.and_then(|it| ask(it, &questions, passes.clone(), false)), batch) {
                (Ok(parts), _) => {
                    for (&at, part) in batch.iter().zip(parts) {
                        let rows = folds.iter().flat_map(|&fold| lexelts[at].held_out_by(fold));
                        self.state(at).opinion.merge(part, rows, with_test);
                    }
                }
                (Err(failure), &[at]) => {
                    let (mut state, part) = (self.state(at), Some(lexelts[at].name.clone()));
                    if !has_failed(&state) {
                        let fault = Fault { failure, part, saw_test: with_test };
                        state.fault = Some((passes.start, fault));
                    }
                }
                // Only the lexelt that caused a failure must lose its answers.
                (Err(_), _) => alone.extend(batch.chunks(1).rev()),
            }
        }
        if let Ok(session) = &mut session
            && with_test
            && session.is_running()
            && reads_dictionary(self.job)
            && self.job.member.standing != Standing::Submission
            && let Ok(mut stored) = self.stored.lock()
        {
            stored.extend(session.ask(classifier::stored));
        }
        session.map(Session::finish).unwrap_or_default()
    }

    /// The next lexelt and, for a stock plugin, some of the smaller ones that follow it.
    fn take(&self, next: &AtomicUsize, passes: usize) -> Option<&[usize]> {
        let first = &self.round.split.lexelts[*self.order.get(next.load(Relaxed))?];
        let fitting = BATCH / (first.train.len() + first.test.len()).max(1);
        let count = if self.job.member.plugin.stock { fitting.max(1) } else { 1 };
        let batch = self.order.get(next.fetch_add(count, Relaxed)..)?.chunks(count).next()?;
        self.bar.inc((passes * batch.len()) as u64);
        Some(batch)
    }

    /// Adds the faults so far, and an output for each lexelt that has none.
    fn gather<T>(
        &self,
        mut outcome: Outcome,
        output: impl Fn(&mut State) -> T,
    ) -> Outcome<Vec<Option<T>>> {
        let mut faults =
            Vec::from_iter(self.order.iter().filter_map(|&at| self.state(at).fault.clone()));
        faults.sort_by_key(|&(pass, _)| pass);
        outcome.faults = faults.into_iter().map(|(_, fault)| fault).collect();
        let is_out = outcome.ran_out_of_time();
        let states = (0..self.states.len()).map(|at| self.state(at));
        outcome.with(
            states
                .map(|mut state| (!is_out && state.fault.is_none()).then(|| output(&mut state)))
                .collect(),
        )
    }

    fn state(&self, at: usize) -> std::sync::MutexGuard<'_, State> {
        self.states[at].lock().expect("no thread panics while it holds a state")
    }
}
