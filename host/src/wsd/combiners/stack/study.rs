//! Lays out the held-out tables as the columns that weights are fitted on.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::calibration::{Scale, marks};
use super::regression::Cases;
use crate::wsd::combiners::Evidence;
use crate::wsd::{Answers, FOLDS, Word};

pub struct Study {
    /// The number of held-out instances of all lexelts.
    pub instances: usize,
    /// Classifiers by falling held-out accuracy. A copy of an earlier one is left out, so that
    /// saying a thing ten times counts for no more than saying it once.
    pub ranking: Vec<usize>,
    /// Each classifier's number of right held-out answers.
    pub hits: Vec<usize>,
    pub scales: Vec<Scale>,
    /// By classifier and then by lexelt. Where a classifier failed, the column is empty.
    log_odds: Vec<Vec<Vec<f32>>>,
    words: Vec<Truth>,
}

/// A cell for each sense of each of a lexelt's held-out instances.
struct Truth {
    senses: usize,
    is_right: Vec<bool>,
    log_counts: Vec<f32>,
}

impl Study {
    pub fn new(words: &[Evidence]) -> Self {
        let members = words.first().map_or(0, |word| word.held_out.len());
        let examine = |member: usize| {
            let tables = || words.iter().map(|evidence| (evidence.word, evidence.table(member)));
            let answered: Vec<(&Word, &Answers)> =
                tables().filter_map(|(word, table)| Some((word, table?))).collect();
            let hits: usize = answered.iter().map(|(word, table)| word.hits(table.votes())).sum();
            let scale = Scale::fit(&answered);
            let column = |(_, table): (_, Option<_>)| {
                table.map_or(Vec::new(), |table| scale.log_odds(table))
            };
            (hits, (scale, tables().map(column).collect::<Vec<_>>()))
        };
        let (hits, (scales, log_odds)): (Vec<_>, (Vec<_>, Vec<_>)) =
            (0..members).into_par_iter().map(examine).unzip();
        let instances = words.iter().map(|evidence| evidence.word.held_out_labels().len()).sum();
        // Log-odds will not do here: on easy data they are all at the floor, and so all alike.
        let is_copy = |member: usize| {
            let agrees =
                |other: usize| words.iter().all(|word| word.table(other) == word.table(member));
            instances > 0 && (0..member).any(|other| hits[other] == hits[member] && agrees(other))
        };
        let mut ranking: Vec<usize> = (0..members).filter(|&member| !is_copy(member)).collect();
        ranking.sort_by_key(|&member| Reverse(hits[member]));
        Self {
            instances,
            words: words.iter().map(|evidence| Truth::new(evidence.word)).collect(),
            ranking,
            hits,
            scales,
            log_odds,
        }
    }

    /// One lexelt's instances, with a column for each of `members` and then the senses' counts.
    pub fn cases(&self, word: usize, members: &[usize]) -> Cases<'_> {
        let Truth { senses, is_right, log_counts } = &self.words[word];
        let columns =
            members.iter().map(|&member| &self.log_odds[member][word]).chain([log_counts]);
        Cases { senses: *senses, is_right, columns: columns.map(Vec::as_slice).collect() }
    }

    /// The [`cases`](Self::cases) of every lexelt.
    pub fn all_cases(&self, members: &[usize]) -> Vec<Cases<'_>> {
        (0..self.words.len()).map(|word| self.cases(word, members)).collect()
    }
}

impl Truth {
    fn new(word: &Word) -> Self {
        let senses = word.senses.len();
        // Counts that included an instance's own label would give that label away.
        let by_fold: Vec<Vec<f32>> = (0..FOLDS).map(|fold| log_counts(word, fold)).collect();
        Self {
            senses,
            is_right: word
                .held_out_labels()
                .iter()
                .flat_map(|labels| marks(labels, senses))
                .collect(),
            log_counts: word.folds[..word.held_out_labels().len()]
                .iter()
                .flat_map(|&fold| &by_fold[usize::from(fold)])
                .copied()
                .collect(),
        }
    }
}

/// The logarithm of each sense's smoothed count while `fold` is held out.
pub fn log_counts(word: &Word, fold: usize) -> Vec<f32> {
    let mut counts = vec![0.5_f32; word.senses.len()];
    word.labels_without(fold).flatten().for_each(|&sense| counts[sense as usize] += 1.0);
    counts.into_iter().map(f32::ln).collect()
}
