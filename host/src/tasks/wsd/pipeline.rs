//! Runs both tiers on every split of the data.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::combiners::Tables;
use super::combiners::plugin::{self, Combined};
use super::data::{Prepared, Split};
use super::first_tier::{ClassifierOutput, HeldOutVotes, Opinion, PASSES, Round, Vectors, train};
use super::run::{Run, Scores, Stored};
use super::scoring::contribution::Reference;
use super::scoring::{Collector, Part, Role, System, priors, score_systems};
use crate::engine::{Engine, Job, Outcome, Participants};
use crate::experiment::Limits;
use crate::experiment::wsd::Settings;

const DEFAULT_SECONDS: f64 = 60.0;
const DEFAULT_MEMORY_MB: f64 = 1024.0;

/// The experiment's limits, or else defaults that grow with the data.
pub fn limits_for(data: &Prepared, limits: Limits) -> Limits {
    let (scale, splits) = (data.scale(), (data.outer.len() + 1) as f64);
    Limits {
        seconds: limits.seconds.or(Some((DEFAULT_SECONDS * scale * splits).round())),
        memory_mb: limits.memory_mb.or(Some((DEFAULT_MEMORY_MB * (scale / 4.0).max(1.0)) as u64)),
    }
}

pub fn allowance(limits: Limits) -> (Duration, u64) {
    (limits.time_or(DEFAULT_SECONDS), limits.memory_mb_or(DEFAULT_MEMORY_MB as u64))
}

pub struct Pipeline<'a> {
    pub participants: &'a Participants,
    pub combiners: &'a Participants,
    /// Outside systems' tables for the data's one split, by name.
    pub outside: BTreeMap<String, Vec<Option<Opinion>>>,
    pub vectors: &'a Vectors,
    pub method: &'a str,
}

/// One classifier's tables and outcome for each split.
#[derive(Default)]
struct Trained {
    opinions: Vec<Vec<Option<Opinion>>>,
    outcomes: Vec<Outcome>,
}

/// A member of the first tier, with its tables for each split.
struct Classifier {
    system: System,
    is_reference: bool,
    opinions: Vec<Vec<Option<Opinion>>>,
}

/// What is kept of the plugins' outcomes, by their names.
#[derive(Default)]
struct Reports {
    /// Those that give the run's notes and logs.
    said: Vec<(String, Outcome)>,
    before_test: BTreeMap<String, HeldOutVotes>,
    stored: Stored,
}

