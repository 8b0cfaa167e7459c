//! `sensemble plugins`: lists what is present, and why any file did not load.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use sensemble_api::Manifest;
use serde_json::json;

use crate::engine::Engine;
use crate::engine::encoder::STOCK_ENCODER;
use crate::plugins::{self, Catalog, Plugin, Search};
use crate::text::one_line;

#[derive(clap::Args)]
pub struct Args {
    /// Also look at this .py or .rs file, crate, library or folder of them
    #[arg(long = "plugins", value_name = "PATH")]
    extra: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, engine: Engine) -> Result<()> {
    let mut out = io::stdout();
    let (installation, extra) = (&engine.installation, &args.extra);
    let search = Search { installation, extra, local: true, secrets: &[] };
    let mut catalog = search.run_with(|fault| Ok(format!("was not tried: {fault:#}")))?;
    catalog.plugins.sort_by_key(|plugin| plugin.manifest.kind);
    if args.json {
        writeln!(out, "{:#}", as_json(&catalog))?;
        return Ok(());
    }
    let width = catalog.plugins.iter().map(|plugin| plugin.manifest.name.len()).max().unwrap_or(0);
    for of_kind in catalog.plugins.chunk_by(|a, b| a.manifest.kind == b.manifest.kind) {
        writeln!(out, "{}s ({})", of_kind[0].manifest.kind, of_kind.len())?;
        for plugin in of_kind {
            writeln!(out, "  {:width$}  {}", plugin.manifest.name, plugin.manifest.summary)?;
            for detail in details(plugin) {
                writeln!(out, "  {:width$}    {detail}", "")?;
            }
        }
        writeln!(out)?;
    }
    if catalog.get(STOCK_ENCODER).is_none() {
        writeln!(
            out,
            "The `{STOCK_ENCODER}` encoder is built when an experiment first names it.\n"
        )?;
    }
    if !catalog.rejected.is_empty() {
        writeln!(out, "did not load ({})", catalog.rejected.len())?;
        for rejected in &catalog.rejected {
            writeln!(out, "  {rejected}")?;
        }
        writeln!(out)?;
    }
    Ok(writeln!(out, "{}", plugins::enforced())?)
}

fn details(plugin: &Plugin) -> impl Iterator<Item = String> {
    let manifest = &plugin.manifest;
    let parameters =
        Vec::from_iter(manifest.parameters.iter().map(|(name, value)| format!("{name}: {value}")));
    let resources = Vec::from_iter(manifest.inputs().filter_map(Manifest::resource_in));
    let details = [
        (!parameters.is_empty()).then(|| format!("params: {{{}}}", parameters.join(", "))),
        manifest.needs_vectors.then(|| "needs an encoder".to_owned()),
        (!resources.is_empty()).then(|| format!("needs the resources: {}", resources.join(", "))),
        (!plugin.stock && !manifest.authors.is_empty())
            .then(|| format!("by {}", manifest.authors.join(", "))),
        (!plugin.stock).then(|| format!("from {}", plugin.origin.display())),
    ];
    details.into_iter().flatten().map(|detail| one_line(&detail, 400))
}

fn as_json(catalog: &Catalog) -> serde_json::Value {
    let plugins = catalog.plugins.iter().map(|plugin| {
        let mut entry = json!(plugin.manifest);
        entry["origin"] = json!(plugin.origin.to_string_lossy());
        entry["hash"] = json!(plugin.hash);
        entry["stock"] = json!(plugin.stock);
        entry
    });
    let rejected = catalog.rejected.iter();
    let rejected =
        rejected.map(|file| json!({"origin": file.origin.to_string_lossy(), "cause": file.cause}));
    json!({
        "plugins": Vec::from_iter(plugins),
        "rejected": Vec::from_iter(rejected),
        "containment": plugins::enforced(),
    })
}
