//! What a run prints when it ends.

use crate::support::{Project, assert_says};

/// Always the first sense, so that it ranks last.
const POOR: &str = r#"//! Gives every sense the same score.
use sensemble_api::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Poor;

impl Classifier for Poor {
    type Model = usize;

    fn train(&self, examples: &Examples) -> usize {
        examples.sense_count()
    }

    fn scores(&self, senses: &usize, _: &Instance) -> Scores {
        vec![0.0; *senses].into()
    }
}

export_classifier!("poor", Poor);
"#;

#[test]
fn the_summary_is_short_but_shows_the_users_plugins_and_why_one_failed() {
    let project = Project::on_sample("");
    project.write("plugins/poor.rs", POOR);
    project.write("plugins/broken.rs", "fn broken() -> u8 {\n    \"text\"\n}\n");
    let summary = project.run(&["run", "exp.yaml", "--out", "run"]).expect_status(3).stdout;
    assert_says(
        &summary,
        &[" poor  ", "broken (failed)", "mismatched types", "broken.rs:2", "expected `u8`"],
    );
    assert_says(
        &summary,
        &["macro-F1", "mean over words", "the paper's method", "Skipped", "vector-ridge"],
    );
    assert_says(&summary, &["more.", "report.html", "sensemble compare run poor "]);
    assert!(!summary.contains("nb-window1"), "{summary}");
    assert_says(&project.succeed(&["board", "run"]), &["nb-window1", "mismatched types"]);
    assert_says(&project.read("run/report.html"), &["broken failed", "mismatched types"]);
}

#[test]
fn a_sweep_prints_a_line_for_each_point_and_draws_its_curves() {
    let project = Project::on_sample(
        "classifiers: [knn, nb-window1]\nseed: [0, 1]\nsweep:\n  fraction: [0.25, 1]\n",
    );
    let summary = project.succeed(&["run", "exp.yaml", "--out", "run"]);
    assert_says(&summary, &["over 2 seeds", "fraction", "knn", "±", "sweep.csv"]);
    let line = |start| summary.lines().find(|line| line.starts_with(start)).unwrap();
    assert!(line("1 ").matches('*').count() > line("0.25 ").matches('*').count());
    assert_says(&project.read("run/report.html"), &["<svg", "<polyline", "macro-F1"]);
}
