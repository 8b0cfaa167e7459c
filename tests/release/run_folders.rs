//! Every command that reads a run folder still gives the figures that it gave. It may give more.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Deserializer, Value};

use super::released_project;

/// Sentences for people, which may be reworded.
const WORDING: [&str; 5] = ["basis", "summary", "note", "title", "run"];

#[track_caller]
fn assert_holds(found: &Value, released: &Value, place: &str) {
    match (found, released) {
        (Value::Object(_), Value::Object(fields)) => {
            for (key, field) in fields.iter().filter(|(key, _)| !WORDING.contains(&key.as_str())) {
                assert_holds(&found[key], field, &format!("{place}/{key}"));
            }
        }
        (Value::Array(found), Value::Array(items)) => {
            assert_eq!(found.len(), items.len(), "{place}");
            for (at, (found, item)) in found.iter().zip(items).enumerate() {
                assert_holds(found, item, &format!("{place}/{at}"));
            }
        }
        // `predict` trains again, and sums differ a little between processors.
        (Value::Number(found), Value::Number(number)) => {
            let tolerance = if place.ends_with("confidence") { 1e-3 } else { 1e-9 };
            let gap = found.as_f64().unwrap() - number.as_f64().unwrap();
            assert!(gap.abs() <= tolerance, "{place}: {found} was {number}");
        }
        _ => assert_eq!(found, released, "{place}"),
    }
}

fn json_values(text: &str) -> Value {
    Deserializer::from_str(text).into_iter::<Value>().map(Result::unwrap).collect()
}

fn csv_rows(text: &str) -> Value {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let rows = reader.deserialize::<BTreeMap<String, String>>();
    rows.map(|row| serde_json::json!(row.unwrap())).collect()
}

#[test]
fn board_compare_predict_score_and_similar_print_the_released_figures() {
    let project = released_project();
    for (number, line) in (1..).zip(project.read("commands.txt").lines()) {
        let printed = project.succeed(&Vec::from_iter(line.split(' ')));
        let released = project.read(&format!("printed/{number}.jsonl"));
        let (printed, mut released) = (json_values(&printed), json_values(&released));
        // `predict` fits the second tier again, and the default's has changed. The paper's has not.
        if line.starts_with("predict wsd") {
            for (row, found) in
                released.as_array_mut().unwrap().iter_mut().zip(printed.as_array().unwrap())
            {
                let row = row.as_object_mut().unwrap();
                row.remove("confidence");
                let votes = row["votes"].as_object_mut().unwrap();
                votes.retain(|name, _| found["votes"].get(name).is_some());
                // Where the members are unanimous, the answer must stand.
                if found["votes"].as_object().unwrap().values().any(|vote| *vote != found["sense"])
                {
                    row.remove("sense");
                }
            }
        }
        assert_holds(&printed, &released, line);
    }
}

#[test]
fn export_writes_the_released_tables() {
    let project = released_project();
    for (run, released) in [("wsd", "exported/wsd"), ("grading/run", "exported/grading")] {
        let out = format!("again/{run}");
        project.succeed(&["export", run, "--out", &out]);
        let scores = fs::read_dir(project.path(released).join("scores")).unwrap();
        let scores = scores.map(|file| format!("scores/{}", file.unwrap().file_name().display()));
        for name in scores.chain(["instances.csv".to_owned()]) {
            let [found, released] =
                [&out, released].map(|folder| csv_rows(&project.read(&format!("{folder}/{name}"))));
            assert_holds(&found, &released, &name);
        }
    }
}

#[test]
fn a_released_sweep_is_known_for_one_and_force_replaces_any_released_run() {
    let project = released_project();
    project.fail(&["compare", "sweep", "wsd"], &["a sweep keeps no answers"]);
    for run in ["wsd", "sweep", "classes", "classes-paper", "cross-validated"] {
        project.succeed(&["run", &format!("{run}.yaml"), "--out", run, "--force"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_released_grading_folder_can_be_graded_into_again() {
    let project = released_project();
    let scores = || {
        let mut rows = csv_rows(&project.read("grading/grades.csv"));
        let rows = rows.as_array_mut().unwrap().iter_mut();
        Vec::from_iter(rows.map(|row| [row["submission"].take(), row["score"].take()]))
    };
    let released = scores();
    project.run(&["grade", "wsd.yaml", "class", "--out", "grading"]).expect_status(3);
    assert_eq!(scores(), released);
}
