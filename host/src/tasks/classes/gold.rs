//! Scores induced classes against gold ones.

use std::collections::BTreeMap;

use sensemble_api::Word;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::tree::Class;
use crate::datasets::corpus::Corpus;
use crate::tasks::scored::lowest_share;

/// The gold class of each candidate, if it has one.
#[derive(Clone, Debug)]
pub struct Gold {
    pub class_of: Vec<Option<usize>>,
    /// How many words of each gold class the corpus has, whether or not they are candidates.
    pub sizes: Vec<usize>,
}

/// The paper's two measures, and the adjusted Rand index, which is harder to game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub precision: f64,
    pub recall: f64,
    /// Taken over the gold words. A word in no class is alone in its own.
    pub ari: f64,
}

fn pairs(count: usize) -> f64 {
    (count * count.saturating_sub(1) / 2) as f64
}

impl Gold {
    /// How many members of `class` each gold class holds, for those that hold any.
    fn overlaps(&self, class: &[usize]) -> Vec<(usize, usize)> {
        let mut labels: Vec<usize> = class.iter().filter_map(|&row| self.class_of[row]).collect();
        labels.sort_unstable();
        labels.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
    }

    /// The gold class that holds at least half of `class`, and how many members it holds.
    pub fn matching(&self, class: &[usize]) -> Option<(usize, usize)> {
        let largest = self.overlaps(class).into_iter().rev().max_by_key(|&(_, count)| count);
        largest.filter(|&(_, count)| 2 * count >= class.len())
    }

    pub fn score(&self, classes: &[Class]) -> Scores {
        let matched = classes.iter().filter_map(|class| self.matching(class));
        let correct: usize = matched.map(|(_, count)| count).sum();
        let members: usize = classes.iter().map(Vec::len).sum();
        let words: usize = self.sizes.iter().sum();
        Scores {
            precision: correct as f64 / members.max(1) as f64,
            recall: correct as f64 / words.max(1) as f64,
            ari: self.pairs(classes).ari(),
        }
    }

    /// The adjusted Rand index with each gold word left out, for intervals and paired tests.
    /// The words are in the same order whatever the classes: candidates first.
    pub fn ari_without_each(&self, classes: &[Class]) -> Vec<f64> {
        // For each row: how many other gold words share both its classes, and its induced one.
        let mut mates = vec![(0, 0); self.class_of.len()];
        for class in classes {
            let overlaps = self.overlaps(class);
            let gold_words: usize = overlaps.iter().map(|&(_, count)| count).sum();
            for &row in class {
                let own = overlaps.iter().find(|&&(gold, _)| Some(gold) == self.class_of[row]);
                mates[row] = own.map_or((0, 0), |&(_, count)| (count - 1, gold_words - 1));
            }
        }
        let all = self.pairs(classes);
        let without = |gold: usize, (in_both, induced): (usize, usize)| {
            let rest = Pairs {
                in_both: all.in_both - in_both as f64,
                induced: all.induced - induced as f64,
                wanted: all.wanted - (self.sizes[gold] - 1) as f64,
                words: all.words - 1,
            };
            rest.ari()
        };
        let (mut values, mut others) = (Vec::new(), self.sizes.clone());
        for (gold, mates) in self.class_of.iter().zip(mates) {
            if let &Some(gold) = gold {
                others[gold] -= 1;
                values.push(without(gold, mates));
            }
        }
        for (gold, count) in others.into_iter().enumerate() {
            values.extend((0..count).map(|_| without(gold, (0, 0))));
        }
        values
    }

    fn pairs(&self, classes: &[Class]) -> Pairs {
        let (mut in_both, mut induced) = (0.0, 0.0);
        for class in classes {
            let counts = self.overlaps(class).into_iter().map(|(_, count)| count);
            in_both += counts.clone().map(pairs).sum::<f64>();
            induced += pairs(counts.sum());
        }
        Pairs {
            in_both,
            induced,
            wanted: self.sizes.iter().copied().map(pairs).sum(),
            words: self.sizes.iter().sum(),
        }
    }
}

/// How many pairs of gold words share an induced class, a gold class, and both.
struct Pairs {
    induced: f64,
    wanted: f64,
    in_both: f64,
    words: usize,
}

impl Pairs {
    fn ari(&self) -> f64 {
        let by_chance = self.induced * self.wanted / pairs(self.words).max(1.0);
        let room = (self.induced + self.wanted) / 2.0 - by_chance;
        // There is no room only where both sides are one class, or both are all single words.
        if room == 0.0 { 1.0 } else { (self.in_both - by_chance) / room }
    }
}

/// Divides the gold words into `share` of each class, and the rest.
pub fn divide_gold(corpus: &Corpus, share: f64, seed: u64) -> [Vec<(Word, String)>; 2] {
    let mut classes: BTreeMap<&str, Vec<Word>> = BTreeMap::new();
    for (word, class) in corpus.gold.iter().flatten() {
        classes.entry(class).or_default().push(*word);
    }
    let mut parts = [Vec::new(), Vec::new()];
    for (class, words) in classes {
        let seed = seed ^ xxh3_64(class.as_bytes());
        let rank =
            |word: &Word| xxh3_64_with_seed(corpus.text.spellings[word.index()].as_bytes(), seed);
        let is_taken = lowest_share(&Vec::from_iter(words.iter().map(rank)), share);
        for (word, is_taken) in words.into_iter().zip(is_taken) {
            parts[usize::from(!is_taken)].push((word, class.to_owned()));
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gold() -> Gold {
        let class_of = vec![Some(0), Some(0), Some(0), Some(1), Some(1), Some(1), None, None];
        Gold { class_of, sizes: vec![3, 3] }
    }

    #[test]
    fn scores_match_values_worked_by_hand() {
        // One pair agrees, of 2 induced and 6 wanted among 15: (1 - 0.8) / (4 - 0.8).
        let scores = gold().score(&[vec![0, 1], vec![2, 3, 6], vec![4, 7]]);
        assert!((scores.ari - 0.0625).abs() < 1e-12);
        assert_eq!((scores.precision, scores.recall), (3.0 / 7.0, 0.5));
    }

    #[test]
    fn leaving_each_word_out_matches_scikit_learn() {
        // The last gold word is not a candidate.
        let gold = Gold { sizes: vec![3, 4], ..gold() };
        let found = gold.ari_without_each(&[vec![0, 1], vec![2, 3, 6], vec![4, 7]]);
        let expected = [-0.132_075, -0.132_075, 0.150_943, 0.193_548, 0.0625, 0.0625, 0.0625];
        assert_eq!(found.len(), expected.len());
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6));
    }

    #[test]
    fn the_gold_classes_score_one_and_no_classes_score_zero() {
        let perfect = gold().score(&[vec![0, 1, 2], vec![3, 4, 5]]);
        assert_eq!(perfect, Scores { precision: 1.0, recall: 1.0, ari: 1.0 });
        assert_eq!(gold().score(&[]), Scores { precision: 0.0, recall: 0.0, ari: 0.0 });
    }
}
