//! What a plan is told beyond its experiment, and what it tells a grader.

use std::path::PathBuf;

use anyhow::Result;
use sensemble_api::Kind;

use crate::engine::Engine;
use crate::experiment::Document;
use crate::plugins::{Catalog, Resource, Resources, Search};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Plugins to take part besides those of the experiment.
    pub plugins: Vec<PathBuf>,
    /// A class's submissions will join the plugins, and the working folder's `plugins` will not.
    pub is_grading: bool,
}

impl Options {
    /// The plugins that are present, with the experiment's `listed` ones. No build can read the `secrets`.
    pub(super) fn catalog(
        &self,
        document: &Document,
        listed: &[PathBuf],
        secrets: &[PathBuf],
        engine: &Engine,
    ) -> Result<Catalog> {
        let mut extra = self.plugins.clone();
        for (index, path) in listed.iter().enumerate() {
            extra.push(document.existing(&["plugins", &index.to_string()], path)?);
        }
        let (installation, local) = (&engine.installation, !self.is_grading);
        let resources = resources(document, secrets)?;
        let mut catalog = Search { installation, extra: &extra, local, secrets }.run()?;
        catalog.plugins.iter_mut().for_each(|plugin| plugin.offer(&resources));
        Ok(Catalog { resources, ..catalog })
    }
}

fn resources(document: &Document, secrets: &[PathBuf]) -> Result<Resources> {
    let listed = document.value()["resources"].as_object().into_iter().flatten();
    let open = |(name, file): (&String, &serde_json::Value)| {
        let path = ["resources", name];
        let file = document.existing(&path, file.as_str().unwrap_or_default().as_ref())?;
        let resource = Resource::open(&file, secrets);
        Ok((name.clone(), resource.map_err(|error| document.error(&path, format!("{error:#}")))?))
    };
    listed.map(open).collect()
}

/// What submissions must be, and what they must not learn.
pub struct Assignment {
    pub kind: Kind,
    pub has_vectors: bool,
    /// The files that no build may read.
    pub secrets: Vec<PathBuf>,
    /// The file of the labels that they are scored on.
    pub labels: PathBuf,
    /// What the instructor should know.
    pub notes: Vec<String>,
}
