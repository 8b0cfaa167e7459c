//! What the readers of all formats share.

use std::path::PathBuf;

use crate::datasets::draft::Draft;

pub const FORMATS: &str = "sensemble reads SENSEVAL lexical-sample XML (also in a zip), tables with the \
    columns word, sense and text (CSV, TSV or JSON Lines), and CoarseWSD-20 folders";

/// What a reader found.
#[derive(Default)]
pub(in crate::datasets) struct Contents {
    pub drafts: Vec<Draft>,
    /// The language as the file names it.
    pub language: Option<String>,
    pub notes: Vec<String>,
    pub files: Vec<PathBuf>,
}

/// Which half to read of a folder that holds both.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::datasets) enum Split {
    Train,
    Test,
}
