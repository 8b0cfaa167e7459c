//! Encoders, from an experiment to vectors that classifiers read.

#[path = "../plugins/encoders/transformer/src/tests/tiny_model.rs"]
mod tiny_model;

mod caps;
mod classes;
mod induced;

use std::collections::BTreeSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::Path;

use crate::support::{PROGRAM, Project, accuracy, assert_says, benchmark_data, repository};
use tiny_model::write_tiny_model;

/// An experiment on the bundled sample with this encoder. Nothing can be downloaded.
fn project(encoder: &str) -> Project {
    let project = Project::new().with_variable("HF_HUB_OFFLINE", "1");
    let hub = project.path("hub");
    let project = project.with_variable("HF_HUB_CACHE", hub.to_str().unwrap());
    let [train, test, key] = ["train.xml", "test.xml", "test.key"]
        .map(|file| repository(&format!("experiments/sample/{file}")));
    let data = format!("data: {{train: {train:?}, test: {test:?}, test_key: {key:?}}}");
    let classifiers = "classifiers: [vector-centroid, vector-ridge]";
    project.write("exp.yaml", format!("task: wsd\n{data}\n{classifiers}\nencoder: {encoder}\n"));
    project
}

fn project_with_tiny_model() -> Project {
    let project = project("{plugin: transformer, params: {model: tiny}}");
    write_tiny_model(&project.path("tiny"), "bert");
    project
}

fn cache_tiny_default_model(project: &Project) {
    let store = "hub/models--FacebookAI--roberta-base";
    write_tiny_model(&project.path(&format!("{store}/snapshots/c0ffee")), "roberta");
    project.write(&format!("{store}/refs/main"), "c0ffee");
}

fn project_with_letters() -> Project {
    let project = project("{plugin: letters}");
    project.write("plugins/letters.rs", include_str!("fixtures/letters.rs"));
    project
}

#[test]
fn classifiers_that_need_vectors_are_skipped_without_an_encoder() {
    let project = project("null");
    project.succeed(&[
        "run",
        "exp.yaml",
        "--out",
        "run",
        "--set",
        "classifiers=[knn, vector-ridge]",
    ]);
    assert_eq!(project.results("run")["skipped"][0], "vector-ridge");
}

#[test]
fn scores_depend_on_neither_the_jobs_nor_the_cache() {
    let project = project_with_tiny_model();
    project.succeed(&["run", "exp.yaml", "--out", "cold", "--jobs", "1"]);
    project.succeed(&["run", "exp.yaml", "--out", "warm"]);
    project.succeed(&["run", "exp.yaml", "--out", "apart", "--jobs", "3", "--no-cache"]);
    let answers = |run| project.read(&format!("{run}/answers/vector-ridge.txt"));
    assert_eq!(answers("cold").lines().count(), 100);
    assert_eq!(answers("cold"), answers("warm"));
    assert_eq!(answers("cold"), answers("apart"));
}

#[test]
fn a_changed_model_is_not_served_from_the_cache() {
    let project = project_with_tiny_model();
    project.succeed(&["run", "exp.yaml", "--out", "before"]);
    write_tiny_model(&project.path("tiny"), "distilbert");
    project.succeed(&["run", "exp.yaml", "--out", "after"]);
    let answers = |run| project.read(&format!("{run}/answers/vector-ridge.txt"));
    assert_ne!(answers("before"), answers("after"));
}

#[test]
fn predict_gives_the_runs_own_answers() {
    let project = project_with_tiny_model();
    project.succeed(&["run", "exp.yaml", "--out", "run", "--no-cache"]);
    let test = repository("experiments/sample/test.xml");
    let predicted = project.succeed(&["predict", "run", &test, "--json"]);
    let answers = project.read("run/answers/ensemble.txt");
    assert_eq!(predicted.lines().count(), 100);
    for (prediction, answer) in predicted.lines().zip(answers.lines()) {
        let prediction: serde_json::Value = serde_json::from_str(prediction).unwrap();
        assert_eq!(prediction["sense"], answer.rsplit(' ').next().unwrap());
    }
}

#[test]
fn the_default_model_comes_from_the_hugging_face_cache_and_is_recorded() {
    let project = project("transformer");
    project.fail(&["run", "exp.yaml"], &["FacebookAI/roberta-base", "HF_HUB_OFFLINE"]);
    cache_tiny_default_model(&project);
    project.succeed(&["run", "exp.yaml", "--out", "run"]);
    let model = &project.results("run")["encoder"]["params"]["model"];
    assert_eq!(model, "FacebookAI/roberta-base@c0ffee");
}

