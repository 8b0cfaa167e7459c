//! Finds a finished run's plugins again, and says if one has changed or gone.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::vectors::Encoder;
use super::{Figures, System};
use crate::plugins::{Catalog, Search, load_optional_stock};
use crate::runs::Results;
use crate::runs::members::{Lineup, Member, PluginRecord};

/// Where to find plugins that have moved, and whether to accept those that have changed.
pub struct Leniency<'a> {
    pub plugins: &'a [PathBuf],
    pub allow_changed: bool,
}

fn catalog_with<'a>(
    records: impl Iterator<Item = &'a PluginRecord>,
    leniency: &Leniency,
) -> Result<Catalog> {
    let origins = records.filter_map(|record| record.origin.clone());
    let extra: Vec<PathBuf> =
        origins.filter(|origin| origin.exists()).chain(leniency.plugins.iter().cloned()).collect();
    Search { extra: &extra, local: false, secrets: &[] }.run()
}

pub fn encoder_again(
    results: &Results,
    figures: &Figures,
    language: &str,
    leniency: &Leniency,
) -> Result<Option<Encoder>> {
    let Some(record) = &figures.encoder else {
        return Ok(None);
    };
    let mut catalog = catalog_with([record].into_iter(), leniency)?;
    if catalog.get(&record.plugin).is_none() {
        catalog.plugins.extend(load_optional_stock(&record.plugin)?);
    }
    let member = member_again(&record.plugin, Some(record), &catalog, leniency.allow_changed)?;
    let limits = serde_json::from_value(results.experiment["encoder_limits"].clone())?;
    Encoder::open(member, language, limits).map(Some)
}

/// The plugins of these systems, as they were in the run.
pub fn find_again(systems: &[&System], leniency: &Leniency) -> Result<Lineup> {
    let catalog =
        catalog_with(systems.iter().filter_map(|system| system.plugin.as_ref()), leniency)?;
    let members = systems.iter().map(|system| {
        member_again(&system.name, system.plugin.as_ref(), &catalog, leniency.allow_changed)
    });
    Ok(Lineup { members: members.collect::<Result<_>>()?, ..Lineup::default() })
}

fn member_again(
    name: &str,
    record: Option<&PluginRecord>,
    catalog: &Catalog,
    allow_changed: bool,
) -> Result<Member> {
    let Some(record) = record else {
        bail!(
            "the ensemble uses `{name}`, an outside score table, which cannot answer for new text; run again without it"
        );
    };
    let place = record.origin.as_deref().map_or("a stock plugin".into(), Path::to_string_lossy);
    let is_broken =
        catalog.rejected.iter().any(|file| Some(&file.origin) == record.origin.as_ref());
    let Some(plugin) = catalog.get(&record.plugin) else {
        let state = if is_broken { "has changed and no longer loads" } else { "is gone" };
        bail!(
            "the ensemble needs `{name}` ({place}), which {state}; restore it, give its new place with --plugins, or run the experiment again"
        );
    };
    if plugin.hash != record.hash && !allow_changed {
        bail!(
            "`{name}` ({place}) has changed since the run, so its answers may differ; run the experiment again, or add --allow-changed"
        );
    }
    Ok(Member { name: name.to_owned(), params: record.params.clone(), ..Member::new(plugin) })
}
