//! What is kept on disk: the cache of finished work, and folders of results.

pub mod cache;
pub mod csv;
mod folder;
pub mod record;

pub use folder::{Destination, RESULTS_FILE, Staging, is_empty};
