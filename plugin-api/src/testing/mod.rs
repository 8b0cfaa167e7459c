//! Runs a plugin in a unit test, without the host.

mod classifier;
mod metric;
#[doc(hidden)]
pub mod packing;

pub use classifier::{Answer, classify, classify_with_dictionary, instances};
pub use metric::{similarity, similarity_after_merging};
#[doc(hidden)]
pub use packing::pack;
