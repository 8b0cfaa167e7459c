//! Finds what an experiment of either task names under `data`.

use std::path::PathBuf;

use anyhow::Result;

use super::Document;
use crate::datasets::named;
use crate::input::Decoder;

impl Document {
    /// Where the file under `key` is, if one is given.
    pub(super) fn data_file(&self, key: &str, file: &Option<PathBuf>) -> Result<Option<PathBuf>> {
        file.as_ref().map(|file| self.existing(&["data", key], file)).transpose()
    }

    /// The `files` of a named set. If the name is that of the user's own file, it belongs under `key`.
    pub(super) fn named_set<T>(
        &self,
        name: &str,
        key: &str,
        files: fn(&str) -> Result<T>,
    ) -> Result<T> {
        if named::find(name).is_err() && self.locate(&["data"], name.as_ref()).exists() {
            let advice = format!("for a file of your own, write `data: {{{key}: {name}}}`");
            return Err(self.error(&["data"], advice));
        }
        files(name).map_err(|error| self.error(&["data"], format!("{error:#}")))
    }

    pub(super) fn check_encoding(&self, encoding: &Option<String>) -> Result<()> {
        self.check(&["data", "encoding"], encoding, |name| Decoder::new(Some(name))).map(drop)
    }
}
