//! An experiment as the user wrote it, which can point at the line of any value.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Task, as_typed, overrides, suggestion, yaml};
use crate::input;

#[derive(Clone, Default)]
pub struct Document {
    file: PathBuf,
    text: String,
    pub(super) value: Value,
    /// The same, with each number and switch as the text that was typed.
    typed: Value,
    /// The sweep's axes, which its points need after they have lost their `sweep`.
    axes: Value,
    overrides: Vec<Override>,
}

#[derive(Clone)]
struct Override {
    path: Vec<String>,
    /// Where the user gave it, for errors.
    source: String,
    /// The folder that paths in it are relative to.
    folder: PathBuf,
}

impl Document {
    pub fn read(file: &Path) -> Result<Self> {
        let text = input::read_text(file)?;
        let (mut value, typed) =
            yaml::parse_twice(&text).with_context(|| file.display().to_string())?;
        as_typed::restore("", &mut value, &typed);
        if !value.is_object() {
            bail!(
                "{}: expected keys and values, starting with `task: wsd` or `task: classes`",
                file.display()
            );
        }
        let axes = value["sweep"].clone();
        Ok(Self { file: file.to_owned(), text, value, typed, axes, overrides: Vec::new() })
    }

    /// The experiment that does nothing but name a file of labelled instances.
    pub fn for_instances(file: &Path) -> Result<Self> {
        let name = file.file_name().and_then(|name| name.to_str());
        let name = name.with_context(|| format!("{} is not a file", file.display()))?;
        let value = serde_json::json!({"task": "wsd", "data": {"train": name}});
        Ok(Self { file: file.to_owned(), typed: value.clone(), value, ..Self::default() })
    }

    /// Everything in it, after overrides.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The file's name without its extension.
    pub fn name(&self) -> String {
        self.file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Applies a `KEY=VALUE` from the command line, where paths are relative to the working folder.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let source = format!("--set {key}={value}");
        let (mut value, typed) = yaml::parse_twice(value).with_context(|| source.clone())?;
        as_typed::restore(key, &mut value, &typed);
        self.replace(key, [value, typed], source, PathBuf::new())?;
        self.axes = self.value["sweep"].clone();
        Ok(())
    }

    /// A copy with one value of a sweep's axis.
    pub(super) fn with(&self, key: &str, value: Value) -> Result<Self> {
        let axis = ["sweep", key].map(str::to_owned);
        let mut copy = self.clone();
        let index = self.axes[key]
            .as_array()
            .and_then(|items| items.iter().position(|item| *item == value));
        let typed = index
            .filter(|_| !value.is_null())
            .map_or(&value, |index| &self.typed["sweep"][key][index])
            .clone();
        copy.replace(key, [value, typed], self.place(&axis), self.folder_of(&axis).to_owned())?;
        Ok(copy)
    }

    fn replace(
        &mut self,
        key: &str,
        [value, typed]: [Value; 2],
        source: String,
        folder: PathBuf,
    ) -> Result<()> {
        let path = overrides::set(&mut self.value, key, value).with_context(|| source.clone())?;
        overrides::set(&mut self.typed, key, typed).with_context(|| source.clone())?;
        self.overrides.push(Override { path, source, folder });
        Ok(())
    }

    pub fn task(&self) -> Result<Task> {
        #[derive(Deserialize)]
        struct Header {
            task: Task,
        }
        let keys = self.value.as_object().into_iter().flat_map(|fields| fields.keys());
        let mut misspelt =
            keys.filter(|key| strsim::damerau_levenshtein(&key.to_lowercase(), "task") <= 1);
        match (self.value.get("task"), misspelt.next()) {
            (Some(_), _) => Ok(self.parse::<Header>()?.task),
            (None, Some(key)) => {
                Err(self.error(&[key], format!("unknown key `{key}`; did you mean `task`?")))
            }
            (None, None) => {
                Err(self.error(&[], "there is no `task`; add `task: wsd` or `task: classes`"))
            }
        }
    }

