//! The training text of all words, without its labels.

use std::sync::Arc;

use super::packed::Packed;
use super::{Instance, Token, Word};

/// The training text of all words, without its labels. It is cheap to clone.
#[derive(Clone)]
pub struct TrainingText(#[doc(hidden)] pub Arc<Packed>);

impl TrainingText {
    /// The language's code, such as `en`.
    pub fn language(&self) -> &str {
        str::from_utf8(&self.0.language).expect("the code is packed from a string")
    }

    /// The number of words, counting written forms, lower-case forms and stems.
    pub fn vocabulary_size(&self) -> usize {
        self.0.vocabulary_size()
    }

    /// Every word of the vocabulary, in the order of [`Word::index`].
    pub fn words(&self) -> impl ExactSizeIterator<Item = Word> + use<> {
        (0..self.vocabulary_size() as u32).map(Word)
    }

    /// The text of a word of the vocabulary.
    pub fn spell(&self, word: Word) -> &str {
        self.0.spell(word)
    }

    /// The training instances of every lexelt.
    pub fn instances(&self) -> impl Iterator<Item = Instance> {
        (0..self.0.lexelts.len()).flat_map(|lexelt| self.0.instances_of(lexelt))
    }

    /// The number of [`instances`](Self::instances).
    pub fn instance_count(&self) -> usize {
        self.0.instances.len()
    }

    /// All running text: each instance's context, then each line of `data.unlabelled`. A context that
    /// several instances share comes once.
    pub fn passages(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = Token> + Clone> {
        let text = &*self.0;
        let spans = text.instances.iter().chain(text.unlabelled.iter());
        // Tokens are packed in this order, so a span that starts too early has come before.
        let mut end = 0;
        let spans = spans.filter(move |span| {
            let is_new = span.start >= end;
            end = end.max(span.end);
            is_new
        });
        spans.map(move |span| text.tokens[span.range()].iter().map(move |&token| text.token(token)))
    }

    /// The number of instances whose context holds a stem.
    #[inline]
    pub fn document_frequency(&self, stem: Word) -> u32 {
        self.0.document_frequencies.get(stem.index()).copied().unwrap_or(0)
    }

    /// A stem's inverse document frequency, `1 + ln((1 + N) / (1 + df))`.
    pub fn idf(&self, stem: Word) -> f32 {
        let rarity =
            (1 + self.instance_count()) as f32 / (1 + self.document_frequency(stem)) as f32;
        1.0 + rarity.ln()
    }
}
