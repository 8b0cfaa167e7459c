//! Lays out the held-out tables as the columns that weights are fitted on.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::calibration::{Scale, marks};
use super::regression::DesignMatrix;
use crate::tasks::wsd::combiners::Evidence;
use crate::tasks::wsd::data::{Fold, Lexelt};
use crate::tasks::wsd::first_tier::ScoreTable;

pub struct Features {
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
    lexelts: Vec<Labels>,
}

/// A cell for each sense of each of a lexelt's held-out instances.
struct Labels {
    senses: usize,
    is_right: Vec<bool>,
    log_counts: Vec<f32>,
}

impl Features {
    pub fn new(lexelts: &[Evidence]) -> Self {
        let members = lexelts.first().map_or(0, |lexelt| lexelt.held_out.len());
        let examine = |member: usize| {
            let tables =
                || lexelts.iter().map(|evidence| (evidence.lexelt, evidence.table(member)));
            let answered: Vec<(&Lexelt, &ScoreTable)> =
                tables().filter_map(|(lexelt, table)| Some((lexelt, table?))).collect();
            let hits: usize =
                answered.iter().map(|(lexelt, table)| lexelt.hits(table.votes())).sum();
            let scale = Scale::fit(&answered);
            let column = |(_, table): (_, Option<_>)| {
                table.map_or(Vec::new(), |table| scale.log_odds(table))
            };
            (hits, (scale, tables().map(column).collect::<Vec<_>>()))
        };
        let (hits, (scales, log_odds)): (Vec<_>, (Vec<_>, Vec<_>)) =
            (0..members).into_par_iter().map(examine).unzip();
        let instances =
            lexelts.iter().map(|evidence| evidence.lexelt.held_out_labels().len()).sum();
        // Log-odds will not do here: on easy data they are all at the floor, and so all alike.
        let is_copy = |member: usize| {
            let agrees = |other: usize| {
                lexelts.iter().all(|lexelt| lexelt.table(other) == lexelt.table(member))
            };
            instances > 0 && (0..member).any(|other| hits[other] == hits[member] && agrees(other))
        };
        let mut ranking: Vec<usize> = (0..members).filter(|&member| !is_copy(member)).collect();
        ranking.sort_by_key(|&member| Reverse(hits[member]));
        Self {
            instances,
            lexelts: lexelts.iter().map(|evidence| Labels::new(evidence.lexelt)).collect(),
            ranking,
            hits,
            scales,
            log_odds,
        }
    }

    /// One lexelt's instances, with a column for each of `members` and then the senses' counts.
    pub fn matrix(&self, lexelt: usize, members: &[usize]) -> DesignMatrix<'_> {
        let Labels { senses, is_right, log_counts } = &self.lexelts[lexelt];
        let columns =
            members.iter().map(|&member| &self.log_odds[member][lexelt]).chain([log_counts]);
        DesignMatrix { senses: *senses, is_right, columns: columns.map(Vec::as_slice).collect() }
    }

    /// The [`matrix`](Self::matrix) of every lexelt.
    pub fn matrices(&self, members: &[usize]) -> Vec<DesignMatrix<'_>> {
        (0..self.lexelts.len()).map(|lexelt| self.matrix(lexelt, members)).collect()
    }
}

impl Labels {
    fn new(lexelt: &Lexelt) -> Self {
        let senses = lexelt.senses.len();
        // Counts that included an instance's own label would give that label away.
        let by_fold = Fold::ALL.map(|fold| log_counts(lexelt, Some(fold)));
        Self {
            senses,
            is_right: lexelt
                .held_out_labels()
                .iter()
                .flat_map(|labels| marks(labels, senses))
                .collect(),
            log_counts: lexelt.folds[..lexelt.held_out_labels().len()]
                .iter()
                .flat_map(|&fold| &by_fold[fold.index()])
                .copied()
                .collect(),
        }
    }
}

/// The logarithm of each sense's smoothed count while a fold, if any, is held out.
pub fn log_counts(lexelt: &Lexelt, held_out: Option<Fold>) -> Vec<f32> {
    lexelt.counts_without(held_out).into_iter().map(|count| (count + 0.5).ln()).collect()
}
