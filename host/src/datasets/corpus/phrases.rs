//! Makes each listed phrase one token.

use rustc_hash::FxHashMap;

/// For each first token, the phrases that start with it, longest first, and their ids.
#[derive(Default)]
pub struct Phrases(FxHashMap<u32, Vec<(Vec<u32>, u32)>>);

impl Phrases {
    pub fn add(&mut self, pieces: Vec<u32>, whole: u32) {
        if pieces.len() > 1 {
            let rivals = self.0.entry(pieces[0]).or_default();
            let place = rivals.partition_point(|(rival, _)| rival.len() >= pieces.len());
            rivals.insert(place, (pieces, whole));
        }
    }

    /// Replaces phrases from left to right. Of those that start together, the longest wins.
    pub fn join(&self, tokens: &mut Vec<u32>) {
        if self.0.is_empty() {
            return;
        }
        let (mut read, mut written) = (0, 0);
        while let Some(&first) = tokens.get(read) {
            let mut rivals = self.0.get(&first).into_iter().flatten();
            let phrase = rivals.find(|(pieces, _)| tokens[read..].starts_with(pieces));
            let (length, token) =
                phrase.map_or((1, first), |(pieces, whole)| (pieces.len(), *whole));
            tokens[written] = token;
            (read, written) = (read + length, written + 1);
        }
        tokens.truncate(written);
    }
}
