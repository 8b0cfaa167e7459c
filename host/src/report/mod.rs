//! Presents results to people.

mod classes_summary;
pub mod predictions;
pub mod terminal;