    /// Reads the settings of a task. A key that is left blank, or set to `null`, has its default.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        serde_path_to_error::deserialize(self.without_nulls()).map_err(|error| self.misread(error))
    }

    fn without_nulls(&self) -> Value {
        let fields = self.value.as_object().cloned().unwrap_or_default();
        Value::from_iter(fields.into_iter().filter(|(_, field)| !field.is_null()))
    }

    fn misread(&self, error: serde_path_to_error::Error<serde_json::Error>) -> anyhow::Error {
        let steps = error.path().iter().map(|step| match step {
            serde_path_to_error::Segment::Seq { index } => index.to_string(),
            other => other.to_string(),
        });
        let path: Vec<String> = steps.collect();
        anyhow!("{}: {}", self.place(&path), explain(&path, &error.inner().to_string()))
    }

    /// A plugin's parameter at `path`, which stays as it was typed if its `default` is text.
    pub fn parameter(&self, path: &[&str], given: &Value, default: &Value) -> Value {
        let is_text = default.is_string() || default[0].is_string();
        let typed = self.typed.pointer(&format!("/{}", path.join("/")));
        typed.filter(|_| is_text).unwrap_or(given).clone()
    }

    /// Reads the name at `path`, if one is given, and gives an error its place.
    pub(super) fn check<T>(
        &self,
        path: &[&str],
        name: &Option<String>,
        read: impl Fn(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        name.as_deref().map(read).transpose().map_err(|error| self.error(path, error))
    }

    /// An error about the value at a path such as `["classifiers", "2", "params"]`.
    pub fn error(&self, path: &[&str], message: impl Display) -> anyhow::Error {
        anyhow!("{}: {message}", self.place(&owned(path)))
    }

    /// Where a file that the value at `path` names is.
    pub fn locate(&self, path: &[&str], file: &Path) -> PathBuf {
        match (file.strip_prefix("~"), dirs::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.folder_of(&owned(path)).join(file),
        }
    }

    /// Like [`locate`](Self::locate), for a file or folder that must exist.
    pub fn existing(&self, path: &[&str], file: &Path) -> Result<PathBuf> {
        let found = self.locate(path, file);
        if found.exists() {
            return Ok(found);
        }
        let rule = "paths are relative to the experiment file, or with --set to the working folder";
        Err(self.error(path, format!("{} does not exist ({rule})", found.display())))
    }

    pub(super) fn line_of(&self, path: &[&str]) -> Option<usize> {
        yaml::line_of(&self.text, &owned(path))
    }

    fn folder_of(&self, path: &[String]) -> &Path {
        let latest = self.overrides.iter().rfind(|change| path.starts_with(&change.path));
        latest.map_or(self.file.parent().unwrap_or(Path::new("")), |change| &change.folder)
    }

    fn place(&self, path: &[String]) -> String {
        let concerns = |change: &&Override| {
            path.starts_with(&change.path) || (!path.is_empty() && change.path.starts_with(path))
        };
        match (self.overrides.iter().rfind(concerns), yaml::line_of(&self.text, path)) {
            (Some(change), _) => change.source.clone(),
            (None, Some(line)) => format!("{}, line {line}", self.file.display()),
            (None, None) => self.file.display().to_string(),
        }
    }
}

fn owned(path: &[&str]) -> Vec<String> {
    path.iter().map(|&step| step.to_owned()).collect()
}

const PLAIN_TYPES: [(&str, &str); 4] = [
    ("u64", "a whole number"),
    ("usize", "a whole number"),
    ("f64", "a number"),
    ("a sequence", "a list such as [a, b]"),
];

/// Puts serde's message in the user's terms. It quotes the given name first, then the valid ones.
fn explain(path: &[String], message: &str) -> String {
    let key = path.join(".");
    let mut quoted = message.split('`').skip(1).step_by(2);
    match (message.split(" `").next(), quoted.next()) {
        (Some("unknown field"), Some(given)) => {
            format!("unknown key `{given}`; {}", suggestion(given, quoted))
        }
        (Some("unknown variant"), Some(given)) => {
            format!("unknown {key} `{given}`; {}", suggestion(given, quoted))
        }
        (Some("missing field"), Some(missing)) => format!("the key `{missing}` is missing"),
        _ => {
            let plain = |message: String, (rust, plain): &(&str, &str)| {
                message.replace(&format!("expected {rust}"), &format!("expected {plain}"))
            };
            format!("`{key}`: {}", PLAIN_TYPES.iter().fold(message.to_owned(), plain))
        }
    }
}
