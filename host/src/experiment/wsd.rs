//! The settings of `task: wsd`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Document, Limits, NameOr, Named, ParamsByName, PluginChoice, Task};
use crate::datasets::{Source, named};
use crate::input::Decoder;
use crate::text::Language;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub task: Task,
    pub data: NameOr<Data>,
    pub method: Option<String>,
    pub classifiers: Option<Vec<NameOr<PluginChoice>>>,
    #[serde(default)]
    pub params: ParamsByName,
    /// Files and folders of plugins, as for `--plugins`.
    #[serde(default)]
    pub plugins: Vec<PathBuf>,
    /// Score tables of outside systems, by the name that each has in the run.
    #[serde(default)]
    pub outside: BTreeMap<String, PathBuf>,
    pub encoder: Option<NameOr<PluginChoice>>,
    #[serde(default)]
    pub encoder_limits: Limits,
    pub language: Option<String>,
    /// Only these lexelts.
    pub words: Option<Vec<String>>,
    /// The share of each lexelt's training instances to learn from.
    pub fraction: Option<f64>,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default)]
    pub seed: u64,
    /// A sweep is expanded before settings are read. It is here so that misspellings suggest it.
    #[serde(default, skip_serializing)]
    pub sweep: serde::de::IgnoredAny,
}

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

impl Settings {
    pub fn read(document: &Document) -> Result<Self> {
        let settings: Self = document.parse()?;
        settings.limits.check(document, "limits")?;
        settings.encoder_limits.check(document, "encoder_limits")?;
        if settings.fraction.is_some_and(|fraction| fraction <= 0.0 || fraction > 1.0) {
            return Err(document.error(&["fraction"], "`fraction` must be above 0 and at most 1"));
        }
        if settings.words.as_ref().is_some_and(Vec::is_empty) {
            return Err(document.error(&["words"], "`words` is empty; leave it out for all words"));
        }
        document.check(&["language"], &settings.language, Language::parse)?;
        document.check(&["data", "encoding"], &settings.data.0.encoding, |name| {
            Decoder::new(Some(name))
        })?;
        Ok(settings)
    }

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