#[test]
fn the_transformer_passes_its_checks() {
    let name = format!("{DLL_PREFIX}stock_transformer{DLL_SUFFIX}");
    let library = Path::new(PROGRAM).with_file_name(name);
    if !library.exists() {
        return crate::support::say_skipped(
            "run `cargo build --release -p stock-transformer` first",
        );
    }
    let project = project("transformer");
    cache_tiny_default_model(&project);
    let report = project.succeed(&["check", library.to_str().unwrap()]);
    assert_says(&report, &["each passage on its own"]);
}

#[test]
fn mistakes_about_the_encoder_are_explained() {
    let project = project_with_tiny_model();
    let fail = |setting, phrases| project.fail(&["run", "exp.yaml", "--set", setting], phrases);
    fail("encoder=transfomer", &["did you mean `transformer`"]);
    fail("encoder=knn", &["of the kind classifier"]);
    fail("encoder.params.precision=half", &["`full` or `int8`"]);
    fail("encoder.params.layers=[9]", &["layers are 1 to 3"]);
    fail("encoder.params.model=./absent", &["absent does not exist"]);
    fs::remove_file(project.path("tiny/tokenizer.json")).unwrap();
    fail("seed=0", &["has no tokenizer.json"]);
}

#[test]
fn a_drop_in_encoder_passes_its_checks_and_feeds_the_classifiers() {
    let project = project_with_letters();
    project.succeed(&["check", "plugins/letters.rs"]);
    project.succeed(&["run", "exp.yaml", "--out", "run"]);
    let results = project.results("run");
    assert_eq!(results["encoder"]["plugin"], "letters");
    // Without vectors it could only give each of the four words its commonest sense.
    let answers = project.read("run/answers/vector-centroid.txt");
    let senses = BTreeSet::from_iter(answers.lines().map(|line| line.rsplit(' ').next()));
    assert!(senses.len() > 4);
}

#[test]
fn the_checks_catch_an_encoder_that_remembers_earlier_calls() {
    let project = project_with_letters();
    let source = project.read("plugins/letters.rs");
    project.write(
        "plugins/letters.rs",
        source.replace("_ => {}", "_ => vectors[0][0] += calls as f32,"),
    );
    let output = project.run(&["check", "plugins/letters.rs"]).expect_status(1);
    assert_says(&output.stdout, &["vector changed with the passages"]);
}

#[test]
fn a_faulty_encoder_ends_the_run_with_the_cause() {
    let project = project_with_letters();
    project.write("private/secret", "a key");
    let folder = format!("encoder.params.folder={}", project.path("private").display());
    for (fault, cause) in [
        ("nan", "NaN"),
        ("ragged", "different lengths"),
        ("grow", "different lengths"),
        ("too-few", "127 vectors for 128 passages"),
        ("panic", "no letters today"),
        ("ask-for-folder", "neither a folder nor a model's name"),
    ] {
        let fault = format!("encoder.params.fault={fault}");
        project
            .fail(&["run", "exp.yaml", "--jobs", "1", "--set", &fault, "--set", &folder], &[cause]);
    }
    let hang = ["--set", "encoder.params.fault=hang", "--set", "encoder_limits.seconds=2"];
    project
        .fail(&[&["run", "exp.yaml"], &hang[..]].concat(), &["ran out of time", "encoder_limits"]);
}

#[test]
fn an_interrupted_encoding_resumes_where_it_stopped() {
    let project = project_with_letters();
    // It manages 256 of the 360 instances in each run.
    let run = ["run", "exp.yaml", "--jobs", "2", "--set", "encoder.params.fault=tire"];
    project.fail(&run, &["tired after one request"]);
    project.succeed(&run);
}

#[test]
fn a_small_real_model_passes_70_on_senseval_2() {
    let Some(_) = benchmark_data() else { return };
    let project = Project::new();
    let experiment = repository("experiments/senseval2-encoder.yaml");
    let encoder =
        "encoder={plugin: transformer, params: {model: sentence-transformers/all-MiniLM-L6-v2}}";
    project.succeed(&[
        "run",
        &experiment,
        "--out",
        "run",
        "--set",
        encoder,
        "--set",
        "classifiers=[vector-ridge]",
    ]);
    assert!(accuracy(&project.results("run"), "vector-ridge") > 0.70);
}
