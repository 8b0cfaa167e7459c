//! The cosine of the words near two words, weighed by positive pointwise mutual information.
//!
//! Raw counts are ruled by `the` and `of`. PMI keeps the neighbours that are typical of a word.

use sensemble_api::metric::Cosines;
use sensemble_api::prelude::*;
use sensemble_toolkit::contexts::Contexts;

#[derive(Deserialize, Serialize)]
struct PpmiBag {
    /// How many words on each side are context.
    size: usize,
}

impl Default for PpmiBag {
    fn default() -> Self {
        Self { size: 5 }
    }
}

impl RowMetric for PpmiBag {
    type Table = Cosines;

    fn prepare(&self, corpus: &Corpus) -> Cosines {
        Cosines::of_sparse(Contexts::Bag(self.size).ppmi(corpus, corpus.candidates()))
    }

    fn fill_row(&self, cosines: &Cosines, row: usize, out: &mut [f64]) {
        cosines.fill_row(row, out);
    }

    fn validate(&self) -> Result<(), String> {
        Contexts::Bag(self.size).validate()
    }
}

export_metric!("ppmi-bag", PpmiBag);

#[test]
fn the_cosine_matches_a_value_worked_by_hand() {
    use sensemble_api::testing::similarity;
    // As contexts, a and x occur twice, and b and y once. a has x and y equally often, and b has x.
    let total = 2.0 * 2_f64.powf(0.75) + 2.0;
    let (x, y) = ((0.5 * total / 2_f64.powf(0.75)).ln(), (0.5 * total).ln());
    let found = similarity(&PpmiBag::default(), "a x\ny a\nx b", "a", "b");
    assert!((found - x / x.hypot(y)).abs() < 1e-12);
}
