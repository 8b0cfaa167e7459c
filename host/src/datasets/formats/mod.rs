//! The reader of each format of instances.

mod all_words;
pub mod archive;
mod coarsewsd;
pub mod columns;
mod contents;
mod contexts;
pub mod delimited;
mod files;
mod json_lines;
mod labels;
mod likeness;
mod markup;
mod offsets;
mod passages;
mod pieces;
pub mod recognise;
pub mod records;
pub mod rows;
mod senseval;

pub use coarsewsd::has_split;
pub use contents::Contents;
pub use files::read;
pub use pieces::Piece;
