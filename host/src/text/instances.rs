//! Tokenised instances, as every reader delivers them.

use std::collections::{BTreeMap, BTreeSet};

pub use sensemble_api::text::{GLUED, ID_MASK, SATELLITE};

use super::tokens::Tokens;

/// The instances of one file, in its order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Instances {
    /// Each distinct token as it was written, and each part-of-speech tag.
    pub spellings: Vec<String>,
    pub items: Vec<Instance>,
}

/// One occurrence of an ambiguous word in its context.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Instance {
    /// The ambiguous word, as the corpus names it.
    pub lexelt: String,
    pub id: String,
    /// Instances of one group stay in one fold.
    pub group: Option<String>,
    /// Every sense that counts as right. Empty if the instance has no label.
    pub senses: Vec<String>,
    /// Indices into the spellings, with the flags [`GLUED`] and [`SATELLITE`].
    pub tokens: Tokens,
    /// Empty, or the spelling of a part of speech for each token.
    pub tags: Tokens,
    /// The position of the ambiguous word, which is always one token.
    pub target: usize,
}

impl Instance {
    /// Whether two are targets in one stretch of running text.
    pub fn shares_context(&self, other: &Self) -> bool {
        self.tokens.identity() == other.tokens.identity()
    }
}

impl Instances {
    /// Renames a lexelt `bank` to `bank.n`, if that is the only trained one that it can stand for.
    pub fn match_lexelts<'a>(&mut self, trained: impl IntoIterator<Item = &'a str>) {
        let trained = BTreeSet::from_iter(trained);
        let mut meant = BTreeMap::<&str, Vec<&str>>::new();
        trained.iter().for_each(|name| meant.entry(citation_form(name)).or_default().push(name));
        for item in self.items.iter_mut().filter(|item| !trained.contains(&*item.lexelt)) {
            if let Some([only]) = meant.get(&*item.lexelt).map(Vec::as_slice) {
                item.lexelt = (*only).to_owned();
            }
        }
    }
}

/// A token or tag as it was written.
pub fn spelling(spellings: &[String], token: u32) -> &str {
    &spellings[(token & ID_MASK) as usize]
}

pub fn running_text(spellings: &[String], tokens: &[u32]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token & GLUED == 0 && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(spelling(spellings, *token));
    }
    text
}

/// A lexelt's name without its part of speech: `art` for `art.n` and `line` for `line-n`.
pub fn citation_form(lexelt: &str) -> &str {
    let without = |separator: char, longest: usize| {
        let (word, suffix) = lexelt.rsplit_once(separator)?;
        let is_suffix = (1..=longest).contains(&suffix.len())
            && suffix.bytes().all(|b| b.is_ascii_alphabetic());
        (is_suffix && !word.is_empty()).then_some(word)
    };
    without('.', 5).or_else(|| without('-', 1)).unwrap_or(lexelt)
}
