//! Divides an instructor's labelled data into a kit for students and a private test set.

mod gold;
mod instances;
mod jsonl;

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Environment, context};
use sensemble_api::Kind;
use serde_json::{Map, Value, json};

use super::class::STARTER;
use crate::datasets::named;
use crate::experiment::{Document, Task, to_yaml};
use crate::plugins::{Sources, templates};
use crate::store::Staging;

const KIT: &str = "kit";
const PRIVATE: &str = "private";
const DEFAULT_TEST_SHARE: f64 = 0.4;
/// The settings that name no file of the instructor's.
const CARRIED: [&str; 9] = [
    "grade",
    "method",
    "language",
    "encoder",
    "encoder_limits",
    "words",
    "paper",
    "limits",
    "seed",
];
/// These may name the instructor's own plugins, and are carried only if there are none.
const CARRIED_IF_STOCK: [&str; 4] = ["classifiers", "combiners", "metrics", "params"];

pub struct Kit<'a> {
    pub document: &'a Document,
    pub folder: &'a Staging<'a>,
    pub sources: &'a Sources,
}

impl Kit<'_> {
    /// Writes `kit` and `private`, each with its data and its experiment, and says what it did.
    pub fn split(&self, test_share: Option<f64>) -> Result<Vec<String>> {
        let mut notes = match self.document.task()? {
            Task::Wsd => instances::split(self, test_share),
            Task::Classes => gold::split(self, test_share.unwrap_or(DEFAULT_TEST_SHARE)),
        }?;
        let data = &self.document.value()["data"];
        if let Some(Ok(set)) = data.as_str().or(data["name"].as_str()).map(named::find) {
            notes.insert(
                0,
                format!("The kit holds text of {}, whose terms are: {}", set.name, set.terms),
            );
        }
        Ok(notes)
    }

    /// Each folder is complete without the other.
    fn write_twice(&self, name: &str, bytes: &[u8]) -> Result<()> {
        [KIT, PRIVATE]
            .iter()
            .try_for_each(|side| self.folder.write(&format!("{side}/{name}"), bytes))
    }

    /// `own` settings replace the instructor's.
    fn write_experiment(&self, side: &str, data: &Value, own: Map<String, Value>) -> Result<()> {
        let mut settings = self.document.value().as_object().cloned().unwrap_or_default();
        let is_stock = !settings.contains_key("plugins");
        settings.retain(|key, _| {
            CARRIED.contains(&key.as_str())
                || (is_stock && CARRIED_IF_STOCK.contains(&key.as_str()))
        });
        settings.extend(own);
        let mut text =
            to_yaml(&json!({"task": self.document.task()?}))? + &to_yaml(&json!({"data": data}))?;
        if !settings.is_empty() {
            text += &to_yaml(&settings)?;
        }
        self.folder.write(&format!("{side}/experiment.yaml"), text)
    }

    /// The instructions, which say what the plugin is graded on and what it is allowed.
    fn write_starter(
        &self,
        kind: Kind,
        test: &str,
        limits: &str,
        resources: &Map<String, Value>,
    ) -> Result<()> {
        for extension in ["py", "rs"] {
            let starter = templates::source(kind, extension, STARTER)?;
            self.folder.write(&format!("{KIT}/plugins/{STARTER}.{extension}"), starter)?;
        }
        let values = context! { kind => kind.to_string(), test, limits, starter => STARTER, resources => Serde(resources) };
        let text = Environment::new().render_str(include_str!("instructions.md"), values)?;
        self.folder.write(&format!("{KIT}/README.md"), text + "\n")
    }
}
