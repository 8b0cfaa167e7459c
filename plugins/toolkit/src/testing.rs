//! A tiny lexelt on which the stock classifiers are compared with values worked out elsewhere.

use sensemble_api::testing::{classify, instances};
use sensemble_api::{Example, Examples, Extractor, FeatureClassifier, Scores, Sense};

/// The senses of [`TRAINING`], the commonest first.
pub const SENSES: [&str; 3] = ["money", "shore", "row"];

/// Each training sentence, after its sense.
pub const TRAINING: [(&str, &str); 6] = [
    ("money", "the savings [[bank]] lent money"),
    ("money", "a [[bank]] lent money to the town"),
    ("money", "money in the [[banks]]"),
    ("shore", "the river [[bank]] was muddy"),
    ("shore", "a muddy [[bank]] of the river"),
    ("row", "a [[bank]] of lights , red lights"),
];

/// A sentence with clues to two senses, and a word that training lacks.
pub const QUERY: &str = "the muddy river [[bank]] lent money today";

/// Checks the scores of [`SENSES`] for [`QUERY`], and then [`assert_keeps_contract`].
#[track_caller]
pub fn assert_scores(classifier: &impl FeatureClassifier, expected: [f32; 3]) {
    let answer = classify(classifier, &TRAINING, QUERY);
    assert_close(&SENSES.map(|sense| answer.scores[sense]), &expected);
    assert_keeps_contract(classifier);
}

/// Checks that a classifier copes with one empty example, and treats held-out instances as new.
#[track_caller]
pub fn assert_keeps_contract(classifier: &impl FeatureClassifier) {
    assert_eq!(classify(classifier, &[("only", "[[bank]]")], "[[banks]]").sense, "only");
    assert_held_out_is_like_new(classifier);
}

/// Otherwise cross-validation would rank a classifier by scores that it never gives in use.
#[track_caller]
fn assert_held_out_is_like_new(classifier: &impl FeatureClassifier) {
    let sentences = TRAINING.iter().map(|&(_, sentence)| sentence).chain([QUERY]);
    let (text, instances) = instances(&sentences.collect::<Vec<_>>());
    let number = |name| SENSES.iter().take_while(|&&sense| sense != name).count();
    let senses = TRAINING.map(|(name, _)| Sense::new(number(name)));
    let train = |rows: &[_]| {
        let labelled = rows.iter().zip(senses.chunks(1)).enumerate();
        let examples = labelled.map(|(at, (row, sense))| Example::new(at, row, sense));
        classifier.train(&Examples::new(examples.collect(), SENSES.len()))
    };
    let extractor = classifier.extractor(&text);
    let query = TRAINING.len();
    let (fitted, without) = extractor.fit(&instances[..query]);
    let (_, with) = extractor.fit(&instances);
    let held_out = classifier.scores(&train(&with), &with[query]);
    let new = classifier.scores(&train(&without), &extractor.row(&fitted, &instances[query]));
    assert_close(&each(held_out), &each(new));
}

fn each(scores: Scores) -> Vec<f32> {
    match scores {
        Scores::Each(each) => each,
        Scores::Points(points) => {
            let mut each = vec![0.0; SENSES.len()];
            points.into_iter().for_each(|(sense, points)| each[sense.index()] += points);
            each
        }
    }
}

/// Checks that two lists of numbers agree to three decimal places.
#[track_caller]
pub fn assert_close(found: &[f32], expected: &[f32]) {
    let agree = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 5e-4);
    assert!(agree && found.len() == expected.len(), "found {found:?}, but expected {expected:?}");
}
