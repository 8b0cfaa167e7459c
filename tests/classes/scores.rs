//! Class F1 on boards, across releases, and for people's own files.

use sensemble::tasks::classes::{row_of_file, score_file};
use serde_json::Value;

use super::{number, run};
use crate::support::{Project, assert_says, repository};

#[test]
fn a_board_goes_by_class_f1_with_the_rand_index_beside_it() {
    let project = Project::new();
    let results = run(&project, "quickstart-classes", "run", &[]);
    let boards: Value =
        serde_json::from_str(&project.succeed(&["board", "run", "--format", "json"])).unwrap();
    assert_eq!(boards[0]["measure"], "class-f1");
    let row = boards[0]["rows"].as_array().unwrap().iter().find(|row| row["name"] == "ensemble");
    assert_eq!(row.unwrap()["score"]["value"], results["scores"]["class_f1"]);
    assert_eq!(row.unwrap()["ari"], results["scores"]["ari"]);
}

#[test]
fn a_run_that_has_no_class_f1_is_compared_by_the_rand_index() {
    let project = Project::new();
    let mut results = run(&project, "quickstart-classes", "new", &[]);
    results.as_object_mut().unwrap().remove("measure");
    project.write("old/results.json", results.to_string());
    assert_says(&project.succeed(&["compare", "new", "old:window"]), &["ARI"]);
    assert_says(&project.succeed(&["compare", "new", "new:window"]), &["class F1"]);
}

#[test]
fn a_runs_own_table_scores_as_its_ensemble_does() {
    let project = Project::new();
    // Some gold words are then no candidates.
    let results = run(&project, "quickstart-classes", "run", &["data.min_count=12"]);
    let row = row_of_file(&project.path("run/classes.tsv"), &project.path("run")).unwrap();
    let class_f1 = number(&results["scores"]["class_f1"]);
    let left_out = serde_json::from_value(results["class_f1_without_each"].clone()).unwrap();
    assert_eq!(row.outcomes, sensemble::evaluation::Outcomes::Jackknife(class_f1, 0.0, left_out));
    let gold = repository("experiments/sample/classes.tsv");
    let scores = score_file(&project.path("run/classes.tsv"), gold.as_ref()).unwrap();
    assert_eq!(scores.class_f1, Some(class_f1));
}

#[test]
fn someones_file_is_matched_to_the_gold_whatever_its_case_and_spacing() {
    let project = Project::new();
    project.write("gold.tsv", "city\tNew York\ncity\tOslo\nsign\t+a\nsign\t-a\n");
    project.write("own.csv", "word,class\nnew_york,1\noslo,1\nsoup,1\n'+a,2\n'-a,2\n");
    let scores = score_file(&project.path("own.csv"), &project.path("gold.tsv")).unwrap();
    assert_eq!(scores.class_f1, Some((0.8 + 1.0) / 2.0));
}
