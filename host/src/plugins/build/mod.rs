//! Compiles plugins that are given as source, and only when they have changed.

mod blame;
mod fetch;
mod mirror;
mod package;
mod secrets;
mod single;
mod toolchain;
mod workspace;

use std::collections::BTreeMap;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
pub use single::summary;
pub use workspace::Sdk;

pub use self::secrets::Secrets;
use super::hashing::{hash_file, key, read_json, write_atomically};
use super::machine::MachineFault;
use super::platform::{Policy, enforced, is_debugging};
use super::{FailureKind, Installation, worker};
use crate::text::one_line;

const LARGEST_SOURCE_MB: u64 = 32;
const BUILD_MEMORY_MB: u64 = 3072;

/// What a drop-in's build, or a Python plugin, may read besides its own source.
#[derive(Clone, Copy, Default)]
pub struct Access<'a> {
    /// Files and folders of data and keys. They are never readable, even beside the source.
    pub secrets: &'a [PathBuf],
    /// The files beside a source file are other people's, so it may not embed them.
    pub alone: bool,
    /// It is one of a class's, and not the user's own.
    pub is_submission: bool,
}

pub fn is_source_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs") && !path.is_dir()
}

/// Refuses what is too large to be source, or is no regular file and so may never end.
pub fn require_small_file(path: &Path) -> Result<()> {
    let is_small = |file: fs::Metadata| file.is_file() && file.len() <= LARGEST_SOURCE_MB << 20;
    ensure!(
        fs::metadata(path).is_ok_and(is_small),
        "is not a source file of at most {LARGEST_SOURCE_MB} MB"
    );
    Ok(())
}

pub fn is_crate(path: &Path) -> bool {
    path.join("Cargo.toml").is_file()
}

/// The files that a library was built from, with their hashes. The library is one of them.
type Hashes = BTreeMap<PathBuf, String>;

fn is_up_to_date(record: &Path, crate_files: &[PathBuf], secrets: &Secrets) -> Option<bool> {
    let hashes: Hashes = read_json(record)?;
    // A new file, such as `build.rs`, can change a crate though no old one has changed.
    let is_complete = crate_files.iter().all(|file| hashes.contains_key(file));
    // A file that was harmless when it was embedded may be the key of this experiment.
    let holds = |(path, old): (PathBuf, String)| {
        !secrets.is_named(&path) && hash_file(&path).ok() == Some(old)
    };
    Some(is_complete && hashes.into_iter().all(holds))
}

/// Every drop-in is compiled as a crate called `plugin`.
fn library_name() -> String {
    format!("{DLL_PREFIX}plugin{DLL_SUFFIX}")
}

/// Returns the path of the library.
pub fn drop_in(installation: &Installation, source: &Path, access: &Access) -> Result<PathBuf> {
    let real = fs::canonicalize(source).context("cannot be read")?;
    if !real.is_dir() {
        require_small_file(&real)?;
    }
    let secrets = Secrets::new(installation, access.secrets);
    let crate_files = secrets.readable_files(&real, true)?;
    let folder = installation.builds.join("drop-ins").join(key(&[
        installation.sources.sdk_hash().as_bytes(),
        real.as_os_str().as_encoded_bytes(),
        &[access.alone, access.is_submission, is_debugging(), enforced().files].map(u8::from),
    ]));
    let _lock = lock(&folder)?;
    let library = folder.join(library_name());
    let record_path = folder.join("record.json");
    if is_up_to_date(&record_path, &crate_files, &secrets) == Some(true) {
        return Ok(library);
    }

    let sdk = installation.sdk()?;
    tracing::info!("Compiling {}", one_line(&source.to_string_lossy(), 300));
    let started = SystemTime::now();
    let build = Build { installation, real, access: *access, secrets, sdk, folder };
    let inputs = blame::run_build(&build.output(), || {
        let (built, inputs) = match build.real.is_dir() {
            true => (package::compile(&build, &crate_files)?, crate_files.clone()),
            false => single::compile(&build)?,
        };
        build.install(&built, &inputs, &library).map(|()| inputs)
    })?;

    let during_build = started..SystemTime::now();
    let modified = |path: &PathBuf| fs::metadata(path).and_then(|file| file.modified());
    let is_stale = inputs.iter().flat_map(modified).any(|time| during_build.contains(&time));
    let hashed = |path: &PathBuf| Some((path.clone(), hash_file(path).ok()?));
    let record: Option<Hashes> = inputs.iter().chain([&library]).map(hashed).collect();
    if let Some(json) =
        record.filter(|_| !is_stale).and_then(|record| serde_json::to_vec(&record).ok())
    {
        write_atomically(&record_path, &json).context(MachineFault)?;
    }
    Ok(library)
}

