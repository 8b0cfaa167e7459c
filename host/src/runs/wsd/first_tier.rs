//! Has every classifier answer for every fold and for the test set, in worker processes.
//!
//! A worker that has seen a fold's labels must not answer for that fold, so each pass has a worker
//! of its own. Only stock plugins, which are known to keep nothing between folds, share one.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::assignment::{self, Assignment, LAST_PASS};
use crate::plugins::{Budget, Failure, FailureKind, Launch, Worker};
use crate::runs::cache::{self, Cache, Key};
use crate::runs::members::{Member, Standing, blame};
use crate::wsd::Opinion;

/// A member with its limits. Its budget lasts for the whole run.
#[derive(Clone)]
pub struct Entrant {
    pub member: Member,
    pub budget: Arc<Budget>,
    pub memory_mb: u64,
}

impl Entrant {
    fn is_submission(&self) -> bool {
        self.member.standing == Standing::Submission
    }

    /// A submission is held to today's limits, even if it once passed under others.
    fn key(&self, assignment: &Assignment) -> Key {
        let key = assignment.key(&self.member);
        let limits = format!("{:?} {}", self.budget.limit(), self.memory_mb);
        match self.is_submission() {
            true => cache::key(&[key.as_bytes(), limits.as_bytes()]),
            false => key,
        }
    }

    pub fn start(&self, assignment: &Assignment) -> Result<Worker, Failure> {
        let Self { member, budget, memory_mb } = self;
        let (plugin, params, inputs) = (&member.plugin, &member.params, &assignment.inputs(member));
        Worker::start(&Launch {
            plugin,
            params,
            inputs,
            readable: &[],
            memory_mb: *memory_mb,
            budget,
        })
    }
}

/// What one classifier did on one split.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Performance {
    /// For each of the split's words. There is none where it failed.
    pub opinions: Vec<Option<Opinion>>,
    /// The first for each word, by pass and then by word.
    pub faults: Vec<Fault>,
    pub seconds: f64,
    pub memory_mb: f64,
    /// What it printed in workers that saw no test instance, and in those that did.
    pub logs: [String; 2],
    /// Only a submission has one.
    pub rehearsal: Option<Rehearsal>,
    #[serde(skip)]
    pub is_cached: bool,
}

impl Performance {
    /// If so, how far it got depends on the machine, and none of its tables should be used.
    pub fn ran_out_of_time(&self) -> bool {
        ran_out_of_time(&self.faults)
    }
}

fn ran_out_of_time(faults: &[Fault]) -> bool {
    faults.iter().any(|fault| fault.failure.kind == FailureKind::Timeout)
}

/// A performance as it stood before any worker saw a test instance.
///
/// After that, a plugin could spell out test text by its time, its memory or the words it fails on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rehearsal {
    /// The held-out votes for each of the split's words. There are none where it failed.
    pub votes: Vec<Vec<u32>>,
    pub faults: Vec<Fault>,
    pub seconds: f64,
    pub memory_mb: f64,
    pub log: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub word: String,
    pub failure: Failure,
    /// If so, the message may hold test text.
    pub saw_test: bool,
    pass: usize,
}

/// The passes that one worker makes over the words.
struct Job<'a> {
    contestant: &'a Contestant<'a>,
    passes: RangeInclusive<usize>,
    next: AtomicUsize,
}

struct Contestant<'a> {
    entrant: &'a Entrant,
    spent_before: Duration,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    performance: Performance,
    faults: Vec<Option<Fault>>,
    logs: [String; LAST_PASS + 1],
    words_left: usize,
}

impl State {
    fn faults_in(&self, order: &[usize]) -> Vec<Fault> {
        let faults = order.iter().filter_map(|&word| self.faults[word].clone());
        let mut faults = Vec::from_iter(faults);
        faults.sort_by_key(|fault| fault.pass);
        faults
    }
}

struct Round<'a> {
    assignment: &'a Assignment<'a>,
    /// The words, largest first, so that the last to finish are short.
    order: Vec<usize>,
    cache: &'a Cache,
    bar: &'a ProgressBar,
    /// The machine's first failure, which ends the round.
    breakdown: OnceLock<anyhow::Error>,
}

