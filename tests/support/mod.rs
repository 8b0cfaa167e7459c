//! Runs the real program in a scratch folder.

pub mod data;
#[cfg(target_os = "linux")]
pub mod python;
pub mod wordnet;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io::Write};

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_sensemble");

/// The absolute path of a file in the repository.
pub fn repository(path: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    root.join(path).to_str().unwrap().to_owned()
}

/// The folder of benchmark data. Without one, it says that the test is skipped.
pub fn benchmark_data() -> Option<PathBuf> {
    let folder = env::var_os("SENSEMBLE_DATA").map(PathBuf::from);
    if folder.is_none() {
        say_skipped("SENSEMBLE_DATA is not set");
    }
    folder
}

/// Unlike `eprintln!`, this is shown for a test that passes.
pub fn say_skipped(reason: &str) {
    let test = std::thread::current();
    let line = format!("skipped {}: {reason}\n", test.name().unwrap());
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// A working folder with a cache of its own.
pub struct Project {
    folder: TempDir,
    variables: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), variables: Vec::new() }
    }

    pub fn with_variable(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The `results.json` of a run folder.
    pub fn results(&self, run: &str) -> Value {
        serde_json::from_str(&self.read(&format!("{run}/results.json"))).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.command_of(Path::new(PROGRAM), arguments)
    }

    /// A command for a copy of the program.
    pub fn command_of(&self, program: &Path, arguments: &[&str]) -> Command {
        // All tests share the compiled API, which takes half a minute to build.
        let builds = env::var_os("SENSEMBLE_BUILDS")
            .unwrap_or(concat!(env!("CARGO_TARGET_TMPDIR"), "/builds").into());
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.folder.path()).stdin(Stdio::null());
        command.env("SENSEMBLE_CACHE", self.path(".cache")).env("SENSEMBLE_BUILDS", builds);
        command.envs(self.variables.iter().cloned());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs a command that must succeed, and gives its standard output.
    #[track_caller]
    pub fn succeed(&self, arguments: &[&str]) -> String {
        self.run(arguments).expect_status(0).stdout
    }

    /// Runs a command that must fail with status 1, and say all of `phrases`.
    #[track_caller]
    pub fn fail(&self, arguments: &[&str], phrases: &[&str]) {
        assert_says(&self.run(arguments).expect_status(1).stderr, phrases);
    }
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Output {
    #[track_caller]
    pub fn expect_status(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }
}

#[track_caller]
pub fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "expected {phrase:?} in:\n{text}");
    }
}

/// One of the `systems` in the results of a `wsd` run.
#[track_caller]
pub fn system<'a>(results: &'a Value, name: &str) -> &'a Value {
    let systems = results["systems"].as_array().unwrap();
    systems
        .iter()
        .find(|system| system["name"] == name)
        .unwrap_or_else(|| panic!("no system is called {name}"))
}

/// A system's test accuracy, from 0 to 1.
#[track_caller]
pub fn accuracy(results: &Value, name: &str) -> f64 {
    system(results, name)["test"]["accuracy"].as_f64().unwrap()
}
