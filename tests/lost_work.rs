//! Nothing of the user's is deleted, and no finished run is thrown away.

use crate::support::Project;
use crate::support::data::FEW;

#[test]
fn force_never_deletes_a_file_that_the_run_did_not_write() {
    for own in ["answers/theirs.txt", "logs/notes.txt", "record/old/x.bin", "classes.tsv"] {
        let project = Project::on_sample("classifiers: [knn]\n");
        project.run_into("run", &[]);
        let own = format!("run/{own}");
        project
            .write(&own, "mine")
            .fail(&["run", "exp.yaml", "--out", "run", "--force"], &["move it"]);
        assert_eq!(project.read(&own), "mine");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_run_is_written_although_standard_error_is_full_or_has_no_reader() {
    let project = Project::on_sample(FEW);
    let full = std::fs::File::create("/dev/full").unwrap();
    let (_, unread) = std::io::pipe().unwrap();
    for (out, stderr) in [("full", std::process::Stdio::from(full)), ("unread", unread.into())] {
        let run = project.command(&["run", "exp.yaml", "--out", out]).stderr(stderr).output();
        assert!(run.unwrap().status.success());
        assert_eq!(project.results(out)["data"]["train"], 260);
    }
}

/// A run either stops and names the machine, or gives the answers that it gives with no limit.
#[test]
#[cfg(target_os = "linux")]
fn with_few_open_files_no_run_is_degraded() {
    let project = Project::on_sample(FEW);
    let corpus = crate::support::repository("experiments/sample/corpus.txt");
    project.write(
        "classes.yaml",
        format!(
            "task: classes\ndata: {{corpus: {corpus:?}}}\nmethod: paper\npaper: {{iterations: 2}}"
        ),
    );
    for (experiment, result) in
        [("exp.yaml", "answers/ensemble.txt"), ("classes.yaml", "classes.tsv")]
    {
        project.succeed(&["run", experiment, "--out", "whole", "--force"]);
        let mut stops = 0;
        for files in [10, 13, 16, 20] {
            let line = format!(
                "ulimit -n {files}; exec \"$0\" run {experiment} --no-cache --jobs 4 --out few --force"
            );
            let mut shell =
                project.command_of("sh".as_ref(), &["-c", &line, crate::support::PROGRAM]);
            let output = crate::support::Output::from(shell.output().unwrap());
            if output.status == Some(0) {
                assert_eq!(
                    project.read(&format!("few/{result}")),
                    project.read(&format!("whole/{result}"))
                );
            } else {
                crate::support::assert_says(&output.expect_status(1).stderr, &["open files"]);
                stops += 1;
            }
        }
        assert!(stops > 0);
    }
}
