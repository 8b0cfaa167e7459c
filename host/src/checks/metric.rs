//! The checks for metrics.

use sensemble_api::metric::protocol::{CORPUS, Text, VECTORS, WILL_MERGE, WordVectors};
use sensemble_api::wire::{self, Block};

use super::{Check, PYTHON_DETERMINISM, Subject, require, require_repeatable};
use crate::engine::Inputs;
use crate::engine::metric::MetricClient;
use crate::plugins::Failure;

pub const CHECKS: &[Check] = &[
    Check {
        name: "gives finite, symmetric similarities",
        advice: "NaN and infinity usually come from 0/0 or the logarithm of 0. To make a one-way measure \
                 symmetric, add its two directions.",
        python_advice: None,
        run: |subject| similarities(subject, Text::from_spaced(USUAL), None).map(drop),
    },
    Check {
        name: "is deterministic",
        advice: "A `HashMap` or `HashSet` is walked in a new order on every run, which changes sums. Use a \
                 `BTreeMap` or `BTreeSet`, and give random numbers a fixed seed.",
        python_advice: Some(PYTHON_DETERMINISM),
        run: |subject| {
            let values = || similarities(subject, Text::from_spaced(USUAL), None);
            require_repeatable(values, "the same corpus gave different similarities in two runs")
        },
    },
    Check {
        name: "copes with words that have no context",
        advice: "A word may only ever stand alone on its line. Do not divide by a count or a length of 0.",
        python_advice: None,
        run: |subject| {
            similarities(subject, Text::from_spaced(&format!("{USUAL}\nhello\n語")), None)?;
            similarities(subject, Text::from_spaced("yes\nno"), None).map(drop)
        },
    },
    Check {
        name: "copes with few of the words being candidates",
        advice: "Rows and columns follow `corpus.candidates()`. A word's number is not its row.",
        python_advice: Some(
            "Rows and columns follow `corpus.candidates`, which holds only some of the words.",
        ),
        run: |subject| {
            let mut text = Text::from_spaced(USUAL);
            text.candidates.retain(|word| word.index() % 5 == 2);
            similarities(subject, text, None).map(drop)
        },
    },
    Check {
        name: "follows the corpus when it is re-parsed",
        advice: "After `update`, the rows must be those that `prepare` would give on the re-parsed corpus, \
                 in which the absorbed words occur 0 times.",
        python_advice: Some(
            "The corpus changes as words are merged, so keep nothing from an earlier one. Work it \
             out again in `prepare`.",
        ),
        run: follows_merges,
    },
];

const USUAL: &str = "the cat sleeps on the mat\nthe dog sleeps on the sofa\na cat eats fish\na dog eats meat\n\
                     we fly to oslo on monday\nwe fly to rome on friday\nthey drive from rome to oslo\n\
                     feed the cat on friday\nwalk the dog on monday at 10";

/// The whole matrix, asked for in the way of both methods, after `merged` has become one class.
/// With a list of what is `merged`, even an empty one, the metric runs as for the paper's method.
fn similarities(
    subject: &Subject,
    text: Text,
    merged: Option<&[Vec<usize>]>,
) -> Result<Vec<f64>, Failure> {
    let mut client = MetricClient { candidates: text.candidates.len() };
    let inputs = Inputs::default().with(CORPUS, &text.encode());
    let inputs = inputs.and_then(|inputs| inputs.with(VECTORS, &wire::encode(&vectors(&text))));
    subject.with_worker(
        inputs.and_then(|inputs| inputs.with(WILL_MERGE, &[u8::from(merged.is_some())])),
        |worker| {
            client.neighbours(worker, 10)?;
            client.survey(worker, merged.unwrap_or_default())?;
            client.later(worker, &Vec::from_iter(0..client.candidates - 1))
        },
    )
}

/// Stands in for an encoder. As with a real one, a class has the mean vector of its tokens.
fn vectors(text: &Text) -> WordVectors {
    let of_word = |word, size: usize| {
        let places = Vec::from_iter((0..text.tokens.len()).filter(|&at| text.tokens[at] == word));
        let sum = |pace: usize| places.iter().map(|at| ((at * pace) as f32).sin()).sum::<f32>();
        Block((1..=size).map(|pace| sum(pace) / places.len() as f32).collect())
    };
    let of_all = |size| text.candidates.iter().map(|&word| of_word(word, size)).collect();
    WordVectors { in_context: of_all(24), alone: of_all(12), hypernym: of_all(16) }
}

fn follows_merges(subject: &Subject) -> Result<(), Failure> {
    let mut text = Text::from_spaced(USUAL);
    let rows = ["cat", "dog"]
        .map(|wanted| text.spellings[1..].partition_point(|spelling| spelling.as_str() < wanted));
    let updated = similarities(subject, text.clone(), Some(&[rows.to_vec()]))?;
    let (cat, dog) = (text.candidates[rows[0]], text.candidates.remove(rows[1]));
    text.tokens.iter_mut().filter(|word| **word == dog).for_each(|word| *word = cat);
    let fresh = similarities(subject, text, Some(&[]))?;
    let tolerance = 1e-3 * fresh.iter().fold(0.0, |most, value| value.abs().max(most));
    require(
        updated.iter().zip(&fresh).all(|(a, b)| (a - b).abs() <= tolerance),
        "after \"cat\" and \"dog\" became one class, its similarities differed from those of a fresh start",
    )
}
