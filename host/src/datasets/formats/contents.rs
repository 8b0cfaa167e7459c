//! What the readers of all formats share.

use std::path::PathBuf;

use crate::datasets::draft::Draft;

pub const FORMATS: &str = "sensemble reads SENSEVAL lexical-sample XML (also in a zip), tables with the \
    columns word, sense and text (CSV, TSV or JSON Lines), and CoarseWSD-20 folders";

/// What a reader found.
#[derive(Default)]
pub struct Contents {
    pub drafts: Vec<Draft>,
    /// The language as the file names it.
    pub language: Option<String>,
    pub notes: Vec<String>,
    pub files: Vec<PathBuf>,
}

impl Contents {
    /// Joins parts that were read in parallel. The error is that of the first that failed.
    pub fn concat(parts: Vec<anyhow::Result<Self>>) -> anyhow::Result<Self> {
        parts.into_iter().try_fold(Self::default(), |mut all, part| {
            let part = part?;
            all.drafts.extend(part.drafts);
            all.notes.extend(part.notes);
            all.files.extend(part.files);
            Ok(Self { language: all.language.or(part.language), ..all })
        })
    }
}
