//! Plugins that were built or written for the release still run.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::released_project;
use crate::support::{Project, accuracy, repository, say_skipped};

const RELEASE: &str = "0b007ea";

/// Each library's name, and its source in the release.
const LIBRARIES: [(&str, &str); 3] = [
    ("classifier", "host/templates/classifier.rs"),
    ("metric", "host/templates/metric.rs"),
    ("encoder", "tests/fixtures/letters.rs"),
];

fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| {
        eprintln!("{}", String::from_utf8_lossy(&output.stderr));
        output.status.success()
    })
}

/// Builds the libraries with the release's API and lock file, and gives their folder.
fn build_in_the_release() -> Option<PathBuf> {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(RELEASE);
    if !root.exists() {
        let clone = root.with_extension("partial");
        let _ = fs::remove_dir_all(&clone);
        let git = || Command::new("git");
        let is_there = succeeds(git().args(["clone", "-qsn", &repository("")]).arg(&clone))
            && succeeds(git().args(["checkout", "-q", RELEASE]).current_dir(&clone));
        is_there.then(|| fs::rename(clone, &root).unwrap())?;
    }
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--target-dir", "target"]).current_dir(&root);
    for (name, source) in LIBRARIES {
        let folder = root.join("plugins/encoders").join(name);
        fs::create_dir_all(&folder).unwrap();
        let manifest = format!(
            "package = {{ name = 'released-{name}', edition = '2024' }}\n\
             lib = {{ path = '../../../{source}', crate-type = ['cdylib'] }}\n\
             dependencies = {{ sensemble-api.workspace = true, serde.workspace = true }}\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        cargo.arg(format!("--package=released-{name}"));
    }
    assert!(succeeds(cargo.env("CARGO_PROFILE_DEV_DEBUG", "0")));
    Some(root.join("target/debug"))
}

/// Runs one of the released experiments with one more plugin.
fn run_with(project: &Project, experiment: &str, plugin: &str, more: &[&str]) -> serde_json::Value {
    let run = ["run", experiment, "--out", "out", "--force", "--plugins", plugin];
    project.succeed(&[&run, more].concat());
    project.results("out")
}

fn last_metric_ari(results: &serde_json::Value) -> f64 {
    results["metrics"].as_array().unwrap().last().unwrap()["scores"]["ari"].as_f64().unwrap()
}

#[test]
fn libraries_built_in_the_release_pass_their_checks_and_score_as_their_sources_do() {
    let Some(built) = build_in_the_release() else {
        assert!(std::env::var_os("CI").is_none(), "CI needs the project's history");
        return say_skipped("this copy of the project lacks the release's commit");
    };
    let [classifier, metric, encoder] = LIBRARIES.map(|(name, _)| {
        let library = built.join(format!("{DLL_PREFIX}released_{name}{DLL_SUFFIX}"));
        library.to_str().unwrap().to_owned()
    });
    let project = released_project();
    project.succeed(&["check", &classifier, &metric, &encoder]);

    let results = run_with(&project, "wsd.yaml", &classifier, &[]);
    assert_eq!(accuracy(&results, "my-plugin"), accuracy(&project.results("grading/run"), "first"));

    for experiment in ["classes.yaml", "classes-paper.yaml"] {
        let [built, source] = [&metric, "sources/scaffold-metric.rs"]
            .map(|plugin| last_metric_ari(&run_with(&project, experiment, plugin, &[])));
        assert!((built - source).abs() < 1e-6, "{built} and {source}");
    }

    let settings = ["--set", "encoder=letters", "--set", "classifiers=[vector-centroid]"];
    let [built, source] = [encoder, repository("tests/fixtures/letters.rs")].map(|plugin| {
        run_with(&project, "wsd.yaml", &plugin, &settings);
        project.read("out/answers/vector-centroid.txt")
    });
    assert_eq!((built.lines().count(), &built), (20, &source));
}

#[test]
fn the_released_scaffolds_and_the_tutorial_s_plugin_compile_and_pass_their_checks() {
    let project = released_project();
    project.succeed(&["check", "sources"]);
    let results = run_with(&project, "wsd.yaml", "sources", &[]);
    let released = accuracy(&project.results("grading/run"), "first");
    assert_eq!(accuracy(&results, "scaffold-classifier"), released);
    assert!(accuracy(&results, "groups") > accuracy(&results, "baseline"));
}