/// Each entrant's performance. The bar advances by 6 for each word of each entrant.
pub fn run(
    assignment: &Assignment,
    entrants: &[Entrant],
    cache: &Cache,
    bar: &ProgressBar,
) -> Result<Vec<Performance>> {
    let words = &assignment.split.words;
    let mut order: Vec<usize> = (0..words.len()).collect();
    order.sort_by_key(|&word| Reverse(words[word].train.len()));
    let round = Round { assignment, order, cache, bar, breakdown: OnceLock::new() };
    let contestants: Vec<Contestant> =
        entrants.par_iter().map(|entrant| round.enter(entrant)).collect();
    let unfinished =
        contestants.iter().filter(|contestant| !contestant.state().performance.is_cached);
    let jobs: Vec<Job> = unfinished.flat_map(Contestant::jobs).collect();
    // One thread does all of a submission's jobs in order, so that its last pass comes last.
    let shifts: Vec<&[Job]> = jobs
        .chunk_by(|a, b| {
            std::ptr::eq(a.contestant, b.contestant) && a.contestant.entrant.is_submission()
        })
        .collect();

    let next = AtomicUsize::new(0);
    rayon::broadcast(|_| {
        while let Some(shift) = shifts.get(next.fetch_add(1, Relaxed)) {
            shift.iter().for_each(|job| round.work_on(job));
        }
        // A stock plugin's answers do not depend on its worker, so idle threads can join in.
        let stock = || jobs.iter().filter(|job| job.contestant.entrant.member.plugin.stock);
        while let Some(job) = stock()
            .min_by_key(|job| job.next.load(Relaxed))
            .filter(|job| job.next.load(Relaxed) < words.len())
        {
            round.work_on(job);
        }
    });
    let performances =
        contestants.iter().map(|contestant| std::mem::take(&mut contestant.state().performance));
    round.breakdown.into_inner().map_or_else(|| Ok(performances.collect()), Err)
}

/// How far the bar advances in [`run`].
pub fn steps(words: usize, entrants: usize) -> usize {
    words * entrants * (LAST_PASS + 1)
}

impl Contestant<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no thread panics while it holds the state")
    }

    fn seconds(&self) -> f64 {
        (self.entrant.budget.spent() - self.spent_before).as_secs_f64()
    }

    fn end_rehearsal(&self, order: &[usize]) {
        let mut state = self.state();
        let faults = state.faults_in(order);
        let is_out = ran_out_of_time(&faults);
        let opinions = state.performance.opinions.iter().zip(&state.faults);
        let votes = opinions.map(|pair| match pair {
            (Some(opinion), None) if !is_out => opinion.held_out.votes().to_vec(),
            _ => Vec::new(),
        });
        state.performance.rehearsal = Some(Rehearsal {
            votes: votes.collect(),
            faults,
            seconds: self.seconds(),
            memory_mb: state.performance.memory_mb,
            log: state.logs.concat(),
        });
    }

    fn jobs(&self) -> Vec<Job<'_>> {
        let passes = match self.entrant.member.plugin.stock {
            true => vec![0..=LAST_PASS],
            false => (0..=LAST_PASS).map(|pass| pass..=pass).collect(),
        };
        let mut state = self.state();
        state.words_left = passes.len() * state.faults.len();
        passes
            .into_iter()
            .map(|passes| Job { contestant: self, passes, next: AtomicUsize::new(0) })
            .collect()
    }
}

