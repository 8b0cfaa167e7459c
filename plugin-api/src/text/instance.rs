//! One occurrence of an ambiguous word.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::packed::{Packed, Span, Topics};
use super::{GLUED, SATELLITE, Token, Word};

/// One occurrence of an ambiguous word (the *target*) in its context. It is cheap to clone.
///
/// An *offset* counts tokens from the target: -1 is the one before it. Punctuation counts.
#[derive(Clone)]
pub struct Instance {
    text: Arc<Packed>,
    span: Span,
    lexelt: Word,
    index: u32,
}

impl Instance {
    pub(crate) fn new(text: &Arc<Packed>, lexelt: Word, index: u32) -> Self {
        Self { text: text.clone(), span: text.instances[index as usize], lexelt, index }
    }

    #[inline]
    fn packed(&self) -> &[u32] {
        &self.text.tokens[self.span.range()]
    }

    /// The word that is being disambiguated, as the data names it: `bank.n`.
    pub fn lexelt(&self) -> &str {
        self.spell(self.lexelt)
    }

    /// Every token of the context, the target included.
    #[inline]
    pub fn tokens(&self) -> impl DoubleEndedIterator<Item = Token> + ExactSizeIterator + Clone {
        let text = &*self.text;
        self.packed().iter().map(|&token| text.token(token))
    }

    /// The target's position in [`tokens`](Self::tokens).
    #[inline]
    pub fn position(&self) -> usize {
        self.span.target as usize
    }

    /// The target, in the form that it has here.
    #[inline]
    pub fn target(&self) -> Token {
        self.token_at(0)
    }

    /// The token at an offset, or the boundary if the context ends before that.
    #[inline]
    pub fn token_at(&self, offset: isize) -> Token {
        let packed = self.packed().get(self.position().wrapping_add_signed(offset));
        self.text.token(packed.copied().unwrap_or(Word::BOUNDARY.0))
    }

    /// The lower-case word at an offset, or [`Word::BOUNDARY`].
    #[inline]
    pub fn word_at(&self, offset: isize) -> Word {
        self.token_at(offset).lower
    }

    /// The tokens within `size` of the target, with their offsets, from left to right.
    /// The target is left out.
    #[inline]
    pub fn window(&self, size: usize) -> impl Iterator<Item = (isize, Token)> + Clone {
        let (text, packed, target) = (&*self.text, self.packed(), self.position());
        let start = target.saturating_sub(size);
        let end = packed.len().min((target + 1).saturating_add(size));
        let offsets = start as isize - target as isize..;
        let around = offsets.zip(&packed[start..end]).filter(|&(offset, _)| offset != 0);
        around.map(|(offset, &token)| (offset, text.token(token)))
    }

    /// The whole context, as a [`window`](Self::window).
    #[inline]
    pub fn context(&self) -> impl Iterator<Item = (isize, Token)> + Clone {
        self.window(usize::MAX)
    }

    /// The other words of a phrasal verb, where the data marks them: `for` in `called for`.
    pub fn satellites(&self) -> impl Iterator<Item = Token> {
        let marked = self.packed().iter().filter(|&&token| token & SATELLITE != 0);
        marked.map(|&token| self.text.token(token))
    }

    /// The part-of-speech tag at an offset, where the data has tags.
    pub fn tag_at(&self, offset: isize) -> Option<Word> {
        let tags = self.text.tags.get(self.span.range())?;
        let tag = *tags.get(self.position().wrapping_add_signed(offset))?;
        (tag != Word::BOUNDARY).then_some(tag)
    }

    /// Whether it is among the [`TrainingText`](crate::TrainingText), as a held-out instance is.
    pub fn is_in_training_text(&self) -> bool {
        self.text.is_training()
    }

    /// The encoder's vector for the target. It is empty in a run that has no encoder.
    pub fn vector(&self) -> &[f32] {
        let size = self.text.vectors.len() / self.text.instances.len();
        &self.text.vectors[self.index as usize * size..][..size]
    }

    /// A vector for what the context is about, which compares with a definition's
    /// [`topic`](crate::dictionary::SenseEntry::topic). Only a classifier that needs both
    /// vectors and a dictionary has it, and the dictionary's own examples have none.
    pub fn topic(&self) -> &[f32] {
        let (Topics { size, rows, values }, at) = (&self.text.topics, self.index as usize);
        rows.get(at).map_or(&[], |&row| &values[(row * size) as usize..][..*size as usize])
    }

    /// The text of a word of this instance, or of the training text.
    pub fn spell(&self, word: Word) -> &str {
        self.text.spell(word)
    }

    /// The context as running text, and the bytes of it that are the target.
    pub fn text(&self) -> (String, Range<usize>) {
        let (mut text, mut target) = (String::new(), 0..0);
        for (position, &token) in self.packed().iter().enumerate() {
            if position > 0 && token & GLUED == 0 {
                text.push(' ');
            }
            let start = text.len();
            text.push_str(self.spell(self.text.token(token).written));
            if position == self.position() {
                target = start..text.len();
            }
        }
        (text, target)
    }
}

/// Shows the context with the target `[[like this]]`.
impl fmt::Debug for Instance {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (text, target) = self.text();
        let (before, after) = (&text[..target.start], &text[target.end..]);
        write!(formatter, "{before}[[{}]]{after}", &text[target])
    }
}
