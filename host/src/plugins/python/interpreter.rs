//! Finds the user's Python and its `sensemble` package, or says how to install them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use sensemble_worker::protocol::VERSION;
use serde::Deserialize;

use crate::plugins::hashing::key;
use crate::plugins::{Installation, MachineFault, platform};
use crate::text::one_line;

const INSTALL_PYTHON: &str = if cfg!(windows) {
    "`winget install Python.Python.3.13`"
} else if cfg!(target_os = "macos") {
    "`brew install python`"
} else {
    "`sudo apt install python3 python3-venv` (on Fedora, `sudo dnf install python3`)"
};

/// Imports the package from the folder in the first argument, and leaves those that follow as the path.
const START: &str = "import sys; sys.path[:] = [*sys.argv[2:-1], sys.argv[1]]; \
    from sensemble._worker import main; sys.path.pop(); main()";

/// Results must be the same on each run, and the host owns the parallelism.
const VARIABLES: [(&str, &str); 10] = [
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("PYTHONUNBUFFERED", "1"),
    ("HOME", "/nonexistent"),
    ("JOBLIB_MULTIPROCESSING", "0"),
    ("LOKY_MAX_CPU_COUNT", "1"),
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
    ("MKL_NUM_THREADS", "1"),
    ("VECLIB_MAXIMUM_THREADS", "1"),
];

/// What `probe.py` prints.
#[derive(Debug, Deserialize)]
pub struct Interpreter {
    executable: PathBuf,
    python: String,
    /// The file and version of the package's extension, or why it cannot be imported.
    extension: Result<(PathBuf, String), String>,
    /// `sys.path`, without the folders that hold nothing installed.
    pub(super) path: Vec<PathBuf>,
    /// The standard library and all that is installed.
    pub(super) packages: Vec<PathBuf>,
    /// Folders of shared libraries.
    pub(super) libraries: Vec<PathBuf>,
    /// The folders of editable installs and `PYTHONPATH`.
    pub(super) projects: Vec<PathBuf>,
    /// The folder of the `sensemble` package.
    #[serde(skip)]
    pub(super) package: PathBuf,
    /// Changes when Python or any package does.
    #[serde(skip)]
    pub version: String,
    #[cfg(target_os = "linux")]
    #[serde(skip)]
    pub(super) servers: super::environment::Servers,
}

impl Installation {
    /// An error is the machine's, as a missing compiler is.
    pub fn interpreter(&self) -> Result<Arc<Interpreter>> {
        let find = || Interpreter::find().map(Arc::new).map_err(|error| format!("{error:#}"));
        let found = self.interpreter.get_or_init(find).clone();
        found.map_err(|cause| anyhow!(cause).context(MachineFault))
    }
}

impl Interpreter {
    fn find() -> Result<Self> {
        let program = match env::var_os("SENSEMBLE_PYTHON").filter(|name| !name.is_empty()) {
            Some(name) => which::which(&name).ok().with_context(|| {
                format!(
                    "SENSEMBLE_PYTHON is {}, which is no program; name an interpreter, or install one with {INSTALL_PYTHON}",
                    name.display()
                )
            })?,
            None => which::which("python3").or_else(|_| which::which("python")).ok().with_context(|| {
                format!("a Python plugin needs Python; install it with {INSTALL_PYTHON}, or set SENSEMBLE_PYTHON")
            })?,
        };
        let shown = program.display();
        let mut probe = Command::new(&program);
        probe.args(["-B", "-c", include_str!("probe.py")]).stdin(Stdio::null());
        let output = probe.output().with_context(|| format!("cannot run {shown}"))?;
        let report = String::from_utf8_lossy(&output.stdout);
        let report = report.lines().rev().find_map(|line| serde_json::from_str(line).ok());
        let mut found: Self = report.with_context(|| {
            let said = String::from_utf8_lossy(&output.stderr);
            let said = one_line(said.lines().last().unwrap_or("it gave no answer"), 300);
            format!("{shown} is not a working Python of version 3.9 or later ({said}); set SENSEMBLE_PYTHON to one, or install one with {INSTALL_PYTHON}")
        })?;

        let (python, source) = (found.executable.display(), package_source());
        let (extension, version) = found.extension.clone().map_err(|cause| anyhow!(
            "a Python plugin needs the `sensemble` package, and {python} cannot import it ({cause}); install it with `{python} -m pip install {source}`, or set SENSEMBLE_PYTHON to an interpreter that has it"
        ))?;
        ensure!(
            version == VERSION,
            "the `sensemble` package of {python} has version {version}, and this program {VERSION}; replace it with `{python} -m pip install --force-reinstall {source}`"
        );
        found.package = extension.parent().unwrap_or(&extension).to_owned();
        found.projects = found.projects.iter().flat_map(fs::canonicalize).collect();
        let contents =
            found.path.iter().chain([&found.package]).map(|folder| found.listing(folder));
        found.version = key(&[found.python.as_bytes(), String::from_iter(contents).as_bytes()]);
        Ok(found)
    }

    /// A package's version is in the name of its `.dist-info` folder. A loose file has only its date.
    fn listing(&self, folder: &Path) -> String {
        let entries =
            fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_installed = |path: &PathBuf| {
            self.packages.iter().chain([&self.package]).any(|root| path.starts_with(root))
                && !path.ends_with("__pycache__")
        };
        let line = |path: PathBuf| {
            let stamp = path.metadata().ok().filter(fs::Metadata::is_file);
            format!("{path:?} {:?}", stamp.as_ref().map(platform::stamp))
        };
        let mut lines = Vec::from_iter(entries.filter(is_installed).map(line));
        lines.sort();
        lines.concat()
    }

    /// It lacks the last argument, which says whether it is a worker or forks them.
    pub(super) fn command(&self) -> Command {
        let mut command = platform::worker_command(&self.executable);
        command.args(["-c", START]).args(self.package.parent()).args(&self.path).envs(VARIABLES);
        command.envs(env::var_os("PYTHONHOME").map(|home| ("PYTHONHOME", home)));
        command
    }
}

/// What to give to pip: the checkout that this program was built in, if it is still there.
fn package_source() -> String {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent();
    let checkout = checkout.filter(|folder| folder.join("pyproject.toml").exists());
    checkout.map_or("git+URL".into(), |folder| folder.display().to_string())
}
