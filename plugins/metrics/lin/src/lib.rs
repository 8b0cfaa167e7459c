//! Lin's (1998) information-theoretic similarity: how much of all that two words' contexts tell is
//! told by contexts that they share.
//!
//! What a context c tells about a word w is their mutual information I(w, c), where it is positive:
//!
//! ```text
//! sim(a, b) = Σ over shared c of (I(a, c) + I(b, c))  /  (Σ I(a, c) + Σ I(b, c))
//! ```

use sensemble_api::metric::{Products, Sparse};
use sensemble_api::prelude::*;
use sensemble_toolkit::contexts::Contexts;

#[derive(Deserialize, Serialize)]
struct Lin {
    /// How many positions on each side are context.
    size: usize,
}

impl Default for Lin {
    fn default() -> Self {
        Self { size: 1 }
    }
}

struct Table {
    information: Vec<Sparse>,
    totals: Vec<f64>,
    products: Products,
}

/// Gives each context two features, I and 1, in one order or the other. The dot product of the
/// two orders is then I(a, c)·1 + 1·I(b, c), summed over the shared contexts.
fn paired(information: &Sparse, swap: u32) -> Sparse {
    let pair = |&(context, value): &(u32, f64)| {
        [(2 * context + swap, value), (2 * context + 1 - swap, 1.0)]
    };
    information.iter().flat_map(pair).collect()
}

impl RowMetric for Lin {
    type Table = Table;

    fn prepare(&self, corpus: &Corpus) -> Table {
        let information = Contexts::Positions(self.size).ppmi(corpus, corpus.candidates());
        let totals =
            information.iter().map(|vector| vector.iter().map(|(_, value)| value).sum()).collect();
        let swapped: Vec<Sparse> = information.iter().map(|vector| paired(vector, 1)).collect();
        Table { information, totals, products: Products::new(&swapped) }
    }

    fn fill_row(&self, table: &Table, row: usize, out: &mut [f64]) {
        table.products.add_to(&paired(&table.information[row], 0), out);
        for (shared, total) in out.iter_mut().rev().zip(table.totals.iter().rev()) {
            *shared /= (table.totals[row] + total).max(f64::MIN_POSITIVE);
        }
    }

    fn validate(&self) -> Result<(), String> {
        Contexts::Positions(self.size).validate()
    }
}

export_metric!("lin", Lin);

#[test]
fn the_shared_information_matches_a_value_worked_by_hand() {
    use sensemble_api::testing::similarity;
    // "x after" and "a before" occur twice, and "y after" and "b before" once.
    let (twice, total) = (2_f64.powf(0.75), 2.0 * 2_f64.powf(0.75) + 2.0);
    let (ax, ay, bx) = ((0.5 * total / twice).ln(), (0.5 * total).ln(), (total / twice).ln());
    let found = similarity(&Lin::default(), "a x\na y\nb x", "a", "b");
    assert!((found - (ax + bx) / (ax + ay + bx)).abs() < 1e-12);
}
