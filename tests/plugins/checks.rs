//! `sensemble check` passes what keeps the contract, and names the rule that anything else breaks.

use super::lab::{Lab, fixture_with};

#[test]
fn every_stock_classifier_and_metric_passes() {
    let lab = Lab::new();
    // Encoders need a model, so their own tests check them.
    let stock = lab.plugins("").into_iter().filter(|plugin| plugin["kind"] != "encoder");
    let libraries =
        Vec::from_iter(stock.map(|plugin| plugin["origin"].as_str().unwrap().to_owned()));
    assert!(libraries.len() > 23);
    let output = lab.prepare("check").args(libraries).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn each_check_catches_its_fault() {
    let lab = Lab::new();
    for (fault, check, cause) in [
        ("nan", "gives a finite score", "NaN"),
        ("wrong-count", "gives a finite score", "wrong number of scores"),
        ("random", "is deterministic", "HashMap"),
        ("need-two-senses", "copes with one sense", "no runner-up"),
        ("need-context", "copes with an empty context", "no context"),
        ("need-known-words", "copes with unseen words", "unknown word"),
        ("position", "regardless of the others", "alone"),
        ("remember", "carries no labels", "static"),
    ] {
        let outcome = lab.sensemble(&format!("check FIXTURE --set fault={fault}")).exits(1);
        outcome.line_with(&["FAIL", check]);
        outcome.line_with(&[cause]);
    }
}

#[test]
fn an_asymmetric_metric_fails() {
    let lab = Lab::new();
    lab.write("metric.rs", fixture_with("export_classifier!", "export_metric!"));
    lab.sensemble("check metric.rs --set fault=asymmetric")
        .exits(1)
        .line_with(&["FAIL", "symmetric"]);
}

#[test]
fn a_plugins_prints_are_shown() {
    let check = Lab::new().sensemble("check FIXTURE --set fault=print").succeeds();
    check.line_with(&["| hello from the plugin"]);
}

#[test]
fn a_misspelt_parameter_is_refused() {
    Lab::new().sensemble("check FIXTURE --set fualt=nan").exits(1).line_with(&["fualt", "`fault`"]);
}

#[test]
fn a_failing_unit_test_fails_the_check() {
    let lab = Lab::new();
    lab.sensemble("new classifier mine").succeeds();
    lab.sensemble("check plugins/mine.rs").succeeds();
    lab.write(
        "plugins/mine.rs",
        lab.read("plugins/mine.rs").replace("sense, \"shore\"", "sense, \"money\""),
    );
    let check = lab.sensemble("check plugins/mine.rs").exits(1);
    check.line_with(&["FAIL", "unit tests"]);
    check.line_with(&["a_river_bank_is_a_shore"]);
}
