//! Tokenised text, as plugins read it.

mod instance;
#[doc(hidden)]
pub mod packed;
mod training;

pub use instance::Instance;
pub use training::TrainingText;

/// In a packed token: no space came before it in the source.
#[doc(hidden)]
pub const GLUED: u32 = 1 << 31;
/// In a packed token: it is another word of the target's phrase.
#[doc(hidden)]
pub const SATELLITE: u32 = 1 << 30;
/// The bits of a packed token that name its spelling.
#[doc(hidden)]
pub const ID_MASK: u32 = SATELLITE - 1;

/// A string as a small number. Equal strings are equal words; [`Instance::spell`] gives the text.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(transparent)]
pub struct Word(#[doc(hidden)] pub u32);

impl Word {
    /// What lies beyond either end of a context. It is spelt as the empty string.
    pub const BOUNDARY: Word = Word(0);

    /// Its place in a table of [`TrainingText::vocabulary_size`] words. A word that the training
    /// text lacks lies past the end of such a table.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One word or punctuation mark of a context.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Token {
    /// As it was written.
    pub written: Word,
    /// In lower case.
    pub lower: Word,
    /// In lower case, and stemmed if the language has a stemmer.
    pub stem: Word,
    shape: u32,
}

impl Token {
    const WORD: u32 = 1;
    const CAPITALISED: u32 = 2;
    const NUMBER: u32 = 4;

    fn shape_of(spelling: &str) -> u32 {
        let is_word = spelling.chars().any(char::is_alphabetic);
        let is_number = !is_word && spelling.chars().any(char::is_numeric);
        let is_capitalised = spelling.starts_with(char::is_uppercase);
        (u32::from(is_word) * Self::WORD)
            | (u32::from(is_number) * Self::NUMBER)
            | (u32::from(is_capitalised) * Self::CAPITALISED)
    }

    /// Whether it holds a letter, unlike punctuation, numbers and the boundary.
    #[inline]
    pub fn is_word(self) -> bool {
        self.shape & Self::WORD != 0
    }

    /// Whether it holds digits and no letter.
    #[inline]
    pub fn is_number(self) -> bool {
        self.shape & Self::NUMBER != 0
    }

    /// Whether it begins with a capital.
    #[inline]
    pub fn is_capitalised(self) -> bool {
        self.shape & Self::CAPITALISED != 0
    }

    /// Whether it lies beyond the context.
    #[inline]
    pub fn is_boundary(self) -> bool {
        self.written == Word::BOUNDARY
    }
}
