//! Tables and figures to put in a paper.

use crate::support::data::{FEW, bank_rows};
use crate::support::{Project, accuracy, assert_says};

/// Has the runs `sample` and `own`, on different data. The second's name is full of markup.
fn two_data_sets() -> (Project, [serde_json::Value; 2]) {
    let project = Project::on_sample(FEW);
    let sample = project.run_into("sample", &[]);
    project.write("50%_a|b&c.csv", format!("word,sense,text\n{}", bank_rows(20)));
    project.write(
        "exp.yaml",
        "task: wsd\ndata: {train: 50%_a|b&c.csv}\nclassifiers: [knn, {plugin: svm, as: my_svm}]",
    );
    let own = project.run_into("own", &[]);
    (project, [sample, own])
}

#[test]
fn a_summary_has_a_row_for_each_system_and_a_column_for_each_data_set() {
    let (project, [sample, own]) = two_data_sets();
    let csv = project.succeed(&["board", "own", "sample", "--summary", "--format", "csv"]);
    let line = |name: &str| csv.lines().find(|line| line.starts_with(&format!("{name},"))).unwrap();
    assert_eq!(line("knn"), format!("knn,{},{}", accuracy(&own, "knn"), accuracy(&sample, "knn")));
    assert_eq!(line("my_svm"), format!("my_svm,{},", accuracy(&own, "my_svm")));

    let markdown =
        project.succeed(&["board", "own", "sample", "--summary", "--format", "markdown"]);
    let baseline = format!("| {:.1} |\n", 100.0 * accuracy(&sample, "baseline"));
    assert_says(
        &markdown,
        &["| --- | --: | --: |", r"| my\_svm | **100.0** |  |", r"50%\_a\|b\&c", &baseline],
    );
    project.fail(&["board", "own", "--summary", "--json"], &["markdown"]);
}

#[test]
fn markdown_and_latex_have_a_line_for_each_row_and_keep_names_as_text() {
    let (project, _) = two_data_sets();
    project.succeed(&["board", "own", "--out", "board.tex"]);
    project.succeed(&["board", "own", "--out", "board.md"]);
    let (latex, markdown) = (project.read("board.tex"), project.read("board.md"));
    assert_says(&latex, &[r"my\_svm &", r"\caption{50\%\_a$|$b\&c", r"\bottomrule", "\n{*} &"]);
    assert!(latex.is_ascii(), "{latex}");

    let cells = |line: &str, bar: &str| line.matches(bar).count();
    let in_latex = Vec::from_iter(
        latex.lines().filter(|line| line.ends_with(r"\\")).map(|line| cells(line, " & ")),
    );
    let in_markdown = Vec::from_iter(
        markdown.lines().filter(|line| line.starts_with('|')).map(|line| cells(line, " | ")),
    );
    // The heading, two classifiers, two ensembles and the baseline.
    assert_eq!(in_latex, [in_latex[0]; 6]);
    assert_eq!(in_markdown, [in_latex[0]; 7]);
}
