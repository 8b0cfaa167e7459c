//! Presents results to people.

pub mod predictions;
pub mod terminal;
