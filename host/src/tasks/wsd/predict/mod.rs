//! Tags new instances with a finished run's ensemble.
//!
//! No model is stored. Each lexelt is trained again on first use, from the data that the run kept.

mod second_tier;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use sensemble_api::classifier::protocol::Queries;

use self::second_tier::SecondTier;
use super::data::{LexicalSample, by_lexelt};
use super::first_tier::{ScoreTable, Vectors, WorkerInputs};
use super::pipeline::allowance;
use super::run::Scores;
use super::scoring::{System, WsdResults};
use crate::datasets::unlabelled::{self, Header, Options, Reader};
use crate::engine::encoder::Encoder;
use crate::engine::reload::{self, Lookup};
use crate::engine::{Engine, Job, Member, Session};
use crate::experiment::Limits;
use crate::store::cache::Cache;
use crate::text::{Forms, Guesses, Instances, Language};

/// The ensemble's answer for one instance.
pub struct Prediction {
    pub id: String,
    pub lexelt: String,
    /// Up to [`REACH`] tokens before the target, the target, and as many after it.
    pub context: [String; 3],
    /// There is none for a lexelt that the run has no ensemble for.
    pub sense: Option<String>,
    pub confidence: f32,
    /// The probability of each of the lexelt's senses.
    pub scores: Vec<(String, f32)>,
    /// For each of [`Predictor::members`] that is in this lexelt's ensemble.
    pub votes: Vec<Option<String>>,
}

const REACH: usize = 8;

pub struct Predictor<'a> {
    sample: LexicalSample,
    pub language: Language,
    encoder: Option<Encoder>,
    /// It caches nothing, since new text is unlikely to come again.
    engine: Engine,
    /// A row for each instance of the sample, if there is an encoder.
    vectors: Vectors,
    inputs: WorkerInputs<'a>,
    second_tier: SecondTier<'a>,
    panel_size: usize,
    voters: Vec<Voter>,
}

/// A classifier that some lexelt's ensemble reads.
struct Voter {
    /// Its position in the panel.
    position: usize,
    /// For each lexelt, whether that ensemble reads it.
    is_read: Vec<bool>,
    session: Session,
}

