//! The cosine of the words at each position around two words, weighed by positive PMI.
//!
//! `to` just before a word says something else than `to` just after it, so this finds words that
//! can stand in each other's places.

use sensemble_api::metric::Cosines;
use sensemble_api::prelude::*;
use sensemble_toolkit::contexts::Contexts;

#[derive(Deserialize, Serialize)]
struct PpmiPositions {
    /// How many words on each side are context.
    size: usize,
}

impl Default for PpmiPositions {
    fn default() -> Self {
        Self { size: 2 }
    }
}

impl RowMetric for PpmiPositions {
    type Table = Cosines;

    fn prepare(&self, corpus: &Corpus) -> Cosines {
        Cosines::of_sparse(Contexts::Positions(self.size).ppmi(corpus, corpus.candidates()))
    }

    fn fill_row(&self, cosines: &Cosines, row: usize, out: &mut [f64]) {
        cosines.fill_row(row, out);
    }

    fn validate(&self) -> Result<(), String> {
        Contexts::Positions(self.size).validate()
    }
}

export_metric!("ppmi-positions", PpmiPositions);

#[test]
fn a_context_is_shared_only_at_the_same_position() {
    use sensemble_api::testing::similarity;
    let with_a = |other| similarity(&PpmiPositions::default(), "x a\nx b\nc x", "a", other);
    assert!((with_a("b") - 1.0).abs() < 1e-12);
    assert_eq!(with_a("c"), 0.0);
}
