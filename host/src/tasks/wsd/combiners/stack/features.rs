//! Lays out the held-out tables as the columns that weights are fitted on.

use std::ops::Range;

use rayon::prelude::*;

use super::regression::{DesignMatrix, rows};
use super::scale::Scale;
use crate::tasks::wsd::combiners::Evidence;
use crate::tasks::wsd::data::{Fold, Lexelt, TrainingSense};

/// This many instances are enough to keep a thread busy, and few enough to stay in its cache.
const BATCH: usize = 256;

/// A cell for each held-out instance and each sense that the other folds or a dictionary have.
/// An instance is left out unless some of those senses are right and some wrong.
///
/// The lexelts lie end to end, so that thousands of small ones cost no more than one large one.
pub struct Features {
    pub scales: Vec<Scale>,
    /// The instances of each lexelt.
    pub lexelts: Vec<Range<usize>>,
    /// For each instance, the labels of its word outside its fold.
    pub examples: Vec<usize>,
    /// Where each instance's cells start, and where the last one's end.
    bounds: Vec<usize>,
    is_right: Vec<bool>,
    /// For each classifier, less each instance's mean. Where a classifier failed, they are 0.
    margins: Vec<Vec<f32>>,
    log_counts: Vec<f32>,
}

impl Features {
    pub fn new(evidence: &[Evidence], members: usize) -> Self {
        let (mut lexelts, mut bounds) = (Vec::new(), vec![0]);
        let (mut is_right, mut log_counts, mut examples) = (Vec::new(), Vec::new(), Vec::new());
        // Each instance's lexelt and row, and each cell's sense.
        let (mut instances, mut senses) = (Vec::new(), Vec::new());
        for (at, Evidence { lexelt, .. }) in evidence.iter().enumerate() {
            let first = instances.len();
            for fold in Fold::ALL {
                // Counts that included an instance's own label would give that label away.
                let counts = lexelt.documents_without(Some(fold));
                let known = Vec::from_iter(
                    (0..counts.len())
                        .filter(|&sense| counts[sense] > 0.0 || !lexelt.entries.is_empty()),
                );
                let logs = Vec::from_iter(known.iter().map(|&sense| log_count(counts[sense])));
                for row in lexelt.held_out_by(fold) {
                    let mark =
                        |&sense: &usize| lexelt.labels[row].contains(&TrainingSense(sense as u32));
                    if known.iter().any(mark) && !known.iter().all(mark) {
                        instances.push((at, row));
                        senses.extend(&known);
                        is_right.extend(known.iter().map(mark));
                        log_counts.extend(&logs);
                        bounds.push(senses.len());
                    }
                }
                examples
                    .resize(instances.len(), lexelt.labels_without(Some(fold)).flatten().count());
            }
            lexelts.push(first..instances.len());
        }
        let column = |member| {
            let scale =
                Scale::new(&Vec::from_iter(evidence.iter().filter_map(|it| it.table(member))));
            let mut column = vec![0.0; senses.len()];
            for (&(at, row), cells) in instances.iter().zip(rows(&bounds)) {
                let Some(table) = evidence[at].held_out[member] else { continue };
                if !evidence[at].lexelt.entries.is_empty() {
                    column[cells].copy_from_slice(&scale.centred_margins(table.row(row)));
                    continue;
                }
                let margin = scale.margin(table.row(row));
                cells.for_each(|cell| column[cell] = margin(senses[cell]));
            }
            (scale, centred(column, &bounds))
        };
        let (scales, margins) = (0..members).into_par_iter().map(column).unzip();
        Self { scales, lexelts, examples, bounds, is_right, margins, log_counts }
    }

    pub fn instances(&self) -> usize {
        self.bounds.len() - 1
    }

    /// For some instances: the margins of `members`, and then the logarithms of the senses' counts.
    pub fn matrix(&self, instances: Range<usize>, members: &[usize]) -> DesignMatrix<'_> {
        let cells = self.bounds[instances.start]..self.bounds[instances.end];
        let columns = members.iter().map(|&member| &self.margins[member]).chain([&self.log_counts]);
        DesignMatrix {
            bounds: &self.bounds[instances.start..=instances.end],
            columns: columns.map(|column| &column[cells.clone()]).collect(),
            is_right: &self.is_right[cells],
        }
    }

    /// The [`matrix`](Self::matrix) of all instances, in batches.
    pub fn batches(&self, members: &[usize]) -> Vec<DesignMatrix<'_>> {
        let batch = |start: usize| self.matrix(start..self.instances().min(start + BATCH), members);
        (0..self.instances()).step_by(BATCH).map(batch).collect()
    }
}

/// Takes each instance's mean from its cells.
pub fn centred(mut column: Vec<f32>, bounds: &[usize]) -> Vec<f32> {
    for cells in rows(bounds) {
        let row = &mut column[cells];
        let mean = row.iter().sum::<f32>() / row.len() as f32;
        row.iter_mut().for_each(|cell| *cell -= mean);
    }
    column
}

pub fn log_counts(lexelt: &Lexelt) -> Vec<f32> {
    lexelt.documents_without(None).into_iter().map(log_count).collect()
}

fn log_count(count: f32) -> f32 {
    (count + 0.5).ln()
}
