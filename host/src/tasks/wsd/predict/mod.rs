//! Tags new instances with a finished run's ensemble.
//!
//! No model is stored. Each lexelt is trained again on first use, from the data that the run kept.

mod finder;
mod prediction;
mod second_tier;
mod voters;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result};
use indexmap::IndexSet;
use rayon::prelude::*;

pub(super) use self::finder::write_tagger;
pub use self::prediction::{Meaning, Prediction};
use self::second_tier::SecondTier;
use self::voters::{Voter, ask_all};
use super::data::{Lexelt, LexicalSample, Split, by_lexelt};
use super::first_tier::{Encoders, LAST_PASS, Vectors, WorkerInputs};
use super::pipeline::allowance;
use super::run::Scores;
use super::scoring::System;
use super::stored::StoredRun;
use crate::datasets::unlabelled::{self, Header, Location, Options, Reader};
use crate::engine::reload::{self, Lookup};
use crate::engine::{Engine, Job, Member};
use crate::experiment::Limits;
use crate::store::cache::Cache;
use crate::text::content_words::ContentWords;
use crate::text::{Guesses, Instances, Language, PartOfSpeech};

/// An encoder's default time for each batch of a stream. One limit serves all, so it stays loaded.
const ENCODER_SECONDS: f64 = 7200.0;

/// The most targets in a batch, without an encoder and with one. Either takes a few seconds.
const BATCH: [usize; 2] = [1 << 15, 1 << 11];

pub struct Predictor<'a> {
    sample: LexicalSample,
    split: &'a Split,
    pub language: Language,
    encoders: Option<Encoders>,
    /// It caches nothing, since new text is unlikely to come again.
    engine: Engine,
    /// A row for each instance of the sample, if there is an encoder.
    vectors: Vectors,
    inputs: WorkerInputs<'a>,
    second_tier: SecondTier<'a>,
    content_words: Option<Arc<ContentWords>>,
    panel_size: usize,
    /// The classifiers that some lexelt's ensemble reads.
    voters: Vec<Voter>,
    /// The lexelts that have been asked about. Workers keep an untrained one's model by its place here.
    met: IndexSet<String>,
}

