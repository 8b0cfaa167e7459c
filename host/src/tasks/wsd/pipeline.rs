//! Runs both tiers on every split of the data.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;

use super::combiners::Tables;
use super::combiners::plugin::{self, Combined};
use super::data::{Prepared, Split};
use super::first_tier::{Opinion, PASSES, Round, Vectors, train};
use super::run::{Run, Scores};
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

impl Pipeline<'_> {
    pub fn run(self, data: Prepared, settings: Settings, engine: &Engine) -> Result<Run> {
        let Participants { members, rejected, .. } = self.participants;
        let job = |member| Job::new(member, allowance(settings.limits));
        let jobs = Vec::from_iter(self.participants.with_reference().map(job));
        // The reference is needed only for the last split's held-out answers.
        let outer = data.outer.iter().map(|split| (split, &jobs[..members.len()]));
        let rounds = Vec::from_iter(outer.chain([(&data.split, &jobs[..])]));
        let steps = rounds.iter().map(|(split, jobs)| PASSES * split.lexelts.len() * jobs.len());
        let bar = engine.progress.bar("Training", steps.sum());

        // For each job, for each split.
        let (mut opinions, mut outcomes) =
            (vec![Vec::new(); jobs.len()], vec![Vec::new(); jobs.len()]);
        let mut before_test = BTreeMap::new();
        for (split, jobs) in &rounds {
            let round = Round::new(&data.sample, split, self.vectors)?;
            tracing::debug!("packed the text");
            let trained =
                jobs.par_iter().with_max_len(1).map(|job| train(engine, job, &round, &bar));
            for (at, outcome) in trained.collect::<Result<Vec<_>>>()?.into_iter().enumerate() {
                let ((tables, held_out), outcome) = outcome.split();
                before_test.extend(held_out.map(|votes| (jobs[at].member.name.clone(), votes)));
                opinions[at].push(tables);
                outcomes[at].push(outcome);
            }
        }
        tracing::debug!("ran the first tier");

        let in_reference = self.participants.reference_positions();
        let reference = Vec::from_iter(
            in_reference.iter().map(|&at| &opinions[at].last().expect("there is a split")[..]),
        );
        let reference =
            reference.try_into().ok().map(|tables| Reference::new(&data.split.lexelts, tables));

        let (mut said, mut by_name) = (Vec::new(), BTreeMap::new());
        for (at, (member, (mut opinions, outcomes))) in
            members.iter().zip(opinions.into_iter().zip(outcomes)).enumerate()
        {
            said.push((member.name.clone(), outcomes.last().cloned().unwrap_or_default()));
            let whole = outcomes.into_iter().reduce(Outcome::and).unwrap_or_default();
            if whole.ran_out_of_time() {
                opinions.iter_mut().flatten().for_each(|opinion| *opinion = None);
            }
            let system = System::of_plugin(member, Role::Classifier, &whole);
            let is_reference =
                in_reference.iter().any(|&one| jobs[one].member.is_same_as(&jobs[at].member));
            by_name.insert(member.name.clone(), ((system, is_reference), opinions));
        }
        for (name, opinions) in self.outside {
            by_name
                .insert(name.clone(), ((System::new(&name, Role::Outside), false), vec![opinions]));
        }
        let ((mut systems, is_reference), mut opinions): ((Vec<System>, Vec<bool>), Vec<_>) =
            by_name.into_values().unzip();

        bar.set_message("the second tier");
        let (priors, plugins) = (priors(systems.iter()), &self.combiners.members);
        let mut collector = Collector::new(&data, self.method, &systems, plugins.len());
        let mut by_split: Vec<(&Split, Tables)> = Vec::new();
        for (index, &(split, _)) in rounds.iter().enumerate() {
            let tables = opinions.iter_mut().map(|own| std::mem::take(&mut own[index])).collect();
            collector.collect(split, &tables, index == data.outer.len());
            by_split.push((split, tables));
        }
        let names = Vec::from_iter(systems.iter().map(|system| system.name.clone()));
        let answers = plugin::run(
            engine,
            &Vec::from_iter(plugins.iter().map(job)),
            &names,
            &by_split,
            &priors,
        )?;
        for (member, Combined { trial, tests, whole }) in plugins.iter().zip(answers) {
            let (at, is_ensemble) = (systems.len(), member.name == self.method);
            let (on_training, trial) = trial.split();
            if !whole.ran_out_of_time() {
                collector.collect_plugin(&data.split, Part::HeldOut, &on_training, at, is_ensemble);
                for ((split, _), answers) in by_split.iter().zip(&tests) {
                    collector.collect_plugin(split, Part::Test, answers, at, is_ensemble);
                }
            }
            systems.push(System::of_plugin(member, Role::Combiner, &whole));
            // It was fitted on those instances, so its author is told nothing of its answers there.
            before_test.insert(member.name.clone(), trial.with(Vec::new()));
            said.push((member.name.clone(), whole));
        }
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
        results.plugin_notes =
            said.iter().flat_map(|(name, outcome)| outcome.notes(name)).collect();
        let logs = said.into_iter().map(|(name, outcome)| (name, outcome.log)).collect();
        tracing::debug!("scored the answers");
        let scores = Scores { split: data.split, tables };
        Ok(Run {
            settings,
            results,
            sample: data.sample,
            scores,
            votes: collector.votes,
            probabilities: collector.probabilities,
            logs,
            before_test,
        })
    }
}
