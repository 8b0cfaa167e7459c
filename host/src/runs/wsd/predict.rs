//! Tags new instances with a finished run's ensemble.
//!
//! No model is stored. Each lexelt is trained again on first use, from the data that the run kept.

use std::collections::HashSet;

use anyhow::{Context, Result};
use rayon::prelude::*;
use sensemble_api::classifier::protocol::{Queries, Request};

use super::assignment::{self, Assignment, LAST_PASS, Vectors};
use super::first_tier::Entrant;
use super::same_plugins::{Leniency, encoder_again, find_again};
use super::second_tier::evidence;
use super::vectors::Encoder;
use super::{Figures, Record, System, contest};
use crate::data::{Forms, Guesses, Instances, Language};
use crate::experiment::Limits;
use crate::plugins::{Failure, Worker};
use crate::runs::Results;
use crate::runs::cache::Cache;
use crate::wsd::combiners::{self, Rule};
use crate::wsd::{Answers, Corpus, by_lexelt};

/// The ensemble's answer for one instance.
pub struct Prediction {
    pub id: String,
    pub lexelt: String,
    /// Up to [`REACH`] tokens before the target, the target, and as many after it.
    pub context: [String; 3],
    /// There is none for a lexelt that the run has no ensemble for.
    pub sense: Option<String>,
    pub confidence: f32,
    /// For each of [`Predictor::members`] that is in this lexelt's ensemble.
    pub votes: Vec<Option<String>>,
}

const REACH: usize = 8;

pub struct Predictor<'a> {
    corpus: Corpus,
    pub language: Language,
    encoder: Option<Encoder>,
    /// A row for each instance of the corpus, if there is an encoder.
    vectors: Vectors,
    assignment: Assignment<'a>,
    /// For each of the split's words.
    rules: Vec<Option<Box<dyn Rule>>>,
    panel_size: usize,
    voters: Vec<Voter>,
}

/// A classifier that some lexelt's ensemble reads.
struct Voter {
    /// Its position in the panel.
    position: usize,
    /// For each word, whether that ensemble reads it.
    is_read: Vec<bool>,
    entrant: Entrant,
    worker: Option<Worker>,
}

impl<'a> Predictor<'a> {
    /// Takes the corpus out of the record.
    pub fn new(
        results: &Results,
        figures: &Figures,
        record: &'a mut Record,
        leniency: &Leniency,
    ) -> Result<Self> {
        let (corpus, scores) = (std::mem::take(&mut record.corpus), &record.scores);
        let combiner = combiners::named(&figures.method)
            .with_context(|| format!("this sensemble has no method `{}`", figures.method))?;
        let left_out = super::figures::references_among(figures.members());
        let (answered, evidence) = evidence(&scores.split, &scores.tables, &left_out);
        anyhow::ensure!(
            !evidence.is_empty(),
            "every classifier failed in this run, so it has no ensemble"
        );
        let encoder = encoder_again(results, figures, &corpus.language, leniency)?;
        let mut vectors = Vectors::default();
        if let Some(encoder) = &encoder {
            let words = scores.split.words.iter();
            let train: HashSet<&usize> = words.flat_map(|word| &word.train).collect();
            encoder.extend(
                &mut vectors,
                &corpus,
                |index| train.contains(&index),
                &Cache::new(true),
            )?;
        }
        let (fitted, assignment) = rayon::join(
            || combiner.fit(&evidence),
            || Assignment::new(&corpus, &scores.split, &vectors),
        );
        let mut rules: Vec<_> = scores.split.words.iter().map(|_| None).collect();
        let mut is_read = vec![vec![false; rules.len()]; scores.tables.len()];
        for (word, rule) in answered.into_iter().zip(fitted) {
            rule.weights().into_iter().for_each(|(member, _)| is_read[member][word] = true);
            rules[word] = Some(rule);
        }

        let members = figures.members().zip(is_read).enumerate();
        let needed: Vec<_> = members.filter(|(_, (_, is_read))| is_read.contains(&true)).collect();
        let systems: Vec<&System> = needed.iter().map(|(_, (system, _))| *system).collect();
        let limits: Limits = serde_json::from_value(results.experiment["limits"].clone())?;
        let entrants = contest::entrants(&find_again(&systems, leniency)?, limits);
        let voter = |((position, (_, is_read)), entrant)| Voter {
            position,
            is_read,
            entrant,
            worker: None,
        };
        let voters = needed.into_iter().zip(entrants).map(voter).collect();
        let language = Language::parse(&corpus.language)?;
        Ok(Self {
            corpus,
            language,
            encoder,
            vectors,
            assignment: assignment?,
            rules,
            panel_size: scores.tables.len(),
            voters,
        })
    }

    /// The classifiers that are in any lexelt's ensemble.
    pub fn members(&self) -> Vec<String> {
        self.voters.iter().map(|voter| voter.entrant.member.name.clone()).collect()
    }

    pub fn lexelts(&self) -> impl Iterator<Item = &str> {
        self.assignment.split.words.iter().map(|word| word.name.as_str())
    }