impl<'a> Predictor<'a> {
    /// `settings` are those of the run, as its `results.json` has them.
    pub fn new(
        settings: &serde_json::Value,
        run: &StoredRun,
        (sample, scores): (LexicalSample, &'a Scores),
        lookup: &Lookup,
        engine: &Engine,
    ) -> Result<Self> {
        let results = &run.results;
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
        let (mut encoders, split) = (None::<Encoders>, &scores.split);
        let records = Vec::from_iter(results.encoder.iter().chain(&results.topic_encoder));
        let uncached = Engine { cache: Cache::off(), ..engine.clone() };
        // All that the first answer waits for is started at once.
        let (content_words, vectors, inputs, second_tier, voters) = thread::scope(|scope| {
            let content_words =
                scope.spawn(|| finder::content_words(&sample, &run.folder).map(Arc::new));
            let stored = scope.spawn(|| run.stored_by_classifiers());
            let mut vectors = Vectors::default();
            if !records.is_empty() {
                let (members, limits) =
                    (reload::members(&records, lookup, engine)?, limits("encoder_limits")?);
                let limits = Limits { seconds: limits.seconds.or(Some(ENCODER_SECONDS)), ..limits };
                let opened = Encoders::open((&members[0], members.get(1)), &sample, limits, engine);
                let encoders = encoders.insert(opened?);
                let train = split.encoded(&sample).filter(|&it| it < sample.train_count);
                let train = Vec::from_iter(BTreeSet::from_iter(train));
                vectors = Vectors::new(encoders, &sample, &train, engine)?;
            }
            let (voting, inputs) = rayon::join(
                || -> Result<_> {
                    let second_tier =
                        SecondTier::new(results, scores, |system| Ok(jobs(&[system])?.remove(0)))?;
                    let read = second_tier
                        .members()
                        .context("every classifier failed in this run, so it has no ensemble")?;
                    let read = BTreeSet::from_iter(read);
                    let (positions, systems): (Vec<_>, Vec<_>) =
                        results.members().enumerate().filter(|(at, _)| read.contains(at)).unzip();
                    encoders
                        .iter()
                        .filter(|it| it.topics.is_some())
                        .try_for_each(|it| it.load(&uncached))?;
                    Ok((second_tier, positions.into_iter().zip(jobs(&systems)?).zip(systems)))
                },
                || WorkerInputs::new(&sample, split, &vectors, LAST_PASS),
            );
            let ((second_tier, voters), inputs) = (voting?, inputs?);
            let stored = stored.join().unwrap_or_default();
            let voters = voters.map(|((position, job), system)| {
                let is_same = system.plugin.iter().any(|it| it.hash == job.member.plugin.hash);
                let own = stored.get(&system.name).filter(|_| is_same);
                let session = inputs.session(&job, LAST_PASS, own.map_or(&[], |it| &it.0))?;
                Ok(Voter { position, session, seconds: system.cost.map_or(0.0, |it| it.seconds) })
            });
            let mut voters = voters.collect::<Result<Vec<_>>>()?;
            warm_up(&mut voters, (&sample, &vectors), split, &inputs)?;
            let content_words =
                content_words.join().unwrap_or_else(|it| std::panic::resume_unwind(it));
            anyhow::Ok((content_words, vectors, inputs, second_tier, voters))
        })?;
        Ok(Self {
            voters,
            content_words,
            language: Language::parse(&sample.language)?,
            engine: uncached,
            panel_size: results.members().count(),
            met: IndexSet::new(),
            sample,
            split,
            encoders,
            vectors,
            inputs,
            second_tier,
        })
    }

    /// Stops the workers, and gives the text back.
    pub fn close(self) -> LexicalSample {
        self.sample
    }

    /// The classifiers that are in any lexelt's ensemble.
    pub fn members(&self) -> Vec<String> {
        self.voters.iter().map(|voter| voter.session.job.member.name.clone()).collect()
    }

    pub fn has_dictionary(&self) -> bool {
        self.sample.glosses.is_some()
    }

    pub fn lexelts(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.split.lexelts.iter().map(|lexelt| lexelt.name.as_str())
    }

    /// A reader that finds the run's words in new text. `guesses` are the run's.
    pub fn reader(&self, options: Options, guesses: &Guesses) -> Result<Reader> {
        let finder = finder::new(
            (&self.sample, self.split),
            self.content_words.clone(),
            &self.language,
            guesses,
        );
        let most = BATCH[usize::from(self.encoders.is_some())];
        Reader::new(options, self.language.clone(), finder, most)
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
        let reader = self.reader(options, guesses)?;
        let (mut targets, mut unanswered) = (0, 0);
        let mut notes = reader.read_ahead(input, &mut |header, mut batch| {
            let predictions =
                self.predict(std::mem::take(&mut batch.instances), &batch.locations)?;
            targets += predictions.len();
            unanswered += predictions.iter().filter(|one| one.sense.is_none()).count();
            visit(header, &batch, predictions)
        })?;
        if unanswered > 0 {
            notes.push(format!(
                "Instances with no answer, since the run has no ensemble for their word: {unanswered}."
            ));
        }
        if unanswered == targets && self.has_dictionary() {
            notes.push("The input holds none of the dictionary's words.".into());
        } else if unanswered == targets {
            let known = Vec::from_iter(self.lexelts().take(8)).join(", ");
            notes.push(format!("The input holds none of the run's words, such as {known}."));
        }
        Ok(notes)
    }

    /// A prediction for each instance, in their order. They need not have `locations`.
    pub fn predict(
        &mut self,
        mut instances: Instances,
        locations: &[Location],
    ) -> Result<Vec<Prediction>> {
        // With a dictionary, `bank` has the senses of the verb too.
        if !self.has_dictionary() {
            instances.match_lexelts(self.lexelts());
        }
        let known_strings = self.sample.lexicon.size();
        let added = self.sample.add(instances, &self.language);
        let predictions = self.predict_added(added.clone(), locations);
        // A stream may never end, so nothing of a batch is kept.
        self.sample.instances.truncate(added.start);
        self.sample.fingerprints.truncate(added.start);
        self.vectors.truncate(added.start);
        self.sample.lexicon.truncate(known_strings);
        predictions
    }

    /// The run's lexelt of this name, or else one of the dictionary's. Labels of `bank` serve `bank.n`.
    fn lexelt(&self, name: &str) -> Option<Cow<'a, Lexelt>> {
        let lexelts = &self.split.lexelts;
        let find = |name: &str| {
            lexelts.binary_search_by(|it| it.name.as_str().cmp(name)).ok().map(|at| &lexelts[at])
        };
        let bare = || {
            find(PartOfSpeech::split(name).0)
                .filter(|it| self.has_dictionary() && !it.train.is_empty())
        };
        let excluded =
            || self.split.excluded.iter().find(|it| it.name == name && self.has_dictionary());
        find(name).or_else(bare).or_else(excluded).map(Cow::Borrowed).or_else(|| {
            let lexelt = Lexelt::new(&self.sample, name, <_>::default(), |_, _| Vec::new());
            (!lexelt.senses.is_empty()).then_some(Cow::Owned(lexelt))
        })
    }

