//! Puts every classifier's scores on one scale. It reads no label, so it is steady with ten of them.

use serde::{Deserialize, Serialize};

use crate::tasks::wsd::first_tier::ScoreTable;

/// No classifier may put a sense further behind than this, however sure it claims to be.
const FLOOR: f32 = -3.0;
/// About this many instances are enough to find a median.
const SAMPLE: usize = 800;

/// The median gap between an instance's best score and its others, if there was any gap.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scale(Option<f32>);

impl Scale {
    pub fn new(tables: &[&ScoreTable]) -> Self {
        let rows = tables.iter().flat_map(|table| (0..table.rows()).map(|row| table.row(row)));
        let step = rows.clone().count().div_ceil(SAMPLE).max(1);
        let mut gaps =
            Vec::from_iter(rows.step_by(step).flat_map(gaps).filter(|it| it.is_normal()));
        let middle = gaps.len() / 2;
        Self((!gaps.is_empty()).then(|| *gaps.select_nth_unstable_by(middle, f32::total_cmp).1))
    }

    /// A sense's margin: 0 for an instance's best, and -1 for one that is the median gap behind.
    pub fn margin(self, scores: &[f32]) -> impl Fn(usize) -> f32 {
        let widest =
            || gaps(scores).filter(|gap| gap.is_finite()).fold(f32::MIN_POSITIVE, f32::max);
        let (unit, highest) = (self.0.unwrap_or_else(widest), highest(scores));
        // `max` also turns the NaN of a row with no seen sense into the floor.
        move |sense| ((scores[sense] - highest) / unit).max(FLOOR)
    }

    /// The margins of a dictionary's senses, less their mean. One with no score gets 0, since the
    /// classifier has no opinion of it. If no gap was ever seen, a gap of 1 is taken as the median.
    pub fn centred_margins(self, scores: &[f32]) -> Vec<f32> {
        let widest = gaps(scores).filter(|gap| gap.is_finite()).fold(0.0, f32::max);
        let margin = Self(self.0.or(Some((widest / -FLOOR).max(1.0)))).margin(scores);
        let scored = || (0..scores.len()).filter(|&sense| scores[sense] != ScoreTable::UNSEEN);
        let mean = scored().map(&margin).sum::<f32>() / scored().count() as f32;
        let mut margins = vec![0.0; scores.len()];
        scored().for_each(|sense| margins[sense] = margin(sense) - mean);
        margins
    }

    pub fn median_gap(self) -> Option<f32> {
        self.0
    }
}

fn highest(scores: &[f32]) -> f32 {
    scores.iter().copied().fold(ScoreTable::UNSEEN, f32::max)
}

fn gaps(scores: &[f32]) -> impl Iterator<Item = f32> {
    let highest = highest(scores);
    scores.iter().map(move |score| highest - score)
}
