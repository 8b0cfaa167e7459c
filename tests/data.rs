//! Users' own files, `score`, and named data sets.

mod many_files;
mod misread;
mod positions;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Project, accuracy, assert_says, benchmark_data, repository};

const EXPERIMENT: &str =
    "task: wsd\nclassifiers: [nb-topical]\ndata: {train: train.txt, test: test.txt}\n";

/// Rows in which one word of the context gives the sense away.
fn rows(count: usize) -> String {
    let row = |n| {
        format!(
            "bank;{};The banks {} {n}\r\n",
            ["1/3", "river side"][n % 2],
            ["lend to the café", "flood"][n % 2]
        )
    };
    (0..count).map(row).collect()
}

fn score(project: &Project, arguments: &[&str]) -> Value {
    serde_json::from_str(&project.succeed(&[&["score", "--json"], arguments].concat())).unwrap()
}

#[test]
fn a_spreadsheet_runs_and_its_answers_score_against_it() {
    let project = Project::new();
    let saved = |count| {
        let text = format!("\u{feff}My examples;;\r\n;;\r\nWord;Sense;Text\r\n{}", rows(count));
        Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))
    };
    project.write("train.txt", saved(20)).write("test.txt", saved(4)).write("e.yaml", EXPERIMENT);
    let output = project.run(&["run", "e.yaml", "--out", "run"]).expect_status(0);
    assert_says(&(output.stdout + &output.stderr), &["names no language", "English"]);
    assert_eq!(accuracy(&project.results("run"), "ensemble"), 1.0);
    assert_says(
        &project.read("run/answers/ensemble.txt"),
        &["bank.1 1_3\n", "bank.2 river_side\n"],
    );
    let score = score(&project, &["run/answers/ensemble.txt", "test.txt"]);
    assert_eq!((&score["correct"], &score["total"]), (&4.0.into(), &4.into()));
}

#[test]
fn a_bad_row_stops_the_run_with_its_file_line_and_remedy() {
    let project = Project::new();
    let table = format!("word;sense;text\r\n{}", rows(4));
    project.write("train.txt", &table).write("e.yaml", EXPERIMENT);
    project.write("test.txt", table + "bank;a;a bank by the bank");
    project.fail(&["run", "e.yaml", "--out", "run"], &["test.txt, line 6", "[[like this]]"]);
    assert!(!project.path("run").exists());
}

#[test]
fn score_counts_at_each_grain() {
    let project = Project::new();
    project.write("key", "w 1 leaf\nw 2 top\nw 3 top\n").write("map", "leaf 4 top\n");
    project.write("answers", "w.n 1 top\nw.n 2 top/0.5\n");
    for (grain, correct) in [("fine", 0.5), ("mixed", 0.75), ("coarse", 1.5)] {
        let score = score(&project, &["answers", "key", "--sensemap", "map", "--grain", grain]);
        assert_eq!(
            ["correct", "attempted", "total"].map(|name| score[name].as_f64().unwrap()),
            [correct, 1.5, 3.0]
        );
    }
    assert_says(&project.succeed(&["score", "answers", "key"]), &["33.33%", "16.67%"]);
    project.run(&["score", "answers", "key", "--grain", "coarse"]).expect_status(2);
}

#[test]
fn score_refuses_the_key_of_other_data() {
    let project = Project::new();
    project.write("answers", "w x7 a\n");
    project.fail(
        &["score", "answers", &repository("experiments/sample/test.key")],
        &["matches no instance", "x7", "bank"],
    );
}

/// Serves each request the file in `folder` that its address ends with, or else other bytes.
fn mirror(folder: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let request = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
            let path = request[0].split(' ').nth(1).unwrap();
            let mut endings = path.match_indices('/').map(|(at, _)| folder.join(&path[at + 1..]));
            let body = endings.find_map(|file| fs::read(file).ok());
            stream.write_all(b"HTTP/1.0 200 OK\r\n\r\n").unwrap();
            stream.write_all(&body.unwrap_or(b"Please sign in".to_vec())).unwrap();
        }
    });
    address
}

/// A project with no named sets, which can download only from a mirror of `folder`.
fn with_mirror(folder: PathBuf) -> Project {
    Project::new()
        .with_variable("SENSEMBLE_DATA", "sets")
        .with_variable("SENSEMBLE_MIRROR", &mirror(folder))
}

#[test]
fn a_missing_set_says_how_to_get_it() {
    let project = Project::new().with_variable("SENSEMBLE_DATA", "sets");
    project.write("e.yaml", "task: wsd\ndata: senseval2-es\n");
    project.fail(&["run", "e.yaml"], &["sensemble data get senseval2-es"]);
    let list = project.succeed(&["data", "list"]);
    assert!(list.contains("coarsewsd20") && !list.contains("present"), "{list}");
}

#[test]
fn a_download_with_the_wrong_hash_is_not_kept() {
    let project = with_mirror(repository("docs").into());
    let output = project.run(&["data", "get", "atis"]).expect_status(1);
    assert_says(&output.stdout, &["JointSLU", "terms"]);
    assert_says(&output.stderr, &["atis.train.iob", "not the pinned"]);
    assert_eq!(project.path("sets").read_dir().unwrap().count(), 0);
}

#[test]
fn every_set_downloads_with_its_pinned_hashes_and_damage_is_noticed() {
    let Some(data) = benchmark_data() else { return };
    for (name, file) in [
        ("senseval2-en", "key"),
        ("senseval2-es", "key"),
        ("nltk-senseval", "senseval.zip"),
        ("coarsewsd20", "yard/test.gold.txt"),
        ("atis", "atis.test.iob"),
        ("wordnet", "wordnet.zip"),
        ("all-words-en", "semcor.zip"),
    ] {
        let project = with_mirror(data.join(name));
        assert_says(&project.succeed(&["data", "get", name]), &["Saved"]);
        assert_says(&project.succeed(&["data", "get", name]), &["Already"]);
        assert_says(&project.succeed(&["data", "list"]), &["present"]);
        project.write(&format!("sets/{name}/{file}"), "changed");
        project.fail(&["data", "get", name], &["not as published"]);
    }
}