    /// Every form in which the trained lexelts occur in the training data.
    pub fn forms(&self, guesses: &Guesses) -> Forms {
        let training = self.assignment.split.words.iter().map(|word| {
            let instances = word.train.iter().map(|&index| &self.corpus.instances[index]);
            (word.name.as_str(), instances.collect())
        });
        Forms::new(&self.language, training, |id| self.corpus.lexicon.spell(id), guesses)
    }

    /// A prediction for each instance, in their order.
    pub fn predict(&mut self, mut instances: Instances) -> Result<Vec<Prediction>> {
        instances.match_lexelts(self.lexelts());
        let known_strings = self.corpus.lexicon.size();
        let added = self.corpus.add(instances, &self.language);
        let predictions = self.predict_added(added.clone());
        // A stream may never end, so nothing of a batch is kept.
        self.corpus.instances.truncate(added.start);
        self.corpus.fingerprints.truncate(added.start);
        self.vectors.values.truncate(added.start * self.vectors.size);
        self.corpus.lexicon.truncate(known_strings);
        predictions
    }

    fn predict_added(&mut self, added: std::ops::Range<usize>) -> Result<Vec<Prediction>> {
        let (corpus, assignment) = (&self.corpus, &self.assignment);
        let words = &assignment.split.words;
        if let Some(encoder) = &self.encoder {
            let lexelt = |index: usize| &corpus.instances[index].lexelt;
            let is_trained =
                |index| words.binary_search_by_key(&lexelt(index), |word| &word.name).is_ok();
            encoder.extend(&mut self.vectors, corpus, is_trained, &Cache::new(false))?;
        }
        let groups = by_lexelt(corpus, added.clone()).into_par_iter();
        let batches: Vec<Batch> = groups
            .filter_map(|(lexelt, instances)| {
                let word = words.binary_search_by_key(&lexelt, |word| &word.name).ok()?;
                Some(Batch {
                    word,
                    queries: assignment.queries(corpus, &self.vectors, word, &instances),
                    instances,
                })
            })
            .collect();
        let voters = self.voters.par_iter_mut().with_max_len(1);
        let tables = voters
            .map(|voter| voter.answer_all(assignment, &batches))
            .collect::<Result<Vec<_>>>()?;

        let unanswered = |index: usize| {
            let instance = &corpus.instances[index];
            let (id, lexelt, context) =
                (instance.id.clone(), instance.lexelt.clone(), corpus.context(index, REACH));
            Prediction {
                id,
                lexelt,
                context,
                sense: None,
                confidence: 0.0,
                votes: vec![None; tables.len()],
            }
        };
        let mut predictions: Vec<Prediction> = added.clone().map(unanswered).collect();
        for (at, Batch { word, instances, .. }) in batches.iter().enumerate() {
            let Some(rule) = &self.rules[*word] else {
                continue;
            };
            let mut panel = vec![None; self.panel_size];
            self.voters
                .iter()
                .zip(&tables)
                .for_each(|(voter, tables)| panel[voter.position] = tables[at].as_ref());
            let combined = rule.combine(&panel, instances.len());
            let sense = |table: &Answers, row: usize| {
                words[*word].senses[table.votes()[row] as usize].clone()
            };
            for (row, instance) in instances.iter().enumerate() {
                let prediction = &mut predictions[instance - added.start];
                prediction.sense = Some(sense(&combined, row));
                prediction.confidence = combined.row(row)[combined.votes()[row] as usize];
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
    word: usize,
    instances: Vec<usize>,
    queries: Queries,
}

impl Voter {
    fn answer_all(
        &mut self,
        assignment: &Assignment,
        batches: &[Batch],
    ) -> Result<Vec<Option<Answers>>> {
        // The run's time limit applies to each batch.
        self.entrant.budget.renew();
        let answer = |batch: &Batch| {
            let answers =
                self.is_read[batch.word].then(|| self.answer(assignment, batch)).transpose();
            answers.with_context(|| {
                format!(
                    "{} failed on {}",
                    self.entrant.member.name, assignment.split.words[batch.word].name
                )
            })
        };
        batches.iter().map(answer).collect()
    }

    fn answer(&mut self, assignment: &Assignment, batch: &Batch) -> Result<Answers, Failure> {
        let (course, rows) = (&assignment.courses[batch.word], batch.instances.len());
        let mut answers = course.foregone(&assignment.split.words[batch.word], rows);
        if course.has_choice(LAST_PASS) {
            let worker = match &mut self.worker {
                Some(worker) => worker,
                none => none.insert(self.entrant.start(assignment)?),
            };
            let request = Request {
                keep: true,
                ..course.request(&self.entrant.member, &[LAST_PASS], &batch.queries)
            };
            let tables = assignment::tables(worker.call(&request)?, 1)?;
            course.copy(LAST_PASS, &tables[0].0, 0..rows, &mut answers)?;
        }
        Ok(answers)
    }
}
