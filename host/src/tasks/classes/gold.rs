//! Scores induced classes against gold ones.

use std::collections::BTreeMap;

use sensemble_api::Word;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::tree::{Class, homes};
use crate::datasets::corpus::Corpus;
use crate::tasks::scored::lowest_share;

/// The gold class of each candidate, if it has one.
pub struct Gold {
    pub class_of: Vec<Option<usize>>,
    /// How many words of each gold class the corpus has, whether or not they are candidates.
    pub sizes: Vec<usize>,
    /// In lexical order.
    pub names: Vec<String>,
}

/// The paper's two measures reward tiny classes, and the adjusted Rand index cannot see intruders
/// that are not gold words. Class F1 has neither fault.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// The mean, over the gold classes, of the best F1 that any class has with it. Runs that were
    /// ranked by the adjusted Rand index have none.
    #[serde(default)]
    pub class_f1: Option<f64>,
    pub precision: f64,
    pub recall: f64,
    /// Taken over the gold words. A word in no class is alone in its own.
    pub ari: f64,
}

/// Scores with each gold word left out, which give intervals and paired tests. The words are in the
/// same order whatever the classes: candidates first, and then the others by class.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LeftOut {
    pub ari_without_each: Vec<f64>,
    #[serde(default)]
    pub class_f1_without_each: Vec<f64>,
}

/// The F1 of a class against a gold class. One shared word is no match.
fn f1(shared: usize, size: usize, gold_size: usize) -> f64 {
    if shared < 2 { 0.0 } else { (2 * shared) as f64 / (size + gold_size) as f64 }
}

fn pairs(count: usize) -> f64 {
    (count * count.saturating_sub(1) / 2) as f64
}

impl Gold {
    /// From the gold class of each row, and that of every gold word.
    pub fn new<'a>(of_rows: &[Option<&str>], of_words: impl Iterator<Item = &'a str>) -> Self {
        let mut sizes = BTreeMap::<String, usize>::new();
        of_words.for_each(|name| *sizes.entry(name.to_owned()).or_default() += 1);
        let (names, sizes): (Vec<String>, _) = sizes.into_iter().unzip();
        let number = |name: &str| names.partition_point(|other| other.as_str() < name);
        Self { class_of: of_rows.iter().map(|name| name.map(number)).collect(), sizes, names }
    }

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
            class_f1: Some(self.class_f1(&self.matches(classes), classes, None)),
            precision: correct as f64 / members.max(1) as f64,
            recall: correct as f64 / words.max(1) as f64,
            ari: self.pairs(classes).ari(),
        }
    }

    /// For each gold class, the classes that could match it, each with the number of words shared.
    fn matches(&self, classes: &[Class]) -> Vec<Vec<(usize, usize)>> {
        let mut matches = vec![Vec::new(); self.sizes.len()];
        for (home, class) in classes.iter().enumerate() {
            for (gold, shared) in self.overlaps(class).into_iter().filter(|&(_, shared)| shared > 1)
            {
                matches[gold].push((home, shared));
            }
        }
        matches
    }

    /// Class F1, perhaps `without` one word, which is given as its gold class and its induced one.
    fn class_f1(
        &self,
        matches: &[Vec<(usize, usize)>],
        classes: &[Class],
        without: Option<(usize, Option<usize>)>,
    ) -> f64 {
        let best = |(gold, matches): (usize, &Vec<(usize, usize)>)| {
            let from_gold = usize::from(without.is_some_and(|word| word.0 == gold));
            let score = |&(home, shared): &(usize, usize)| {
                let from_class = usize::from(without.is_some_and(|word| word.1 == Some(home)));
                let size = classes[home].len() - from_class;
                f1(shared - from_gold * from_class, size, self.sizes[gold] - from_gold)
            };
            matches.iter().map(score).fold(0.0, f64::max)
        };
        matches.iter().enumerate().map(best).sum::<f64>() / matches.len() as f64
    }

    pub fn left_out(&self, classes: &[Class]) -> LeftOut {
        let home_of = homes(classes, self.class_of.len());
        // Each gold word, as its gold class and its induced one.
        let words =
            self.class_of.iter().zip(home_of).filter_map(|(&gold, home)| Some((gold?, home)));
        let (mut words, mut others) = (Vec::from_iter(words), self.sizes.clone());
        words.iter().for_each(|&(gold, _)| others[gold] -= 1);
        for (gold, count) in others.into_iter().enumerate() {
            words.extend(std::iter::repeat_n((gold, None), count));
        }
        let overlaps = Vec::from_iter(classes.iter().map(|class| self.overlaps(class)));
        let (all, matches) = (self.pairs(classes), self.matches(classes));
        let ari = |&(gold, home): &(usize, Option<usize>)| {
            let overlaps = home.map_or(&[][..], |home| &overlaps[home]).iter();
            let in_both = overlaps.clone().find(|it| it.0 == gold).map_or(0, |it| it.1 - 1);
            let induced = overlaps.map(|it| it.1).sum::<usize>().saturating_sub(1);
            let rest = Pairs {
                in_both: all.in_both - in_both as f64,
                induced: all.induced - induced as f64,
                wanted: all.wanted - (self.sizes[gold] - 1) as f64,
                words: all.words - 1,
            };
            rest.ari()
        };
        let class_f1 = |&word: &_| self.class_f1(&matches, classes, Some(word));
        LeftOut {
            ari_without_each: words.iter().map(ari).collect(),
            class_f1_without_each: words.iter().map(class_f1).collect(),
        }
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
        Gold { class_of, sizes: vec![3, 3], names: Vec::new() }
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
        let found = gold.left_out(&[vec![0, 1], vec![2, 3, 6], vec![4, 7]]).ari_without_each;
        let expected = [-0.132_075, -0.132_075, 0.150_943, 0.193_548, 0.0625, 0.0625, 0.0625];
        assert_eq!(found.len(), expected.len());
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6));
    }

    #[test]
    fn class_f1_counts_intruders_that_are_not_gold_words() {
        // 2·3 / (5 + 3) for the first gold class, and no two words of the second are together.
        let scores = gold().score(&[vec![0, 1, 2, 6, 7], vec![3]]);
        assert_eq!(scores.class_f1, Some(0.75 / 2.0));
    }

    #[test]
    fn class_f1_without_a_word_is_that_of_the_data_without_it() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let labels = Vec::from_iter((0..30).map(|row| [Some("a"), Some("b"), None][row % 3]));
            let mut classes = vec![Class::new(); 4];
            (0..26).for_each(|row| classes[random.usize(..4)].push(row));
            let gold =
                |labels: &[Option<&str>]| Gold::new(labels, labels.iter().flatten().copied());
            let found = gold(&labels).left_out(&classes).class_f1_without_each;
            for (row, found) in (0..30).filter(|&row| labels[row].is_some()).zip(found) {
                let (mut labels, mut classes) = (labels.clone(), classes.clone());
                labels[row] = None;
                classes.iter_mut().for_each(|class| class.retain(|&other| other != row));
                assert_eq!(gold(&labels).score(&classes).class_f1, Some(found));
            }
        }
    }

    #[test]
    fn the_gold_classes_score_one_and_no_classes_score_zero() {
        let perfect = gold().score(&[vec![0, 1, 2], vec![3, 4, 5]]);
        assert_eq!(perfect, Scores { class_f1: Some(1.0), precision: 1.0, recall: 1.0, ari: 1.0 });
        assert_eq!(
            gold().score(&[]),
            Scores { class_f1: Some(0.0), precision: 0.0, recall: 0.0, ari: 0.0 }
        );
    }
}
