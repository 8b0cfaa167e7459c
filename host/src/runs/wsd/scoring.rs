//! Turns a run's votes into its figures.

use rayon::prelude::*;

use super::figures::{Figures, Grains, Role, System, WordEnsemble};
use super::record::Votes;
use super::second_tier::{ENSEMBLE, Marking};
use super::study::Study;
use crate::data::SenseMap;
use crate::data::score::{Grain, credit};
use crate::wsd::paper_figures::{Columns, PaperFigures};
use crate::wsd::statistics::Duel;
use crate::wsd::{Corpus, Item, NO_ANSWER, Sheet};

/// `members` are the classifiers of the marking, then any files that did not load.
pub fn figures(
    study: &Study,
    method: &str,
    marking: &mut Marking,
    members: Vec<System>,
) -> Figures {
    let layout = marking.layout;
    let mut systems = vec![System::new("ensemble", Role::Ensemble)];
    systems.extend((layout.paper != ENSEMBLE).then(|| System::new("paper", Role::Paper)));
    systems.push(System::new("baseline", Role::Baseline));
    systems.extend(members);
    for sheet in [&mut marking.votes.held_out, &mut marking.votes.test] {
        sheet.votes.resize(systems.len(), vec![NO_ANSWER; sheet.items.len()]);
    }

    let trained = || {
        marking
            .votes
            .inventories
            .iter()
            .zip(&marking.choices)
            .filter(|(_, [choice, _])| !choice.label.is_empty())
    };
    let words: Vec<WordEnsemble> = trained()
        .map(|(inventory, [choice, _])| {
            let named = |&(member, weight): &(usize, f32)| {
                (systems[layout.first_classifier + member].name.clone(), weight)
            };
            let weights = choice.weights.iter().map(named).collect();
            WordEnsemble { lexelt: inventory.lexelt.clone(), rule: choice.label.clone(), weights }
        })
        .collect();
    let Votes { inventories, held_out, test } = &marking.votes;
    let is_new = |item: &Item| study.copies.binary_search(&item.instance).is_err();
    let without_copies =
        (!study.copies.is_empty()).then(|| test.labelled_where(|_, item| is_new(item)));
    systems
        .par_iter_mut()
        .enumerate()
        .filter(|(_, system)| system.role != Role::Rejected)
        .for_each(|(column, system)| {
            system.test = test.score(&test.votes[column], inventories);
            system.test_without_copies = without_copies
                .as_ref()
                .and_then(|sheet| sheet.score(&test.votes[column], inventories));
            if column >= layout.baseline {
                system.held_out = held_out.score(&held_out.votes[column], inventories);
            }
            system.test_interval = system.test.map(|score| score.interval());
            system.held_out_interval = system.held_out.map(|score| score.interval());
            if system.role.is_member() {
                let selected =
                    words.iter().filter(|word| word.weights.contains_key(&system.name)).count();
                system.selected = (!system.is_reference())
                    .then(|| selected as f64 / study.split.words.len() as f64);
            } else if let (Some(map), Some(score)) = (&study.sensemap, system.test) {
                let accuracy = |grain| {
                    total_credit(&study.corpus, &marking.votes, column, grain, map)
                        / score.total as f64
                };
                system.grains =
                    Some(Grains { coarse: accuracy(Grain::Coarse), mixed: accuracy(Grain::Mixed) });
            }
        });
    test_against_leader(&mut systems, test);
    Figures {
        data: study.summary.clone(),
        evaluation: study.evaluation,
        method: method.to_owned(),
        paper: paper_figures(marking, &systems),
        systems,
        encoder: None,
        skipped: Vec::new(),
        plugin_notes: Vec::new(),
        words,
    }
}

fn test_against_leader(systems: &mut [System], test: &Sheet) {
    let members = (0..systems.len())
        .filter(|&column| systems[column].role.is_member() && !systems[column].is_reference());
    let correct = |&column: &usize| systems[column].test.map(|score| score.correct);
    let Some(leader) = members.rev().max_by_key(correct) else {
        return;
    };
    let leaders_hits = test.hits(&test.votes[leader]);
    systems.par_iter_mut().enumerate().for_each(|(column, system)| {
        if column != leader && system.test.is_some() {
            let duel = Duel::of(&test.hits(&test.votes[column]), &leaders_hits);
            system.versus_leader = Some(duel.difference());
        }
    });
}

fn total_credit(
    corpus: &Corpus,
    votes: &Votes,
    column: usize,
    grain: Grain,
    map: &SenseMap,
) -> f64 {
    let answered = votes.test.items.iter().zip(&votes.test.votes[column]);
    let earned = answered.filter_map(|(item, &vote)| {
        Some(credit(votes.sense(item, vote)?, &corpus.instances[item.instance].senses, grain, map))
    });
    earned.sum()
}

fn paper_figures(marking: &Marking, systems: &[System]) -> Option<PaperFigures> {
    let Votes { inventories, test, .. } = &marking.votes;
    let answered = |system: &System| {
        system.role.is_member()
            && system.held_out.or(system.test).is_some_and(|score| score.attempted > 0)
    };
    let mut classifiers: Vec<_> =
        systems.iter().zip(&test.votes).filter(|(system, _)| answered(system)).collect();
    classifiers
        .sort_by_key(|(system, _)| std::cmp::Reverse(system.held_out.map(|score| score.correct)));
    let (single, candidates) = marking.candidates.split_last()?;
    let columns = Columns {
        base: &test.votes[marking.layout.baseline],
        used: &test.votes[marking.layout.paper],
        single,
        candidates,
        classifiers: classifiers
            .into_iter()
            .map(|(system, votes)| (system.name.as_str(), votes.as_slice()))
            .collect(),
        models: marking.choices.iter().map(|[_, paper]| paper.label.clone()).collect(),
    };
    PaperFigures::new(test, inventories, &columns)
}
