//! A plugin as it takes part in a run: under a name, and with parameters.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::outcome::blame;
use crate::experiment::{Document, Params, suggestion};
use crate::plugins::{self, FailureKind, Plugin, Resources};

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub plugin: Plugin,
    /// Every parameter, defaults included.
    pub params: Value,
    pub standing: Standing,
}

/// How a plugin takes part. Only grading tells plugins apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    #[default]
    Ordinary,
    /// Its author may learn only what it did before it saw a test instance.
    Submission,
    /// It has a row for comparison, but no part in the class's ensemble.
    #[serde(rename = "reference")]
    ForComparison,
}

/// What `results.json` says of a member.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PluginRecord {
    pub plugin: String,
    pub summary: String,
    pub authors: Vec<String>,
    pub params: Value,
    pub stock: bool,
    #[serde(default)]
    pub standing: Standing,
    pub prior: Option<f32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reads_dictionary: bool,
    /// The BLAKE3 hash of its library or Python code.
    pub hash: String,
    /// Its source file, crate or library. A stock plugin has none.
    pub origin: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "Resources::is_empty")]
    pub resources: Resources,
}

impl PluginRecord {
    pub fn is_for_comparison(&self) -> bool {
        self.standing == Standing::ForComparison
    }
}

impl Member {
    /// A plugin under its own name, with its defaults.
    pub fn new(plugin: &Plugin) -> Self {
        let params = Value::Object(plugin.manifest.parameters.clone());
        Self {
            name: plugin.manifest.name.clone(),
            plugin: plugin.clone(),
            params,
            standing: Standing::Ordinary,
        }
    }

    /// Whether another is the same library with the same parameters, under whatever name.
    pub fn is_same_as(&self, other: &Member) -> bool {
        self.plugin.hash == other.plugin.hash && self.params == other.params
    }

    pub fn record(&self) -> PluginRecord {
        let Plugin { manifest, origin, hash, stock, resources, .. } = &self.plugin;
        PluginRecord {
            plugin: manifest.name.clone(),
            summary: manifest.summary.clone(),
            authors: manifest.authors.clone(),
            params: self.params.clone(),
            stock: *stock,
            standing: self.standing,
            prior: manifest.prior,
            reads_dictionary: manifest.reads_dictionary(),
            hash: hash.clone(),
            resources: resources.clone(),
            origin: (!stock).then(|| std::path::absolute(origin).unwrap_or(origin.clone())),
        }
    }

    /// Applies the parameters at `path` of the document, and has the plugin check them.
    pub fn configure(&mut self, given: &Params, document: &Document, path: &[&str]) -> Result<()> {
        let (plugin, known) = (&self.plugin.manifest.name, &self.plugin.manifest.parameters);
        for (key, value) in given {
            if !known.contains_key(key) {
                let hint = suggestion(key, known.keys().map(String::as_str));
                let message = format!("`{plugin}` has no parameter `{key}`; {hint}");
                return Err(document.error(&[path, &[key]].concat(), message));
            }
            self.params[key] = document.parameter(&[path, &[key]].concat(), value, &known[key]);
        }
        if given.is_empty() {
            return Ok(());
        }
        match plugins::validate(&self.plugin, &self.params) {
            // Any other failure is the plugin's and not the user's, and will cost only its own row.
            Err(failure) if failure.kind == FailureKind::Contract => {
                let given = Value::Object(given.clone());
                Err(document.error(path, format!("`{plugin}` refuses {given}: {failure}")))
            }
            Err(failure) => blame(&self.name, &failure),
            Ok(()) => Ok(()),
        }
    }
}
