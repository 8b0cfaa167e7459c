//! Presents results to people.

pub mod board;
mod classes_summary;
pub mod page;
pub mod predictions;
pub mod table;
pub mod terminal;
