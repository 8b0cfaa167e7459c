//! Second tiers that are plugins.

use serde_json::Value;

use crate::support::data::{FEW, bank_rows};
use crate::support::{Project, accuracy, assert_says, repository, system};

fn with_odd(project: Project) -> Project {
    let source = std::fs::read(repository("tests/fixtures/odd-combiner.rs")).unwrap();
    project.write("plugins/odd.rs", source);
    project
}

fn board(project: &Project, run: &str) -> Vec<Value> {
    let boards: Value = serde_json::from_str(&project.succeed(&["board", run, "--json"])).unwrap();
    boards[0]["rows"].as_array().unwrap().clone()
}

#[test]
fn the_scaffold_is_short_passes_its_checks_and_has_a_row_that_can_be_the_ensemble() {
    let project = Project::on_sample(FEW);
    let without = project.run_into("without", &[]);
    project.succeed(&["new", "combiner", "mine"]);
    assert!(project.read("plugins/mine.rs").lines().count() < 30);
    assert_says(
        &project.succeed(&["check", "plugins/mine.rs"]),
        &["combiner `mine`", "All checks"],
    );

    let beside = project.run_into("beside", &[]);
    assert!(accuracy(&beside, "mine") > accuracy(&beside, "baseline") + 0.1);
    assert_eq!(accuracy(&beside, "ensemble"), accuracy(&without, "ensemble"));
    assert!(system(&beside, "mine")["held_out"].is_null());
    assert!(
        board(&project, "beside").iter().any(|row| row["name"] == "mine" && row["rank"].is_null())
    );

    let chosen = project.run_into("chosen", &["--set", "method=mine"]);
    let answers = project.answers("chosen");
    assert_eq!(answers["ensemble.txt"], answers["mine.txt"]);
    assert_eq!(answers["mine.txt"], project.answers("beside")["mine.txt"]);
    assert_eq!(answers["paper.txt"], project.answers("without")["paper.txt"]);
    assert_eq!(system(&chosen, "mine")["cost"]["cached"], true);

    let tags = project.succeed(&[
        "predict",
        "chosen",
        &repository("experiments/sample/test.xml"),
        "--json",
    ]);
    let answer = |line| {
        let tag: Value = serde_json::from_str(line).unwrap();
        format!("{} {} {}", tag["word"], tag["id"], tag["sense"]).replace('"', "")
    };
    assert_eq!(
        Vec::from_iter(tags.lines().map(answer)),
        Vec::from_iter(answers["mine.txt"].lines())
    );
}

#[test]
fn a_combiner_sees_each_classifiers_own_scores_and_only_held_out_ones_in_training() {
    let list = "combiners: [{plugin: odd, as: echo, params: {mode: knn}}, odd]\nparams: {odd: {mode: count}}\n";
    let project = with_odd(Project::on_sample(&format!("{FEW}{list}")));
    let results = project.run_into("run", &[]);
    assert_eq!(project.answers("run")["echo.txt"], project.answers("run")["knn.txt"]);

    // It is trained twice: for the training instances, and then for the test instances.
    let log = project.read("run/logs/odd.txt");
    let hits = log.lines().filter_map(|line| line.strip_prefix("nb-topical ")?.parse::<u64>().ok());
    assert_eq!(system(&results, "nb-topical")["held_out"]["correct"], hits.sum::<u64>() / 2);

    project.run_into("folds", &["--set", "data.cross_validate=true"]);
    assert_eq!(project.answers("folds")["echo.txt"], project.answers("folds")["knn.txt"]);
}

#[test]
fn a_word_with_nothing_to_hold_out_gets_the_classifiers_majority() {
    let train = bank_rows(12) + "bat,animal,a bat flew out of the cave\n";
    let project =
        with_odd(Project::on_rows(&train, "bat,animal,the bat sleeps\nbank,shore,a river bank\n"));
    assert_eq!(
        accuracy(&project.run_into("run", &["--set", "classifiers=[nb-window1]"]), "odd"),
        1.0
    );
}

#[test]
fn a_failed_combiner_costs_only_its_own_row() {
    let list = "limits: {seconds: 2}\ncombiners: [{plugin: odd, params: {mode: panic}}, \
                {plugin: odd, params: {mode: nan}}, {plugin: odd, params: {mode: hang}}, {plugin: odd, as: fine}]\n";
    let project = with_odd(Project::on_sample(&format!("{FEW}{list}")));
    let output = project.run(&["run", "exp.yaml", "--out", "run"]).expect_status(3);
    assert_says(&output.stdout, &["too many senses", "must be finite", "ran out of time"]);
    let results = project.results("run");
    assert!(accuracy(&results, "ensemble") > 0.7 && accuracy(&results, "fine") > 0.6);
    assert_eq!(system(&results, "odd-hang")["test"]["attempted"], 0);
}

#[test]
fn check_fails_a_combiner_whose_answers_depend_on_other_instances_or_are_not_finite() {
    let project = with_odd(Project::new());
    project.succeed(&["check", "plugins/odd.rs"]);
    for (mode, check) in
        [("mode=state", "FAIL  answers each test"), ("mode=nan", "FAIL  gives a finite")]
    {
        let output = project.run(&["check", "plugins/odd.rs", "--set", mode]).expect_status(1);
        assert_says(&output.stdout, &[check]);
    }
}

#[test]
fn a_wrong_method_or_a_taken_name_is_an_error_before_any_training() {
    let project = with_odd(Project::on_sample(FEW));
    project.fail(&["run", "exp.yaml", "--set", "method=od"], &["unknown method", "odd"]);
    project.fail(
        &["run", "exp.yaml", "--set", "combiners=[{plugin: odd, as: knn}]"],
        &["`knn` is taken"],
    );
    project.write("plugins/broken.rs", "fn");
    project.fail(&["run", "exp.yaml", "--set", "method=broken"], &["`broken` did not load"]);
}

#[cfg(target_os = "linux")]
#[test]
fn grade_ranks_a_classs_combiners_over_a_fixed_first_tier() {
    let project = Project::on_sample(&format!("{FEW}grade: combiners\n"));
    project.succeed(&["new", "combiner", "voter"]);
    project.succeed(&["new", "classifier", "other-kind"]);
    project.write("class/knn.rs", project.read("plugins/voter.rs"));
    project.write("class/other-kind.rs", project.read("plugins/other-kind.rs"));
    project.write(
        "class/echo.rs",
        std::fs::read(repository("tests/fixtures/odd-combiner.rs")).unwrap(),
    );
    project.run(&["grade", "exp.yaml", "class", "--out", "graded"]);

    let rows = board(&project, "graded/run");
    let mut ranked = Vec::from_iter(
        rows.iter().filter(|row| !row["rank"].is_null()).map(|row| row["name"].as_str()),
    );
    ranked.sort();
    assert_eq!(ranked, [Some("echo"), Some("knn")]);
    let row = |name: &str| rows.iter().find(|row| row["name"] == name).unwrap();
    assert_eq!(row("echo")["score"], row("knn-stock")["score"]);
    assert_says(row("other-kind")["failure"].as_str().unwrap(), &["takes a combiner"]);
}
