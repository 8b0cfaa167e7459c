//! Runs both tiers on every split of a study.

use std::collections::BTreeMap;

use anyhow::Result;
use indexmap::IndexSet;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::assignment::{Assignment, Vectors};
use super::figures::{Cost, Figures, Role, System, SystemFailure, references_among};
use super::first_tier::{self, Entrant, Performance};
use super::record::{Record, Scores};
use super::scoring;
use super::second_tier::{Marking, Tables};
use super::study::Study;
use crate::experiment::Limits;
use crate::plugins::{Budget, Failure, FailureKind, Rejected};
use crate::runs::cache::Cache;
use crate::runs::members::{Lineup, Member, notes_in};
use crate::runs::progress;
use crate::wsd::Opinion;
use crate::wsd::contribution::Reference;

const DEFAULT_SECONDS: f64 = 60.0;
const DEFAULT_MEMORY_MB: f64 = 1024.0;

pub struct Contest<'a> {
    pub lineup: &'a Lineup,
    /// Outside systems' tables for the study's one split, by name.
    pub outside: BTreeMap<String, Vec<Option<Opinion>>>,
    pub vectors: &'a Vectors,
    pub method: &'a str,
    pub limits: Limits,
    pub cache: &'a Cache,
    pub is_quiet: bool,
}

/// The limits of the experiment, or else defaults that grow with the data.
pub fn limits_for(study: &Study, limits: Limits) -> Limits {
    let (scale, splits) = (study.scale(), (study.outer.len() + 1) as f64);
    Limits {
        seconds: limits.seconds.or(Some((DEFAULT_SECONDS * scale * splits).round())),
        memory_mb: limits.memory_mb.or(Some((DEFAULT_MEMORY_MB * (scale / 4.0).max(1.0)) as u64)),
    }
}

/// The members of a lineup and then the rest of its reference, each with a fresh budget.
pub fn entrants(lineup: &Lineup, limits: Limits) -> Vec<Entrant> {
    let memory_mb = limits.memory_mb_or(DEFAULT_MEMORY_MB as u64);
    let entrant = |member| Entrant {
        member,
        budget: Budget::new(limits.time_or(DEFAULT_SECONDS)),
        memory_mb,
    };
    let is_member = |one: &&Member| lineup.members.iter().any(|member| member.is_same_as(one));
    let unlisted = lineup.reference.iter().filter(|one| !is_member(one));
    lineup.members.iter().chain(unlisted).cloned().map(entrant).collect()
}

