//! A decision list (Yarowsky 1994).
//!
//! Each clue and sense make a rule, "if this clue, then this sense", whose strength is
//! `ln((sightings with the sense + smoothing) / (sightings with others + smoothing))`. The
//! strongest rule that applies decides alone. Since evidence is never added up, it does no harm
//! that clues overlap.
//!
//! The rules need no sorting: each sense scores the strength of its best rule that applies.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::math::ln;
use sensemble_toolkit::{Features, Row, Table, check, views};

#[derive(Serialize, Deserialize)]
struct DecisionList {
    /// Tokens on each side of the target whose stems are clues.
    window: usize,
    smoothing: f32,
}

impl Default for DecisionList {
    fn default() -> Self {
        Self { window: 3, smoothing: 0.5 }
    }
}

impl FeatureClassifier for DecisionList {
    type Row = Row;
    /// How often each clue was seen with each sense.
    type Model = Table;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        // The bias is the rule that always applies, and gives the commonest sense.
        let local = Features::new().presence(views::bias).presence(views::collocations);
        local.presence(views::satellites).presence(views::bag(self.window))
    }

    fn train(&self, examples: &Examples<Row>) -> Table {
        Table::sums(examples)
    }

    fn scores(&self, counts: &Table, row: &Row) -> Scores {
        let mut best_odds = vec![0.0_f32; counts.columns()];
        for sightings in row.iter().map(|clue| &counts[clue.index()]) {
            let total: f32 = sightings.iter().sum();
            if total > 0.0 {
                for (best, with) in best_odds.iter_mut().zip(sightings) {
                    // A clue makes no rule for a sense that it was never seen with.
                    let odds = (with + self.smoothing) / (total - with + self.smoothing);
                    *best = best.max(if *with > 0.0 { odds } else { 0.0 });
                }
            }
        }
        best_odds.into_iter().map(ln).collect()
    }

    fn validate(&self) -> Result<(), String> {
        check::positive("smoothing", self.smoothing)
    }
}

export_classifier!("decision-list", DecisionList, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn each_sense_scores_its_strongest_rule() {
        // The best clues: `money` (3 for, 0 against), `river` (2, 0) and `bank` (1, 4).
        assert_scores(&DecisionList::default(), [3.5 / 0.5, 2.5 / 0.5, 1.5 / 4.5].map(f32::ln));
    }
}
