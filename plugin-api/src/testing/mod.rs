//! Runs a plugin in a unit test, without the host.

mod classifier;
mod metric;

pub use classifier::{Answer, classify, instances, pack};
pub use metric::{similarity, similarity_after_merging};
