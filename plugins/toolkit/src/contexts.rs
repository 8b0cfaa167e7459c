//! Counts the contexts of words in a corpus, and weighs them by pointwise mutual information.

use sensemble_api::metric::{Corpus, Occurrence, Sparse};
use sensemble_api::{Word, note};

/// A word keeps this many of its strongest contexts, so that the cost of comparing two words stops
/// growing with the corpus.
const MOST_CONTEXTS: usize = 1500;
/// PMI overrates rare contexts. Raising the contexts' counts to this power makes those seem
/// commoner than they are (Levy, Goldberg and Dagan, 2015).
pub(crate) const SMOOTHING: f64 = 0.75;

/// What counts as a context of a word. Contexts never reach beyond the line.
#[derive(Clone, Copy, Debug)]
pub enum Contexts {
    /// Each word within this distance, wherever it stands. These tell a word's topic.
    Bag(usize),
    /// Each word within this distance, together with its position. These tell a word's role.
    Positions(usize),
}

/// Adds up counts by feature number, without hashing.
#[derive(Default)]
pub struct Tally {
    counts: Vec<u32>,
    seen: Vec<u32>,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, feature: usize) {
        self.add_times(feature, 1);
    }

    /// `times` must be at least 1.
    #[inline]
    pub fn add_times(&mut self, feature: usize, times: u32) {
        if feature >= self.counts.len() {
            self.counts.resize(feature + 1, 0);
        }
        // Whether a feature is new is too hard to predict, so this does not branch on it.
        let kept = self.seen.len() + usize::from(self.counts[feature] == 0);
        self.seen.push(feature as u32);
        self.seen.truncate(kept);
        self.counts[feature] += times;
    }

    /// Hands over the counts, and starts again from nothing.
    pub fn take(&mut self) -> Sparse {
        let count =
            |feature: u32| (feature, f64::from(std::mem::take(&mut self.counts[feature as usize])));
        self.seen.drain(..).map(count).collect()
    }
}

impl Contexts {
    /// Refuses a size that gives no contexts, or so many that each would be seen only once.
    pub fn validate(self) -> Result<(), String> {
        let (size, most) = match self {
            Self::Bag(size) => (size, 1000),
            Self::Positions(size) => (size, 10),
        };
        if (1..=most).contains(&size) {
            Ok(())
        } else {
            Err(format!("`size` must be from 1 to {most}, not {size}"))
        }
    }

    /// Calls `visit` with the feature number of each context of one occurrence.
    fn visit(self, at: Occurrence, vocabulary: usize, mut visit: impl FnMut(usize)) {
        match self {
            Self::Bag(size) => at.window(size).for_each(|word| visit(word.index())),
            Self::Positions(size) => {
                let mut place = |slot: usize, word: Word| visit(slot * vocabulary + word.index());
                at.before()
                    .take(size)
                    .enumerate()
                    .for_each(|(distance, word)| place(2 * distance, word));
                at.after()
                    .take(size)
                    .enumerate()
                    .for_each(|(distance, word)| place(2 * distance + 1, word));
            }
        }
    }

    /// For each of `words`, how much likelier each context is with it than in general:
    /// max(0, log P(context | word) / P(context)), the positive pointwise mutual information.
    /// A word keeps its 1,500 strongest contexts.
    pub fn ppmi(self, corpus: &Corpus, words: &[Word]) -> Vec<Sparse> {
        let (vocabulary, mut tally) = (corpus.words().len(), Tally::default());
        corpus
            .all_occurrences()
            .for_each(|at| self.visit(at, vocabulary, |feature| tally.add(feature)));
        let mut general = vec![0.0; tally.counts.len()];
        for (feature, count) in tally.take() {
            general[feature as usize] = count.powf(SMOOTHING);
        }
        let general_total: f64 = general.iter().sum();
        let vector = |&word: &Word| {
            corpus
                .occurrences(word)
                .for_each(|at| self.visit(at, vocabulary, |feature| tally.add(feature)));
            let mut vector = tally.take();
            let total: f64 = vector.iter().map(|(_, count)| count).sum();
            vector.retain_mut(|(feature, weight)| {
                *weight = (*weight / total * general_total / general[*feature as usize]).ln();
                *weight > 0.0
            });
            if vector.len() > MOST_CONTEXTS {
                note("a word has too many contexts to keep, so only its strongest are compared");
                vector.select_nth_unstable_by(MOST_CONTEXTS, |a, b| {
                    b.1.total_cmp(&a.1).then(a.0.cmp(&b.0))
                });
                vector.truncate(MOST_CONTEXTS);
            }
            vector.shrink_to_fit();
            vector
        };
        words.iter().map(vector).collect()
    }
}
