//! `sensemble new`: writes a working plugin to edit.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::init::create;
use crate::engine::Engine;
use crate::plugins::{self, templates};

#[derive(clap::Args)]
pub struct Args {
    kind: Kind,
    /// Its name on the leaderboard, such as `my-idea`
    name: String,
    /// Write a Cargo crate, which can have dependencies, instead of one file
    #[arg(long = "crate")]
    as_crate: bool,
    /// Write it in Python, instead of Rust
    #[arg(long, conflicts_with = "as_crate")]
    python: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Chooses a word's sense
    Classifier,
    /// Says how similar two words are
    Metric,
    /// Chooses a sense from what the classifiers say
    Combiner,
}

pub fn run(Args { kind, name, as_crate, python }: Args, engine: Engine) -> Result<()> {
    let mut out = io::stdout();
    plugins::check_name(&name).map_err(|cause| anyhow!("the new plugin {cause}"))?;
    ensure!(
        engine.installation.sources.stock_crate(&name).is_none(),
        "a stock plugin is called `{name}`; choose another name"
    );
    let (kind, experiment) = match kind {
        Kind::Classifier => (sensemble_api::Kind::Classifier, "quickstart"),
        Kind::Combiner => (sensemble_api::Kind::Combiner, "quickstart"),
        Kind::Metric => (sensemble_api::Kind::Metric, "quickstart-classes"),
    };
    let extension = if python { "py" } else { "rs" };
    let source = templates::source(kind, extension, &name)?;
    let bare = PathBuf::from(format!("plugins/{name}"));
    let files = ["py", "rs"].map(|extension| bare.with_extension(extension));
    let path = if as_crate { bare } else { bare.with_extension(extension) };
    // Of two plugins with one name, neither would load.
    if let Some(taken) =
        [&path].into_iter().chain(files.iter().filter(|_| !as_crate)).find(|it| it.exists())
    {
        bail!("{} exists already; choose another name", taken.display());
    }
    if as_crate {
        create(&path.join("Cargo.toml"), manifest(&name, &source, &engine)?.as_bytes())?;
        create(&path.join("src/lib.rs"), source.as_bytes())?;
    } else {
        create(&path, source.as_bytes())?;
    }

    let (path, experiment) = (path.display(), format!("experiments/{experiment}.yaml"));
    writeln!(out, "Wrote {path}, which already works. To see where it ranks:\n")?;
    if !Path::new(&experiment).exists() {
        writeln!(out, "    sensemble init")?;
    }
    let extra = if as_crate { format!(" --plugins {path}") } else { String::new() };
    writeln!(out, "    sensemble run {experiment}{extra}")?;
    Ok(writeln!(out, "\nThen edit it and run again. To test it: sensemble check {path}")?)
}

fn manifest(name: &str, source: &str, engine: &Engine) -> Result<String> {
    let sources = engine.installation.api_sources()?;
    let path = |member: &str| toml::Value::from(sources.join(member).to_string_lossy().as_ref());
    let (api, toolkit) = (path("plugin-api"), path("plugins/toolkit"));
    let summary = toml::Value::from(plugins::summary(source));
    Ok(format!(
        r#"[package]
name = "plugin-{name}"
description = {summary}
edition = "2024"

[dependencies]
# sensemble supplies these three itself. They are listed for your editor and for `cargo test`.
sensemble-api = {{ path = {api} }}
sensemble-toolkit = {{ path = {toolkit} }}
serde = {{ version = "1", features = ["derive"] }}

[workspace]
"#
    ))
}
