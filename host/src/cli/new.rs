//! `sensemble new`: writes a working plugin to edit.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::init::create;
use crate::engine::Engine;
use crate::plugins;

#[derive(clap::Args)]
pub struct Args {
    kind: Kind,
    /// Its name on the leaderboard, such as `my-idea`
    name: String,
    /// Write a Cargo crate, which can have dependencies, instead of one file
    #[arg(long = "crate")]
    as_crate: bool,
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

pub fn run(Args { kind, name, as_crate }: Args, engine: Engine) -> Result<()> {
    let mut out = io::stdout();
    plugins::check_name(&name).map_err(|cause| anyhow!("the new plugin {cause}"))?;
    ensure!(
        engine.installation.sources.stock_crate(&name).is_none(),
        "a stock plugin is called `{name}`; choose another name"
    );
    let (template, experiment) = match kind {
        Kind::Classifier => (include_str!("../../templates/classifier.rs"), "quickstart"),
        Kind::Combiner => (include_str!("../../templates/combiner.rs"), "quickstart"),
        Kind::Metric => (include_str!("../../templates/metric.rs"), "quickstart-classes"),
    };
    let source = template.replace("my-plugin", &name);
    let path = PathBuf::from(format!("plugins/{name}{}", if as_crate { "" } else { ".rs" }));
    ensure!(!path.exists(), "{} exists already; choose another name", path.display());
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
