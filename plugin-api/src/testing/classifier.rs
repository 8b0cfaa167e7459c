//! The test kit for classifiers.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::classifier::protocol::FoldLabels;
use crate::classifier::session::examples;
use crate::text::packed::{Group, Packed, Span};
use crate::{Extractor, FeatureClassifier, Instance, Sense, TrainingText, Word};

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
    classifier.validate().expect("the parameters should be valid");
    let names = Vec::from_iter(BTreeSet::from_iter(training.iter().map(|&(sense, _)| sense)));
    let number = |sense| names.partition_point(|&name| name < sense) as u32;
    let labels: Vec<u32> = training.iter().map(|&(sense, _)| number(sense)).collect();
    let (known, order) = FoldLabels::new(labels.chunks(1));

    let mut words = HashMap::new();
    let sentences: Vec<&str> = training.iter().map(|&(_, sentence)| sentence).collect();
    let text = TrainingText(Arc::new(pack(&mut words, &sentences)));
    let query = Arc::new(pack(&mut words, &[sentence]).extending(&text.0)).instances_of(0);

    let extractor = classifier.extractor(&text);
    let (fitted, rows) = extractor.fit(&text.0.instances_of(0));
    let model = classifier.train(&examples(&known, &rows));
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

/// Packs sentences as one lexelt. With words already in `words`, they are a batch of queries.
#[doc(hidden)]
pub fn pack(words: &mut HashMap<String, Word>, sentences: &[&str]) -> Packed {
    let mut text = Packed::starting_at(words.len());
    let name = intern(words, &mut text, "");
    for sentence in sentences {
        let start = text.tokens.len() as u32;
        let mut target = None;
        for (position, token) in sentence.split_whitespace().enumerate() {
            let marked = token.strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]"));
            target = target.or(marked.map(|_| position as u32));
            let word = intern(words, &mut text, marked.unwrap_or(token));
            text.tokens.to_mut().push(word.0);
        }
        let target = target.unwrap_or_else(|| panic!("mark the [[target]] in {sentence:?}"));
        let end = text.tokens.len() as u32;
        text.instances.to_mut().push(Span { start, end, target });
    }
    text.lexelts = vec![Group { name, start: 0, end: sentences.len() as u32 }].into();
    if text.is_training() {
        text.count_documents();
    }
    text
}

fn intern(words: &mut HashMap<String, Word>, text: &mut Packed, spelling: &str) -> Word {
    if let Some(&word) = words.get(spelling) {
        return word;
    }
    let lowered = spelling.to_lowercase();
    let lower = (lowered != spelling).then(|| intern(words, text, &lowered));
    let word = Word(words.len() as u32);
    text.push_word(spelling, lower.unwrap_or(word), lower.unwrap_or(word));
    words.insert(spelling.to_owned(), word);
    word
}
