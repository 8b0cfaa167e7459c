//! The columns of a table of instances, and the headings that they go by.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use unicode_normalization::UnicodeNormalization;

use crate::input::table::trim;

pub const NAMES: [&str; 6] = ["word", "text", "sense", "id", "form", "group"];
/// The first of [`NAMES`] that every table has.
pub const REQUIRED: usize = 2;

/// The heading of each of [`NAMES`] in the user's table.
pub struct Columns {
    pub headings: [String; NAMES.len()],
}

impl Columns {
    pub fn new(renamed: &BTreeMap<String, String>) -> Result<Self> {
        for name in renamed.keys() {
            ensure!(
                NAMES.contains(&name.as_str()),
                "`columns` has {name:?}, but its keys are {}",
                NAMES.join(", ")
            );
        }
        let heading = |name: &str| match renamed.get(name) {
            Some(heading) => fold(heading),
            // With `text: word`, the column `word` no longer has its usual meaning.
            None if renamed.values().any(|heading| fold(heading) == name) => format!("({name})"),
            None => name.to_owned(),
        };
        Ok(Self { headings: NAMES.map(heading) })
    }

    /// Which of [`NAMES`] a heading stands for.
    pub fn role(&self, heading: &str) -> Option<usize> {
        let heading = fold(heading);
        self.headings.iter().position(|known| *known == heading)
    }

    /// The headings that the user asked for by name, or that every table needs.
    pub fn expected(&self) -> impl Iterator<Item = (usize, &str)> {
        let headings = self.headings.iter().map(String::as_str).enumerate();
        headings.filter(|&(role, heading)| {
            role < REQUIRED || heading.trim_matches(['(', ')']) != NAMES[role]
        })
    }
}

fn fold(heading: &str) -> String {
    clean(heading).to_lowercase()
}

pub fn clean(cell: &str) -> String {
    trim(cell).nfc().collect()
}
