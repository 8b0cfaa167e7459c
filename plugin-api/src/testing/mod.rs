//! Runs a plugin in a unit test, without the host.

mod classifier;

pub use classifier::{Answer, classify, instances};
