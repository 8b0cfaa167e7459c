//! Reads new text for a trained run, and gives its targets in batches, each with its location.
//!
//! The input is plain text, a table of instances or of documents, XML, or a folder of those.

mod finder;
mod input;
mod instances;
mod location;
mod options;
mod passages;
mod reader;
mod stream;

pub use finder::Finder;
pub use location::{Batch, Location};
pub use options::Options;
pub use reader::{Header, Reader};
