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

use super::inputs::WorkerInputs;
use super::score_table::Opinion;
use crate::engine::{Engine, Fault, Job, Outcome, Standing};
use crate::tasks::wsd::data::{FOLDS, Fold, TrainingSense};

/// One for each fold, and a last one for the test set. The bar advances by this much for a lexelt.
pub const PASSES: usize = FOLDS + 1;

/// A classifier's tables for each lexelt, unless it failed on that one.
type Opinions = Vec<Option<Opinion>>;

/// A submission's outcome as it stood before any worker saw a test instance. After that, it could
/// spell out test text by its time, its memory or the lexelts that it fails on.
pub type HeldOutVotes = Outcome<Vec<Option<Vec<TrainingSense>>>>;

pub fn train(
    engine: &Engine,
    job: &Job,
    inputs: &WorkerInputs,
    bar: &ProgressBar,
) -> Result<Outcome<(Opinions, Option<HeldOutVotes>)>> {
    let lexelts = &inputs.split.lexelts;
    let outcome = engine.run(job, inputs.key(job), || {
        bar.set_message(job.member.name.clone());
        let mut order = Vec::from_iter(0..lexelts.len());
        order.sort_by_key(|&at| Reverse(lexelts[at].train.len()));
        let states = lexelts.iter().map(|_| Mutex::default()).collect();
        Training { job, inputs, bar, order, states }.run()
    })?;
    bar.inc(if outcome.cost.cached { (PASSES * lexelts.len()) as u64 } else { 0 });
    Ok(outcome)
}

struct Training<'a> {
    job: &'a Job,
    inputs: &'a WorkerInputs<'a>,
    bar: &'a ProgressBar,
    /// The lexelts, largest first, so that the last to finish are short.
    order: Vec<usize>,
    states: Vec<Mutex<State>>,
}

/// How far one lexelt has got.
#[derive(Default)]
struct State {
    opinion: Opinion,
    /// That of the earliest pass that failed, so that it does not depend on which worker was quicker.
    fault: Option<(usize, Fault)>,
}

impl Training<'_> {
    fn run(self) -> Outcome<(Opinions, Option<HeldOutVotes>)> {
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
        outcome.with((opinions, before_test))
    }

    /// Has one worker make these passes over the lexelts that are `next`.
    fn work(&self, passes: std::ops::Range<usize>, next: &AtomicUsize) -> Outcome {
        let mut session = self.inputs.session(self.job);
        let (folds, with_test) =
            (&Fold::ALL[passes.start..passes.end.min(FOLDS)], passes.end == PASSES);
        let has_failed =
            |state: &State| state.fault.as_ref().is_some_and(|&(pass, _)| pass < passes.start);
        while let Some(&at) = self.order.get(next.fetch_add(1, Relaxed)) {
            self.bar.inc(passes.len() as u64);
            if has_failed(&self.state(at)) {
                continue;
            }
            let reply = self.inputs.ask(&mut session, at, folds, with_test);
            let (mut state, lexelt) = (self.state(at), &self.inputs.split.lexelts[at]);
            let rows = folds.iter().flat_map(|&fold| lexelt.held_out_by(fold));
            match reply {
                Ok(part) => state.opinion.merge(part, rows, with_test),
                Err(_) if has_failed(&state) => {}
                Err(failure) => {
                    let fault =
                        Fault { failure, part: Some(lexelt.name.clone()), saw_test: with_test };
                    state.fault = Some((passes.start, fault));
                }
            }
        }
        session.finish()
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
