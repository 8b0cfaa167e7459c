//! Decides which plugins take part in a run, under which names and with which parameters.

use std::collections::BTreeSet;

use anyhow::Result;
use rayon::prelude::*;
use sensemble_api::Kind;

use super::member::Member;
use crate::experiment::{Document, NameOr, ParamsByName, PluginChoice, suggestion};
use crate::plugins::{self, Catalog, RESERVED_NAMES, Rejected, Resources};
use crate::text::one_line;

/// Everyone who takes part, and those who should have but did not load.
#[derive(Clone, Debug, Default)]
pub struct Participants {
    pub members: Vec<Member>,
    pub rejected: Vec<Rejected>,
    /// The stock plugins from which contributions are measured, whether or not they are members.
    pub reference: Vec<Member>,
    /// To [`offer`](crate::plugins::Plugin::offer) to any who join.
    pub resources: Resources,
}

impl Participants {
    /// The plugins that the experiment lists under `key`, or else all of their kind, and in either
    /// case those that the user added.
    pub fn choose(
        document: &Document,
        catalog: &Catalog,
        kind: Kind,
        listed: Option<&[NameOr<PluginChoice>]>,
        params: &ParamsByName,
        reference: &[&str],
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
        let mut participants = Self { resources: catalog.resources.clone(), ..Self::default() };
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
            participants.members.push(member);
        }
        for plugin in catalog.plugins.iter().filter(|plugin| plugin.manifest.kind == kind) {
            let name = &plugin.manifest.name;
            if is_listed(name) || (listed.is_some() && !plugin.added) {
                continue;
            }
            if taken.insert(name.to_lowercase()) {
                participants.members.push(Member::new(plugin));
            } else {
                let cause =
                    format!("has the name `{name}`, which this run already uses; choose another");
                participants.rejected.push(Rejected {
                    name: name.clone(),
                    origin: plugin.origin.clone(),
                    cause,
                });
            }
        }
        let is_wanted =
            |file: &&Rejected| listed.is_none() || is_listed(&file.name) || !file.is_stock();
        participants.rejected.extend(catalog.rejected.iter().filter(is_wanted).cloned());
        let reference = reference.iter().filter_map(|name| catalog.get(name));
        let reference = reference.filter(|plugin| plugin.stock);
        participants.reference = reference.map(Member::new).collect();
        participants.apply(document, params)?;
        Ok(participants)
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty() && self.rejected.is_empty()
    }

    /// Some file systems ignore case, and each name is also that of an answer file.
    pub fn has(&self, name: &str) -> bool {
        let rejected = self.rejected.iter().map(|file| &file.name);
        self.members
            .iter()
            .map(|member| &member.name)
            .chain(rejected)
            .any(|own| own.eq_ignore_ascii_case(name))
    }

    /// The members, and then those of the reference that are not among them.
    pub fn with_reference(&self) -> impl Iterator<Item = &Member> {
        let is_member = |one: &&Member| self.members.iter().any(|member| member.is_same_as(one));
        self.members.iter().chain(self.reference.iter().filter(move |one| !is_member(one)))
    }

    /// Where each of the reference is in [`with_reference`](Self::with_reference).
    pub fn reference_positions(&self) -> Vec<usize> {
        let position = |one| self.with_reference().position(|member| member.is_same_as(one));
        self.reference.iter().filter_map(position).collect()
    }

    /// Sets the parameters of those that take part.
    pub fn apply(&mut self, document: &Document, params: &ParamsByName) -> Result<()> {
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
