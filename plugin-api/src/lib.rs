//! The contract between sensemble and its plugins.
