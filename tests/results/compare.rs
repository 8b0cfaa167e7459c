//! `sensemble compare`.

use super::{hostile_project, json};
use crate::support::data::FEW;
use crate::support::{Project, accuracy, assert_says, repository};

#[test]
fn every_way_of_naming_two_systems_gives_the_same_difference() {
    let project = Project::on_sample(FEW);
    let results = project.run_into("runs/a", &[]);
    project.write("knn.txt", project.read("runs/a/answers/knn.txt"));
    project.write("nb.txt", project.read("runs/a/answers/nb-window1.txt"));
    let key = repository("experiments/sample/test.key");

    let expected = json(&project, &["compare", "runs/a", "knn", "nb-window1"]);
    let gap = accuracy(&results, "knn") - accuracy(&results, "nb-window1");
    let parts =
        expected["words"].as_array().unwrap().iter().map(|word| word["gain"].as_f64().unwrap());
    assert!((expected["difference"]["value"].as_f64().unwrap() - gap).abs() < 1e-12);
    assert!((parts.sum::<f64>() - gap).abs() < 1e-12);
    for arguments in [
        &["knn", "nb-window1"][..],
        &["knn", "nb-window1", "--run", "runs/a"],
        &["runs/a:knn", "nb-window1"],
        &["runs/a/knn", "runs/a/answers/nb-window1.txt"],
        &["runs/a:knn", "nb.txt"],
        &["knn.txt", "nb.txt", "--key", &key],
    ] {
        let found = json(&project, &[&["compare"], arguments].concat());
        assert_eq!(found["difference"], expected["difference"], "{arguments:?}");
    }
}

#[test]
fn two_runs_are_compared_by_their_ensembles_if_they_were_scored_on_the_same_instances() {
    let project = Project::on_sample(FEW);
    project.run_into("all", &[]);
    project.run_into("less", &["--set", "fraction=0.2"]);
    project.run_into("bank", &["--set", "words=[bank]"]);
    let text = project.succeed(&["compare", "less", "all"]);
    assert_says(&text, &["all:ensemble is better", "bank.n", "[["]);
    project.fail(&["compare", "all", "bank"], &["different instances"]);
    project.fail(&["compare", "all", "knn", "nb-topicl"], &["did you mean `nb-topical`"]);
    project.fail(
        &["compare", "all", "knn", "ensemble", "--word", "bnk.n"],
        &["did you mean `bank.n`"],
    );
    project.fail(&["compare", "all", "gone.txt"], &["gone.txt is neither"]);
}

#[test]
fn examples_are_plain_text_from_training_data_unless_the_test_sets_are_asked_for() {
    let project = hostile_project();
    project.run_into("run", &["--set", "classifiers=[knn]"]);
    let usual = project.succeed(&["compare", "run", "knn", "baseline"]);
    assert!(
        usual.contains("trainonly") && !usual.contains("testonly") && !usual.contains('\x1b'),
        "{usual}"
    );
    let asked = project.succeed(&["compare", "run", "knn", "baseline", "--test-errors"]);
    assert!(asked.contains("testonly") && !asked.contains("trainonly"), "{asked}");
}

#[test]
fn two_metrics_are_compared_on_the_gold_words() {
    let project = Project::new();
    project.succeed(&["run", &repository("experiments/quickstart-classes.yaml"), "--out", "run"]);
    let text = project.succeed(&["compare", "run", "spelling", "latent"]);
    assert_says(&text, &["latent is better", "69 gold words", "part of the gap"]);
}
