//! Scores induced classes against gold ones.

use serde::{Deserialize, Serialize};

use super::Class;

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
        labels
            .chunk_by(|a, b| a == b)
            .map(|run| (run[0], run.len()))
            .collect()
    }

    /// The gold class that holds at least half of `class`, and how many members it holds.
    pub fn matching(&self, class: &[usize]) -> Option<(usize, usize)> {
        let largest = self
            .overlaps(class)
            .into_iter()
            .rev()
            .max_by_key(|&(_, count)| count);
        largest.filter(|&(_, count)| 2 * count >= class.len())
    }

    pub fn score(&self, classes: &[Class]) -> Scores {
        let (mut correct, mut members, mut in_both, mut induced) = (0, 0, 0.0, 0.0);
        for class in classes {
            let counts = self.overlaps(class).into_iter().map(|(_, count)| count);
            correct += self.matching(class).map_or(0, |(_, count)| count);
            members += class.len();
            in_both += counts.clone().map(pairs).sum::<f64>();
            induced += pairs(counts.sum());
        }
        let words: usize = self.sizes.iter().sum();
        let wanted: f64 = self.sizes.iter().copied().map(pairs).sum();
        let by_chance = induced * wanted / pairs(words).max(1.0);
        let room = (induced + wanted) / 2.0 - by_chance;
        Scores {
            precision: correct as f64 / members.max(1) as f64,
            recall: correct as f64 / words.max(1) as f64,
            // There is no room only where both sides are one class, or both are all single words.
            ari: if room == 0.0 {
                1.0
            } else {
                (in_both - by_chance) / room
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gold() -> Gold {
        let class_of = vec![
            Some(0),
            Some(0),
            Some(0),
            Some(1),
            Some(1),
            Some(1),
            None,
            None,
        ];
        Gold {
            class_of,
            sizes: vec![3, 3],
        }
    }

    #[test]
    fn scores_match_values_worked_by_hand() {
        // One pair agrees, of 2 induced and 6 wanted among 15: (1 - 0.8) / (4 - 0.8).
        let scores = gold().score(&[vec![0, 1], vec![2, 3, 6], vec![4, 7]]);
        assert!((scores.ari - 0.0625).abs() < 1e-12);
        assert_eq!((scores.precision, scores.recall), (3.0 / 7.0, 0.5));
    }

    #[test]
    fn the_gold_classes_score_one_and_no_classes_score_zero() {
        let perfect = gold().score(&[vec![0, 1, 2], vec![3, 4, 5]]);
        assert_eq!(
            perfect,
            Scores {
                precision: 1.0,
                recall: 1.0,
                ari: 1.0
            }
        );
        assert_eq!(
            gold().score(&[]),
            Scores {
                precision: 0.0,
                recall: 0.0,
                ari: 0.0
            }
        );
    }
}
