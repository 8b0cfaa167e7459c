//! The cache, and run folders under interruption.

use std::fs;
use std::process::Stdio;
use std::time::Instant;

use serde_json::Value;

use crate::support::data::FEW;
use crate::support::{Project, assert_says};

/// Every run trains the reference classifiers, so these have just one cache entry each.
const REFERENCE: &str = "classifiers: [decision-list, nb-topical, nb-window1]\n";

/// The classifiers that a run trained, and did not take from the cache.
pub fn trained(results: &Value) -> Vec<&str> {
    let systems = results["systems"].as_array().unwrap().iter();
    systems
        .filter(|system| system["cost"]["cached"] == false)
        .map(|system| system["name"].as_str().unwrap())
        .collect()
}

fn entries(project: &Project) -> Vec<std::path::PathBuf> {
    fs::read_dir(project.path(".cache/results"))
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .collect()
}

#[test]
fn only_what_changed_is_trained_again() {
    let project = Project::on_sample(FEW);
    let all = ["knn", "nb-topical", "nb-window1"];
    let steps: [(&[&str], &[&str]); 7] = [
        (&[], &all),
        (&[], &[]),
        (&["--set", "method=paper"], &[]),
        (&["--set", "classifiers=[knn, svm]"], &["svm"]),
        (&["--set", "params.knn.k=2"], &["knn"]),
        (&["--set", "seed=1"], &all),
        (&["--no-cache"], &all),
    ];
    for (step, (arguments, expected)) in steps.into_iter().enumerate() {
        assert_eq!(
            trained(&project.run_into(&step.to_string(), arguments)),
            expected,
            "{arguments:?}"
        );
    }
    assert_eq!(project.answers("0"), project.answers("1"));
}

#[test]
fn a_damaged_entry_is_computed_again() {
    let project = Project::on_sample(REFERENCE);
    project.run_into("first", &[]);
    let damage: [fn(&mut Vec<u8>); 2] = [|bytes| bytes.truncate(100), |bytes| bytes[500] ^= 1];
    for (path, damage) in entries(&project).iter().zip(damage) {
        let mut bytes = fs::read(path).unwrap();
        damage(&mut bytes);
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(trained(&project.run_into("second", &[])).len(), 2);
    assert_eq!(project.answers("first"), project.answers("second"));
}

#[test]
fn the_cache_can_be_inspected_limited_and_cleared() {
    let project = Project::on_sample(REFERENCE);
    project.run_into("first", &[]);
    assert_says(&project.succeed(&["cache"]), &["3 results"]);
    assert_says(&project.succeed(&["cache", "clear"]), &["0 results"]);
    project.write(".cache/results/old", vec![0; 1 << 20]);
    let project = project.with_variable("SENSEMBLE_CACHE_MB", "1");
    project.run_into("second", &[]);
    assert!(entries(&project).len() == 3 && !project.path(".cache/results/old").exists());
}

#[test]
fn runs_at_once_share_a_cache_and_get_a_folder_each() {
    let project = Project::on_sample(FEW);
    let start = |_| {
        project
            .command(&["run", "exp.yaml"])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    assert!([1, 2, 3].map(start).iter_mut().all(|child| child.wait().unwrap().success()));
    project.run_into("alone", &["--no-cache"]);
    for number in 1..=3 {
        assert_eq!(project.answers(&format!("runs/exp-{number}")), project.answers("alone"));
    }
}

#[test]
fn a_killed_run_leaves_a_whole_folder_or_none_and_a_sound_cache() {
    let project = Project::on_sample("");
    let started = Instant::now();
    project.run_into("whole", &["--no-cache"]);
    let duration = started.elapsed();
    for step in 1..=16 {
        let out = format!("killed-{step}");
        let mut child = project
            .command(&["run", "exp.yaml", "--out", &out])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(duration * step / 40);
        child.kill().unwrap();
        child.wait().unwrap();
        if project.path(&out).exists() {
            assert_eq!(project.answers(&out), project.answers("whole"));
            project.succeed(&["export", &out, "--out", &format!("csv-{step}")]);
        }
    }
    let finished =
        entries(&project).iter().filter(|path| path.file_name().unwrap().len() == 64).count();
    let resumed = project.run_into("resumed", &[]);
    assert_eq!(trained(&resumed).len(), trained(&project.results("whole")).len() - finished);
    assert_eq!(project.answers("resumed"), project.answers("whole"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_no_run_folder() {
    let project = Project::on_sample(FEW);
    project.run_into("whole", &[]);
    // A limit on file size makes writes fail as a full disk does. The shared text still fits.
    let blocks =
        (fs::metadata(project.path("whole/record/corpus.bin")).unwrap().len() / 512).to_string();
    let script = "trap '' XFSZ; ulimit -f \"$1\"; exec \"$0\" run exp.yaml --out full";
    let mut command =
        project.command_of("/bin/sh".as_ref(), &["-c", script, crate::support::PROGRAM, &blocks]);
    assert_says(
        &crate::support::Output::from(command.output().unwrap()).expect_status(1).stderr,
        &["cannot"],
    );
    let names = fs::read_dir(project.path(""))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    assert_eq!(
        Vec::from_iter(std::collections::BTreeSet::from_iter(names)),
        [".cache", "exp.yaml", "whole"]
    );
}

#[test]
fn nothing_in_out_is_overwritten_unasked() {
    let project = Project::on_sample(FEW);
    project.write("mine/results.json", "my notes");
    project.fail(&["run", "exp.yaml", "--out", "mine", "--force"], &["mine", "not a run"]);
    project.fail(&["run", "exp.yaml", "--out", "exp.yaml"], &["is a file"]);
    assert_eq!(project.read("mine/results.json"), "my notes");

    fs::create_dir(project.path("run")).unwrap();
    project.run_into("run", &[]);
    project.fail(&["run", "exp.yaml", "--out", "run"], &["--force"]);
    project.run_into("run", &["--force", "--set", "classifiers=[svm]"]);
    assert!(
        project.path("run/answers/svm.txt").exists()
            && !project.path("run/answers/knn.txt").exists()
    );
    project
        .write("run/notes.txt", "keep")
        .fail(&["run", "exp.yaml", "--out", "run", "--force"], &["notes.txt"]);
}

#[test]
fn a_damaged_or_newer_run_is_refused() {
    let project = Project::on_sample(FEW);
    project.run_into("run", &[]);
    let mut bytes = fs::read(project.path("run/record/scores.bin")).unwrap();
    bytes[4000] ^= 1;
    project
        .write("run/record/scores.bin", bytes)
        .fail(&["export", "run", "--out", "csv"], &["scores.bin", "damaged"]);
    project
        .write("run/results.json", r#"{"format": 999}"#)
        .fail(&["export", "run", "--out", "csv"], &["newer sensemble"]);
}
