//! What a plugin says about itself.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{classifier, metric, resource, wire};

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
    /// Chooses a word's sense from what the classifiers say.
    Combiner,
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Kind::Classifier => "classifier",
            Kind::Metric => "metric",
            Kind::Encoder => "encoder",
            Kind::Combiner => "combiner",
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
    /// The weight that a classifier starts with in the default ensemble, if it is less than 1.
    #[serde(default)]
    pub prior: Option<f32>,
    /// The inputs that it reads besides those that every plugin of its kind is sent.
    #[serde(default)]
    pub needs: Vec<String>,
    /// The version of the messages that it speaks.
    #[serde(default)]
    pub protocol: u32,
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
            prior: None,
            needs: Vec::new(),
            protocol: wire::PROTOCOL,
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

    /// Declares that a classifier or metric reads an encoder's vectors, such as [`Instance::vector`](crate::Instance::vector).
    pub fn needs_vectors(mut self, needs_vectors: bool) -> Self {
        self.needs_vectors = needs_vectors;
        self
    }

    /// Declares that a classifier reads the [dictionary](crate::dictionary), and so scores senses
    /// that have no example. It is skipped in a run that has none.
    pub fn needs_dictionary(mut self, needs_dictionary: bool) -> Self {
        let inputs = classifier::protocol::FOR_DICTIONARY.map(str::to_owned);
        self.needs.extend(inputs.into_iter().filter(|_| needs_dictionary));
        self
    }

    /// Whether it declared that it [`needs_dictionary`](Self::needs_dictionary).
    pub fn reads_dictionary(&self) -> bool {
        self.needs.iter().any(|name| name == classifier::protocol::DICTIONARY)
    }

    /// Lowers the weight that a classifier starts with in the default ensemble, from 1, for one that
    /// is known to be weak. Evidence overrules it.
    pub fn prior(mut self, prior: f32) -> Self {
        self.prior = Some(prior);
        self
    }

    /// Asks for further inputs by name. A run that lacks one gives the plugin a failed row that says so.
    pub fn needs<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.needs.extend(names.into_iter().map(str::to_owned));
        self
    }

    /// Asks for files that the experiment lists under `resources`. See [`resource`](crate::resource()).
    pub fn resources<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.needs.extend(names.into_iter().map(|name| format!("{}{name}", resource::PREFIX)));
        self
    }

    /// The name of the resource that one of its [`inputs`](Self::inputs) stands for, if any.
    pub fn resource_in(input: &str) -> Option<&str> {
        input.strip_prefix(resource::PREFIX)
    }

    /// The names of all that it is sent, in order. Nothing else is, so a new input disturbs no plugin.
    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        let of_kind: &[&str] = match self.kind {
            Kind::Classifier => &[classifier::protocol::TEXT, classifier::protocol::VECTORS],
            Kind::Metric if self.needs_vectors => &[
                metric::protocol::CORPUS,
                metric::protocol::WILL_MERGE,
                classifier::protocol::VECTORS,
            ],
            Kind::Metric => &[metric::protocol::CORPUS, metric::protocol::WILL_MERGE],
            Kind::Encoder | Kind::Combiner => &[],
        };
        of_kind.iter().copied().chain(self.needs.iter().map(String::as_str))
    }
}
