//! The sentences and votes from which the page builds each word's list of errors.

use std::cmp::Reverse;

use rayon::prelude::*;
use serde::Serialize;

use crate::tasks::wsd::data::{Evaluation, InventorySense};
use crate::tasks::wsd::scoring::{Item, Role};
use crate::tasks::wsd::{Errors, Run};

/// Tokens on each side of a target.
const REACH: usize = 16;
/// Keeps the page of a huge corpus to a few megabytes. Confusions still count every instance.
const MOST_SENTENCES: usize = 10_000;
/// Of more words than this, the page has those on which the ensemble makes most errors.
pub const MOST_WORDS: usize = 500;
/// The character for no answer, after which come those for the senses. JSON escapes none of them.
const FIRST_VOTE: u32 = ']' as u32;

#[derive(Serialize)]
pub struct Explorer<'a> {
    source: String,
    first_vote: u32,
    systems: Vec<Voter<'a>>,
    words: Vec<LexeltView<'a>>,
}

#[derive(Serialize)]
struct Voter<'a> {
    name: &'a str,
    is_member: bool,
    is_own: bool,
    /// Whether it learnt from the very instances that are shown.
    is_flattered: bool,
}

#[derive(Serialize)]
struct LexeltView<'a> {
    name: &'a str,
    senses: &'a [String],
    /// With a dictionary, one for each sense.
    definitions: Vec<&'a str>,
    /// How the ensemble combines its classifiers.
    weights: Vec<(&'a str, f32)>,
    gold: Vec<&'a [InventorySense]>,
    /// For the first instances: the id, and the text before, of and after the target.
    sentences: Vec<(&'a str, [String; 3])>,
    /// For each system, a character for each instance.
    votes: Vec<String>,
}

impl<'a> Explorer<'a> {
    pub fn new(Run { results, votes, sample, .. }: &'a Run, errors: Errors) -> Self {
        let is_test = errors.are_on_test_items(results.evaluation);
        let table = if is_test { &votes.test } else { &votes.held_out };
        let columns: Vec<usize> = (0..results.systems.len())
            .filter(|&column| results.systems[column].role != Role::Rejected)
            .collect();
        let voter = |&column: &usize| {
            let system = &results.systems[column];
            Voter {
                name: &system.name,
                is_member: system.role.is_member(),
                is_own: system.is_own() && system.held_out.is_some_and(|score| score.attempted > 0),
                is_flattered: !is_test && system.held_out.is_none(),
            }
        };
        let by_word = table.rows_by_lexelt(votes.inventories.len());
        let mut words = Vec::from_iter(votes.inventories.iter().zip(by_word));
        words.retain(|(_, rows)| !rows.is_empty());
        let all_words = words.len();
        if all_words > MOST_WORDS {
            let ensemble = results.systems.iter().position(|it| it.role == Role::Ensemble);
            let votes = &table.votes[ensemble.unwrap_or(0)];
            let is_wrong = |&&row: &&usize| !table.items[row].accepts(votes[row]);
            words.sort_by_cached_key(|(_, rows)| Reverse(rows.iter().filter(is_wrong).count()));
            words.truncate(MOST_WORDS);
        }
        let is_huge = words.iter().map(|(_, rows)| rows.len()).sum::<usize>() > MOST_SENTENCES;
        let quota = MOST_SENTENCES.div_ceil(if is_huge { words.len() } else { 1 });
        let sentence = |item: &'a Item| (item.id.as_str(), sample.context(item.instance, REACH));
        let words = words.par_iter().map(|&(inventory, ref rows)| {
            let definitions = sample.dictionary().into_iter().flat_map(|dictionary| {
                let senses = inventory.senses.iter();
                let synsets = senses.map(|sense| dictionary.look_up(&inventory.lexelt, sense));
                synsets.map(|synset| synset.map_or("", |it| &it.definition))
            });
            let ensemble =
                results.ensembles.binary_search_by_key(&&inventory.lexelt, |word| &word.lexelt);
            let weights = ensemble.into_iter().flat_map(|at| &results.ensembles[at].weights);
            LexeltView {
                name: &inventory.lexelt,
                senses: &inventory.senses,
                definitions: definitions.collect(),
                weights: weights.map(|(name, &weight)| (name.as_str(), weight)).collect(),
                gold: rows.iter().map(|&row| table.items[row].gold.as_slice()).collect(),
                sentences: rows
                    .iter()
                    .take(quota)
                    .map(|&row| sentence(&table.items[row]))
                    .collect(),
                votes: columns.iter().map(|&column| spell(&table.votes[column], rows)).collect(),
            }
        });
        let mut source = match is_test && results.evaluation == Evaluation::TestSet {
            true => "These are test instances: a plugin that is tuned on them will look better than it is.",
            false => "These are held-out training instances, so it is fair to learn from them.",
        }
        .to_owned();
        if all_words > MOST_WORDS {
            source +=
                &format!(" Of {all_words} words, the {MOST_WORDS} with most errors are here.");
        }
        Self {
            source,
            first_vote: FIRST_VOTE,
            systems: columns.iter().map(voter).collect(),
            words: words.collect(),
        }
    }
}

fn spell(votes: &[InventorySense], rows: &[usize]) -> String {
    // Adding one turns no answer into zero.
    let code = |&row: &usize| FIRST_VOTE + votes[row].0.wrapping_add(1);
    rows.iter().map(|row| char::from_u32(code(row)).unwrap_or_default()).collect()
}