impl<'a> Round<'a> {
    fn enter(&self, entrant: &'a Entrant) -> Contestant<'a> {
        let words = self.order.len();
        let key = entrant.key(self.assignment);
        let cached = self.cache.get(&key);
        let performance = match cached.or_else(|| self.cache.failures().get(&key)) {
            Some(cached) => {
                self.bar.inc(steps(words, 1) as u64);
                Performance { is_cached: true, ..cached }
            }
            None => {
                let opinions =
                    (0..words).map(|word| Some(self.assignment.foregone(word))).collect();
                Performance { opinions, ..Performance::default() }
            }
        };
        let state = State { performance, faults: vec![None; words], ..State::default() };
        Contestant { entrant, spent_before: entrant.budget.spent(), state: Mutex::new(state) }
    }

    fn work_on(&self, job: &Job) {
        let (contestant, pass) = (job.contestant, *job.passes.start());
        self.bar.set_message(contestant.entrant.member.name.clone());
        if pass == LAST_PASS && contestant.entrant.is_submission() {
            contestant.end_rehearsal(&self.order);
        }
        let mut worker = None;
        let mut words_done = 0;
        while let Some(&word) = self.order.get(job.next.fetch_add(1, Relaxed)) {
            if self.breakdown.get().is_some() {
                continue;
            }
            if let Err(failure) = self.answer(job, &mut worker, word) {
                if let Err(error) = blame(&contestant.entrant.member.name, Some(&failure)) {
                    self.breakdown.get_or_init(|| error);
                    continue;
                }
                let name = self.assignment.split.words[word].name.clone();
                let fault = &mut contestant.state().faults[word];
                if fault.as_ref().is_none_or(|other| pass < other.pass) {
                    *fault = Some(Fault {
                        word: name,
                        failure,
                        saw_test: job.passes.contains(&LAST_PASS),
                        pass,
                    });
                }
            }
            if worker
                .as_ref()
                .is_some_and(|worker| worker.as_ref().is_ok_and(|worker| !worker.is_alive()))
            {
                dismiss(job, worker.take());
            }
            words_done += 1;
            self.bar.inc(job.passes.clone().count() as u64);
        }
        dismiss(job, worker);
        let mut state = contestant.state();
        state.words_left -= words_done;
        if state.words_left == 0 && words_done > 0 {
            self.finish(contestant, &mut state);
        }
    }

    /// A worker that fails to start is not started again: it would fail for every word.
    fn answer(
        &self,
        job: &Job,
        worker: &mut Option<Result<Worker, Failure>>,
        position: usize,
    ) -> Result<(), Failure> {
        let (course, word) =
            (&self.assignment.courses[position], &self.assignment.split.words[position]);
        let has_rows = |pass| {
            if pass == LAST_PASS {
                !word.test.is_empty()
            } else {
                word.held_out_by(pass).next().is_some()
            }
        };
        let passes: Vec<usize> =
            job.passes.clone().filter(|&pass| course.has_choice(pass) && has_rows(pass)).collect();
        let has_failed = job.contestant.state().faults[position]
            .as_ref()
            .is_some_and(|fault| fault.pass < *job.passes.start());
        if passes.is_empty() || has_failed {
            return Ok(());
        }
        let entrant = job.contestant.entrant;
        let worker = worker
            .get_or_insert_with(|| entrant.start(self.assignment))
            .as_mut()
            .map_err(|failure| failure.clone())?;
        let reply = worker.call(&course.request(&entrant.member, &passes, &course.queries))?;
        let tables = assignment::tables(reply, passes.len())?;
        let mut state = job.contestant.state();
        let opinion = state.performance.opinions[position]
            .as_mut()
            .expect("opinions are removed only at the end");
        passes.into_iter().zip(tables).try_for_each(|(pass, scores)| match pass {
            LAST_PASS => course.copy(pass, &scores.0, 0..word.test.len(), &mut opinion.test),
            fold => course.copy(fold, &scores.0, word.held_out_by(fold), &mut opinion.held_out),
        })
    }

    fn finish(&self, contestant: &Contestant, state: &mut State) {
        state.performance.faults = state.faults_in(&self.order);
        let State { performance, faults, logs, .. } = state;
        for (opinion, fault) in performance.opinions.iter_mut().zip(&*faults) {
            opinion.take_if(|_| fault.is_some());
        }
        performance.seconds = contestant.seconds();
        performance.logs = [logs[..LAST_PASS].concat(), std::mem::take(&mut logs[LAST_PASS])];
        let key = contestant.entrant.key(self.assignment);
        if performance.faults.is_empty() {
            self.cache.put(&key, performance);
        } else {
            self.cache.failures().put(&key, performance);
        }
    }
}

fn dismiss(job: &Job, worker: Option<Result<Worker, Failure>>) {
    const LONGEST_LOG: usize = 64 << 10;
    let Some(Ok(worker)) = worker else { return };
    let usage = worker.finish();
    let mut state = job.contestant.state();
    state.performance.memory_mb = state.performance.memory_mb.max(usage.peak_memory_mb);
    let log = &mut state.logs[*job.passes.end()];
    if log.len() < LONGEST_LOG {
        log.push_str(&usage.log);
    }
}
