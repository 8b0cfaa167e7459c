//! Sorts words by root, and into function and content words, with no list for any language.

use rustc_hash::FxHashMap;
use sensemble_api::{Instance, Token, TrainingText, Word};

/// A root is this many letters of a stem. That joins `music` to `musician` where a stemmer
/// would not, and does a stemmer's job for languages that have none.
const ROOT_LETTERS: usize = 5;
/// A function word makes up more than one token in this many.
const FUNCTION_SHARE: usize = 500;
/// In a short text every word has a large share, so a function word must also be this common.
const FUNCTION_COUNT: usize = 20;

/// The roots of the training text. A root goes by the first stem that has it.
#[derive(Clone)]
pub struct Lexicon {
    roots: Vec<Word>,
    by_letters: FxHashMap<Box<str>, Word>,
    is_function: Vec<bool>,
    idfs: Vec<f32>,
    unseen_idf: f32,
}

impl Lexicon {
    /// Reads all the passages.
    pub fn new(text: &TrainingText) -> Self {
        let size = text.vocabulary_size();
        let mut by_letters = FxHashMap::default();
        let root = |word| *by_letters.entry(letters(text.spell(word)).into()).or_insert(word);
        let roots: Vec<Word> = text.words().map(root).collect();

        let (mut counts, mut passages_with) = (vec![0; size], vec![0; size]);
        let (mut last_seen, mut passages) = (vec![0; size], 0_u32);
        for passage in text.passages() {
            passages += 1;
            for token in passage {
                counts[token.lower.index()] += 1;
                let root = roots[token.stem.index()].index();
                passages_with[root] += u32::from(last_seen[root] != passages);
                last_seen[root] = passages;
            }
        }
        let common = FUNCTION_COUNT.max(counts.iter().sum::<usize>() / FUNCTION_SHARE);
        let idf = |with: u32| 1.0 + ((1 + passages) as f32 / (1 + with) as f32).ln();
        Self {
            roots,
            by_letters,
            is_function: counts.into_iter().map(|count| count > common).collect(),
            idfs: passages_with.into_iter().map(idf).collect(),
            unseen_idf: idf(0),
        }
    }

    /// The root of a token of the training text.
    #[inline]
    pub(super) fn root(&self, token: Token) -> Word {
        self.roots[token.stem.index()]
    }

    /// The root of any token. A new word often has a known root; otherwise it stands for itself.
    #[inline]
    pub fn root_in(&self, instance: &Instance, token: Token) -> Word {
        let by_letters = || self.by_letters.get(letters(instance.spell(token.stem)));
        *self.roots.get(token.stem.index()).or_else(by_letters).unwrap_or(&token.stem)
    }

    /// Whether a token is a word or number, and not one of the very commonest.
    #[inline]
    pub fn is_content(&self, token: Token) -> bool {
        !is_punctuation(token) && self.is_function.get(token.lower.index()) != Some(&true)
    }

    /// A root's inverse frequency over passages, `1 + ln((1 + N) / (1 + df))`.
    #[inline]
    pub fn idf(&self, root: Word) -> f32 {
        *self.idfs.get(root.index()).unwrap_or(&self.unseen_idf)
    }
}

#[inline]
pub(super) fn is_punctuation(token: Token) -> bool {
    !(token.is_word() | token.is_number())
}

fn letters(stem: &str) -> &str {
    stem.char_indices().nth(ROOT_LETTERS).map_or(stem, |(end, _)| &stem[..end])
}

#[cfg(test)]
mod tests {
    use sensemble_api::testing::instances;

    use super::*;

    #[test]
    fn words_that_share_five_letters_share_a_root_and_its_idf() {
        let (text, found) =
            instances(&["élévation [[x]] élévateur élève", "[[x]] élévation", "[[x]]"]);
        let lexicon = Lexicon::new(&text);
        let root = |offset| lexicon.root_in(&found[0], found[0].token_at(offset));
        assert_eq!(root(-1), root(1));
        assert_ne!(root(1), root(2));
        // Two of three passages: 1 + ln(4 / 3).
        assert!((lexicon.idf(root(1)) - 1.287_68).abs() < 1e-4);
    }
}
