//! The two-tier ensemble, from an experiment to a run folder.

use serde_json::Value;

use crate::support::data::{FEW, bank_rows};
use crate::support::{Project, accuracy, assert_says, benchmark_data, repository, system};

#[test]
fn the_quick_start_beats_the_most_frequent_sense() {
    let project = Project::new();
    let output = project.run(&["run", &repository("experiments/quickstart.yaml")]).expect_status(0);
    assert_says(&output.stderr, &["English", "4 words", "16 senses", "260 training and 100 test"]);
    assert_says(&output.stdout, &["ensemble", "quickstart-1"]);
    let results = project.results("runs/quickstart-1");
    assert!(accuracy(&results, "ensemble") > accuracy(&results, "baseline") + 0.3);
}

#[test]
fn the_scorer_agrees_with_the_run_on_every_answer_file() {
    let project = Project::on_sample(FEW);
    let results = project.run_into("run", &[]);
    for row in results["systems"].as_array().unwrap() {
        let answers = format!("run/answers/{}.txt", row["name"].as_str().unwrap());
        let score = project.succeed(&[
            "score",
            &answers,
            &repository("experiments/sample/test.key"),
            "--json",
        ]);
        let score: Value = serde_json::from_str(&score).unwrap();
        assert_eq!(score["correct"].as_f64(), row["test"]["correct"].as_f64());
    }
}

#[test]
fn the_papers_tables_agree_with_the_systems_scores() {
    let results = Project::on_sample("method: paper\n").run_into("run", &[]);
    let figure = |row: &Value, column: &str| row[column].as_f64().unwrap();
    let paper = &results["paper"];
    let parts = paper["table2"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(parts.iter().map(|row| &row["name"])),
        ["adjective", "noun", "verb", "average"]
    );
    assert_eq!(figure(&parts[3], "used"), accuracy(&results, "ensemble"));
    assert_eq!(figure(&parts[3], "base"), accuracy(&results, "baseline"));
    assert_eq!(paper["figure2"]["weighted"][1], parts[3]["wei7"]);
    assert_eq!(paper["figure3"]["classifiers"].as_array().unwrap().len(), 7);
    for (row, word) in
        paper["table1"].as_array().unwrap().iter().zip(results["words"].as_array().unwrap())
    {
        assert_eq!(row["model"], word["rule"]);
        for column in ["used", "vot7", "wei7", "me7"] {
            assert!(
                figure(row, column) <= figure(row, "best")
                    && figure(row, "best") <= figure(row, "any")
            );
        }
    }
}

#[test]
fn one_classifier_alone_is_an_ensemble() {
    let project = Project::on_sample("method: paper\nclassifiers: [knn]\n");
    project.run_into("run", &[]);
    assert_eq!(project.read("run/answers/ensemble.txt"), project.read("run/answers/knn.txt"));
}

#[test]
fn answers_do_not_depend_on_jobs_or_the_order_of_classifiers() {
    let project = Project::on_sample("");
    project.run_into("one", &["--jobs", "1", "--no-cache"]);
    project.run_into("many", &["--jobs", "5", "--no-cache"]);
    assert_eq!(project.answers("one"), project.answers("many"));
    project.run_into("forward", &["--set", "classifiers=[knn, svm, overlap]"]);
    project.run_into("backward", &["--set", "classifiers=[overlap, svm, knn]"]);
    assert_eq!(project.answers("forward"), project.answers("backward"));
}

#[test]
fn scores_do_not_depend_on_the_order_of_rows_or_on_other_test_instances() {
    let project = Project::on_sample("");
    project.run_into("run", &[]);
    project.succeed(&["export", "run", "--out", "csv"]);
    let instances = project.read("csv/instances.csv");
    let table = |split: &str, step| {
        let rows = instances.lines().rev().filter(|line| line.starts_with(split)).step_by(step);
        Vec::from_iter(instances.lines().take(1).chain(rows)).join("\n")
    };
    project.write("train.csv", table("train", 1)).write("test.csv", table("test", 3));
    project.run_into(
        "part",
        &["--set", "data={train: train.csv, test: test.csv}", "--set", "language=en"],
    );
    project.succeed(&["export", "part", "--out", "part-csv"]);
    for file in std::fs::read_dir(project.path("part-csv/scores")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let whole = project.read(&format!("csv/scores/{name}"));
        let whole: std::collections::HashSet<&str> = whole.lines().collect();
        for line in project.read(&format!("part-csv/scores/{name}")).lines() {
            assert!(whole.contains(line), "{name}: {line}");
        }
    }
}

