//! Compiles a plugin that is a Cargo crate with dependencies of its own.
//!
//! Cargo works on a copy, without the crate's hidden files and with a manifest that we have checked.
//! It fetches outside the sandbox, which runs none of the crate's code, and then builds inside.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use toml::{Table, Value};

use super::fetch::fetch;
use super::mirror::{Tree, mirror};
use super::toolchain::cargo_home;
use super::workspace::{PROVIDED, root_manifest_of};
use super::{Build, library_name};
use crate::plugins::Sources;
use crate::plugins::platform::{MOST_PROCESSES, is_debugging};
use crate::text::plain_text;

const TIME: Duration = Duration::from_secs(600);
const LARGEST_CRATE_MB: u64 = 256;

pub fn compile(build: &Build, inputs: &[PathBuf]) -> Result<PathBuf> {
    let copy = build.folder.join("source");
    mirror(&sanitised_copy(&build.installation.sources, &build.real, inputs)?, &copy)?;

    fetch(&build.sdk.toolchain, &copy)?;

    let mut cargo = build.sdk.toolchain.cargo();
    cargo.args([
        "rustc",
        "--lib",
        "--crate-type=cdylib",
        "--frozen",
        "--quiet",
        "--manifest-path=plugin/Cargo.toml",
    ]);
    cargo.args((!is_debugging()).then_some("--release")).arg("--target-dir").arg(build.output());
    // A profile of its own keeps a dependency apart from the API's copy of the same crate.
    cargo.env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "8");
    // More would not fit in a build's share of processes.
    let jobs = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_PROCESSES / 8);
    cargo.arg(format!("--jobs={jobs}"));
    let shown = build.real.strip_prefix(build.hidden_prefix())?;
    let remap = OsString::from_iter(["--remap-path-prefix=plugin=".as_ref(), shown.as_os_str()]);
    cargo
        .args(["--", "--cap-lints=allow"])
        .arg(remap)
        .args(build.sdk.arguments())
        .current_dir(&copy);
    build.run(cargo, cargo_files(&copy), TIME)?;

    let profile = if is_debugging() { "debug" } else { "release" };
    Ok(build.output().join(profile).join(library_name()))
}

/// The copy, the downloaded crates and Cargo's settings, but not its credentials.
fn cargo_files(copy: &Path) -> Vec<PathBuf> {
    let homes = copy.ancestors().map(|folder| folder.join(".cargo")).chain([cargo_home()]);
    let settings = homes.flat_map(|home| ["config.toml", "config"].map(|name| home.join(name)));
    settings.chain([copy.to_owned(), cargo_home().join("registry")]).collect()
}

/// The crate as the only member of a workspace like the project's own.
fn sanitised_copy(sources: &Sources, folder: &Path, files: &[PathBuf]) -> Result<Tree> {
    let bytes: u64 = files.iter().flat_map(fs::metadata).map(|file| file.len()).sum();
    ensure!(
        bytes <= LARGEST_CRATE_MB << 20,
        "is a crate of over {LARGEST_CRATE_MB} MB; remove what it does not need"
    );
    let mut tree = Tree::new();
    for file in files {
        tree.insert(Path::new("plugin").join(file.strip_prefix(folder)?), fs::read(file)?);
    }
    let manifest =
        tree.get_mut(Path::new("plugin/Cargo.toml")).context("has no Cargo.toml of its own")?;
    let parsed = toml::from_slice(manifest)
        .map_err(|error| anyhow::Error::msg(plain_text(&error.to_string())));
    *manifest = sanitise(parsed.context("has a faulty Cargo.toml")?)?.to_string().into();

    let pinned = || sources.get("Cargo.lock").map(<[u8]>::to_vec);
    let lock = tree.remove(Path::new("plugin/Cargo.lock")).or_else(pinned);
    tree.extend(lock.map(|lock| ("Cargo.lock".into(), lock)));
    tree.insert("Cargo.toml".into(), root_manifest_of(sources, &["plugin"])?.into());
    Ok(tree)
}

fn sanitise(mut manifest: Table) -> Result<Table> {
    let kept = ["package", "lib", "features", "dependencies", "build-dependencies", "target"];
    manifest.retain(|section, _| kept.contains(&section));
    if let Some(Value::Table(package)) = manifest.get_mut("package") {
        package.remove("workspace");
    }
    if let Value::Table(lib) = manifest.entry("lib").or_insert(Table::new().into()) {
        lib.insert("name".into(), "plugin".into());
    }
    sanitise_dependencies(&mut manifest)?;
    if let Some(Value::Table(targets)) = manifest.get_mut("target") {
        for target in targets.iter_mut().filter_map(|(_, target)| target.as_table_mut()) {
            sanitise_dependencies(target)?;
        }
    }
    Ok(manifest)
}

fn sanitise_dependencies(table: &mut Table) -> Result<()> {
    table.retain(|section, _| !section.starts_with("dev"));
    for (section, dependencies) in
        table.iter_mut().filter(|(section, _)| section.ends_with("dependencies"))
    {
        let Value::Table(dependencies) = dependencies else {
            continue;
        };
        if section == "dependencies" {
            // These come already compiled.
            dependencies.retain(|name, _| !PROVIDED.contains(&name.replace('-', "_").as_str()));
        }
        for (name, dependency) in dependencies.iter() {
            let sources = ["path", "git", "registry", "registry-index"];
            if let Some(source) = sources.iter().find(|source| dependency.get(source).is_some()) {
                bail!("takes {name:?} from a `{source}`; dependencies must come from crates.io");
            }
        }
    }
    Ok(())
}
