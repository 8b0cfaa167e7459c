//! Similarity metrics, for `task: classes`.
//!
//! Most metrics only say what a word's contexts are, by implementing [`Metric`]. The similarity of
//! two words is then the cosine of their vectors.
//!
//! ```
//! use sensemble_api::prelude::*;
//! use sensemble_api::testing::similarity;
//!
//! #[derive(Default, Deserialize, Serialize)]
//! struct NextWord;
//!
//! impl Metric for NextWord {
//!     fn vector(&self, corpus: &Corpus, word: Word) -> Vector {
//!         corpus.occurrences(word).map(|at| at.word_at(1)).collect()
//!     }
//! }
//!
//! export_metric!("next-word", NextWord);
//!
//! # fn main() {
//! let text = "cats sleep\ndogs sleep\ncars rust";
//! assert_eq!(similarity(&NextWord, text, "cats", "dogs"), 1.0);
//! assert_eq!(similarity(&NextWord, text, "cats", "cars"), 0.0);
//! # }
//! ```
//!
//! A metric that is no cosine implements [`RowMetric`] instead.

mod corpus;
mod cosines;
mod dense;
mod feature;
mod inflections;
mod products;
#[doc(hidden)]
pub mod protocol;
mod scan;
#[doc(hidden)]
pub mod session;
mod triangle;
mod vector;

pub use self::corpus::{Corpus, Merges, Occurrence};
pub use self::cosines::Cosines;
pub use self::dense::DenseCosines;
pub use self::feature::Feature;
pub use self::inflections::inflections;
pub use self::products::{Products, Sparse, unit};
pub use self::triangle::Triangle;
pub use self::vector::Vector;
use crate::Word;

/// A metric that is the cosine of two context vectors.
pub trait Metric {
    /// The context vector of one candidate.
    fn vector(&self, corpus: &Corpus, word: Word) -> Vector;

    /// Refuses parameters that make no sense, before any work starts.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}

/// A metric that works out rows of similarities itself.
///
/// Similarities must be finite and symmetric, and larger for words that are more alike. Their scale
/// does not matter, and neither does a word's similarity to itself.
pub trait RowMetric {
    /// Whatever is worked out once, for all rows.
    type Table;

    /// Reads the corpus.
    fn prepare(&self, corpus: &Corpus) -> Self::Table;

    /// Writes the similarities of candidate number `row` to the **last** `out.len()` candidates.
    /// `out` starts as zeros. It is often shorter than the whole row, as half of a symmetric matrix
    /// is enough.
    fn fill_row(&self, table: &Self::Table, row: usize, out: &mut [f64]);

    /// Follows a re-parsing by the paper's method. Override it if there is a quicker way than
    /// reading the corpus again.
    fn update(&self, table: &mut Self::Table, corpus: &Corpus, merges: &Merges) {
        let _ = merges;
        *table = self.prepare(corpus);
    }

    /// Refuses parameters that make no sense, before any work starts.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}

impl<M: Metric> RowMetric for M {
    type Table = Cosines;

    fn prepare(&self, corpus: &Corpus) -> Cosines {
        Cosines::new(corpus, |word| self.vector(corpus, word))
    }

    fn fill_row(&self, cosines: &Cosines, row: usize, out: &mut [f64]) {
        cosines.fill_row(row, out);
    }

    fn update(&self, cosines: &mut Cosines, corpus: &Corpus, merges: &Merges) {
        cosines.update(corpus, merges, |word| self.vector(corpus, word));
    }

    fn validate(&self) -> Result<(), String> {
        Metric::validate(self)
    }
}

/// Makes this library a metric plugin, given its name and its type.
///
/// The type implements [`Metric`] or [`RowMetric`], and also `Default`, `Serialize` and
/// `Deserialize`. Any of `summary = "…"`, `authors = ["…"]` and `needs_vectors = true` may follow.
#[macro_export]
macro_rules! export_metric {
    ($name:expr, $plugin:ty $(, $key:ident = $value:expr)* $(,)?) => {
        $crate::export_plugin!(metric::session, $name, $plugin $(, $key = $value)*);
    };
}
