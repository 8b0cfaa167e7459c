//! The sentences and votes from which the page builds each word's list of errors.

use rayon::prelude::*;
use serde::Serialize;

use crate::report::Errors;
use crate::runs::wsd::{Evaluation, Figures, Record, Role};
use crate::wsd::{Corpus, Sheet};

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
    words: Vec<Word<'a>>,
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
struct Word<'a> {
    name: &'a str,
    senses: &'a [String],
    /// How the ensemble combines its classifiers.
    weights: Vec<(&'a str, f32)>,
    gold: Vec<&'a [u32]>,
    /// For the first instances: the id, and the text before, of and after the target.
    sentences: Vec<(&'a str, [String; 3])>,
    /// For each system, a character for each instance.
    votes: Vec<String>,
}

impl<'a> Explorer<'a> {
    pub fn new(figures: &'a Figures, record: &'a Record, errors: Errors) -> Self {
        let votes = &record.votes;
        let is_test = errors.uses_test_sheet(figures.evaluation);
        let sheet = if is_test { &votes.test } else { &votes.held_out };
        let columns: Vec<usize> = (0..figures.systems.len())
            .filter(|&column| figures.systems[column].role != Role::Rejected)
            .collect();
        let voter = |&column: &usize| {
            let system = &figures.systems[column];
            Voter {
                name: &system.name,
                is_member: system.role.is_member(),
                is_own: system.is_own() && system.held_out.is_some_and(|score| score.attempted > 0),
                is_flattered: !is_test && system.held_out.is_none(),
            }
        };
        let by_word = sheet.rows_by_word(votes.inventories.len());
        let quota = quota(&by_word);
        let words = votes.inventories.par_iter().zip(&by_word);
        let words = words.filter(|(_, rows)| !rows.is_empty()).map(|(inventory, rows)| {
            let ensemble =
                figures.words.binary_search_by_key(&&inventory.lexelt, |word| &word.lexelt);
            let weights = ensemble.into_iter().flat_map(|at| &figures.words[at].weights);
            Word {
                name: &inventory.lexelt,
                senses: &inventory.senses,
                weights: weights.map(|(name, &weight)| (name.as_str(), weight)).collect(),
                gold: rows.iter().map(|&row| sheet.items[row].gold.as_slice()).collect(),
                sentences: sentences(&record.corpus, sheet, &rows[..quota.min(rows.len())]),
                votes: columns.iter().map(|&column| spell(&sheet.votes[column], rows)).collect(),
            }
        });
        Self {
            source: match is_test && figures.evaluation == Evaluation::TestSet {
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

/// How many sentences each word may have.
fn quota(by_word: &[Vec<usize>]) -> usize {
    match by_word.iter().map(Vec::len).sum() {
        ..=MOST_SENTENCES => MOST_SENTENCES,
        _ => MOST_SENTENCES.div_ceil(by_word.len()),
    }
}

fn sentences<'a>(corpus: &Corpus, sheet: &'a Sheet, rows: &[usize]) -> Vec<(&'a str, [String; 3])> {
    let items = rows.iter().map(|&row| &sheet.items[row]);
    items.map(|item| (item.id.as_str(), corpus.context(item.instance, REACH))).collect()
}

fn spell(votes: &[u32], rows: &[usize]) -> String {
    // Adding one turns `NO_ANSWER` into zero.
    let code = |&row: &usize| FIRST_VOTE + votes[row].wrapping_add(1);
    rows.iter().map(|row| char::from_u32(code(row)).unwrap_or_default()).collect()
}
