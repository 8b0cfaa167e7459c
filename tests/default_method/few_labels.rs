//! One word with a few labels: its confidences, and what to label next.

use serde_json::Value;

use crate::support::Project;

const TRAIN: &str = "word,sense,text
bank,river,We fished from the bank of the river
bank,river,The muddy bank slid into the stream
bank,river,Reeds grow on the bank by the water
bank,river,A heron stood on the bank of the river
bank,river,They swam to the far bank of the stream
bank,river,The river burst over its bank in the flood
bank,money,The bank lent us money for a house
bank,money,She paid the cheque into the bank today
bank,money,The bank raised the interest on the loan
bank,money,My bank charges a fee on the account
bank,money,The bank refused the loan of money
bank,money,He keeps his money in a savings bank
bank,tilt,The plane went into a steep bank
";

fn trained_on(train: &str) -> Project {
    let project = Project::new();
    project.write("train.csv", train);
    project.write("exp.yaml", "task: wsd\nlanguage: en\ndata: {train: train.csv}");
    project.succeed(&["run", "exp.yaml", "--out", "run"]);
    project
}

fn confidence(project: &Project, text: &str) -> f64 {
    project.write("new.txt", text);
    let printed = project.succeed(&["predict", "run", "new.txt", "--json"]);
    serde_json::from_str::<Value>(&printed).unwrap()["confidence"].as_f64().unwrap()
}

#[test]
fn a_bare_word_gets_less_confidence_than_a_telling_context() {
    let project = trained_on(TRAIN);
    let bare = confidence(&project, "bank");
    assert!(bare < 0.7, "{bare}");
    assert!(confidence(&project, "Herons fished from the bank of the river") > bare);
    assert!(project.read("run/report.html").contains("expected calibration error"));
}

#[test]
fn one_seen_sense_is_not_certain() {
    let project = trained_on(&String::from_iter(TRAIN.split_inclusive('\n').take(7)));
    assert!((0.8..0.95).contains(&confidence(&project, "The bank lent us money")));
}

#[test]
fn select_writes_doubtful_new_rows_once_and_run_reads_them_back() {
    let project = trained_on(TRAIN);
    let lines = [
        "Herons fished from the bank of the river",
        "THE MUDDY BANK SLID INTO THE STREAM.",
        "Yes, one \"blood\" bank closed",
        "Yes, one \"blood\" bank closed",
    ];
    project.write("new.txt", lines.join("\n"));
    assert_eq!(project.succeed(&["select", "run", "new.txt"]).lines().count(), 1 + 2);
    let table = project.succeed(&["select", "run", "new.txt", "--count", "1"]);
    assert!(table.contains("[[bank]] closed") && !table.contains("Herons"), "{table}");

    let filled = table.lines().nth(1).unwrap().replace("bank,,", "bank,store,");
    let data = &trained_on(&format!("{TRAIN}{filled}\n")).results("run")["data"];
    assert!(data["train"] == 14 && data["senses"] == 4);
    project.write("new.txt", "Nothing of the kind");
    project.fail(&["select", "run", "new.txt"], &["none of the run's words"]);
}
