//! The settings of `task: wsd`.

mod data;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Document, Limits, NameOr, ParamsByName, PluginChoice, Task};
use crate::text::Language;
pub use data::Data;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub task: Task,
    #[serde(default)]
    pub data: NameOr<Data>,
    /// A named dictionary, a WordNet folder or zip, or a table of definitions.
    pub inventory: Option<PathBuf>,
    pub method: Option<String>,
    pub classifiers: Option<Vec<NameOr<PluginChoice>>>,
    pub combiners: Option<Vec<NameOr<PluginChoice>>>,
    #[serde(default)]
    pub grade: Graded,
    #[serde(default)]
    pub params: ParamsByName,
    /// Files and folders of plugins, as for `--plugins`.
    #[serde(default)]
    pub plugins: Vec<PathBuf>,
    /// Files that plugins may read, by the names that they ask for.
    #[serde(default)]
    pub resources: BTreeMap<String, PathBuf>,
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

/// The plugins that compete on the board, and that a class submits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Graded {
    #[default]
    Classifiers,
    Combiners,
}

impl Settings {
    pub fn read(document: &Document) -> Result<Self> {
        let settings: Self = document.parse()?;
        settings.limits.check(document, "limits")?;
        settings.encoder_limits.check(document, "encoder_limits")?;
        let may_be_none = settings.inventory.is_some();
        if settings
            .fraction
            .is_some_and(|it| !(0.0..=1.0).contains(&it) || it == 0.0 && !may_be_none)
        {
            return Err(document.error(&["fraction"], "`fraction` must be above 0 and at most 1"));
        }
        if settings.words.as_ref().is_some_and(Vec::is_empty) {
            return Err(document.error(&["words"], "`words` is empty; leave it out for all words"));
        }
        document.check(&["language"], &settings.language, Language::parse)?;
        document.check_encoding(&settings.data.0.encoding)?;
        Ok(settings)
    }
}
