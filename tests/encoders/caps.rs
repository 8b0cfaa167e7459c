//! What the stock classifiers say when a word is too large to use in full.

use crate::support::{Project, assert_says};

#[test]
fn a_classifier_says_that_it_reached_its_cap() {
    let logs = |count: usize| {
        let row = |n| format!("bank,sense{},a{} bank b{}\n", n % 2, n / 100, n % 100);
        let project =
            Project::on_rows(&String::from_iter((0..count).map(row)), "bank,sense0,the bank\n");
        project.run_into("run", &["--set", "classifiers=[knn, kernel-ridge, second-order]"]);
        let log = |name| std::fs::read_to_string(project.path(&format!("run/logs/{name}.txt")));
        ["knn", "kernel-ridge", "second-order"].map(|name| log(name).unwrap_or_default())
    };
    assert_eq!(logs(400), ["", "", ""]);
    for log in logs(8200) {
        assert_says(&log, &["note: a word has"]);
    }
}