    fn predict_added(
        &mut self,
        added: Range<usize>,
        locations: &[Location],
    ) -> Result<Vec<Prediction>> {
        let groups = by_lexelt(&self.sample, added.clone()).into_iter();
        let groups =
            Vec::from_iter(groups.filter_map(|(name, rows)| Some((self.lexelt(name)?, rows))));
        let numbers =
            Vec::from_iter(groups.iter().map(|it| self.met.insert_full(it.0.name.clone()).0));
        let (sample, second_tier) = (&self.sample, &mut self.second_tier);
        if let Some(encoders) = &self.encoders {
            let ambiguous = groups.iter().filter(|(lexelt, _)| lexelt.senses.len() > 1);
            let wanted = BTreeSet::from_iter(ambiguous.flat_map(|(_, rows)| rows.iter().copied()));
            self.vectors.extend(encoders, sample, &Vec::from_iter(wanted), &self.engine)?;
        }
        let (inputs, vectors) = (&self.inputs, &self.vectors);
        let questions = groups.par_iter().zip(numbers);
        let questions: Vec<_> = questions
            .map(|((lexelt, rows), number)| {
                inputs.question((sample, vectors), (lexelt, number), rows, LAST_PASS)
            })
            .collect();
        let reads =
            Vec::from_iter(groups.iter().map(|it| second_tier.reads(&it.0).unwrap_or_default()));
        let is_asked = |voter: &Voter, at: usize| reads[at].contains(&voter.position);
        let tables = ask_all(&mut self.voters, &questions, &is_asked)?;

        let (mut answers, mut places) = (Vec::new(), vec![None; added.len()]);
        for (at, (lexelt, instances)) in groups.iter().enumerate() {
            let votes = Vec::from_iter(tables.iter().map(|it| it[at].as_ref()));
            let mut panel = vec![None; self.panel_size];
            self.voters.iter().zip(&votes).for_each(|(voter, &it)| panel[voter.position] = it);
            if let Some(combined) = second_tier.combine(lexelt, &panel, instances.len())? {
                for (row, instance) in instances.iter().enumerate() {
                    places[instance - added.start] = Some((answers.len(), row));
                }
                answers.push((lexelt, combined, votes));
            }
        }
        let predictions = places.into_par_iter().enumerate().map(|(at, place)| {
            let mut prediction = Prediction::unanswered(sample, added.start + at, tables.len());
            if let Some((answer, row)) = place {
                let (lexelt, combined, votes) = &answers[answer];
                let is_name = locations.get(at).and_then(|location| location.is_name);
                prediction.answer((sample, lexelt), (combined, votes), (row, is_name));
            }
            prediction
        });
        Ok(predictions.collect())
    }
}

/// With a dictionary, classifiers study all of it at their first question. So stock ones are asked
/// about a training instance, while the host is still busy.
fn warm_up(
    voters: &mut [Voter],
    (sample, vectors): (&LexicalSample, &Vectors),
    split: &Split,
    inputs: &WorkerInputs,
) -> Result<()> {
    let is_quick = |it: &&Lexelt| it.entries.len() > 1 && (2..50).contains(&it.train.len());
    let Some(lexelt) = split.lexelts.iter().find(is_quick) else { return Ok(()) };
    let question = [inputs.question((sample, vectors), (lexelt, 0), &lexelt.train[..1], LAST_PASS)];
    ask_all(voters, &question, &|voter, _| voter.session.job.member.plugin.stock).map(drop)
}
