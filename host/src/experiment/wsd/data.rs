//! Where a `wsd` experiment's data is, and how to read it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::datasets::{Source, named};
use crate::experiment::{Document, Named};

/// A named set, files, or a named set with some of its files replaced.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Data {
    pub name: Option<String>,
    pub train: Option<PathBuf>,
    pub train_key: Option<PathBuf>,
    pub test: Option<PathBuf>,
    pub test_key: Option<PathBuf>,
    pub sensemap: Option<PathBuf>,
    /// Raw text that classifiers may study.
    pub unlabelled: Option<PathBuf>,
    /// Of the files that are not UTF-8. Without it, theirs is guessed.
    pub encoding: Option<String>,
    #[serde(default)]
    pub columns: BTreeMap<String, String>,
    /// Set the test data aside, and score by outer cross-validation.
    #[serde(default)]
    pub cross_validate: bool,
}

impl Named for Data {
    fn named(name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..Self::default() }
    }
}

impl super::Settings {
    /// Where the labelled data is.
    pub fn source(&self, document: &Document) -> Result<Source> {
        let data = &self.data.0;
        let file = |key, file: &Option<PathBuf>| {
            file.as_ref().map(|file| document.existing(&["data", key], file)).transpose()
        };
        let set = data.name.as_ref().map(|name| {
            named::wsd_source(name).map_err(|error| {
                match document.locate(&["data"], name.as_ref()).exists() {
                    true if named::find(name).is_err() => document.error(
                        &["data"],
                        format!("for a file of your own, write `data: {{train: {name}}}`"),
                    ),
                    _ => document.error(&["data"], format!("{error:#}")),
                }
            })
        });
        let mut source = set.transpose()?.unwrap_or_default();
        // A set's key belongs to its own file, and not to one that replaces it.
        if let Some(train) = file("train", &data.train)? {
            (source.train, source.train_key) = (train, None);
        } else if data.name.is_none() {
            return Err(document.error(&["data"], "`data` needs `train`, or the `name` of a set"));
        }
        if let Some(test) = file("test", &data.test)? {
            (source.test, source.test_key) = (Some(test), None);
        }
        source.train_key = file("train_key", &data.train_key)?.or(source.train_key);
        source.test_key = file("test_key", &data.test_key)?.or(source.test_key);
        source.sensemap = file("sensemap", &data.sensemap)?.or(source.sensemap);
        source.columns.extend(data.columns.clone());
        source.encoding.clone_from(&data.encoding);
        Ok(source)
    }

    /// Where the unlabelled text is.
    pub fn unlabelled(&self, document: &Document) -> Result<Option<PathBuf>> {
        let file = self.data.0.unlabelled.as_ref();
        file.map(|file| document.existing(&["data", "unlabelled"], file)).transpose()
    }
}
