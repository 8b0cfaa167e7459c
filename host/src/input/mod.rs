//! Bytes to text, and text to rows. There is one reader of tables, for every use.

pub mod encoding;
pub mod files;
pub mod lines;
pub mod table;

pub use files::{Decoder, MAX_FILE, read_text};
pub use lines::numbered_lines;
