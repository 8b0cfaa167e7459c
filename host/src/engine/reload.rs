//! Finds a finished run's plugins again, and says if one has changed or gone.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::member::{Member, PluginRecord};
use super::runner::Engine;
use crate::plugins::{Catalog, Plugin, Resource, Search};

/// Where to find plugins that have moved, and whether to accept those that have changed.
pub struct Lookup<'a> {
    pub plugins: &'a [PathBuf],
    pub allow_changed: bool,
}

/// The plugins of these records, with the parameters that they had in the run.
pub fn members(records: &[&PluginRecord], lookup: &Lookup, engine: &Engine) -> Result<Vec<Member>> {
    let origins = records.iter().filter_map(|record| record.origin.clone());
    let extra = Vec::from_iter(
        origins.filter(|origin| origin.exists()).chain(lookup.plugins.iter().cloned()),
    );
    let mut catalog =
        Search { installation: &engine.installation, extra: &extra, local: false, secrets: &[] }
            .run()?;
    for record in records.iter().filter(|record| record.stock) {
        if catalog.get(&record.plugin).is_none() {
            catalog.plugins.extend(engine.installation.load_optional_stock(&record.plugin)?);
        }
    }
    records.iter().map(|record| member(record, &catalog, lookup.allow_changed)).collect()
}

fn member(record: &PluginRecord, catalog: &Catalog, allow_changed: bool) -> Result<Member> {
    let name = &record.plugin;
    let place = record.origin.as_deref().map_or("a stock plugin".into(), Path::to_string_lossy);
    let is_broken =
        catalog.rejected.iter().any(|file| Some(&file.origin) == record.origin.as_ref());
    let Some(plugin) = catalog.get(&record.plugin) else {
        let state = if is_broken { "has changed and no longer loads" } else { "is gone" };
        bail!(
            "the ensemble needs `{name}` ({place}), which {state}; restore it, give its new place with --plugins, or run the experiment again"
        );
    };
    // Each upgrade of the program changes every stock plugin's library.
    if plugin.hash != record.hash && !allow_changed && !(record.stock && plugin.stock) {
        bail!(
            "`{name}` ({place}) has changed since the run, so its answers may differ; run the experiment again, or add --allow-changed"
        );
    }
    for Resource { path, hash } in record.resources.values() {
        let now = Resource::open(path.as_ref(), &[])
            .with_context(|| format!("`{name}` needs a resource"))?;
        ensure!(
            now.hash == *hash || allow_changed,
            "{path}, which `{name}` reads, has changed since the run; run the experiment again, or add --allow-changed"
        );
    }
    let plugin = Plugin { resources: record.resources.clone(), ..plugin.clone() };
    // A parameter that the plugin has gained since then has its default.
    let mut member = Member::new(&plugin);
    for (name, value) in record.params.as_object().into_iter().flatten() {
        member.params[name] = value.clone();
    }
    Ok(member)
}