impl Contest<'_> {
    pub fn run(self, study: Study) -> Result<(Figures, Record)> {
        let entrants = entrants(self.lineup, limits_for(&study, self.limits));
        let splits = || study.outer.iter().chain([&study.split]);
        // The reference is needed only for the last split's held-out answers.
        let listed = &entrants[..self.lineup.members.len()];
        let rounds = || {
            let outer = study.outer.iter().map(|split| (split, listed));
            outer.chain([(&study.split, &entrants[..])])
        };
        let steps = rounds()
            .map(|(split, entrants)| first_tier::steps(split.words.len(), entrants.len()))
            .sum();
        let bar =
            if self.is_quiet { ProgressBar::hidden() } else { progress::bar("Training", steps) };

        let mut histories: Vec<Vec<Performance>> = vec![Vec::new(); entrants.len()];
        for (split, entrants) in rounds() {
            let assignment = Assignment::new(&study.corpus, split, self.vectors)?;
            tracing::debug!("packed the text");
            let performances = first_tier::run(&assignment, entrants, self.cache, &bar)?;
            histories
                .iter_mut()
                .zip(performances)
                .for_each(|(history, performance)| history.push(performance));
        }

        tracing::debug!("ran the first tier");

        let last_tables = |member: &Member| {
            let at = entrants.iter().position(|entrant| entrant.member.is_same_as(member))?;
            Some(histories[at].last()?.opinions.as_slice())
        };
        let reference = Vec::from_iter(self.lineup.reference.iter().filter_map(last_tables));
        let reference =
            reference.try_into().ok().map(|tables| Reference::new(&study.split.words, tables));

        let mut logs: Vec<(String, String)> = Vec::new();
        let mut rehearsals = BTreeMap::new();
        let mut members = BTreeMap::new();
        for (Entrant { member, .. }, history) in listed.iter().zip(histories) {
            let log = history
                .last()
                .map(|performance| performance.logs.concat())
                .filter(|log| !log.is_empty());
            logs.extend(log.map(|log| (member.name.clone(), log)));
            let rehearsal = history.last().and_then(|last| last.rehearsal.clone());
            rehearsals.extend(rehearsal.map(|rehearsal| (member.name.clone(), rehearsal)));
            let system =
                System { plugin: Some(member.record()), ..system_of(&member.name, &history) };
            members.insert(member.name.clone(), (system, opinions_of(history)));
        }
        for (name, opinions) in self.outside {
            members.insert(name.clone(), (System::new(&name, Role::Outside), vec![opinions]));
        }
        let (mut systems, mut opinions): (Vec<System>, Vec<_>) = members.into_values().unzip();

        bar.set_message("the second tier");
        let mut marking = Marking::new(study.blank_votes(), self.method, systems.len());
        marking.left_out = references_among(systems.iter());
        let mut tables = Tables::new();
        for (index, split) in splits().enumerate() {
            tables =
                opinions.iter_mut().map(|by_split| std::mem::take(&mut by_split[index])).collect();
            marking.mark(split, &tables, index == study.outer.len());
        }
        tracing::debug!("ran the second tier");
        if let Some(reference) = reference {
            systems.par_iter_mut().zip(&tables).for_each(|(system, opinions)| {
                system.merit = reference.assess(opinions, is_reference(self.lineup, &system.name));
            });
        }
        systems.extend(self.lineup.rejected.iter().map(rejected_system));
        let mut figures = scoring::figures(&study, self.method, &mut marking, systems);
        figures.plugin_notes = logs.iter().flat_map(|(name, log)| notes_in(name, log)).collect();
        tracing::debug!("scored the answers");
        let scores = Scores { split: study.split, tables };
        Ok((
            figures,
            Record { corpus: study.corpus, scores, votes: marking.votes, logs, rehearsals },
        ))
    }
}

fn is_reference(lineup: &Lineup, name: &str) -> bool {
    let member = lineup.members.iter().find(|member| member.name == name);
    member.is_some_and(|member| lineup.reference.iter().any(|one| one.is_same_as(member)))
}

fn system_of(name: &str, history: &[Performance]) -> System {
    let cost = Cost {
        seconds: history.iter().map(|performance| performance.seconds).sum(),
        memory_mb: history.iter().map(|performance| performance.memory_mb).fold(0.0, f64::max),
        cached: history.iter().all(|performance| performance.is_cached),
    };
    let faults = || history.iter().flat_map(|performance| &performance.faults);
    let failure = faults().next().map(|first| SystemFailure {
        cause: first.failure.clone(),
        words: IndexSet::<_>::from_iter(faults().map(|fault| fault.word.clone()))
            .into_iter()
            .collect(),
        saw_test: first.saw_test,
    });
    System { cost: Some(cost), failure, ..System::new(name, Role::Classifier) }
}

/// A member's tables for each split. One that ran out of time in any split is out of all.
fn opinions_of(history: Vec<Performance>) -> Vec<Vec<Option<Opinion>>> {
    let is_out = history.iter().any(Performance::ran_out_of_time);
    let kept = |opinions: Vec<Option<Opinion>>| {
        opinions.into_iter().map(|opinion| opinion.filter(|_| !is_out)).collect()
    };
    history.into_iter().map(|performance| kept(performance.opinions)).collect()
}

fn rejected_system(file: &Rejected) -> System {
    let cause = Failure { kind: FailureKind::Load, message: file.to_string() };
    let failure = SystemFailure { cause, words: Vec::new(), saw_test: false };
    System { failure: Some(failure), ..System::new(&file.name, Role::Rejected) }
}
