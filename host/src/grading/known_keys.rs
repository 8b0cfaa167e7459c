//! Tells whether students can get the labels that they are graded on.

use std::fs;
use std::path::Path;

use crate::datasets::named;
use crate::plugins::Sources;

/// A warning, if anyone can get the labels in this file.
pub fn known_key(labels: &Path, sources: &Sources) -> Option<String> {
    let is_sample = || {
        let bytes = fs::read(labels).ok()?;
        sources.under(&["experiments/"]).into_iter().find(|&(_, sample)| sample == bytes)
    };
    let name = match named::owner_of(labels) {
        Some(set) => format!("{} is a public benchmark", set.name),
        None => is_sample().map(|_| "The sample comes with sensemble".to_owned())?,
    };
    Some(format!(
        "{name}, so students can get its key and build the answers into a plugin. For marks that \
         count, divide your own data with `sensemble split`."
    ))
}
