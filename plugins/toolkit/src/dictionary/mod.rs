//! What classifiers that read the dictionary share. Export them with `needs_dictionary = true`.
//!
//! Such a classifier should scale its scores to be about the logarithms of odds. With no labels at
//! all, the ensemble has no other way to tell how much a gap means.

mod bags;
mod meanings;

pub use bags::{Bags, Signatures};
pub use meanings::{Meanings, cosines, mean_vector, own_vector, sum};
