//! The settings of `task: classes`.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Document, Limits, NameOr, Named, ParamsByName, PluginChoice, Task, suggestion};
use crate::datasets::corpus::{Candidates, Source, WordList};
use crate::datasets::named;
use crate::input::Decoder;
use crate::text::Language;

/// Memory grows with the square of this: 20,000 candidates need over 3 GB.
const MOST_CANDIDATES: usize = 30_000;
/// A weight is estimated from a square matrix over the words of this many pairs.
const MOST_PAIRS: usize = 1000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub task: Task,
    pub data: NameOr<Data>,
    #[serde(default)]
    pub method: Method,
    pub metrics: Option<Vec<NameOr<PluginChoice>>>,
    #[serde(default)]
    pub params: ParamsByName,
    /// Files and folders of plugins, as for `--plugins`.
    #[serde(default)]
    pub plugins: Vec<PathBuf>,
    pub language: Option<String>,
    /// Only `method: paper` reads these.
    #[serde(default)]
    pub paper: Paper,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default)]
    pub seed: u64,
    /// A sweep is expanded before settings are read. It is here so that misspellings suggest it.
    #[serde(default, skip_serializing)]
    pub sweep: serde::de::IgnoredAny,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    #[default]
    #[serde(alias = "default")]
    Graph,
    Paper,
}

/// A named set, files, or a named set with some of its files replaced.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Data {
    pub name: Option<String>,
    pub corpus: Option<PathBuf>,
    pub gold: Option<PathBuf>,
    /// `all`, `gold`, a file or a list.
    pub candidates: Value,
    pub max_candidates: usize,
    pub min_count: usize,
    /// A file or a list.
    pub phrases: Option<Value>,
    pub tokenised: Option<bool>,
    pub lowercase: Option<bool>,
    /// Of the files that are not UTF-8. Without it, theirs is guessed.
    pub encoding: Option<String>,
}

impl Default for Data {
    fn default() -> Self {
        Self {
            name: None,
            corpus: None,
            gold: None,
            candidates: "all".into(),
            max_candidates: 10_000,
            min_count: 1,
            phrases: None,
            tokenised: None,
            lowercase: None,
            encoding: None,
        }
    }
}

impl Named for Data {
    fn named(name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..Self::default() }
    }
}

/// The paper's parameters. The defaults are those of its ATIS experiment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Paper {
    /// SI.
    pub iterations: usize,
    /// IC.
    pub classes: usize,
    /// SM.
    pub margin: usize,
    /// NP.
    pub pairs: usize,
    /// `adaptive`, `equal`, or a list with a number for each metric.
    pub weights: Value,
    /// Also run each metric alone.
    pub alone: bool,
}

impl Default for Paper {
    fn default() -> Self {
        Self {
            iterations: 20,
            classes: 10,
            margin: 5,
            pairs: 50,
            weights: "adaptive".into(),
            alone: false,
        }
    }
}

impl Settings {
    pub fn read(document: &Document) -> Result<Self> {
        let settings: Self = document.parse()?;
        settings.limits.check(document, "limits")?;
        document.check(&["data", "encoding"], &settings.data.0.encoding, |name| {
            Decoder::new(Some(name))
        })?;
        let paper = &settings.paper;
        let ranges = [
            (["data", "max_candidates"], settings.data.0.max_candidates, 2..=MOST_CANDIDATES),
            (["paper", "iterations"], paper.iterations, 1..=MOST_CANDIDATES),
            (["paper", "classes"], paper.classes, 1..=MOST_CANDIDATES),
            (["paper", "margin"], paper.margin, 0..=MOST_CANDIDATES),
            (["paper", "pairs"], paper.pairs, 2..=MOST_PAIRS),
        ];
        for (path, value, range) in ranges {
            if !range.contains(&value) {
                return Err(document.error(
                    &path,
                    format!("`{}` must be from {} to {}", path[1], range.start(), range.end()),
                ));
            }
        }
        Ok(settings)
    }

    /// The fixed weight of each of `metrics` metrics, unless weights are adaptive.
    pub fn fixed_weights(&self, document: &Document, metrics: &[&str]) -> Result<Option<Vec<f64>>> {
        let error = |message: String| Err(document.error(&["paper", "weights"], message));
        match &self.paper.weights {
            Value::String(name) if name == "adaptive" => Ok(None),
            Value::String(name) if name == "equal" => Ok(Some(vec![1.0; metrics.len()])),
            Value::String(name) => error(format!("unknown weights `{name}`; {}", suggestion(name, ["adaptive", "equal"]))),
            other => match Vec::<f64>::deserialize(other) {
                Ok(weights) if weights.len() != metrics.len() => {
                    error(format!("there are {} weights; give one for each of {}", weights.len(), metrics.join(", ")))
                }
                Ok(weights) if weights.iter().all(|&weight| weight >= 0.0) && weights.iter().sum::<f64>().is_normal() => Ok(Some(weights)),
                _ => error("`weights` must be adaptive, equal, or a list of numbers that are not negative and not all 0".into()),
            },
        }
    }

    /// Where the corpus is, and how to read it.
    pub fn source(&self, document: &Document) -> Result<Source> {
        let data = &self.data.0;
        let file = |key, file: &Option<PathBuf>| {
            file.as_ref().map(|file| document.existing(&["data", key], file)).transpose()
        };
        let (corpus, gold) = match (file("corpus", &data.corpus)?, &data.name) {
            (Some(corpus), _) => (vec![corpus], None),
            (None, Some(name))
                if named::find(name).is_err()
                    && document.locate(&["data"], name.as_ref()).exists() =>
            {
                return Err(document.error(
                    &["data"],
                    format!("for a file of your own, write `data: {{corpus: {name}}}`"),
                ));
            }
            (None, Some(name)) => named::corpus_files(name)
                .map_err(|error| document.error(&["data"], format!("{error:#}")))?,
            (None, None) => {
                return Err(
                    document.error(&["data"], "`data` needs `corpus`, or the `name` of a set")
                );
            }
        };
        Ok(Source {
            corpus,
            gold: file("gold", &data.gold)?.or(gold),
            candidates: match data.candidates.as_str() {
                Some("all") => Candidates::All,
                Some("gold") => Candidates::Gold,
                _ => Candidates::Listed(word_list(document, "candidates", &data.candidates)?),
            },
            max_candidates: data.max_candidates,
            min_count: data.min_count,
            phrases: data
                .phrases
                .as_ref()
                .map(|list| word_list(document, "phrases", list))
                .transpose()?,
            tokenised: data.tokenised,
            lowercase: data.lowercase,
            language: document.check(&["language"], &self.language, Language::parse)?,
            encoding: data.encoding.clone(),
        })
    }
}

fn word_list(document: &Document, key: &str, value: &Value) -> Result<WordList> {
    let keywords = if key == "candidates" { "all, gold, " } else { "" };
    let expected = format!("`{key}` must be {keywords}a list, or a file with one entry to a line");
    let word = |item: &Value| item.as_str().map(str::to_owned);
    let inline = value.as_array().and_then(|items| items.iter().map(word).collect());
    match (value.as_str(), inline) {
        (Some(file), _) => match document.existing(&["data", key], file.as_ref()) {
            Ok(file) => Ok(WordList::File(file)),
            Err(error) => anyhow::bail!("{error}; {expected}"),
        },
        (_, Some(words)) => Ok(WordList::Inline(words)),
        _ => Err(document.error(&["data", key], expected)),
    }
}
