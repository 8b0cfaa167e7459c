//! Puts the corpus to the metrics, and holds what a method made of their answers.

use std::time::Duration;

use anyhow::Result;
use sensemble_api::metric::protocol::{CORPUS, Survey, VECTORS, WILL_MERGE, WordVectors};
use sensemble_api::wire;

use super::graph::pool::Graph;
use super::graph::weights::MetricWeight;
use super::graph::{NEIGHBOURS, Neighbours};
use super::induction::Induction;
use super::paper::{Failed, Similarities};
use super::tree::Class;
use crate::datasets::corpus::Corpus;
use crate::engine::metric::MetricClient;
use crate::engine::{Engine, Inputs, Job, Member, Outcome, Session};
use crate::experiment::Limits;
use crate::plugins::{Failure, Worker};
use crate::store::cache::{self, Key};

/// All that a run found. No gold class has had a part in it.
#[derive(Default)]
pub struct Findings {
    pub ensemble: Induction,
    /// The metrics' neighbours, under the ensemble's last weights.
    pub graph: Graph,
    /// One for each member.
    pub metrics: Vec<MetricFindings>,
    /// What the default method and the paper's make of the reference metrics.
    pub reference: Option<(Vec<Class>, Induction)>,
}

#[derive(Default)]
pub struct MetricFindings {
    /// A metric that failed has no neighbours.
    pub outcome: Outcome<Option<Neighbours>>,
    pub weight: Option<MetricWeight>,
    /// The method's course with this metric alone.
    pub alone: Option<Induction>,
    /// The default method's classes from this metric and the reference.
    pub with_reference: Option<Vec<Class>>,
}

/// All that the metrics of one run have in common.
pub struct Metrics<'a> {
    pub engine: &'a Engine,
    pub corpus: &'a Corpus,
    /// Of the tokens and the candidates.
    pub hash: Key,
    vectors_hash: Key,
    /// For a corpus that stays as it is, and for one that is re-parsed.
    inputs: [Inputs; 2],
    allowance: (Duration, u64),
}

impl<'a> Metrics<'a> {
    pub fn new(
        corpus: &'a Corpus,
        vectors: &WordVectors,
        limits: Limits,
        engine: &'a Engine,
    ) -> Result<Self> {
        let (bytes, vectors) = (corpus.text.encode(), wire::encode(vectors));
        let text = Inputs::default().with(CORPUS, &bytes)?.with(VECTORS, &vectors)?;
        // The default limits grow with the millions of tokens and of pairs.
        let (tokens, pairs) = (
            corpus.text.tokens.len() as f64 / 1e6,
            corpus.text.candidates.len().pow(2) as f64 / 2e6,
        );
        let time = limits.time_or((60.0 + 30.0 * tokens + 5.0 * pairs).round());
        Ok(Self {
            engine,
            corpus,
            hash: cache::key(&[&bytes]),
            vectors_hash: cache::key(&[&bytes, &vectors]),
            inputs: [text.clone().with(WILL_MERGE, &[0])?, text.with(WILL_MERGE, &[1])?],
            allowance: (time, limits.memory_mb_or((1024.0 + 200.0 * tokens + 16.0 * pairs) as u64)),
        })
    }

    /// A hash of the inputs that a metric reads.
    fn sent(&self, member: &Member) -> &Key {
        let reads_vectors = member.plugin.manifest.inputs().any(|name| name == VECTORS);
        if reads_vectors { &self.vectors_hash } else { &self.hash }
    }

    /// A metric's neighbours of every candidate.
    pub fn neighbours(&self, member: &Member) -> Result<Outcome<Option<Neighbours>>> {
        let job = Job::new(member, self.allowance);
        self.engine.run(
            &job,
            &cache::key(&[self.sent(member).as_bytes(), &NEIGHBOURS.to_le_bytes()]),
            || {
                let mut metric = self.start(&job, false, Outcome::default());
                let neighbours = metric.neighbours(NEIGHBOURS).ok();
                metric.finish().with(neighbours)
            },
        )
    }

    /// A metric that follows the corpus as it is re-parsed. Only its failure can be cached.
    pub fn open(&self, member: &Member) -> OpenMetric {
        let job = Job::new(member, self.allowance);
        self.start(
            &job,
            true,
            self.engine.known_failure(&job, self.sent(member)).unwrap_or_default(),
        )
    }

    pub fn close(&self, metric: OpenMetric) -> Result<Outcome> {
        let (job, outcome) = (metric.session.job.clone(), metric.finish());
        self.engine.record_failure(&job, self.sent(&job.member), &outcome).map(|()| outcome)
    }

    fn start(&self, job: &Job, will_merge: bool, outcome: Outcome) -> OpenMetric {
        let client = MetricClient { candidates: self.corpus.text.candidates.len() };
        OpenMetric { session: job.session(&self.inputs[usize::from(will_merge)]), client, outcome }
    }
}

/// A metric at work. After its first failure it is asked nothing more.
pub struct OpenMetric {
    session: Session,
    client: MetricClient,
    outcome: Outcome,
}

impl OpenMetric {
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut MetricClient, &mut Worker) -> Result<T, Failure>,
    ) -> Result<T, Failed> {
        if !self.outcome.faults.is_empty() {
            return Err(Failed);
        }
        self.session.ask(|worker| question(&mut self.client, worker)).map_err(|failure| {
            self.outcome.faults.push(failure.into());
            Failed
        })
    }

    pub fn neighbours(&mut self, keep: usize) -> Result<Neighbours, Failed> {
        self.ask(|client, worker| client.neighbours(worker, keep))
    }

    fn finish(self) -> Outcome {
        self.outcome.and(self.session.finish())
    }
}

impl Similarities for OpenMetric {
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
