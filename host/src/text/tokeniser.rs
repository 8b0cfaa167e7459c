//! Turns text into token ids, cutting each distinct run of characters only once.

use super::instances::{GLUED, ID_MASK, Instance, Instances, running_text, spelling};
use super::text_map::TextMap;
use super::words::{normalise, split};

/// Interns tokens. Ids count up in order of first appearance.
#[derive(Default)]
pub struct Tokeniser {
    spellings: Vec<String>,
    ids: TextMap<u32>,
    /// For each run of characters between spaces, where its tokens start and end in `pool`.
    chunks: TextMap<(u32, u32)>,
    pool: Vec<u32>,
}

impl Tokeniser {
    /// Appends the tokens of `text`. Those with no space before them carry the flag [`GLUED`].
    pub fn push(&mut self, mut text: &str, tokens: &mut Vec<u32>) {
        while !text.is_empty() {
            let length = text.bytes().position(|byte| byte <= b' ').unwrap_or(text.len());
            let known = self.chunks.get_prefix(text, length);
            let (start, end) = known.unwrap_or_else(|| self.learn(&text[..length]));
            match self.pool[start as usize..end as usize] {
                [token] => tokens.push(token),
                ref several => tokens.extend(several),
            }
            text = text.get(length + 1..).unwrap_or_default();
        }
    }

    /// Appends the tokens of text that is already tokenised, which only spaces part.
    pub fn push_tokenised(&mut self, text: &str, tokens: &mut Vec<u32>) {
        tokens.extend(text.split_whitespace().filter_map(|token| self.whole(token)));
    }

    fn learn(&mut self, chunk: &str) -> (u32, u32) {
        let start = self.pool.len() as u32;
        for part in normalise(chunk).split_whitespace() {
            let mut flag = 0;
            split(part, &mut |word| {
                let id = self.intern(word);
                self.pool.push(id | flag);
                flag = GLUED;
            });
        }
        let range = (start, self.pool.len() as u32);
        self.chunks.insert(chunk, range);
        range
    }

    /// The id of `text` as a single token, with `_` for any spaces. Blank text has none.
    pub fn whole(&mut self, text: &str) -> Option<u32> {
        if let Some(id) = self.ids.get(text) {
            return Some(id).filter(|_| !text.is_empty());
        }
        let spelling = normalise(text).split_whitespace().collect::<Vec<_>>().join("_");
        (!spelling.is_empty()).then(|| self.intern(&spelling))
    }

    pub fn intern(&mut self, spelling: &str) -> u32 {
        if let Some(id) = self.ids.get(spelling) {
            return id;
        }
        let id = self.spellings.len() as u32;
        self.ids.insert(spelling, id);
        self.spellings.push(spelling.to_owned());
        id
    }

    /// Some tokens as one, as an all-words corpus writes an expression.
    pub fn join(&mut self, tokens: &[u32]) -> u32 {
        if let [only] = tokens {
            return *only;
        }
        let text = running_text(&self.spellings, tokens);
        self.intern(&text.replace(' ', "_")) | tokens[0] & GLUED
    }

    pub fn spelling(&self, token: u32) -> &str {
        spelling(&self.spellings, token)
    }

    /// The spelling of each id so far.
    pub fn spellings(&self) -> &[String] {
        &self.spellings
    }

    pub fn into_spellings(self) -> Vec<String> {
        self.spellings
    }

    /// Takes over instances that another tokeniser made, and gives them this one's ids.
    pub fn adopt(&mut self, other: Instances) -> Vec<Instance> {
        let ids: Vec<u32> = other.spellings.iter().map(|spelling| self.intern(spelling)).collect();
        let mut items = other.items;
        for item in &mut items {
            for token in item.tokens.iter_mut().chain(item.tags.iter_mut()) {
                *token = ids[(*token & ID_MASK) as usize] | *token & !ID_MASK;
            }
        }
        items
    }
}
