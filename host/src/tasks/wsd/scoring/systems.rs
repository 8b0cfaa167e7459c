//! Turns a run's votes into its figures.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::board::board;
use super::breakdown::breakdown;
use super::collector::Collector;
use super::paper_figures::{Columns, PaperFigures};
use super::reliability::reliability;
use super::results::{Grains, LexeltEnsemble, Role, System, WsdResults};
use super::votes::Votes;
use crate::evaluation::Order;
use crate::evaluation::scorer::{Grain, credit};
use crate::experiment::wsd::Graded;
use crate::tasks::wsd::data::{Evaluation, Prepared};

/// `members` are the collector's plugins, then any files that did not load.
pub fn score_systems(
    data: &Prepared,
    (method, graded): (&str, Graded),
    collector: &mut Collector,
    members: Vec<System>,
) -> WsdResults {
    let ensembles = [("ensemble", Role::Ensemble), ("paper", Role::Paper)].into_iter();
    let own = ensembles.take(collector.combiners.len()).chain([("baseline", Role::Baseline)]);
    let mut systems = Vec::from_iter(own.map(|(name, role)| System::new(name, role)));
    let rules = data.split.lexelts.iter().zip(&collector.rules[0]);
    let mut ensembles = Vec::from_iter(rules.filter_map(|(lexelt, rule)| {
        let rule = rule.as_ref()?;
        let named = |(member, weight): (usize, f32)| (members[member].name.clone(), weight);
        let weights = rule.weights().into_iter().map(named).collect();
        Some(LexeltEnsemble { lexelt: lexelt.name.clone(), rule: rule.label(), weights })
    }));
    systems.extend(members);
    collector.votes.resize(systems.len());

    let (votes, Votes { inventories, held_out, test }) = (&collector.votes, &collector.votes);
    let is_new = |_, item: &super::Item| data.copies.binary_search(&item.instance).is_err();
    let without_copies = (!data.copies.is_empty()).then(|| test.labelled_where(is_new));
    let loaded =
        systems.par_iter_mut().enumerate().filter(|(_, system)| system.role != Role::Rejected);
    loaded.for_each(|(column, system)| {
        system.test = test.score(&test.votes[column], inventories);
        system.test_without_copies =
            without_copies.as_ref().and_then(|part| part.score(&test.votes[column], inventories));
        if column >= collector.combiners.len() && system.role != Role::Combiner {
            system.held_out = held_out.score(&held_out.votes[column], inventories);
        }
        system.test_interval = system.test.map(|score| score.interval());
        system.held_out_interval = system.held_out.map(|score| score.interval());
        if !system.role.is_member() {
            system.grains = grains(data, votes, column);
        } else if !system.is_for_comparison() && collector.combiners[0].is_some() {
            let selected = ensembles.iter().filter(|one| one.weights.contains_key(&system.name));
            system.selected =
                Some(selected.count() as f64 / data.split.lexelts.len().max(1) as f64);
        }
    });
    let has_dictionary = data.sample.glosses.is_some();
    if collector.bands.is_some() {
        let mut lexelts = data.split.lexelts.iter();
        ensembles.retain(|_| lexelts.next().is_some_and(|lexelt| !lexelt.test.is_empty()));
    }
    let mut results = WsdResults {
        bands: collector.bands.clone(),
        breakdown: if has_dictionary { breakdown(data, votes, &systems) } else { Vec::new() },
        topic_encoder: None,
        data: data.summary.clone(),
        evaluation: data.evaluation,
        method: method.to_owned(),
        paper: paper_figures(data, collector, &systems),
        reliability: reliability(test.labelled_rows().filter_map(|row| {
            let confidence = collector.probabilities[row].iter().map(|it| it.1).reduce(f32::max);
            Some((confidence?, test.items[row].accepts(test.votes[0][row])))
        })),
        systems,
        graded,
        encoder: None,
        skipped: Vec::new(),
        plugin_notes: Vec::new(),
        ensembles,
    };
    let board = board(&results, votes, None).ranked(Order::Score);
    for system in results.systems.iter_mut().filter(|_| data.evaluation != Evaluation::Unscored) {
        let row = board.rows.iter().find(|row| row.name == system.name);
        system.versus_leader = row.and_then(|row| row.versus_leader);
    }
    results
}

fn grains(data: &Prepared, votes: &Votes, column: usize) -> Option<Grains> {
    let (map, total) = (data.sensemap.as_ref()?, votes.test.labelled_rows().count());
    let accuracy = |grain| {
        let answered = votes.test.items.iter().zip(&votes.test.votes[column]);
        let earned = answered.filter_map(|(item, &vote)| {
            let gold = &data.sample.instances[item.instance].senses;
            Some(credit(votes.sense(item, vote)?, gold, grain, map))
        });
        earned.sum::<f64>() / total as f64
    };
    (total > 0).then(|| Grains { coarse: accuracy(Grain::Coarse), mixed: accuracy(Grain::Mixed) })
}

fn paper_figures(
    data: &Prepared,
    collector: &Collector,
    systems: &[System],
) -> Option<PaperFigures> {
    let (Votes { inventories, test, .. }, paper) =
        (&collector.votes, collector.combiners.len() - 1);
    let mut classifiers = Vec::from_iter(systems.iter().zip(&test.votes));
    classifiers.retain(|(system, _)| system.role.is_member() && system.has_answers());
    classifiers.sort_by_key(|(system, _)| Reverse(system.held_out_correct()));
    let mut models = vec![String::new(); inventories.len()];
    for (lexelt, rule) in data.split.lexelts.iter().zip(&collector.rules[paper]) {
        models[collector.votes.inventory_of(&lexelt.name)]
            .extend(rule.as_ref().map(|rule| rule.label()));
    }
    let (single, candidates) = collector.alternatives.split_last()?;
    let classifiers =
        classifiers.into_iter().map(|(system, votes)| (system.name.as_str(), &votes[..])).collect();
    let columns = Columns {
        base: &test.votes[paper + 1],
        used: &test.votes[paper],
        single,
        candidates,
        classifiers,
        models,
    };
    PaperFigures::new(test, inventories, &columns)
}
