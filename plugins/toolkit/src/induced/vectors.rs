//! Induces word vectors as the `latent` metric does: PPMI, cut to its main directions.
//!
//! Only the commonest words serve as contexts, and only their rows choose the directions. Every
//! other word is projected as soon as it is counted, so the whole matrix is never held.

use std::cmp::Reverse;
use std::hint::select_unpredictable;
use std::mem::take;

use sensemble_api::{Token, TrainingText, Word};

use crate::contexts::{Contexts, SMOOTHING};
use crate::math::ln;
use crate::rows::keep;
use crate::{Entry, Table, subspace};

/// The directions are learnt from this many of the commonest words.
const TEACHERS: usize = 2000;
/// Nothing is generalised unless there are several words for each dimension.
const WORDS_PER_DIMENSION: usize = 5;
/// The rank of what is no word, such as the gap between two passages.
const NONE: u32 = u32::MAX;

/// How to induce vectors.
pub struct Recipe {
    /// What counts as a word's context.
    pub contexts: Contexts,
    /// How many of the commonest words serve as contexts.
    pub context_words: usize,
    /// A rarer word gets no vector.
    pub least_count: u32,
    /// The most numbers in a vector. A small vocabulary gets fewer.
    pub dimensions: usize,
}

impl Recipe {
    /// A wide bag of words, which tells what a word is about.
    ///
    /// Even a word seen once gets a vector. Under a higher bar, a held-out instance would lift
    /// over it just the words that it shares with the examples, and so look easier than a new one.
    pub fn topics(dimensions: usize) -> Self {
        Self { contexts: Contexts::Bag(8), context_words: 2000, least_count: 1, dimensions }
    }

    /// Common words right beside it, which tell what part it plays.
    pub fn roles(dimensions: usize) -> Self {
        Self { contexts: Contexts::Positions(2), context_words: 500, least_count: 1, dimensions }
    }
}

/// A vector of length 1 for each word that is common enough.
pub struct WordVectors {
    ranks: Vec<u32>,
    /// A line for each rank.
    points: Table,
}

impl WordVectors {
    /// Reads all the passages. `word_of` gives the word that a token counts as, or drops it.
    pub fn new(
        text: &TrainingText,
        word_of: impl Fn(Token) -> Option<Word>,
        recipe: &Recipe,
    ) -> Self {
        let stream = Stream::new(text, word_of, recipe);
        let words = stream.counts.len();
        let dimensions = recipe.dimensions.min(words / WORDS_PER_DIMENSION).max(1);
        let background = stream.background(recipe);
        let (mut found, mut tally) = (Vec::new(), vec![0; background.len()]);
        let mut rows = (0..words).map(|rank| {
            let count = stream.contexts(rank, recipe, &mut found);
            ppmi(counted(&mut found[..count], &mut tally), &background)
        });
        let teachers: Vec<Vec<Entry>> = rows.by_ref().take(TEACHERS).collect();
        let found = subspace::iterate(&teachers, background.len(), dimensions);
        let mut directions = Table::new(background.len(), dimensions);
        directions
            .lines_mut()
            .zip(found.chunks(dimensions))
            .for_each(|(to, it)| to.copy_from_slice(it));

        let mut points = Table::new(words, dimensions);
        for (point, row) in points.lines_mut().zip(teachers.into_iter().chain(rows)) {
            point.copy_from_slice(&directions.dot(&row));
        }
        centre(&mut points);
        Self { ranks: stream.ranks, points }
    }

    /// The length of every vector.
    pub fn dimensions(&self) -> usize {
        self.points.columns()
    }

    /// A word's vector. It is empty if the word has none.
    #[inline]
    pub fn of(&self, word: Word) -> &[f32] {
        match self.ranks.get(word.index()) {
            None | Some(&NONE) => &[],
            Some(&rank) => &self.points[rank as usize],
        }
    }

    /// Adds a multiple of a word's vector, if it has one, to a sum.
    #[inline]
    pub fn add_to(&self, sum: &mut [f32], word: Word, times: f32) {
        subspace::add_scaled(sum, times, self.of(word));
    }

    /// The sum of multiples of some words' vectors.
    pub fn sum(&self, terms: impl Iterator<Item = (Word, f32)>) -> Vec<f32> {
        let rank = |word: Word| *self.ranks.get(word.index()).unwrap_or(&NONE);
        let mut terms =
            Vec::from_iter(terms.map(|(word, value)| Entry { feature: rank(word), value }));
        let known = keep(&mut terms, |term| term.feature != NONE);
        self.points.dot(&terms[..known])
    }
}

/// The text, with each word replaced by its rank in frequency.
struct Stream {
    /// Passages lie a window apart, so that no context reaches from one into the next.
    tokens: Vec<u32>,
    ranks: Vec<u32>,
    counts: Vec<u32>,
    /// The places in `tokens` of each rank in turn, and where each rank's places end.
    places: Vec<u32>,
    ends: Vec<usize>,
}

