//! Compares what an encoder expects after `apples and other`, and after `pears and other`.
//!
//! That is a word for their kind (Hearst 1992). So `pears` is near `apples`, and `orchard` is not.

use sensemble_api::metric::{DenseCosines, Merges};
use sensemble_api::prelude::*;

#[derive(Default, Deserialize, Serialize)]
struct VectorHypernym;

impl RowMetric for VectorHypernym {
    type Table = DenseCosines;

    fn prepare(&self, corpus: &Corpus) -> DenseCosines {
        DenseCosines::new(corpus, Corpus::vector_of_hypernym)
    }

    fn fill_row(&self, cosines: &DenseCosines, row: usize, out: &mut [f64]) {
        cosines.fill_row_to_power(2, row, out);
    }

    fn update(&self, cosines: &mut DenseCosines, corpus: &Corpus, merges: &Merges) {
        cosines.update(corpus, merges);
    }
}

export_metric!("vector-hypernym", VectorHypernym, needs_vectors = true);
