//! The cosine of an encoder's vectors for two words, each with no text around it.
//!
//! This knows nothing of the corpus, so it is as sure of a word seen once as of a common one.

use sensemble_api::metric::{DenseCosines, Merges};
use sensemble_api::prelude::*;

#[derive(Default, Deserialize, Serialize)]
struct VectorWord;

impl RowMetric for VectorWord {
    type Table = DenseCosines;

    fn prepare(&self, corpus: &Corpus) -> DenseCosines {
        DenseCosines::new(corpus, Corpus::vector_alone)
    }

    fn fill_row(&self, cosines: &DenseCosines, row: usize, out: &mut [f64]) {
        cosines.fill_row_to_power(2, row, out);
    }

    fn update(&self, cosines: &mut DenseCosines, corpus: &Corpus, merges: &Merges) {
        cosines.update(corpus, merges);
    }
}

export_metric!("vector-word", VectorWord, needs_vectors = true);
