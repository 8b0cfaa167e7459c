//! Using a finished run: `predict`, and the CSV bridge to other programs.

mod joining;
mod raw_text;
mod targets;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::support::data::bank_rows;
use crate::support::{Project, accuracy, assert_says, repository, system};

fn predictions(project: &Project, input: &str) -> Vec<Value> {
    let lines = project.succeed(&["predict", "run", input, "--json"]);
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn predict_gives_the_runs_own_answers_and_votes() {
    for settings in ["", "method: paper\n"] {
        let project = Project::on_sample(settings);
        project.run_into("run", &[]);
        let answers = project.answers("run");
        let predicted = predictions(&project, &repository("experiments/sample/test.xml"));
        assert_eq!(predicted.len(), 100);
        for (row, prediction) in predicted.iter().enumerate() {
            let votes = prediction["votes"]
                .as_object()
                .unwrap()
                .iter()
                .map(|(name, vote)| (name.as_str(), vote));
            for (name, sense) in votes.chain([("ensemble", &prediction["sense"])]) {
                let line = [&prediction["word"], &prediction["id"], sense]
                    .map(|field| field.as_str().unwrap())
                    .join(" ");
                assert_eq!(answers[&format!("{name}.txt")].lines().nth(row), Some(line.as_str()));
            }
            assert!((0.25..=1.0).contains(&prediction["confidence"].as_f64().unwrap()));
        }
    }
}

#[test]
fn predict_finds_words_in_any_form_in_plain_text() {
    let project =
        Project::on_rows(&(bank_rows(12) + "run,move,she [[ran]] home\ncafé,place,a café\n"), "");
    project.run_into("run", &["--set", "language=en"]);
    project.write("new.txt", "Nothing here.\nHe ran along the river banks.\nA river bank, a savings [[bank]].\nTwo cafe\u{301}s.\n");
    let found = predictions(&project, "new.txt");
    let fields = |prediction: &Value| {
        ["id", "form", "sense"].map(|key| prediction[key].as_str().unwrap()).join(" ")
    };
    assert_eq!(
        Vec::from_iter(found.iter().map(fields)),
        ["2.1 ran move", "2.2 banks shore", "3.1 bank money", "4.1 cafe\u{301}s place"]
    );
    project.write("none.txt", "Nothing here.\n");
    let none = project.run(&["predict", "run", "none.txt"]).expect_status(0);
    assert_says(&none.stderr, &["none of the run's words", "bank"]);
    assert!(none.stdout.starts_with("id\tword\t") && none.stdout.lines().count() == 1);
}

#[test]
fn predict_answers_each_line_of_standard_input_before_the_next_arrives() {
    let project = Project::on_rows(&bank_rows(12), &bank_rows(1));
    project.run_into("run", &[]);
    let mut child = project
        .command(&["predict", "run", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    writeln!(input, "fishing from the river bank").unwrap();
    assert!(lines.next().unwrap().unwrap().starts_with("id\tword\tform\tsense\tconfidence\t"));
    assert!(lines.next().unwrap().unwrap().starts_with("1.1\tbank\tbank\tshore\t"));
    writeln!(input, "she paid the savings bank").unwrap();
    assert!(lines.next().unwrap().unwrap().starts_with("2.1\tbank\tbank\tmoney\t"));
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn predict_says_when_a_plugin_has_changed_or_gone() {
    let project = Project::on_sample("classifiers: [mine]\n");
    project.succeed(&["new", "classifier", "mine"]);
    project.run_into("run", &[]);
    project.write("new.txt", "the river bank\n").succeed(&["predict", "run", "new.txt"]);
    let edited = project.read("plugins/mine.rs")
        + "#[used]\nstatic EDIT: [u8; 4] = *b\"edit\";\n#[unsafe(no_mangle)]\nfn edited() {}\n";
    project
        .write("plugins/mine.rs", edited)
        .fail(&["predict", "run", "new.txt"], &["mine.rs", "has changed"]);
    project.succeed(&["predict", "run", "new.txt", "--allow-changed"]);
    std::fs::remove_file(project.path("plugins/mine.rs")).unwrap();
    project.fail(&["predict", "run", "new.txt"], &["mine.rs", "is gone"]);
}

#[test]
fn an_exported_table_comes_back_as_the_same_member() {
    // This one has the prior that any outside table has.
    let project = Project::on_sample("classifiers: [nb-window1, nb-topical, string-kernel]\n");
    let inside = project.run_into("run", &[]);
    project.succeed(&["export", "run", "--out", "csv"]);
    let outside = project.run_into(
        "mixed",
        &[
            "--set",
            "classifiers=[nb-window1, nb-topical]",
            "--set",
            "outside.string-kernel=csv/scores/string-kernel.csv",
        ],
    );
    assert_eq!(system(&outside, "string-kernel")["role"], "outside");
    assert_eq!(accuracy(&outside, "string-kernel"), accuracy(&inside, "string-kernel"));
    assert_eq!(
        project.read("mixed/answers/ensemble.txt"),
        project.read("run/answers/ensemble.txt")
    );
}

#[test]
fn a_faulty_outside_table_is_refused() {
    let project = Project::on_sample("classifiers: [knn]\n");
    project.run_into("run", &[]);
    project.succeed(&["export", "run", "--out", "csv"]);
    let table = project.read("csv/scores/knn.csv");
    let refuse = |table: &str, change: &str, phrases: &[&str]| {
        project
            .write("mine.csv", table)
            .fail(&["run", "exp.yaml", "--set", "outside.mine=mine.csv", "--set", change], phrases);
    };
    refuse(&table, "seed=1", &["mine.csv, line", "fold", "`seed`"]);
    refuse(&table, "data.cross_validate=true", &["`test` set"]);
    refuse(&table.replace("score", "p"), "seed=0", &["line 1", "`score`"]);
    refuse(&Vec::from_iter(table.lines().take(50)).join("\n"), "seed=0", &["has no score"]);
}

#[test]
fn a_formula_stays_text_in_exports_and_survives_the_way_back() {
    let project = Project::on_rows(
        &bank_rows(12).replace("shore", "=1+1").replace("she paid", "@she"),
        &bank_rows(2),
    );
    project.run_into("run", &[]);
    project.succeed(&["export", "run", "--out", "csv"]);
    assert_says(&project.read("csv/instances.csv"), &[",'=1+1,", ",'@she the savings [[bank]]"]);
    project.run_into("back", &["--set", "outside.copy=csv/scores/knn.csv"]);
    assert_eq!(project.read("back/answers/copy.txt"), project.read("run/answers/knn.txt"));
}

#[test]
fn predict_reads_a_table_by_either_set_of_headings_and_never_as_prose() {
    let project = Project::new();
    project.write(
        "train.csv",
        format!("lemma,label,sentence\n{}", bank_rows(12).replace("bank,", "bank.n,")),
    );
    project.write("exp.yaml", "task: wsd\ndata: {train: train.csv, columns: {word: lemma, sense: label, text: sentence}}\n");
    project.run_into("run", &[]);
    for table in ["lemma;sentence\nbank;the river bank\n", "word,text\nbank.n,the river bank\n"] {
        let found = predictions(project.write("new.csv", table), "new.csv");
        assert_eq!(
            (found.len(), &found[0]["word"], &found[0]["sense"]),
            (1, &"bank.n".into(), &"shore".into())
        );
    }
    project
        .write("new.csv", "id,body\n7,the river bank\n")
        .fail(&["predict", "run", "new.csv"], &["no column is headed"]);
    project.write("new.txt", "").fail(&["predict", "run", "new.txt"], &["empty"]);
    assert_eq!(
        predictions(project.write("new.txt", "a bank\rthe bank\r"), "new.txt")[1]["id"],
        "2.1"
    );
}

#[test]
fn an_outside_table_may_be_saved_by_a_spreadsheet() {
    let project = Project::on_sample("classifiers: [knn]\n");
    project.run_into("run", &[]);
    project.succeed(&["export", "run", "--out", "csv"]);
    let table = project.read("csv/scores/knn.csv").replace(',', "; ").replacen("score", "Score", 1);
    project.write("mine.csv", format!("\u{feff}My scores\n\n{table} \n").replace('\n', "\r\n"));
    project.run_into("back", &["--set", "outside.mine=mine.csv"]);
    assert_eq!(project.read("back/answers/mine.txt"), project.read("run/answers/knn.txt"));
}