#[test]
fn a_word_with_one_sense_or_one_instance_gets_that_sense() {
    let train =
        bank_rows(9) + "bass,fish,a bass swam\nbass,fish,the bass bit\ncrane,bird,a crane flew\n";
    let project = Project::on_rows(&train, "bass,music,loud bass\ncrane,bird,one crane\n");
    project.run_into("run", &[]);
    for answers in project.answers("run").values() {
        assert_eq!(answers, "bass bass.1 fish\ncrane crane.1 bird\n");
    }
}

#[test]
fn a_sense_rarer_than_the_folds_leaves_the_others_aligned() {
    // It sorts first, so the fold that lacks it would shift every other column.
    let project =
        Project::on_rows(&(bank_rows(30) + "bank,aerial,planes bank steeply\n"), &bank_rows(6));
    let results = project.run_into("run", &[]);
    assert_eq!(system(&results, "nb-window1")["held_out"]["correct"], 30);
    assert_eq!(accuracy(&results, "ensemble"), 1.0);
}

#[test]
fn any_of_an_instances_senses_is_right() {
    let train = bank_rows(30).replace("shore", "shore|U").replace("money", "P|money");
    let results =
        Project::on_rows(&train, "bank,U|shore|other,the river bank\nbank,other,a savings bank\n")
            .run_into("run", &[]);
    assert_eq!(system(&results, "nb-window1")["held_out"]["accuracy"], 1.0);
    assert_eq!(accuracy(&results, "ensemble"), 0.5);
}

#[test]
fn unlabelled_instances_and_untrained_words_are_counted() {
    let project = Project::on_rows(
        &(bank_rows(12) + "bank,,an old bank\n"),
        "bank,shore,the river bank\nseal,animal,a seal\n",
    );
    let results = project.run_into("run", &["--set", "language=en"]);
    assert_eq!(results["data"]["train"], 12);
    assert_says(&results["data"]["notes"].to_string(), &["bank.13", "seal"]);
    let score = &system(&results, "ensemble")["test"];
    assert_eq!([&score["correct"], &score["attempted"], &score["total"]], [1, 1, 2]);
}

#[test]
fn every_classifier_answers_for_empty_and_unseen_contexts() {
    let project = Project::on_rows(
        &(bank_rows(12) + "bank,money,bank\n"),
        "bank,money,bank\nbank,money,zq bank xv\nbank,money,the bank the\n",
    );
    project.run_into("run", &[]);
    assert!(project.answers("run").values().all(|answers| answers.lines().count() == 3));
}

#[test]
fn two_senses_that_tie_give_the_same_answer_in_either_order() {
    let answers = |train| {
        let project = Project::on_rows(train, "bank,x,bank\n");
        project.run_into("run", &["--set", "language=en"]);
        project.answers("run")
    };
    assert_eq!(
        answers("bank,x,p bank\nbank,y,q bank\n"),
        answers("bank,y,q bank\nbank,x,p bank\n")
    );
}

#[test]
fn a_test_set_without_labels_is_answered_and_not_scored() {
    let project = Project::on_rows(
        &bank_rows(12).replace("shore", "=river/lake side"),
        "bank,,the river bank\n",
    );
    let results = project.run_into("run", &[]);
    assert_eq!(results["evaluation"], "unscored");
    assert!(system(&results, "ensemble")["test"].is_null());
    assert_eq!(project.read("run/answers/ensemble.txt"), "bank bank.1 =river_lake_side\n");
}

#[test]
fn the_papers_system_passes_65_on_senseval_2_with_any_number_of_jobs() {
    let Some(_) = benchmark_data() else { return };
    let project = Project::new();
    let experiment = repository("experiments/ilhan-2001.yaml");
    project.succeed(&["run", &experiment, "--out", "cold"]);
    project.succeed(&["run", &experiment, "--out", "cached"]);
    project.succeed(&["run", &experiment, "--out", "serial", "--jobs", "1", "--no-cache"]);
    assert_eq!(system(&project.results("cold"), "ensemble")["test"]["total"], 4328);
    assert!(accuracy(&project.results("cold"), "ensemble") >= 0.65);
    assert!(
        project.answers("cold") == project.answers("serial")
            && project.answers("cold") == project.answers("cached")
    );
    assert_eq!(crate::cache::trained(&project.results("cached")), [""; 0]);
}

#[test]
fn each_named_set_runs_from_two_lines() {
    let Some(_) = benchmark_data() else { return };
    for (name, evaluation) in [
        ("senseval2-es", "test-set"),
        ("coarsewsd20", "test-set"),
        ("nltk-senseval", "cross-validation"),
    ] {
        let project = Project::new();
        let results =
            project.write("exp.yaml", format!("task: wsd\ndata: {name}\n")).run_into("run", &[]);
        assert_eq!(results["evaluation"], evaluation);
        assert!(accuracy(&results, "ensemble") > accuracy(&results, "baseline") + 0.2, "{name}");
    }
}