/// One drop-in to compile.
struct Build<'a> {
    installation: &'a Installation,
    real: PathBuf,
    access: Access<'a>,
    secrets: Secrets,
    sdk: &'a Sdk,
    /// For this drop-in alone.
    folder: PathBuf,
}

impl Build<'_> {
    /// The only place where the build may write.
    fn output(&self) -> PathBuf {
        self.folder.join("target")
    }

    /// What messages leave out of the source's path, so that they say `plugins/x.rs`. The library
    /// holds that text, and must be the same however the path was typed. A debugger needs it all.
    fn hidden_prefix(&self) -> &Path {
        self.real.ancestors().nth(2).filter(|_| !is_debugging()).unwrap_or(Path::new(""))
    }

    /// Moves what was built from `inputs` to `library`.
    fn install(&self, built: &Path, inputs: &[PathBuf], library: &Path) -> Result<()> {
        // Without a sandbox this is the only guard.
        if let Some(secret) = inputs.iter().find(|input| self.secrets.is_named(input)) {
            bail!(
                "embeds {}, which is part of the data; a plugin gets its data from the host",
                secret.display()
            );
        }
        // A build script could leave a link to a file that it may not read itself.
        let output = fs::canonicalize(self.output())?;
        let is_own = |path: PathBuf| path.starts_with(&output) && path.is_file();
        ensure!(fs::canonicalize(built).is_ok_and(is_own), "was compiled, but gave no library");
        write_atomically(library, &fs::read(built)?).context(MachineFault)?;
        Ok(fs::remove_file(built)?)
    }

    /// Runs a compiler in the sandbox. It reads the toolchain, the API and `readable`.
    fn run(&self, mut command: Command, mut readable: Vec<PathBuf>, time: Duration) -> Result<()> {
        let output = self.output();
        fs::create_dir_all(&output)?;
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, &output)));
        readable.extend(self.sdk.toolchain.files());
        readable.push(self.sdk.folder.clone());
        let policy = Policy::for_build(readable, &output, BUILD_MEMORY_MB);
        let executed = match worker::execute(&self.installation.program, &command, policy, time) {
            Ok(executed) => executed,
            Err(failure) if failure.kind == FailureKind::System => {
                return Err(anyhow::anyhow!("the compiler {failure}").context(MachineFault));
            }
            Err(failure) => bail!("does not compile: its build {failure}"),
        };
        if executed.succeeded {
            return Ok(());
        }
        let hint = if executed.output.contains("Permission denied") {
            "\nA build may read only the files beside its source, and never data or keys."
        } else {
            ""
        };
        bail!("does not compile:\n{}{hint}", executed.output.trim_end())
    }
}

/// Makes `folder` and keeps other builds out of it until the result is dropped.
fn lock(folder: &Path) -> Result<File> {
    let locked = fs::create_dir_all(folder)
        .and_then(|()| File::create(folder.join(".lock")))
        .and_then(|file| file.lock().map(|()| file));
    locked
        .with_context(|| {
            format!(
                "cannot build in {}; set SENSEMBLE_CACHE to a folder that you can write",
                folder.display()
            )
        })
        .context(MachineFault)
}
