//! A project with the sample data and the misbehaving plugin in it.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::support::{Output, PROGRAM, Project, repository};

const FIXTURE: &str = include_str!("../fixtures/misbehaving.rs");

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Native,
    /// The path that macOS and Windows take.
    Portable,
}

pub const SYSTEMS: [System; 2] = [System::Native, System::Portable];

/// The fixture's source, with one of its switches flipped.
pub fn fixture_with(old: &str, new: &str) -> String {
    assert!(FIXTURE.contains(old));
    FIXTURE.replace(old, new)
}

/// An experiment's entry for the fixture with a fault, under the name `does-FAULT`.
pub fn entry(fault: &str, target: &str) -> String {
    let params = json!({"fault": fault, "target": target});
    format!("{{plugin: misbehaving, as: does-{fault}, params: {params}}}")
}

pub fn stock_library(name: &str) -> PathBuf {
    Path::new(PROGRAM).with_file_name(format!("{DLL_PREFIX}stock_{name}{DLL_SUFFIX}"))
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let held = (0..12_000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        holds()
    });
    assert!(held, "gave up waiting until {what}");
}

/// With the extension of its fixture.
pub struct Lab(Project, &'static str);

impl Deref for Lab {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.0
    }
}

impl Lab {
    pub fn new() -> Self {
        Self::on(System::Native)
    }

    pub fn on(system: System) -> Self {
        let portable = if system == System::Portable { "1" } else { "0" };
        let project = Project::new().with_variable("SENSEMBLE_PORTABLE", portable);
        project.write("misbehaving.rs", FIXTURE).succeed(&["init"]);
        Self(project, "rs")
    }

    /// With the fixture's Python twin, if this machine can run it.
    #[cfg(target_os = "linux")]
    pub fn in_python(system: System) -> Option<Self> {
        Some(Self(Self::on(system).0.with_python()?, "py"))
    }

    /// The program with these arguments, which hold no spaces. `FIXTURE` stands for the one
    /// copy of the fixture that all tests share, so that it is compiled once.
    pub fn prepare(&self, line: &str) -> Command {
        let fixture = repository(&format!("tests/fixtures/misbehaving.{}", self.1));
        let expand = |word| {
            if word == "FIXTURE" { fixture.as_str() } else { word }
        };
        self.command(&Vec::from_iter(line.split_whitespace().map(expand)))
    }

    pub fn sensemble(&self, line: &str) -> Transcript {
        Transcript::of(&mut self.prepare(line))
    }

    pub fn without_rust(&self, line: &str) -> Transcript {
        let nowhere = self.path("nowhere");
        Transcript::of(self.prepare(line).env("PATH", &nowhere).env("CARGO_HOME", &nowhere))
    }

    pub fn spawn(&self, line: &str) -> Child {
        self.prepare(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// Clears the way for a folder.
    pub fn fresh(&self, name: &str) -> PathBuf {
        let _ = fs::remove_dir_all(self.path(name));
        self.path(name)
    }

    /// Three stock classifiers and `entries` on the sample, with further `settings`.
    pub fn write_experiment(&self, entries: &[String], settings: &str) {
        let data = ["train: train.xml", "test: test.xml", "test_key: test.key"];
        let data = data.join(", ").replace(": ", ": experiments/sample/");
        let entries = entries.join(", ");
        let classifiers = format!("nb-window1, nb-topical, knn, {entries}");
        let experiment =
            format!("task: wsd\ndata: {{{data}}}\nclassifiers: [{classifiers}]\n{settings}");
        self.write("experiment.yaml", experiment);
    }

    /// Runs that experiment into `out`.
    pub fn run_with(&self, entries: &[String], settings: &str) -> Transcript {
        self.write_experiment(entries, settings);
        self.fresh("out");
        let fixture = if entries.is_empty() { "" } else { "--plugins FIXTURE" };
        self.sensemble(&format!("run experiment.yaml --out out {fixture}"))
    }

    pub fn plugins(&self, arguments: &str) -> Vec<Value> {
        let listing = self.prepare(&format!("plugins --json {arguments}")).output().unwrap();
        let listing: Value = serde_json::from_slice(&listing.stdout).unwrap();
        listing["plugins"].as_array().unwrap().clone()
    }

    /// Builds a source file into a library of the user's own.
    pub fn build(&self, source: &str, library: &str) -> PathBuf {
        let plugins = self.plugins(&format!("--plugins {source}"));
        let built = plugins.iter().find(|plugin| plugin["stock"] == false).unwrap();
        let copy = format!(".cache/libraries/{}{DLL_SUFFIX}", built["hash"].as_str().unwrap());
        self.write(library, fs::read(self.path(&copy)).unwrap()).path(library)
    }

    /// A folder with the compiled dependencies of the API, which the program's log names.
    pub fn compiled_api(&self) -> PathBuf {
        let log = self.sensemble("plugins --verbose --plugins misbehaving.rs").text;
        log.lines().find_map(|line| line.split_once("the compiled API is in ")).unwrap().1.into()
    }
}

/// All that a command said, on both streams.
pub struct Transcript {
    status: Option<i32>,
    pub text: String,
}

impl From<std::process::Output> for Transcript {
    fn from(output: std::process::Output) -> Self {
        let Output { status, stdout, stderr } = output.into();
        Self { status, text: stdout + &stderr }
    }
}

impl Transcript {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    /// The first line that holds all of `phrases`.
    #[track_caller]
    pub fn line_with(&self, phrases: &[&str]) -> &str {
        let line =
            self.text.lines().find(|line| phrases.iter().all(|phrase| line.contains(phrase)));
        assert!(line.is_some(), "no line has {phrases:?} in:\n{}", self.text);
        line.unwrap()
    }
}
