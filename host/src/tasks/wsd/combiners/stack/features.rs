//! Lays out the held-out tables as the columns that weights are fitted on.

use rayon::prelude::*;

use super::regression::DesignMatrix;
use super::scale::Scale;
use crate::tasks::wsd::combiners::Evidence;
use crate::tasks::wsd::data::{Fold, Lexelt, TrainingSense};

pub struct Features {
    pub scales: Vec<Scale>,
    /// For each lexelt, its folds that have something to teach.
    pub lexelts: Vec<Vec<HeldOutFold>>,
}

/// A cell for each held-out instance and each sense that the other folds have an example of.
/// An instance is left out unless some of those senses are right and some wrong.
pub struct HeldOutFold {
    pub senses: usize,
    pub is_right: Vec<bool>,
    /// For each classifier, less each instance's mean. Where a classifier failed, it is empty.
    pub margins: Vec<Vec<f32>>,
    log_counts: Vec<f32>,
}

impl Features {
    pub fn new(lexelts: &[Evidence], members: usize) -> Self {
        let tables = |member| Vec::from_iter(lexelts.iter().filter_map(|one| one.table(member)));
        let scales = Vec::from_iter((0..members).map(|member| Scale::new(&tables(member))));
        let folds = |evidence| {
            Fold::ALL.iter().filter_map(|&fold| HeldOutFold::new(evidence, fold, &scales)).collect()
        };
        Self { lexelts: lexelts.par_iter().map(folds).collect(), scales }
    }

    pub fn folds(&self) -> impl Iterator<Item = &HeldOutFold> {
        self.lexelts.iter().flatten()
    }

    pub fn instances(&self) -> usize {
        self.folds().map(|fold| fold.is_right.len() / fold.senses).sum()
    }
}

impl HeldOutFold {
    fn new(evidence: &Evidence, fold: Fold, scales: &[Scale]) -> Option<Self> {
        let lexelt = evidence.lexelt;
        // Counts that included an instance's own label would give that label away.
        let counts = lexelt.counts_without(Some(fold));
        let known = Vec::from_iter((0..counts.len()).filter(|&sense| counts[sense] > 0.0));
        let marks = |row: usize| {
            known
                .iter()
                .map(move |&sense| lexelt.labels[row].contains(&TrainingSense(sense as u32)))
        };
        let is_telling = |&row: &usize| marks(row).any(|mark| mark) && !marks(row).all(|mark| mark);
        let rows = Vec::from_iter(lexelt.held_out_by(fold).filter(is_telling));
        let column = |(member, scale): (usize, &Scale)| {
            let Some(table) = evidence.held_out[member] else { return Vec::new() };
            let mut cells = Vec::with_capacity(rows.len() * known.len());
            for &row in &rows {
                let margins = scale.margins(table.row(row)).zip(&counts);
                cells.extend(margins.filter(|&(_, &count)| count > 0.0).map(|(margin, _)| margin));
            }
            centred(cells, known.len())
        };
        let log_counts = log_counts(lexelt, Some(fold));
        (!rows.is_empty()).then(|| Self {
            senses: known.len(),
            is_right: rows.iter().flat_map(|&row| marks(row)).collect(),
            margins: scales.iter().enumerate().map(column).collect(),
            log_counts: Vec::from_iter(known.iter().map(|&it| log_counts[it])).repeat(rows.len()),
        })
    }

    /// The margins of `members`, and then the logarithms of the senses' counts.
    pub fn matrix(&self, members: &[usize]) -> DesignMatrix<'_> {
        let columns = members.iter().map(|&member| &self.margins[member]).chain([&self.log_counts]);
        let columns = columns.map(Vec::as_slice).collect();
        DesignMatrix { senses: self.senses, is_right: &self.is_right, columns }
    }
}

/// Takes each instance's mean from its cells.
pub fn centred(mut cells: Vec<f32>, senses: usize) -> Vec<f32> {
    for row in cells.chunks_mut(senses) {
        let mean = row.iter().sum::<f32>() / senses as f32;
        row.iter_mut().for_each(|cell| *cell -= mean);
    }
    cells
}

pub fn log_counts(lexelt: &Lexelt, held_out: Option<Fold>) -> Vec<f32> {
    lexelt.counts_without(held_out).into_iter().map(|count| (count + 0.5).ln()).collect()
}