impl Stream {
    fn new(text: &TrainingText, word_of: impl Fn(Token) -> Option<Word>, recipe: &Recipe) -> Self {
        let (Contexts::Bag(window) | Contexts::Positions(window)) = recipe.contexts;
        let (mut tokens, mut by_word) = (vec![NONE; window], vec![0_u32; text.vocabulary_size()]);
        for passage in text.passages() {
            for word in passage.filter_map(&word_of) {
                by_word[word.index()] += 1;
                tokens.push(word.0);
            }
            tokens.resize(tokens.len() + window, NONE);
        }
        let is_kept = |word: &Word| by_word[word.index()] >= recipe.least_count.max(1);
        let mut words: Vec<Word> = text.words().filter(is_kept).collect();
        words.sort_by_key(|word| Reverse(by_word[word.index()]));
        let mut ranks = vec![NONE; by_word.len()];
        (0..).zip(&words).for_each(|(rank, word)| ranks[word.index()] = rank);
        let counts: Vec<u32> = words.iter().map(|word| by_word[word.index()]).collect();

        // Each rank's cursor moves from the start of its places to their end.
        let (mut ends, mut total) = (Vec::with_capacity(counts.len()), 0);
        for &count in &counts {
            ends.push(total);
            total += count as usize;
        }
        let mut places = vec![0; total];
        for (place, token) in (0..).zip(&mut tokens) {
            *token = *ranks.get(*token as usize).unwrap_or(&NONE);
            if let Some(cursor) = ends.get_mut(*token as usize) {
                places[*cursor] = place;
                *cursor += 1;
            }
        }
        Self { tokens, ranks, counts, places, ends }
    }

    /// The smoothed probability of each context.
    fn background(&self, recipe: &Recipe) -> Vec<f32> {
        let slots = match recipe.contexts {
            Contexts::Bag(_) => 1,
            Contexts::Positions(window) => 2 * window,
        };
        let counts = self.counts.iter().take(recipe.context_words);
        let smoothed: Vec<f64> = counts.map(|&count| f64::from(count).powf(SMOOTHING)).collect();
        let total = smoothed.iter().sum::<f64>() * slots as f64;
        let shares: Vec<f32> = smoothed.iter().map(|count| (count / total) as f32).collect();
        shares.repeat(slots)
    }

    /// Puts the contexts of the word of one rank at the front of `found`, and gives their number.
    fn contexts(&self, rank: usize, recipe: &Recipe, found: &mut Vec<u32>) -> usize {
        let width = recipe.context_words.min(self.counts.len()) as u32;
        let (window, step) = match recipe.contexts {
            Contexts::Bag(window) => (window, 0),
            Contexts::Positions(window) => (window, width),
        };
        let places = &self.places[self.ends[rank] - self.counts[rank] as usize..self.ends[rank]];
        // Copying first lets the processor fetch many places from memory at once.
        found.clear();
        for &place in places {
            let (before, after) = self.tokens.split_at(place as usize);
            found.extend(before[before.len() - window..].iter().chain(&after[1..=window]));
        }
        if step > 0 {
            for around in found.chunks_mut(2 * window) {
                for (slot, other) in (0..).zip(around) {
                    *other =
                        select_unpredictable(*other < width, other.wrapping_add(slot * step), NONE);
                }
            }
        }
        let contexts = width + (2 * window as u32 - 1) * step;
        keep(found, |context| context < contexts)
    }
}

/// How often each context is `found`. The `tally` has a zero for each, and is left so.
fn counted(found: &mut [u32], tally: &mut [u32]) -> Vec<Entry> {
    let distinct = keep(found, |context| {
        tally[context as usize] += 1;
        tally[context as usize] == 1
    });
    let entry =
        |&feature: &u32| Entry { feature, value: take(&mut tally[feature as usize]) as f32 };
    found[..distinct].iter().map(entry).collect()
}

/// Turns counts into max(0, ln P(context | word) / P(context)).
fn ppmi(mut row: Vec<Entry>, background: &[f32]) -> Vec<Entry> {
    let total = row.iter().map(|entry| entry.value as u64).sum::<u64>() as f32;
    row.iter_mut().for_each(|entry| entry.value /= total * background[entry.index()]);
    let likelier = keep(&mut row, |entry| entry.value > 1.0);
    row.truncate(likelier);
    row.iter_mut().for_each(|entry| entry.value = ln(entry.value));
    row
}

/// PPMI is never negative, so all vectors lean one way. Without that, cosines tell words apart.
fn centre(points: &mut Table) {
    let (mut sum, mut count) = (vec![0.0; points.columns()], 0.0);
    let is_placed = |point: &&mut [f32]| point.iter().any(|&value| value != 0.0);
    for point in points.lines_mut().filter(is_placed) {
        normalise(point);
        subspace::add_scaled(&mut sum, 1.0, point);
        count += 1.0;
    }
    for point in points.lines_mut().filter(is_placed) {
        subspace::add_scaled(point, -1.0 / count, &sum);
        normalise(point);
    }
}

fn normalise(point: &mut [f32]) {
    let length = subspace::dot(point, point).sqrt().max(1e-6);
    point.iter_mut().for_each(|value| *value /= length);
}

#[cfg(test)]
mod tests {
    use sensemble_api::testing::instances;

    use super::*;

    #[test]
    fn ppmi_keeps_contexts_that_are_likelier_than_chance() {
        // Context 0 has 3 of 4 counts against a share of 1 in 4, and context 1 has less than its share.
        let row = ppmi(vec![Entry::new(0, 3.0), Entry::new(1, 1.0)], &[0.25, 0.75]);
        assert_eq!(row.len(), 1);
        assert!((row[0].value - 3.0_f32.ln()).abs() < 1e-4);
    }

    #[test]
    fn words_that_never_meet_are_close_if_they_keep_the_same_company() {
        let lines = [
            "[[trout]] swim cold river water",
            "[[perch]] swim cold river water",
            "[[loan]] pays high interest rate",
            "[[bond]] pays high interest rate",
        ];
        let (text, found) = instances(&lines.repeat(3));
        let vectors = WordVectors::new(&text, |token| Some(token.lower), &Recipe::topics(2));
        let of = |line: usize| vectors.of(found[line].word_at(0));
        assert!(subspace::dot(of(0), of(1)) > 0.99);
        assert!(subspace::dot(of(0), of(2)) < -0.9);
        assert!(vectors.of(Word(9999)).is_empty());
    }
}
