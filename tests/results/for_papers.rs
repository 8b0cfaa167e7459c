//! Tables and figures to put in a paper.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::data::{FEW, bank_rows};
use crate::support::{Project, accuracy, assert_says, repository};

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

#[test]
fn export_writes_the_ensembles_probabilities_and_each_figure_of_the_report() {
    let project = Project::on_sample(FEW);
    project.run_into("run", &[]);
    project.succeed(&["export", "run", "--out", "out"]);

    let (table, mut best) = (project.read("out/ensemble.csv"), BTreeMap::new());
    for line in table.lines().skip(1) {
        let (answer, score) = line.rsplit_once(',').unwrap();
        let (score, instance) = (score.parse::<f64>().unwrap(), answer.rsplit_once(',').unwrap().0);
        let top = best.entry(instance).or_insert((score, answer));
        *top = if score > top.0 { (score, answer) } else { *top };
    }
    let answers = BTreeSet::from_iter(best.values().map(|(_, answer)| answer.replace(',', " ")));
    assert_eq!(
        answers,
        project.read("run/answers/ensemble.txt").lines().map(str::to_owned).collect()
    );

    let files = Vec::from_iter(
        project.path("out/figures").read_dir().unwrap().map(|file| file.unwrap().path()),
    );
    // The report draws the error overlap as a table.
    assert_eq!(files.len(), project.read("run/report.html").matches("<figure>").count() + 1);
    for file in files {
        let svg = std::fs::read_to_string(file).unwrap();
        assert_says(&svg, &["xmlns=\"http://www.w3.org/2000/svg\"", "<title>"]);
        let mut reader = quick_xml::Reader::from_str(&svg);
        while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    }
}

#[test]
fn score_and_board_take_someones_own_classes() {
    let project = Project::new();
    project.succeed(&["run", &repository("experiments/quickstart-classes.yaml"), "--out", "run"]);
    project.write("theirs.tsv", project.read("run/classes.tsv"));
    let board = &super::json(&project, &["board", "run", "theirs.tsv"])[0];
    assert_eq!(super::row(board, "theirs.tsv")["score"], super::row(board, "ensemble")["score"]);
    assert_says(&project.succeed(&["export", "run", "--out", "out"]), &["2 figures"]);

    project.write("gold.tsv", "day\tmonday\nday\tfriday\ncity\tnew york\ncity\tboston\n");
    project.write("own.tsv", "a\tmonday\na\tfriday\nb\tnew york\nb\tboston\nb\tvia\nb\tfrom\n");
    let scores = super::json(&project, &["score", "own.tsv", "gold.tsv"]);
    // One class is exact, and the other is half intruders.
    assert!(
        (scores["class_f1"].as_f64().unwrap() - (1.0 + 2.0 / 3.0) / 2.0).abs() < 1e-9,
        "{scores}"
    );
}
