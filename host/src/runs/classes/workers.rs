//! Starts metrics' workers on the corpus, within their limits.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use sensemble_api::metric::protocol::Survey;

use super::MetricRow;
use crate::classes::Class;
use crate::classes::graph::{NEIGHBOURS, Neighbours};
use crate::classes::paper::{Failed, Similarities};
use crate::data::corpus::Corpus;
use crate::experiment::Limits;
use crate::plugins::{Budget, Failure, FailureKind, Launch, MetricClient, SharedBytes, Worker};
use crate::runs::cache::{self, Cache, Key};
use crate::runs::members::{Member, blame};
use crate::runs::{Options, progress};

/// All that the workers of one run have in common.
pub struct Workers<'a> {
    text: SharedBytes,
    hash: Key,
    /// The second input: 0 for a corpus that stays as it is, and 1 for one that is re-parsed.
    flags: [SharedBytes; 2],
    candidates: usize,
    time: Duration,
    memory_mb: u64,
    cache: &'a Cache,
    is_quiet: bool,
    /// The machine's first failure, and the metric that met it.
    breakdown: OnceLock<(String, Failure)>,
}

impl<'a> Workers<'a> {
    pub fn new(corpus: &Corpus, limits: Limits, options: &'a Options) -> Result<Self> {
        let bytes = corpus.text.encode();
        let candidates = corpus.text.candidates.len();
        let (tokens, pairs) =
            (corpus.text.tokens.len() as f64 / 1e6, (candidates * candidates) as f64 / 2e6);
        Ok(Self {
            text: SharedBytes::new(&bytes)?,
            hash: cache::key(&[&bytes]),
            flags: [SharedBytes::new(&[0])?, SharedBytes::new(&[1])?],
            candidates,
            // Both grow with the millions of tokens and of pairs.
            time: limits.time_or((60.0 + 30.0 * tokens + 5.0 * pairs).round()),
            memory_mb: limits.memory_mb_or((1024.0 + 200.0 * tokens + 16.0 * pairs) as u64),
            cache: &options.cache,
            is_quiet: options.is_quiet,
            breakdown: OnceLock::new(),
        })
    }

    /// Fails if the machine has, for any metric.
    pub fn check_machine(&self) -> Result<()> {
        self.breakdown.get().map_or(Ok(()), |(name, failure)| blame(name, Some(failure)))
    }

    /// The hash of the tokens and the candidates.
    pub fn corpus_hash(&self) -> Key {
        self.hash
    }

    pub fn bar(&self, label: &str, steps: usize) -> ProgressBar {
        if self.is_quiet { ProgressBar::hidden() } else { progress::bar(label, steps) }
    }

    /// Has a metric read the corpus. If that fails, so does every question to it.
    pub fn open(&self, member: &Member, will_merge: bool) -> OpenMetric<'_> {
        let budget = Budget::new(self.time);
        let key = self.key(member, if will_merge { "merging" } else { "still" });
        let known: Option<(Failure, String)> = self.cache.failures().get(&key);
        let launch = Launch {
            plugin: &member.plugin,
            params: &member.params,
            inputs: &[&self.text, &self.flags[usize::from(will_merge)]],
            readable: &[],
            memory_mb: self.memory_mb,
            budget: &budget,
        };
        let (started, log) = match known {
            Some((failure, log)) => (Err(failure), log),
            None => (Worker::start(&launch), String::new()),
        };
        let row =
            MetricRow { log, failure: started.as_ref().err().cloned(), ..MetricRow::of(member) };
        OpenMetric {
            worker: started.ok(),
            client: MetricClient { candidates: self.candidates },
            budget,
            row,
            failures: (self.cache.failures(), key),
            breakdown: &self.breakdown,
        }
    }

    fn key(&self, member: &Member, question: &str) -> Key {
        let asked = format!("{question} {} {:?} {}", member.params, self.time, self.memory_mb);
        cache::key(&[self.hash.as_bytes(), member.plugin.hash.as_bytes(), asked.as_bytes()])
    }

    /// A metric's neighbours of every candidate, from the cache if it has them.
    pub fn neighbours(&self, member: &Member) -> (MetricRow, Option<Neighbours>) {
        let key = self.key(member, &format!("{NEIGHBOURS} neighbours"));
        if let Some((seconds, peak_memory_mb, log, neighbours)) = self.cache.get(&key) {
            return (
                MetricRow { seconds, peak_memory_mb, log, ..MetricRow::of(member) },
                Some(neighbours),
            );
        }
        let mut metric = self.open(member, false);
        let neighbours = metric.neighbours(NEIGHBOURS).ok();
        let row = metric.close();
        if let Some(neighbours) = &neighbours {
            self.cache.put(&key, &(row.seconds, row.peak_memory_mb, &row.log, neighbours));
        }
        (row, neighbours)
    }
}

/// A metric at work. It remembers its first failure.
pub struct OpenMetric<'a> {
    worker: Option<Worker>,
    client: MetricClient,
    budget: Arc<Budget>,
    row: MetricRow,
    /// Where a failure is kept, and under which key.
    failures: (Cache, Key),
    breakdown: &'a OnceLock<(String, Failure)>,
}

impl OpenMetric<'_> {
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut MetricClient, &mut Worker) -> Result<T, Failure>,
    ) -> Result<T, Failed> {
        let worker = self.worker.as_mut().filter(|_| self.row.failure.is_none()).ok_or(Failed)?;
        question(&mut self.client, worker).map_err(|failure| {
            self.row.failure = Some(failure);
            Failed
        })
    }

    pub fn neighbours(&mut self, keep: usize) -> Result<Neighbours, Failed> {
        self.ask(|client, worker| client.neighbours(worker, keep))
    }

    /// Ends the worker, and gives the metric's row with what it used and any failure.
    pub fn close(self) -> MetricRow {
        let usage = self.worker.map(Worker::finish).unwrap_or_default();
        let seconds = self.budget.spent().as_secs_f64();
        let (log, (failures, key)) = (self.row.log + &usage.log, self.failures);
        match &self.row.failure {
            Some(failure) if failure.kind == FailureKind::System => {
                self.breakdown.get_or_init(|| (self.row.name.clone(), failure.clone()));
            }
            Some(failure) => failures.put(&key, &(failure, &log)),
            None => {}
        }
        MetricRow { seconds, peak_memory_mb: usage.peak_memory_mb, log, ..self.row }
    }
}

impl Similarities for OpenMetric<'_> {
    fn survey(&mut self, merged: &[Class]) -> Result<Survey, Failed> {
        self.ask(|client, worker| client.survey(worker, merged))
    }

    fn rows(&mut self, rows: &[usize]) -> Result<Vec<f64>, Failed> {
        self.ask(|client, worker| client.later(worker, rows))
    }

    fn among(&mut self, rows: &[usize]) -> Result<Vec<f64>, Failed> {
        self.ask(|client, worker| client.among(worker, rows))
    }
}
