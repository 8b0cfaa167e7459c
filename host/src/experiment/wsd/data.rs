//! Where a `wsd` experiment's data is, and how to read it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::datasets::{Columns, Source, Unclear, named};
use crate::experiment::{Document, Named};

/// A named set, files, or a named set with some of its files replaced.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Data {
    pub name: Option<String>,
    /// A file, a folder or a list of them, as `test` is.
    pub train: Option<Value>,
    pub train_key: Option<PathBuf>,
    pub test: Option<Value>,
    pub test_key: Option<PathBuf>,
    pub sensemap: Option<PathBuf>,
    /// Raw text that classifiers may study.
    pub unlabelled: Option<PathBuf>,
    /// Of the files that are not UTF-8. Without it, theirs is guessed.
    pub encoding: Option<String>,
    #[serde(default)]
    pub columns: BTreeMap<String, String>,
    #[serde(default)]
    pub unclear: Unclear,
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
        let set =
            data.name.as_ref().map(|name| document.named_set(name, "train", named::wsd_source));
        let mut source = set.transpose()?.unwrap_or_default();
        source.inventory =
            self.inventory.as_ref().map(|name| inventory(document, name)).transpose()?;
        let is_untrained = |train: &Value| train.as_array().is_some_and(Vec::is_empty);
        if source.inventory.is_some()
            && data.train.as_ref().map_or(data.name.is_none(), is_untrained)
        {
            (source.train, source.train_key) = <_>::default();
        } else if let Some(train) = &data.train {
            (source.train, source.more_train) = paths(document, "train", train)?;
            // A set's key belongs to its own file, and not to one that replaces it.
            source.train_key = None;
        } else if data.name.is_none() {
            return Err(document.error(&["data"], "`data` needs `train`, or the `name` of a set"));
        }
        if let Some(test) = &data.test {
            let (first, more) = paths(document, "test", test)?;
            (source.test, source.more_test, source.test_key) = (Some(first), more, None);
        }
        source.train_key = document.data_file("train_key", &data.train_key)?.or(source.train_key);
        source.test_key = document.data_file("test_key", &data.test_key)?.or(source.test_key);
        source.sensemap = document.data_file("sensemap", &data.sensemap)?.or(source.sensemap);
        source.columns.extend(data.columns.clone());
        Columns::new(&source.columns)
            .map_err(|error| document.error(&["data", "columns"], error))?;
        source.unclear = data.unclear;
        source.encoding.clone_from(&data.encoding);
        Ok(source)
    }

    /// Where the unlabelled text is.
    pub fn unlabelled(&self, document: &Document) -> Result<Option<PathBuf>> {
        document.data_file("unlabelled", &self.data.0.unlabelled)
    }
}

fn inventory(document: &Document, name: &Path) -> Result<PathBuf> {
    // A folder of that name beside the experiment is meant only if the set is not installed.
    match name.to_str().and_then(named::inventory) {
        Some(Ok(path)) => Ok(path),
        Some(Err(error)) if !document.locate(&["inventory"], name).exists() => {
            Err(document.error(&["inventory"], format!("{error:#}")))
        }
        _ => document.existing(&["inventory"], name),
    }
}

/// The first of the paths under a key, and any others.
fn paths(document: &Document, key: &str, value: &Value) -> Result<(PathBuf, Vec<PathBuf>)> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let names: Option<Vec<&str>> = items.iter().map(Value::as_str).collect();
    let Some([first, more @ ..]) = names.as_deref() else {
        let expected = format!("`{key}` must be a file, a folder or a list of files");
        return Err(document.error(&["data", key], expected));
    };
    let existing = |name: &&str| document.existing(&["data", key], name.as_ref());
    Ok((existing(first)?, more.iter().map(existing).collect::<Result<_>>()?))
}
