//! What the user says about new text.

use anyhow::Result;

use crate::datasets::faults::Unclear;
use crate::datasets::formats::columns::{Columns, Headings};
use crate::text::paragraphs::Unit;

#[derive(Default)]
pub struct Options {
    /// The columns that the user names for this input.
    pub columns: Headings,
    /// Those of the run's own data.
    pub trained_columns: Headings,
    pub unclear: Unclear,
    /// A line, where it is not given.
    pub context: Option<Unit>,
    pub encoding: Option<String>,
    /// Whether the input is plain text, whatever its first lines look like.
    pub is_plain: bool,
}

impl Options {
    pub(super) fn columns_under(&self, header: &[String]) -> Result<Columns> {
        Columns::for_new(&self.trained_columns, &self.columns, header)
    }
}
