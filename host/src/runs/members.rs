//! Decides which plugins take part in a run, under which names and with which parameters.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use sensemble_api::Kind;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::experiment::{Document, NameOr, Params, ParamsByName, PluginChoice, suggestion};
pub use crate::plugins::RESERVED_NAMES;
use crate::plugins::{self, Catalog, Failure, FailureKind, Plugin, Rejected, one_line};
use crate::wsd::contribution::REFERENCE;

/// Of each plugin's notes, a run shows this many. Its log has the rest.
const MOST_NOTES: usize = 3;

/// A plugin as it takes part in a run.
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
    Reference,
}

/// Everyone who takes part, and those who should have but did not load.
#[derive(Clone, Debug, Default)]
pub struct Lineup {
    pub members: Vec<Member>,
    pub rejected: Vec<Rejected>,
    /// The classifiers from which contributions are measured, whether or not they are members.
    pub reference: Vec<Member>,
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
    /// The library's BLAKE3 hash.
    pub hash: String,
    /// Its source file, crate or library. A stock plugin has none.
    pub origin: Option<PathBuf>,
}

impl PluginRecord {
    pub fn is_reference(&self) -> bool {
        self.standing == Standing::Reference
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

    pub fn is_reference(&self) -> bool {
        self.standing == Standing::Reference
    }

    /// Whether another is the same library with the same parameters, under whatever name.
    pub fn is_same_as(&self, other: &Member) -> bool {
        self.plugin.hash == other.plugin.hash && self.params == other.params
    }

    pub fn record(&self) -> PluginRecord {
        let Plugin { manifest, origin, hash, stock, .. } = &self.plugin;
        PluginRecord {
            plugin: manifest.name.clone(),
            summary: manifest.summary.clone(),
            authors: manifest.authors.clone(),
            params: self.params.clone(),
            stock: *stock,
            standing: self.standing,
            hash: hash.clone(),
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
            outcome => blame(&self.name, outcome.err().as_ref()),
        }
    }
}

/// A plugin's failure costs only its own row. The machine's is an error, since no figure would be fair.
pub fn blame(name: &str, failure: Option<&Failure>) -> Result<()> {
    match failure.filter(|failure| failure.kind == FailureKind::System) {
        Some(failure) => Err(anyhow!(
            "this machine failed, and no plugin is to blame: `{name}` {failure}; mend that and run again"
        )),
        None => Ok(()),
    }
}

/// What a plugin said with [`sensemble_api::note`], as sentences.
pub fn notes_in(name: &str, log: &str) -> Vec<String> {
    let notes = BTreeSet::from_iter(log.lines().filter_map(|line| line.strip_prefix("note: ")));
    notes.iter().take(MOST_NOTES).map(|note| format!("{name}: {}", one_line(note, 300))).collect()
}

impl Lineup {
    /// The plugins that the experiment lists under `key`, or else all of their kind, and in either
    /// case those that the user added.
    pub fn choose(
        document: &Document,
        catalog: &Catalog,
        kind: Kind,
        listed: Option<&[NameOr<PluginChoice>]>,
        params: &ParamsByName,
    ) -> Result<Self> {
        let choices: Vec<&PluginChoice> =
            listed.into_iter().flatten().map(|choice| &choice.0).collect();
        let is_listed = |name: &str| choices.iter().any(|choice| choice.plugin == name);
        let key = format!("{kind}s");
        let chosen: Vec<Result<Option<Member>>> = (choices.par_iter().enumerate())
            .map(|(index, choice)| {
                listed_member(document, catalog, kind, choice, &[&key, &index.to_string()])
            })
            .collect();
        let mut lineup = Self::default();
        let mut taken = BTreeSet::from(RESERVED_NAMES.map(str::to_owned));
        for (index, (member, choice)) in chosen.into_iter().zip(&choices).enumerate() {
            let Some(mut member) = member? else { continue };
            if choice.alias.is_none()
                && choices.iter().filter(|c| c.plugin == choice.plugin).count() > 1
            {
                member.name = name_with_params(choice);
            }
            if !taken.insert(member.name.to_lowercase()) {
                let message =
                    format!("the name `{}` is taken; give another with `as`", member.name);
                return Err(document.error(&[&key, &index.to_string()], message));
            }
            lineup.members.push(member);
        }
        for plugin in catalog.plugins.iter().filter(|plugin| plugin.manifest.kind == kind) {
            let name = &plugin.manifest.name;
            if is_listed(name) || (listed.is_some() && !plugin.added) {
                continue;
            }
            if taken.insert(name.to_lowercase()) {
                lineup.members.push(Member::new(plugin));
            } else {
                let cause =
                    format!("has the name `{name}`, which this run already uses; choose another");
                lineup.rejected.push(Rejected {
                    name: name.clone(),
                    origin: plugin.origin.clone(),
                    cause,
                });
            }
        }
        let is_wanted =
            |file: &&Rejected| listed.is_none() || is_listed(&file.name) || !file.is_stock();
        lineup.rejected.extend(catalog.rejected.iter().filter(is_wanted).cloned());
        let reference = REFERENCE.iter().filter_map(|name| catalog.get(name));
        let reference = reference.filter(|plugin| plugin.stock && plugin.manifest.kind == kind);
        lineup.reference = reference.map(Member::new).collect();
        lineup.apply(document, params)?;
        Ok(lineup)
    }

    fn apply(&mut self, document: &Document, params: &ParamsByName) -> Result<()> {
        for (name, given) in params {
            if let Some(member) = self.members.iter_mut().find(|member| member.name == *name) {
                member.configure(given, document, &["params", name])?;
            } else if !self.rejected.iter().any(|file| file.name == *name) {
                let hint = suggestion(name, self.members.iter().map(|member| member.name.as_str()));
                return Err(document
                    .error(&["params", name], format!("`{name}` does not take part; {hint}")));
            }
        }
        Ok(())
    }
}

/// The member for the choice at `path`. There is none if its file is present but did not load.
pub fn listed_member(
    document: &Document,
    catalog: &Catalog,
    kind: Kind,
    choice: &PluginChoice,
    path: &[&str],
) -> Result<Option<Member>> {
    let name = &choice.plugin;
    let plugin = match catalog.get(name) {
        Some(plugin) if plugin.manifest.kind == kind => plugin,
        Some(other) => {
            let message = format!("`{name}` is of the kind {}, not {kind}", other.manifest.kind);
            return Err(document.error(path, message));
        }
        None if catalog.rejected.iter().any(|file| file.name == *name) => return Ok(None),
        None => {
            let present = catalog.plugins.iter().filter(|plugin| plugin.manifest.kind == kind);
            let hint = suggestion(name, present.map(|plugin| plugin.manifest.name.as_str()));
            let message =
                format!("there is no {kind} `{name}`; {hint} (`sensemble plugins` lists them)");
            return Err(document.error(&[path, &["plugin"]].concat(), message));
        }
    };
    let mut member = Member::new(plugin);
    if let Some(alias) = &choice.alias {
        plugins::check_name(alias)
            .map_err(|cause| document.error(path, format!("this {kind} {cause}")))?;
        member.name.clone_from(alias);
    }
    member.configure(&choice.params, document, &[path, &["params"]].concat())?;
    Ok(Some(member))
}

/// Tells apart the parts of one plugin that have no `as`: `window-binary-50`.
fn name_with_params(choice: &PluginChoice) -> String {
    let values = choice.params.values().map(|value| format!("-{value}").replace('"', ""));
    let name = one_line(&values.fold(choice.plugin.clone(), |name, value| name + &value), 64);
    name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_")
}
