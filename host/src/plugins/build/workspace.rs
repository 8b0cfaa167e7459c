//! Builds the embedded sources once: the API and toolkit for drop-ins, and the stock plugins.
//!
//! All of them share one Cargo workspace in the cache, so that dependencies compile only once.
//! What comes out is copied to a folder named by the hash of its sources, which never changes again.

use std::env::consts::DLL_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, anyhow, bail};
use toml::{Table, Value};

use super::lock;
use super::mirror::{Tree, mirror};
use super::toolchain::Toolchain;
use crate::plugins::hashing::key;
use crate::plugins::sources::{SDK, STOCK, Sources};
use crate::plugins::{Installation, MachineFault, machine};

/// The crates that every drop-in may use, by their names in code.
pub const PROVIDED: &[&str] = &["sensemble_api", "sensemble_toolkit", "serde", "serde_json"];

const SDK_CRATES: [&str; 2] = ["plugin-api", "plugins/toolkit"];

/// One of Cargo's messages, which says what it compiled and into which files.
type Artifact = serde_json::Value;

/// The compiled API and toolkit.
pub struct Sdk {
    pub toolchain: Toolchain,
    pub folder: PathBuf,
}

impl Sdk {
    /// The arguments that let rustc find the provided crates.
    pub fn arguments(&self) -> Vec<OsString> {
        let pair = |flag: &str, name: &str, path: &Path| {
            [flag.into(), OsString::from_iter([name.as_ref(), "=".as_ref(), path.as_os_str()])]
        };
        // Nightly Cargo keeps a crate's metadata out of its `.rlib`, in an `.rmeta`.
        let files = PROVIDED.iter().flat_map(|name| {
            ["rlib", "rmeta"].map(|kind| (name, self.folder.join(format!("lib{name}.{kind}"))))
        });
        let provided = files
            .filter(|(_, file)| file.exists())
            .map(|(name, file)| pair("--extern", name, &file));
        provided.chain([pair("-L", "dependency", &self.folder)]).flatten().collect()
    }
}

impl Installation {
    /// Compiles what every drop-in is built against. Any failure here is the machine's.
    pub fn sdk(&self) -> Result<&Sdk> {
        self.sdk.get_or_init(|| self.build_sdk()).as_ref().map_err(|error| {
            // Each caller needs a copy, which is marked once.
            let causes = error.chain().skip(usize::from(error.is::<MachineFault>()));
            anyhow!(Vec::from_iter(causes.map(ToString::to_string)).join(": "))
                .context(MachineFault)
        })
    }

    pub fn has_compiler(&self) -> bool {
        Toolchain::find(&self.builds).is_ok()
    }

    fn build_sdk(&self) -> Result<Sdk> {
        let toolchain = Toolchain::find(&self.builds)?;
        let name = format!(
            "api-{}",
            key(&[self.sources.sdk_hash().as_bytes(), toolchain.version.as_bytes()])
        );
        let folder = self.build_once(&name, "the plugin API", &SDK_CRATES, |artifact, file| {
            let name = artifact["target"]["name"].as_str()?;
            match file.extension()?.to_str()? {
                // What is not optimised was compiled for build scripts and macros only.
                "rlib" | "rmeta" if artifact["profile"]["opt_level"] == "0" => None,
                kind @ ("rlib" | "rmeta") if PROVIDED.contains(&name) => {
                    Some(format!("lib{name}.{kind}").into())
                }
                "rlib" | "rmeta" | DLL_EXTENSION => file.file_name().map(Into::into),
                _ => None,
            }
        })?;
        tracing::debug!("the compiled API is in {}", folder.display());
        Ok(Sdk { toolchain, folder })
    }

    /// The folder of the stock libraries that the project builds by default.
    pub(in crate::plugins) fn stock(&self) -> Result<PathBuf> {
        let root = root_manifest(&self.sources)?;
        let listed = root["workspace"].get("default-members").or(root["workspace"].get("members"));
        let listed =
            listed.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
        let members: Vec<_> = listed.filter(|member| member.starts_with("plugin")).collect();
        let name = format!("stock-{}", self.sources.hash(STOCK));
        self.build_once(&name, "the stock plugins", &members, stock_library)
            .context("no stock plugins lie beside the program, and building them failed")
    }

