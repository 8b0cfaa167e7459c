//! The sentences and votes from which the page builds each word's list of errors.

use rayon::prelude::*;
use serde::Serialize;

use crate::tasks::wsd::data::{Evaluation, InventorySense};
use crate::tasks::wsd::scoring::{Item, Role};
use crate::tasks::wsd::{Errors, Run};

/// Tokens on each side of a target.
const REACH: usize = 16;
/// Keeps the page of a huge corpus to a few megabytes. Confusions still count every instance.
const MOST_SENTENCES: usize = 20_000;
/// The character for no answer, after which come those for the senses. JSON escapes none of them.
const FIRST_VOTE: u32 = ']' as u32;

#[derive(Serialize)]
pub struct Explorer<'a> {
    source: &'static str,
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
        let is_huge = by_word.iter().map(Vec::len).sum::<usize>() > MOST_SENTENCES;
        let quota = MOST_SENTENCES.div_ceil(if is_huge { by_word.len() } else { 1 });
        let sentence = |item: &'a Item| (item.id.as_str(), sample.context(item.instance, REACH));
        let words = votes.inventories.par_iter().zip(&by_word);
        let words = words.filter(|(_, rows)| !rows.is_empty()).map(|(inventory, rows)| {
            let ensemble =
                results.ensembles.binary_search_by_key(&&inventory.lexelt, |word| &word.lexelt);
            let weights = ensemble.into_iter().flat_map(|at| &results.ensembles[at].weights);
            LexeltView {
                name: &inventory.lexelt,
                senses: &inventory.senses,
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
        Self {
            source: match is_test && results.evaluation == Evaluation::TestSet {
                true => {
                    "These are test instances: a plugin that is tuned on them will look better than it is."
                }
                false => "These are held-out training instances, so it is fair to learn from them.",
            },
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
