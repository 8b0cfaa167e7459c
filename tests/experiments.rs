//! Experiment files: strict keys, overrides, cross-validation and sweeps.

use serde_json::{Value, json};

use crate::support::data::{FEW, bank_rows};
use crate::support::{Project, accuracy, repository, system};

#[test]
fn a_mistake_is_refused_with_its_line_and_the_nearest_name() {
    let cases: &[(&str, &[&str])] = &[
        ("seed: 1\nclasifiers:\n  - knn\n", &["exp.yaml, line 4", "did you mean `classifiers`"]),
        ("classifiers:\n  - knn\n  - nb-widow1\n", &["line 5", "did you mean `nb-window1`"]),
        (
            "classifiers:\n  - plugin: knn\n    params:\n      kk: 3\n",
            &["line 6", "did you mean `k`"],
        ),
        (
            "classifiers:\n  - plugin: knn\n    parms: {k: 3}\n",
            &["line 5", "did you mean `params`"],
        ),
        ("classifiers:\n  - {plugin: knn, params: {k: many}}\n", &["line 4", "knn", "many"]),
        ("classifiers:\n  - {plugin: knn, params: {k: 0}}\n", &["line 4", "knn"]),
        ("classifiers:\n  - knn\n  - knn\n", &["line 5", "`as`"]),
        ("classifiers: [{plugin: knn, as: ../up}]\n", &["line 3", "letters, digits"]),
        ("classifiers: [bigram]\n", &["line 3", "metric"]),
        ("classifiers: []\n", &["line 3", "no classifier"]),
        ("params:\n  knm: {k: 3}\n", &["line 4", "did you mean `knn`"]),
        ("limits:\n  secs: 3\n", &["line 4", "did you mean `seconds`"]),
        ("limits: {seconds: -1}\n", &["line 3", "above 0"]),
        ("method: papr\n", &["line 3", "did you mean `paper`"]),
        ("seed: one\n", &["line 3", "a whole number"]),
        ("fraction: 50\n", &["line 3", "at most 1"]),
        ("words:\n  - bank\n  - sel.n\n", &["line 5", "did you mean `cell.n`"]),
        ("sweep:\n  params.knn.kay: [1, 2]\n", &["line 4", "did you mean `k`"]),
        ("seed: [1, 1]\n", &["`seed`", "twice"]),
        ("limits:\n\tseconds: 3\n", &["line 4", "not tabs"]),
        ("seed: 1\nseed: 2\n", &["duplicate", "seed"]),
    ];
    for (settings, phrases) in cases {
        let project = Project::on_sample(settings);
        project.fail(&["run", "exp.yaml"], phrases);
        assert!(
            !project.path("runs").exists() && !project.path(".cache/results").exists(),
            "{settings}"
        );
    }
}

#[test]
fn a_missing_file_or_set_says_what_to_do() {
    let project = Project::new().with_variable("SENSEMBLE_DATA", "nowhere");
    project
        .write("set.yaml", "task: wsd\ndata: senseval2-en\n")
        .fail(&["run", "set.yaml"], &["sensemble data get senseval2-en"]);
    project
        .write("file.yaml", "task: wsd\ndata:\n  train: gone.csv\n")
        .fail(&["run", "file.yaml"], &["line 3", "gone.csv"]);
    project.write("task.yaml", "Task: wsd\n").fail(&["run", "task.yaml"], &["line 1", "`task`"]);
    project.run(&["run", "set.yaml", "--set", "seed"]).expect_status(2);
}

#[test]
fn aliases_that_multiply_are_refused() {
    let level = |n: usize| format!("l{}: &l{} [{}]\n", n + 1, n + 1, format!("*l{n}, ").repeat(9));
    let project = Project::new();
    project.write(
        "exp.yaml",
        format!("l0: &l0 {}\n", "x".repeat(5000)) + &String::from_iter((0..12).map(level)),
    );
    project.fail(&["run", "exp.yaml"], &["exp.yaml", "limit"]);
}

#[test]
fn set_reaches_a_parameter_by_name_or_position() {
    let project = Project::on_sample(FEW);
    for (out, change) in [
        ("a", "params.knn.k=2"),
        ("b", "classifiers.knn.params.k=2"),
        ("c", "classifiers.2.params={k: 2}"),
    ] {
        assert_eq!(
            system(&project.run_into(out, &["--set", change]), "knn")["plugin"]["params"]["k"],
            2
        );
    }
    project.fail(
        &["run", "exp.yaml", "--set", "limits.second=1"],
        &["--set limits.second=1", "`seconds`"],
    );
}