    /// The library of the stock crate in a folder called `name`, if there is one.
    pub(in crate::plugins) fn optional_stock(&self, name: &str) -> Result<Option<PathBuf>> {
        let Some(member) = self.sources.stock_crate(name) else {
            return Ok(None);
        };
        let version =
            key(&[self.sources.sdk_hash().as_bytes(), self.sources.hash(&[member]).as_bytes()]);
        let (members, what) =
            ([&SDK_CRATES[..], &[member]].concat(), format!("the `{name}` plugin"));
        let folder = self
            .build_once(&format!("{name}-{version}"), &what, &members, stock_library)
            .with_context(|| format!("building {what} failed"))?;
        Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).next())
    }

    /// A folder with the sources of the API and toolkit, for the editors and tests of plugin crates.
    pub fn api_sources(&self) -> Result<PathBuf> {
        let folder = self.builds.join("api-sources");
        let _lock = lock(&folder)?;
        let folder = folder.join(env!("CARGO_PKG_VERSION"));
        mirror(&workspace_of(&self.sources, SDK, &SDK_CRATES)?, &folder)?;
        Ok(folder)
    }

    /// Builds `members` unless the folder `name` exists. `keep` names the files to copy into it.
    fn build_once(
        &self,
        name: &str,
        what: &str,
        members: &[&str],
        keep: fn(&Artifact, &Path) -> Option<OsString>,
    ) -> Result<PathBuf> {
        let finished = self.builds.join(name);
        if finished.is_dir() {
            return Ok(finished);
        }
        tracing::info!("Building {what}. This happens only once.");
        let workspace = self.builds.join("workspace");
        let _lock = lock(&workspace)?;
        if finished.is_dir() {
            return Ok(finished);
        }
        let source = workspace.join("source");
        mirror(&workspace_of(&self.sources, STOCK, members)?, &source)?;
        let mut cargo = Toolchain::find(&self.builds)?.cargo();
        cargo.args([
            "build",
            "--release",
            "--message-format=json-render-diagnostics",
            "--target-dir",
        ]);
        let messages = tempfile::NamedTempFile::new_in(&workspace)?;
        cargo.arg(workspace.join("target")).current_dir(source).stdout(messages.reopen()?);
        // Cargo fails if it cannot print, so it does not get our standard error.
        let mut cargo = cargo.stderr(Stdio::piped()).spawn().context("cannot run Cargo")?;
        let progress = BufReader::new(cargo.stderr.take().expect("it is piped")).split(b'\n');
        progress
            .map_while(Result::ok)
            .for_each(|line| tracing::info!("{}", String::from_utf8_lossy(&line)));
        if !cargo.wait()?.success() {
            machine::require_room(&workspace)?;
            machine::require_threads()?;
            bail!("Cargo could not build {what}; the first build needs the network");
        }
        let staging = tempfile::tempdir_in(&workspace)?;
        for artifact in fs::read_to_string(&messages)?.lines().flat_map(str::parse::<Artifact>) {
            let files = artifact["filenames"].as_array().into_iter().flatten();
            for file in files.filter_map(|file| file.as_str().map(Path::new)) {
                if let Some(name) = keep(&artifact, file) {
                    fs::copy(file, staging.path().join(name))?;
                }
            }
        }
        fs::rename(staging.keep(), &finished)?;
        Ok(finished)
    }
}

fn stock_library(artifact: &Artifact, file: &Path) -> Option<OsString> {
    let name = artifact["target"]["name"].as_str()?;
    let is_stock = name.starts_with("stock_") && file.extension()? == DLL_EXTENSION;
    file.file_name().filter(|_| is_stock).map(Into::into)
}

/// Embedded files as a workspace of `members`. Cargo keeps the locked versions of what they need.
fn workspace_of(sources: &Sources, prefixes: &[&str], members: &[&str]) -> Result<Tree> {
    let mut tree: Tree = sources
        .under(prefixes)
        .into_iter()
        .map(|(path, bytes)| (path.into(), bytes.into()))
        .collect();
    tree.insert("Cargo.toml".into(), root_manifest_of(sources, members)?.into());
    Ok(tree)
}

/// The project's root manifest, with other members.
pub fn root_manifest_of(sources: &Sources, members: &[&str]) -> Result<String> {
    let mut root = root_manifest(sources)?;
    let workspace = root["workspace"].as_table_mut().context("the root manifest is a workspace")?;
    workspace.remove("default-members");
    workspace.insert("members".into(), members.to_vec().into());
    Ok(root.to_string())
}

fn root_manifest(sources: &Sources) -> Result<Table> {
    let bytes =
        sources.get("Cargo.toml").context("this installation has no sources to build against")?;
    let mut root: Table = toml::from_slice(bytes)?;
    // Those packages are the host's, and Cargo would warn that it lacks them.
    let release = root.get_mut("profile").and_then(|profiles| profiles.get_mut("release"));
    release.and_then(|release| release.as_table_mut()?.remove("package"));
    Ok(root)
}
