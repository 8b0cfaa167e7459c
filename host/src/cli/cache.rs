//! `sensemble cache`.

use anyhow::Result;
use indicatif::HumanBytes;

use crate::engine::Engine;
use crate::store::cache;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum, default_value = "info")]
    action: Action,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Action {
    /// Show where the cache is and what it holds
    Info,
    /// Delete all cached score tables and vectors
    Clear,
    /// Also delete compiled plugins, which the next run must then build again
    Purge,
}

pub fn run(args: Args, engine: Engine) -> Result<()> {
    let Engine { installation, cache, .. } = engine;
    if args.action == Action::Purge {
        installation.delete_builds()?;
    }
    if args.action != Action::Info {
        cache.trim_to(0);
    }
    let entries = cache.entries();
    let (size, limit) =
        (HumanBytes(entries.iter().map(|entry| entry.bytes).sum()), HumanBytes(cache::limit()?));
    super::print(&format!(
        "{}\n{} results, {size} of at most {limit}\n",
        installation.cache.display(),
        entries.len()
    ))?;
    Ok(())
}