impl<'a> Predictor<'a> {
    /// `settings` are those of the run, as its `results.json` has them.
    pub fn new(
        settings: &serde_json::Value,
        results: &WsdResults,
        (sample, scores): (LexicalSample, &'a Scores),
        lookup: &Lookup,
        engine: &Engine,
    ) -> Result<Self> {
        let limits = |key: &str| serde_json::from_value::<Limits>(settings[key].clone());
        let allowance = allowance(limits("limits")?);
        let jobs = |systems: &[&System]| -> Result<Vec<Job>> {
            let records = systems.iter().map(|system| {
                system.plugin.as_ref().with_context(|| {
                    format!("the ensemble uses `{}`, an outside score table, which cannot answer for new text; run again without it", system.name)
                })
            });
            let members = reload::members(&records.collect::<Result<Vec<_>>>()?, lookup, engine)?;
            let job = |(member, system): (Member, &&System)| {
                Job::new(&Member { name: system.name.clone(), ..member }, allowance)
            };
            Ok(members.into_iter().zip(systems).map(job).collect())
        };
        let (mut encoder, mut vectors) = (None, Vectors::default());
        if let Some(record) = &results.encoder {
            let member = reload::members(&[record], lookup, engine)?.remove(0);
            let encoder = encoder.insert(Encoder::open(
                member,
                &sample.language,
                limits("encoder_limits")?,
                engine,
            )?);
            let train: HashSet<&usize> =
                scores.split.lexelts.iter().flat_map(|lexelt| &lexelt.train).collect();
            vectors.extend(encoder, &sample, |index| train.contains(&index), engine)?;
        }
        let (second_tier, inputs) = rayon::join(
            || SecondTier::new(results, scores, |system| Ok(jobs(&[system])?.remove(0))),
            || WorkerInputs::new(&sample, &scores.split, &vectors),
        );
        let (second_tier, inputs) = (second_tier?, inputs?);
        let reads = Vec::from_iter((0..scores.split.lexelts.len()).map(|at| second_tier.reads(at)));
        ensure!(
            reads.iter().any(Option::is_some),
            "every classifier failed in this run, so it has no ensemble"
        );
        let is_read =
            |at| Vec::from_iter(reads.iter().map(|own| own.iter().any(|own| own.contains(&at))));
        let (positions, systems): (Vec<_>, Vec<_>) =
            results.members().enumerate().filter(|&(at, _)| is_read(at).contains(&true)).unzip();
        let voters = positions.into_iter().zip(jobs(&systems)?).map(|(position, job)| Voter {
            position,
            is_read: is_read(position),
            session: inputs.session(&job),
        });
        Ok(Self {
            voters: voters.collect(),
            language: Language::parse(&sample.language)?,
            engine: Engine { cache: Cache::off(), ..engine.clone() },
            panel_size: scores.tables.len(),
            sample,
            encoder,
            vectors,
            inputs,
            second_tier,
        })
    }

    /// The classifiers that are in any lexelt's ensemble.
    pub fn members(&self) -> Vec<String> {
        self.voters.iter().map(|voter| voter.session.job.member.name.clone()).collect()
    }

    pub fn lexelts(&self) -> impl Iterator<Item = &str> {
        self.inputs.split.lexelts.iter().map(|lexelt| lexelt.name.as_str())
    }

    /// Every form in which the trained lexelts occur in the training data.
    pub fn forms(&self, guesses: &Guesses) -> Forms {
        let training = self.inputs.split.lexelts.iter().map(|lexelt| {
            let instances = lexelt.train.iter().map(|&index| &self.sample.instances[index]);
            (lexelt.name.as_str(), instances.collect())
        });
        Forms::new(&self.language, training, |id| self.sample.lexicon.spell(id), guesses)
    }

    /// Tags all of an input, and gives `visit` each batch of targets with their predictions.
    /// `guesses` are the run's. It returns notes on what the user should check.
    pub fn tag(
        &mut self,
        input: &Path,
        options: Options,
        guesses: &Guesses,
        mut visit: impl FnMut(&Header, &unlabelled::Batch, Vec<Prediction>) -> Result<()>,
    ) -> Result<Vec<String>> {
        let mut reader = Reader::new(options, self.language.clone(), self.forms(guesses))?;
        let (mut targets, mut unanswered) = (0, 0);
        reader.read(input, &mut |header, mut batch| {
            let predictions = self.predict(std::mem::take(&mut batch.instances))?;
            targets += predictions.len();
            unanswered += predictions.iter().filter(|one| one.sense.is_none()).count();
            visit(header, &batch, predictions)
        })?;
        let mut notes = reader.notes();
        if unanswered > 0 {
            notes.push(format!(
                "Instances with no answer, since the run has no ensemble for their word: {unanswered}."
            ));
        }
        if unanswered == targets {
            let known = Vec::from_iter(self.lexelts().take(8)).join(", ");
            notes.push(format!("The input holds none of the run's words, such as {known}."));
        }
        Ok(notes)
    }

    /// A prediction for each instance, in their order.
    pub fn predict(&mut self, mut instances: Instances) -> Result<Vec<Prediction>> {
        instances.match_lexelts(self.lexelts());
        let known_strings = self.sample.lexicon.size();
        let added = self.sample.add(instances, &self.language);
        let predictions = self.predict_added(added.clone());
        // A stream may never end, so nothing of a batch is kept.
        self.sample.instances.truncate(added.start);
        self.sample.fingerprints.truncate(added.start);
        self.vectors.truncate(added.start);
        self.sample.lexicon.truncate(known_strings);
        predictions
    }

    fn predict_added(&mut self, added: std::ops::Range<usize>) -> Result<Vec<Prediction>> {
        let (sample, inputs) = (&self.sample, &self.inputs);
        let lexelts = &inputs.split.lexelts;
        if let Some(encoder) = &self.encoder {
            let lexelt = |index: usize| &sample.instances[index].lexelt;
            let is_trained =
                |index| lexelts.binary_search_by_key(&lexelt(index), |lexelt| &lexelt.name).is_ok();
            self.vectors.extend(encoder, sample, is_trained, &self.engine)?;
        }
        let groups = by_lexelt(sample, added.clone()).into_par_iter();
        let batches: Vec<Batch> = groups
            .filter_map(|(lexelt, instances)| {
                let lexelt = lexelts.binary_search_by_key(&lexelt, |lexelt| &lexelt.name).ok()?;
                Some(Batch {
                    lexelt,
                    queries: inputs.queries(sample, &self.vectors, lexelt, &instances),
                    instances,
                })
            })
            .collect();
        let voters = self.voters.par_iter_mut().with_max_len(1);
        let tables =
            voters.map(|voter| voter.answer_all(inputs, &batches)).collect::<Result<Vec<_>>>()?;

        let unanswered = |index: usize| {
            let instance = &sample.instances[index];
            let (id, lexelt, context) =
                (instance.id.clone(), instance.lexelt.clone(), sample.context(index, REACH));
            Prediction {
                id,
                lexelt,
                context,
                sense: None,
                confidence: 0.0,
                scores: Vec::new(),
                votes: vec![None; tables.len()],
            }
        };
        let mut predictions: Vec<Prediction> = added.clone().map(unanswered).collect();
        for (at, Batch { lexelt, instances, .. }) in batches.iter().enumerate() {
            let mut panel = vec![None; self.panel_size];
            self.voters
                .iter()
                .zip(&tables)
                .for_each(|(voter, tables)| panel[voter.position] = tables[at].as_ref());
            let Some(combined) = self.second_tier.combine(*lexelt, &panel, instances.len())? else {
                continue;
            };
            let sense = |table: &ScoreTable, row: usize| {
                lexelts[*lexelt].senses[table.votes()[row].index()].clone()
            };
            for (row, instance) in instances.iter().enumerate() {
                let prediction = &mut predictions[instance - added.start];
                prediction.sense = Some(sense(&combined, row));
                prediction.confidence = combined.row(row)[combined.votes()[row].index()];
                let senses = lexelts[*lexelt].senses.iter().cloned();
                prediction.scores = senses.zip(combined.row(row).iter().copied()).collect();
                prediction.votes = tables
                    .iter()
                    .map(|tables| tables[at].as_ref().map(|table| sense(table, row)))
                    .collect();
            }
        }
        Ok(predictions)
    }
}

/// New instances of one lexelt.
struct Batch {
    lexelt: usize,
    instances: Vec<usize>,
    queries: Queries,
}

impl Voter {
    fn answer_all(
        &mut self,
        inputs: &WorkerInputs,
        batches: &[Batch],
    ) -> Result<Vec<Option<ScoreTable>>> {
        // The run's time limit applies to each batch.
        self.session.job.budget.renew();
        let answer = |Batch { lexelt, instances, queries }: &Batch| {
            let ask = || inputs.ask_for_new(&mut self.session, *lexelt, queries, instances.len());
            self.is_read[*lexelt].then(ask).transpose().with_context(|| {
                format!(
                    "{} failed on {}",
                    self.session.job.member.name, inputs.split.lexelts[*lexelt].name
                )
            })
        };
        batches.iter().map(answer).collect()
    }
}
