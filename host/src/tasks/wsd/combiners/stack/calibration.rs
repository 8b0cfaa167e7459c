//! Puts a classifier's scores, whatever their scale, on the scale of log-odds.

use super::regression::{chance_of_right, softmax};
use crate::tasks::wsd::data::{Lexelt, TrainingSense};
use crate::tasks::wsd::first_tier::ScoreTable;

/// No classifier may rule a sense out by more than these log-odds, however sure it claims to be.
const FLOOR: f32 = -10.0;
/// About this many instances are enough to find one number.
const SAMPLE: usize = 800;
/// Caps the cost of one confident error, so that a few cannot flatten a good classifier.
const LABEL_NOISE: f32 = 0.02;

/// What one classifier's scores are multiplied by.
#[derive(Clone, Copy, Debug)]
pub struct Scale(f32);

impl Scale {
    /// The scale under which the held-out scores of all lexelts best predict the right senses.
    pub fn fit(tables: &[(&Lexelt, &ScoreTable)]) -> Self {
        let rows = tables.iter().flat_map(|&(lexelt, table)| {
            lexelt.labels.iter().enumerate().map(move |(row, labels)| (table.row(row), labels))
        });
        let step = rows.clone().count().div_ceil(SAMPLE).max(1);
        let sample: Vec<(Vec<f32>, Vec<bool>)> = (rows.step_by(step))
            .map(|(scores, labels)| (gaps(scores).collect(), marks(labels, scores.len()).collect()))
            .collect();
        // The median gap gives the order of magnitude, even if some scores are enormous.
        let all_gaps = sample.iter().flat_map(|(gaps, _)| gaps).map(|gap| -gap);
        let mut sizes: Vec<f32> = all_gaps.filter(|size| size.is_normal()).collect();
        if sizes.is_empty() {
            return Self(1.0);
        }
        let middle = sizes.len() / 2;
        let median = *sizes.select_nth_unstable_by(middle, f32::total_cmp).1;

        let mut shares = Vec::new();
        let mut loss = |scale: Self| -> f32 {
            let of_instance = |(gaps, is_right): &(Vec<f32>, Vec<bool>)| {
                shares.clear();
                shares.extend(gaps.iter().map(|&gap| scale.of_gap(gap)));
                softmax(&mut shares);
                -(chance_of_right(&shares, is_right) + LABEL_NOISE).ln()
            };
            sample.iter().map(of_instance).sum()
        };
        // The weights that are fitted next refine it, so the nearest power of two will do.
        let scales = (-3..=6).map(|power| Self((2.0_f32.powi(power) / median).min(f32::MAX)));
        let tried = scales.map(|scale| (loss(scale), scale));
        tried.min_by(|a, b| a.0.total_cmp(&b.0)).expect("some scales were tried").1
    }

    /// Each sense's log-odds against its instance's best sense, row after row.
    pub fn log_odds(self, table: &ScoreTable) -> Vec<f32> {
        let mut cells = Vec::new();
        for row in 0..table.rows() {
            cells.extend(gaps(table.row(row)).map(|gap| self.of_gap(gap)));
        }
        cells
    }

    fn of_gap(self, gap: f32) -> f32 {
        // `max` also turns the NaN of a row with no seen sense into the floor.
        (gap * self.0).max(FLOOR)
    }
}

/// For each of a lexelt's senses, whether it is among an instance's labels.
pub fn marks(labels: &[TrainingSense], senses: usize) -> impl Iterator<Item = bool> {
    (0..senses as u32).map(|sense| labels.contains(&TrainingSense(sense)))
}

fn gaps(scores: &[f32]) -> impl Iterator<Item = f32> {
    let highest = scores.iter().copied().fold(ScoreTable::UNSEEN, f32::max);
    scores.iter().map(move |score| score - highest)
}
