//! Reports all the rows that cannot be used, or leaves out those whose target is unclear.

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::text::counted;

const SHOWN: usize = 10;

/// What to do with rows whose target cannot be told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Unclear {
    #[default]
    Error,
    Skip,
}

/// Why a row cannot be used.
#[derive(Clone)]
pub struct Fault {
    pub message: String,
    /// Whether it is only that the target cannot be told.
    pub is_unclear: bool,
}

impl Fault {
    pub fn new(error: impl std::fmt::Display) -> Self {
        Self { message: format!("{error:#}"), is_unclear: false }
    }

    pub fn unclear(error: impl std::fmt::Display) -> Self {
        Self { is_unclear: true, ..Self::new(error) }
    }

    pub fn at(self, place: &str) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl Unclear {
    /// Fails with the number of faults and the first ten, apart from those that it skips.
    pub fn check<'a>(self, faults: impl IntoIterator<Item = &'a Fault>) -> Result<()> {
        let faults = faults.into_iter().filter(|fault| self == Self::Error || !fault.is_unclear);
        let faults = Vec::from_iter(faults);
        let mut lines = Vec::from_iter(faults.iter().take(SHOWN).map(|f| f.message.clone()));
        match faults.len() {
            0 => return Ok(()),
            1 => {}
            count @ ..=SHOWN => lines.insert(0, format!("{count} rows cannot be used:")),
            count => lines.insert(0, format!("{count} rows cannot be used. The first {SHOWN}:")),
        }
        let remedy = match faults.iter().filter(|fault| fault.is_unclear).count() {
            0 => String::new(),
            count => format!(
                "\nTo leave out the {} whose target cannot be told, set `unclear: skip` under \
                 `data` (for `predict`, add `--unclear skip`).",
                counted(count, "row")
            ),
        };
        bail!("{}{remedy}", lines.join("\n  "))
    }
}

/// A sentence about the `rows` that were left out, if any were.
pub fn skipped(rows: &str, faults: &[Fault]) -> Option<String> {
    let (count, first) = (faults.len(), &faults.first()?.message);
    Some(format!(
        "{rows} left out, as their target cannot be told: {count} (the first is {first})."
    ))
}
