//! Bytes to text, and text to rows. There is one reader of tables, for every use.

pub mod encoding;
pub mod files;
pub mod lines;
mod size;
pub mod table;
pub mod workbook;

pub use files::{Decoder, MAX_FILE, read_text};
pub use lines::numbered_lines;
