//! Built libraries: which are found, and which are refused.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::fs;

use super::lab::{Lab, SYSTEMS, fixture_with, stock_library};
use crate::support::PROGRAM;

#[test]
fn the_host_runs_whichever_libraries_lie_beside_it() {
    let lab = Lab::new();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let copy = folder.path().join(format!("sensemble{EXE_SUFFIX}"));
    // Unlike a copy, a link is never open for writing when another test starts a process.
    fs::hard_link(PROGRAM, &copy).unwrap();
    let listed = || {
        let output = lab.command_of(&copy, &["plugins", "--json"]).output().unwrap();
        let listing: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let describe = |plugin: &serde_json::Value| {
            format!("{} {}", plugin["name"].as_str().unwrap(), plugin["stock"])
        };
        Vec::from_iter(listing["plugins"].as_array().unwrap().iter().map(describe))
    };
    let place = |name: &str, file: &str| {
        let path = folder.path().join(format!("{DLL_PREFIX}{file}{DLL_SUFFIX}"));
        fs::copy(stock_library(name), &path).map(|_| path).unwrap()
    };
    place("knn", "stock_knn");
    assert_eq!(listed(), ["knn true"]);
    let added = place("svm", "mine");
    assert_eq!(listed(), ["knn true", "svm false"]);
    fs::remove_file(added).unwrap();
    assert_eq!(listed(), ["knn true"]);
}

#[test]
fn a_file_that_is_no_plugin_gets_one_sentence_with_its_path_and_a_remedy() {
    for system in SYSTEMS {
        let lab = Lab::on(system);
        let whole = fs::read(stock_library("knn")).unwrap();
        lab.write("bad/text.so", "not a library");
        lab.write("bad/empty.so", "");
        fs::write(lab.path("bad/cut.so"), &whole[..whole.len() / 4]).unwrap();
        lab.write("bad/unexported.rs", "pub fn answer() {}");
        let list = lab.sensemble("plugins --plugins bad").succeeds();
        for file in ["text.so", "empty.so", "cut.so"] {
            list.line_with(&[&format!("bad/{file}"), "rebuild it"]);
        }
        list.line_with(&["bad/unexported.rs", "not a sensemble plugin", "export_classifier!"]);
    }
}

#[test]
fn a_constructor_that_crashes_and_a_name_that_is_a_path_are_refused() {
    let lab = Lab::new();
    lab.write("bad/early.rs", fixture_with("(\"\", \"\");", "(\"segfault\", \"\");"));
    lab.write("bad/sly.rs", fixture_with("\"misbehaving\"", "\"../sly\""));
    let list = lab.sensemble("plugins --plugins bad").succeeds();
    list.line_with(&["bad/early.rs", "segmentation fault"]);
    list.line_with(&["bad/sly.rs", "has the name \"../sly\""]);
}

#[test]
fn plugins_that_share_a_name_are_both_named_and_stock_is_never_replaced() {
    let lab = Lab::new();
    lab.write("twin.rs", lab.read("misbehaving.rs"));
    fs::copy(stock_library("knn"), lab.path("my-knn.so")).unwrap();
    let run = lab.sensemble(
        "run experiments/quickstart.yaml --plugins misbehaving.rs --plugins twin.rs --plugins my-knn.so --out out",
    ).exits(3);
    run.line_with(&["misbehaving.rs", "twin.rs", "rename"]);
    run.line_with(&["my-knn.so", "stock_knn", "rename"]);
    assert!(lab.path("out/answers/knn.txt").exists());
    assert!(!lab.path("out/answers/misbehaving.txt").exists());
}

#[test]
fn one_file_reached_twice_is_one_plugin() {
    let lab = Lab::new();
    lab.sensemble("new classifier mine").succeeds();
    let list = lab
        .sensemble("plugins --plugins plugins --plugins ./plugins/../plugins/mine.rs")
        .succeeds();
    assert_eq!(list.text.matches("from plugins/mine.rs").count(), 1);
    assert!(!list.text.contains("did not load"));
}

#[test]
fn purging_the_cache_deletes_the_copies() {
    let lab = Lab::new();
    lab.sensemble("plugins").succeeds();
    assert!(lab.path(".cache/libraries").exists());
    lab.sensemble("cache purge").succeeds();
    assert!(!lab.path(".cache/libraries").exists());
}

#[test]
fn damaged_copies_in_the_cache_are_replaced() {
    let lab = Lab::new();
    let before = lab.sensemble("plugins --json").succeeds().text;
    for kind in [DLL_SUFFIX, ".json"] {
        for entry in fs::read_dir(lab.path(".cache/libraries")).unwrap().map(Result::unwrap) {
            if entry.file_name().to_string_lossy().ends_with(kind) {
                fs::write(entry.path(), "damaged").unwrap();
            }
        }
        lab.run_with(&[], "").succeeds();
        assert_eq!(lab.sensemble("plugins --json").succeeds().text, before);
    }
}