#[test]
fn a_plugin_can_take_part_twice() {
    let project = Project::on_sample(
        "classifiers: [{plugin: knn, as: near, params: {k: 1}}, {plugin: knn, params: {k: 30}}]\n",
    );
    project.run_into("run", &[]);
    assert_ne!(project.read("run/answers/near.txt"), project.read("run/answers/knn-30.txt"));
}

#[test]
fn a_subset_of_words_gets_the_answers_of_the_whole_run() {
    let project = Project::on_sample("method: paper\n");
    project.run_into("all", &[]);
    project.run_into("one", &["--set", "words=[cell]"]);
    let whole = project.read("all/answers/ensemble.txt");
    let cell: Vec<&str> = whole.lines().filter(|line| line.starts_with("cell")).collect();
    assert_eq!(Vec::from_iter(project.read("one/answers/ensemble.txt").lines()), cell);
}

#[test]
fn without_a_test_set_every_instance_is_scored_by_cross_validation() {
    let results = Project::on_rows(&bank_rows(30), "").run_into("run", &[]);
    assert_eq!(results["evaluation"], "cross-validation");
    let score = &system(&results, "ensemble")["test"];
    assert_eq!(
        [&score["total"], &score["accuracy"], &score["macro_f1"]],
        [&json!(30), &json!(1.0), &json!(1.0)]
    );
    // Always `money`: F1 is 0.8 for it, and 0 for `shore`.
    assert_eq!(system(&results, "baseline")["test"]["macro_f1"], 0.4);
}

/// Rows of random words with random senses, each `copies` times, in which only memory can help.
fn noise(copies: usize, row: impl Fn(usize, usize, &str, &str) -> String) -> String {
    let mut random = fastrand::Rng::with_seed(3);
    let mut rows = String::new();
    for number in 0..150 {
        let words =
            Vec::from_iter((0..6).map(|_| String::from_iter((0..2).map(|_| random.lowercase()))));
        let sense = ["x", "y", "z"][random.usize(..3)];
        (0..copies).for_each(|copy| rows += &row(number, copy, sense, &words.join(" ")));
    }
    rows
}

#[test]
fn cross_validation_stays_at_chance_on_noise_with_duplicates_or_groups() {
    let duplicates = noise(3, |_, _, sense, text| format!("bank,{sense},{text} bank,\n"));
    let groups =
        noise(3, |number, copy, sense, text| format!("bank,{sense},{copy} {text} bank,{number}\n"));
    for rows in [duplicates, groups] {
        let project = Project::on_rows("", "");
        project.write("train.csv", format!("word,sense,text,group\n{rows}"));
        let results = project.run_into("run", &["--set", "language=en"]);
        assert!(accuracy(&results, "ensemble") < 0.45);
        assert!(system(&results, "knn")["held_out"]["accuracy"].as_f64().unwrap() < 0.45);
    }
}

#[test]
fn a_sweep_holds_the_figures_of_its_single_runs() {
    let project = Project::on_sample(
        "classifiers: [knn]\nseed: [0, 1]\nsweep:\n  params.knn.k: [1, 20]\n  fraction: [0.3, 1]\n",
    );
    let sweep = project.run_into("sweep", &[]);
    let single = |seed: &str| {
        let changes =
            ["sweep=null", "params.knn.k=20", "fraction=0.3", seed].map(|change| ["--set", change]);
        accuracy(&project.run_into(seed, &changes.concat()), "knn")
    };
    let is_wanted = |row: &&Value| row["system"] == "knn" && row["point"] == json!([20, 0.3]);
    let row = sweep["rows"].as_array().unwrap().iter().find(is_wanted).unwrap();
    assert_eq!(row["values"][0], json!([single("seed=0"), single("seed=1")]));
    assert!(
        project
            .read("sweep/sweep.csv")
            .starts_with("params.knn.k,fraction,system,accuracy,accuracy_sd,")
    );
}

#[test]
fn the_shipped_sweeps_run() {
    let sample = Project::on_sample("").read("exp.yaml");
    let data = sample.lines().last().unwrap().replacen(": ", "=", 1);
    for name in ["lesson-window", "lesson-smoothing", "lesson-citation-form", "learning-curve"] {
        let project = Project::new();
        project.succeed(&[
            "run",
            &repository(&format!("experiments/{name}.yaml")),
            "--set",
            &data,
            "--out",
            "run",
        ]);
        assert!(project.read("run/sweep.csv").lines().count() > 4);
    }
}
