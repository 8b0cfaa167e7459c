//! The cosine of an encoder's vectors for two words, each averaged over a few of its sentences.
//!
//! The model has read far more text than the corpus holds, and the sentences tell it which sense
//! of the word this corpus uses.

use sensemble_api::metric::{DenseCosines, Merges};
use sensemble_api::prelude::*;

#[derive(Default, Deserialize, Serialize)]
struct VectorContext;

impl RowMetric for VectorContext {
    type Table = DenseCosines;

    fn prepare(&self, corpus: &Corpus) -> DenseCosines {
        DenseCosines::new(corpus, Corpus::vector_in_context)
    }

    fn fill_row(&self, cosines: &DenseCosines, row: usize, out: &mut [f64]) {
        cosines.fill_row_to_power(2, row, out);
    }

    fn update(&self, cosines: &mut DenseCosines, corpus: &Corpus, merges: &Merges) {
        cosines.update(corpus, merges);
    }
}

export_metric!("vector-context", VectorContext, needs_vectors = true);
