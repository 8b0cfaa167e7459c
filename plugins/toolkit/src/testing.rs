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
/// Otherwise cross-validation would rank it by scores that it never gives in use.
#[track_caller]
pub fn assert_keeps_contract(classifier: &impl FeatureClassifier) {
    assert_eq!(classify(classifier, &[("only", "[[bank]]")], "[[banks]]").sense, "only");
    let [held_out, unfitted] = scores_in_text_that_holds(classifier, QUERY);
    assert_close(&held_out, &unfitted);
    assert_gains_little_from_held_out_text(classifier);
}

/// A held-out instance is in the training text, and a new one is not. One passage moves every
/// statistic of so short a text, such as idf, so the right sense's lead may grow by a quarter
/// of the scores' range.
#[track_caller]
fn assert_gains_little_from_held_out_text(classifier: &impl FeatureClassifier) {
    // Its sense is plainly the first, and some of its words are in just one example.
    let query = "savings [[bank]] lent to town today";
    let [held_out, _] = scores_in_text_that_holds(classifier, query);
    let answer = classify(classifier, &TRAINING, query);
    let new = SENSES.map(|sense| answer.scores[sense]);
    let lead = |scores: &[f32]| scores[0] - scores[1].max(scores[2]);
    let range = new.into_iter().fold(f32::MIN, f32::max) - new.into_iter().fold(f32::MAX, f32::min);
    assert!(
        lead(&held_out) - lead(&new) <= 0.25 * range + 5e-4,
        "a sentence scores {held_out:?} when it is in the training text, but {new:?} when it is \
         new; look for a threshold on counts from that text"
    );
}

/// The scores of `query` as a held-out row, and as a row that the extractor was not fitted on.
fn scores_in_text_that_holds(classifier: &impl FeatureClassifier, query: &str) -> [Vec<f32>; 2] {
    let sentences = TRAINING.iter().map(|&(_, sentence)| sentence).chain([query]);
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
    let unfitted = classifier.scores(&train(&without), &extractor.row(&fitted, &instances[query]));
    [held_out, unfitted].map(each)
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

#[cfg(test)]
mod tests {
    use sensemble_api::TrainingText;

    use super::*;
    use crate::{Features, Row, Table, ridge};

    /// Drops the words that only one instance holds, as `min_df=2` does in scikit-learn.
    struct RepeatedWords;

    impl FeatureClassifier for RepeatedWords {
        type Row = Row;
        type Model = Table;

        fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
            Features::new().cosine(1.0, |instance, clues| {
                let stems = instance.context().map(|(_, token)| token.stem);
                for stem in stems.filter(|&stem| text.document_frequency(stem) >= 2) {
                    clues.word(stem, text.idf(stem));
                }
            })
        }

        fn train(&self, examples: &Examples<Row>) -> Table {
            ridge::train(examples, 0.1)
        }

        fn scores(&self, weights: &Table, row: &Row) -> Scores {
            weights.dot(row).into()
        }
    }

    #[test]
    #[should_panic = "when it is in the training text"]
    fn a_classifier_that_leans_on_the_held_out_text_breaks_the_contract() {
        assert_keeps_contract(&RepeatedWords);
    }
}
