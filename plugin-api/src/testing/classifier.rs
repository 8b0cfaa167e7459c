//! The test kit for classifiers.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::packing::{label_column, pack, pack_dictionary};
use crate::classifier::protocol::FoldLabels;
use crate::classifier::session::examples;
use crate::dictionary::AllWords;
use crate::dictionary::packed::mapped;
use crate::{Extractor, FeatureClassifier, Instance, Sense, TrainingText};

/// What a classifier said about one sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The chosen sense.
    pub sense: String,
    /// Each sense's score.
    pub scores: HashMap<String, f32>,
}

/// Trains a classifier on `(sense, sentence)` pairs, and answers for one more sentence.
///
/// Sentences are split at spaces and not stemmed. Each marks its target `[[like_this]]`.
///
/// ```
/// # use sensemble_api::prelude::*;
/// # struct PreviousWord;
/// # impl Classifier for PreviousWord {
/// #     type Model = Counts<Word>;
/// #     fn train(&self, examples: &Examples) -> Counts<Word> {
/// #         examples.iter().map(|e| (e.word_at(-1), e.sense())).collect()
/// #     }
/// #     fn scores(&self, model: &Counts<Word>, instance: &Instance) -> Scores {
/// #         model.senses_of(&instance.word_at(-1))
/// #     }
/// # }
/// use sensemble_api::testing::classify;
///
/// let training = [("money", "a savings [[bank]]"), ("shore", "the river [[bank]]")];
/// let answer = classify(&PreviousWord, &training, "along the River [[bank]]");
/// assert_eq!(answer.sense, "shore");
/// assert_eq!(answer.scores["money"], 0.0);
/// ```
///
/// # Panics
///
/// If a sentence has no marked target, or the classifier's answer is ill-shaped or not finite.
pub fn classify<C: FeatureClassifier>(
    classifier: &C,
    training: &[(&str, &str)],
    sentence: &str,
) -> Answer {
    classify_with_dictionary(classifier, &[], training, sentence)
}

/// The same for a classifier that reads the [dictionary](crate::dictionary). Each of the word's
/// senses has a gloss such as `"the side of a river ; we sat on the [[bank]]"`: a definition, and
/// then any examples.
pub fn classify_with_dictionary<C: FeatureClassifier>(
    classifier: &C,
    dictionary: &[(&str, &str)],
    training: &[(&str, &str)],
    sentence: &str,
) -> Answer {
    classifier.validate().expect("the parameters should be valid");
    let mut senses = BTreeMap::from_iter(training.iter().map(|&(sense, _)| (sense, "")));
    senses.extend(dictionary.iter().copied());
    let (names, senses) = (Vec::from_iter(senses.keys().copied()), Vec::from_iter(senses));
    let number = |sense| names.partition_point(|&name| name < sense) as u32;
    let labels: Vec<u32> = training.iter().map(|&(sense, _)| number(sense)).collect();
    let (known, order) = FoldLabels::with_senses(names.len() as u32, labels.chunks(1));

    let mut words = HashMap::new();
    let sentences: Vec<&str> = training.iter().map(|&(_, sentence)| sentence).collect();
    let mut text = pack(&mut words, &sentences);
    let dictionary = pack_dictionary(&mut words, &mut text, &senses).to_bytes();
    let text = TrainingText(Arc::new(text));
    let query = Arc::new(pack(&mut words, &[sentence]).extending(&text.0)).instances_of(0);
    let dictionary = mapped(dictionary.leak(), &[], &text.0);
    let labels = &*label_column(&known, &order).leak();
    let all_words = AllWords::for_each([labels].into_iter(), &text, &dictionary, &<_>::default());
    let entries = order.iter().map(|&sense| dictionary.entry(sense as usize)).collect();

    let extractor = classifier.extractor(&text);
    let (fitted, rows) = extractor.fit(&text.0.instances_of(0));
    let model = classifier.train(&examples(&known, &rows).with_dictionary(entries, &all_words[0]));
    let mut scores = Vec::new();
    let answer = classifier.scores(&model, &extractor.row(&fitted, &query[0]));
    answer.append_to(&mut scores, names.len()).expect("the answer should be well shaped");
    assert!(scores.iter().all(|score| score.is_finite()), "scores should be finite: {scores:?}");

    let name = |sense: usize| names[order[sense] as usize].to_owned();
    Answer {
        sense: name(Sense::best(&scores).index()),
        scores: scores.iter().enumerate().map(|(sense, &score)| (name(sense), score)).collect(),
    }
}

/// Reads sentences as [`classify`] does, for testing features on their own.
pub fn instances(sentences: &[&str]) -> (TrainingText, Vec<Instance>) {
    let text = Arc::new(pack(&mut HashMap::new(), sentences));
    let instances = text.instances_of(0);
    (TrainingText(text), instances)
}
