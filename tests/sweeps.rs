//! Sweeps that choose fairly, and keep what they have finished.

use std::collections::BTreeMap;

use crate::support::data::bank_rows;
use crate::support::{Project, assert_says, repository};

fn rows(project: &Project) -> Vec<BTreeMap<String, String>> {
    let mut reader = csv::Reader::from_path(project.path("run/sweep.csv")).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_star_goes_by_held_out_accuracy_where_the_test_set_would_choose_otherwise() {
    // In the test set, only the commonest sense is right, which is all that noise can teach.
    let project = Project::on_rows(&bank_rows(30), "bank,money,fished from the river bank\n");
    project.write(
        "noisy.csv",
        "word,sense,text\n".to_owned()
            + &(0..30)
                .map(|n| format!("bank,{},x{n} bank\n", ["money", "money", "shore"][n % 3]))
                .collect::<String>(),
    );
    let sweep = "classifiers: [knn]\nlanguage: en\nsweep: {data.train: [train.csv, noisy.csv]}\n";
    project.write(
        "exp.yaml",
        format!("task: wsd\ndata: {{train: train.csv, test: test.csv}}\n{sweep}"),
    );
    let printed = project.succeed(&["run", "exp.yaml", "--out", "run"]);
    let knn = Vec::from_iter(rows(&project).into_iter().filter(|row| row["system"] == "knn"));
    assert!(knn[0]["accuracy"] < knn[1]["accuracy"] && knn[0]["held_out"] > knn[1]["held_out"]);
    let starred = Vec::from_iter(
        printed.lines().filter(|line| line.contains(".csv  ") && line.contains('*')),
    );
    assert!(starred.len() == 1 && starred[0].starts_with("train.csv"), "{printed}");
    assert!(printed.starts_with("Each system's held-out accuracy"), "{printed}");
}

#[test]
fn a_plugin_that_fails_at_a_point_has_a_marked_blank_there() {
    let sweep =
        "classifiers: [knn]\nseed: [0, 1]\nsweep: {params.misbehaving.fault: [none, panic]}\n";
    let project = Project::on_sample(sweep);
    let fixture = repository("tests/fixtures/misbehaving.rs");
    let output =
        project.run(&["run", "exp.yaml", "--out", "run", "--plugins", &fixture]).expect_status(3);
    let own =
        Vec::from_iter(rows(&project).into_iter().filter(|row| row["system"] == "misbehaving"));
    assert!(!own[0]["accuracy"].is_empty() && own[0]["failure"].is_empty());
    assert!(own[1]["accuracy"].is_empty() && own[1]["failure"].contains("panicked"));
    let line = output.stdout.lines().find(|line| line.starts_with("panic ")).unwrap();
    assert_says(line, &["failed"]);
}

#[test]
fn an_error_at_one_point_keeps_the_others_and_marks_that_one() {
    let project = Project::on_rows(&bank_rows(12), "");
    let sweep = "classifiers: [knn]\nsweep: {data.train: [train.csv, broken.csv]}\n";
    project.write("broken.csv", "word,sense,text\nbank,x,no target here\n");
    project.write("exp.yaml", project.read("exp.yaml") + sweep);
    let output = project.run(&["run", "exp.yaml", "--out", "run"]).expect_status(3);
    assert_says(&output.stdout, &["with data.train=broken.csv", "line 2"]);
    let rows = rows(&project);
    assert_eq!(rows[0]["accuracy"], "1.000000");
    assert_says(&rows.last().unwrap()["failure"], &["broken.csv, line 2"]);

    project.write("train.csv", "word,sense,text\n");
    project.fail(&["run", "exp.yaml", "--out", "none"], &["with data.train=train.csv"]);
}

const SIX_POINTS: &str =
    "classifiers: [knn, nb-window1]\nseed: [0, 1]\nsweep: {params.knn.k: [1, 3, 9]}\n";

#[test]
fn shards_merge_into_the_folder_that_one_machine_writes() {
    let project = Project::on_sample(SIX_POINTS);
    project.run_into("whole", &[]);
    for (shard, saved) in [("4/4", 1), ("1/4", 3), ("1/4", 3), ("2/4", 5)] {
        let printed = project.succeed(&["run", "exp.yaml", "--out", "run", "--shard", shard]);
        assert_says(&printed, &[&format!("Points saved: {saved} of 6")]);
    }
    let merge = project.run(&["run", "exp.yaml", "--out", "run"]).expect_status(0);
    assert_says(&merge.stderr, &["Points already saved: 5 of 6"]);
    for file in ["sweep.csv", "results.json", "report.html"] {
        assert!(
            project.read(&format!("run/{file}")) == project.read(&format!("whole/{file}")),
            "{file}"
        );
    }
    assert_eq!(project.path("run").read_dir().unwrap().count(), 3);
}

#[test]
fn a_saved_point_is_not_used_after_its_data_changes() {
    let project = Project::on_rows(&bank_rows(12), "bank,shore,the river bank\n");
    project.write("exp.yaml", project.read("exp.yaml") + SIX_POINTS);
    project.succeed(&["run", "exp.yaml", "--out", "run", "--shard", "1/1"]);
    project.write("test.csv", project.read("test.csv").replace("shore", "money"));
    project.run_into("run", &[]);
    let own = rows(&project).into_iter().find(|row| row["system"] == "nb-window1").unwrap();
    assert_eq!(own["accuracy"], "0.000000");
}

#[test]
fn only_a_sweep_is_shared_out_and_shards_count_from_one() {
    let project = Project::on_sample("");
    project.fail(&["run", "--out", "run", "--slurm", "--", "exp.yaml"], &["only a sweep"]);
    let zeroth = project.run(&["run", "exp.yaml", "--out", "run", "--shard", "0/4"]);
    assert_says(&zeroth.expect_status(2).stderr, &["from 1 to N"]);
}