impl Pipeline<'_> {
    pub fn run(mut self, data: Prepared, settings: Settings, engine: &Engine) -> Result<Run> {
        let Participants { members, rejected, .. } = self.participants;
        let job = |member| Job::new(member, allowance(settings.limits));
        let jobs = Vec::from_iter(self.participants.with_reference().map(job));
        // The reference is needed only for the last split's held-out answers.
        let outer = data.outer.iter().map(|split| (split, &jobs[..members.len()]));
        let rounds = Vec::from_iter(outer.chain([(&data.split, &jobs[..])]));
        let steps = rounds.iter().map(|(split, jobs)| PASSES * split.lexelts.len() * jobs.len());
        let bar = engine.progress.bar("Training", steps.sum());

        let mut reports = Reports::default();
        let trained = self.train_all(&data, &rounds, engine, &bar, &mut reports)?;
        tracing::debug!("ran the first tier");
        let reference = self.reference(&data.split, &trained);
        let classifiers = self.classifiers(&jobs, trained, &mut reports);
        let (mut systems, is_reference, mut opinions): (Vec<System>, Vec<bool>, Vec<_>) =
            classifiers.into_values().map(|it| (it.system, it.is_reference, it.opinions)).collect();

        bar.set_message("the second tier");
        let plugins = Vec::from_iter(self.combiners.members.iter().map(job));
        let mut collector = Collector::new(&data, self.method, &systems, plugins.len());
        let mut by_split: Vec<(&Split, Tables)> = Vec::new();
        for (index, &(split, _)) in rounds.iter().enumerate() {
            let tables = opinions.iter_mut().map(|own| std::mem::take(&mut own[index])).collect();
            collector.collect(split, &tables, index == data.outer.len());
            by_split.push((split, tables));
        }
        let names = Vec::from_iter(systems.iter().map(|system| system.name.clone()));
        let answers = plugin::run(engine, &plugins, &names, &by_split, &priors(systems.iter()))?;
        self.add_combiners(answers, &by_split, &mut collector, &mut systems, &mut reports);
        let (_, tables) = by_split.pop().expect("there is a split");
        tracing::debug!("ran the second tier");

        if let Some(reference) = reference {
            let assessed = systems.par_iter_mut().zip(&tables).zip(is_reference);
            assessed.for_each(|((system, tables), is_reference)| {
                system.contribution = reference.assess(tables, is_reference)
            });
        }
        systems.extend(rejected.iter().chain(&self.combiners.rejected).map(System::rejected));
        let mut results =
            score_systems(&data, (self.method, settings.grade), &mut collector, systems);
        let Reports { said, before_test, stored } = reports;
        results.plugin_notes =
            said.iter().flat_map(|(name, outcome)| outcome.notes(name)).collect();
        tracing::debug!("scored the answers");
        Ok(Run {
            settings,
            results,
            sample: data.sample,
            scores: Scores { split: data.split, tables },
            votes: collector.votes,
            probabilities: collector.probabilities,
            logs: said.into_iter().map(|(name, outcome)| (name, outcome.log)).collect(),
            before_test,
            stored,
        })
    }

    /// Runs each split's jobs, and gives what each of the participants and the reference made.
    fn train_all(
        &self,
        data: &Prepared,
        rounds: &[(&Split, &[Job])],
        engine: &Engine,
        bar: &ProgressBar,
        reports: &mut Reports,
    ) -> Result<Vec<Trained>> {
        let mut all =
            Vec::from_iter(self.participants.with_reference().map(|_| Trained::default()));
        for (split, jobs) in rounds {
            let round = Round::new(&data.sample, split, self.vectors)?;
            tracing::debug!("packed the text");
            let trained =
                jobs.par_iter().with_max_len(1).map(|job| train(engine, job, &round, bar));
            for (at, outcome) in trained.collect::<Result<Vec<_>>>()?.into_iter().enumerate() {
                let (ClassifierOutput { opinions, before_test, stored }, outcome) = outcome.split();
                let name = &jobs[at].member.name;
                reports.before_test.extend(before_test.map(|votes| (name.clone(), votes)));
                // The last split is that of all the training data.
                reports.stored.insert(name.clone(), stored);
                all[at].opinions.push(opinions);
                all[at].outcomes.push(outcome);
            }
        }
        Ok(all)
    }

    /// The reference ensemble on the last split, unless one of its classifiers is missing.
    fn reference<'a>(&self, split: &'a Split, trained: &[Trained]) -> Option<Reference<'a>> {
        let last = |at: usize| &trained[at].opinions.last().expect("there is a split")[..];
        let tables = Vec::from_iter(self.participants.reference_positions().into_iter().map(last));
        Some(Reference::new(&split.lexelts, tables.try_into().ok()?))
    }

    /// The members and the outside systems, by name.
    fn classifiers(
        &mut self,
        jobs: &[Job],
        trained: Vec<Trained>,
        reports: &mut Reports,
    ) -> BTreeMap<String, Classifier> {
        let in_reference = self.participants.reference_positions();
        let mut by_name = BTreeMap::new();
        for (member, Trained { mut opinions, outcomes }) in
            self.participants.members.iter().zip(trained)
        {
            reports.said.push((member.name.clone(), outcomes.last().cloned().unwrap_or_default()));
            let whole = outcomes.into_iter().reduce(Outcome::and).unwrap_or_default();
            if whole.ran_out_of_time() {
                opinions.iter_mut().flatten().for_each(|opinion| *opinion = None);
            }
            let system = System::of_plugin(member, Role::Classifier, &whole);
            let is_reference = in_reference.iter().any(|&at| jobs[at].member.is_same_as(member));
            by_name.insert(member.name.clone(), Classifier { system, is_reference, opinions });
        }
        for (name, opinions) in std::mem::take(&mut self.outside) {
            let (system, opinions) = (System::new(&name, Role::Outside), vec![opinions]);
            by_name.insert(name, Classifier { system, is_reference: false, opinions });
        }
        by_name
    }

    /// Adds a system for each combiner that is a plugin, and collects its votes.
    fn add_combiners(
        &self,
        answers: Vec<Combined>,
        by_split: &[(&Split, Tables)],
        collector: &mut Collector,
        systems: &mut Vec<System>,
        reports: &mut Reports,
    ) {
        let (last, _) = by_split.last().expect("there is a split");
        for (member, Combined { trial, tests, whole }) in self.combiners.members.iter().zip(answers)
        {
            let (at, is_ensemble) = (systems.len(), member.name == self.method);
            let (on_training, trial) = trial.split();
            if !whole.ran_out_of_time() {
                collector.collect_plugin(last, Part::HeldOut, &on_training, at, is_ensemble);
                for ((split, _), answers) in by_split.iter().zip(&tests) {
                    collector.collect_plugin(split, Part::Test, answers, at, is_ensemble);
                }
            }
            systems.push(System::of_plugin(member, Role::Combiner, &whole));
            // It was fitted on those instances, so its author is told nothing of its answers there.
            reports.before_test.insert(member.name.clone(), trial.with(Vec::new()));
            reports.said.push((member.name.clone(), whole));
        }
    }
}
