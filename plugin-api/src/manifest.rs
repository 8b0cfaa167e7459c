//! What a plugin says about itself.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The job that a plugin does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Chooses a word's sense.
    Classifier,
    /// Says how similar two words are.
    Metric,
    /// Turns an instance into a vector.
    Encoder,
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Kind::Classifier => "classifier",
            Kind::Metric => "metric",
            Kind::Encoder => "encoder",
        })
    }
}

/// A plugin's description. Each `key = value` of an export macro calls the method of that name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// What experiments call it.
    pub name: String,
    /// The job that it does.
    pub kind: Kind,
    /// One sentence on its idea.
    pub summary: String,
    /// Who wrote it.
    pub authors: Vec<String>,
    /// Its parameters, with their defaults.
    pub parameters: serde_json::Map<String, serde_json::Value>,
    /// Whether it is skipped in a run that has no encoder.
    pub needs_vectors: bool,
}

impl Manifest {
    /// A description with only a name and a kind.
    pub fn new(name: &str, kind: Kind) -> Self {
        Self {
            name: name.to_owned(),
            kind,
            summary: String::new(),
            authors: Vec::new(),
            parameters: serde_json::Map::new(),
            needs_vectors: false,
        }
    }

    /// Sets the summary, which is otherwise the crate's description.
    pub fn summary(mut self, summary: &str) -> Self {
        self.summary = summary.to_owned();
        self
    }

    /// Sets the authors, who are otherwise the crate's.
    pub fn authors<'a>(mut self, authors: impl IntoIterator<Item = &'a str>) -> Self {
        let named = authors.into_iter().filter(|author| !author.is_empty());
        self.authors = named.map(str::to_owned).collect();
        self
    }

    /// Declares that a classifier reads [`Instance::vector`](crate::Instance::vector).
    pub fn needs_vectors(mut self, needs_vectors: bool) -> Self {
        self.needs_vectors = needs_vectors;
        self
    }
}
