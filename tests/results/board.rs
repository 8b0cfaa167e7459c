//! `sensemble board`.

use sensemble::runs::Results;
use sensemble::tasks::wsd::data::InventorySense;
use sensemble::tasks::wsd::scoring::{Votes, board};
use serde_json::{Value, json};

use super::{json, row};
use crate::support::data::FEW;
use crate::support::{Project, assert_says, benchmark_data, repository, system};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn the_paired_test_agrees_with_a_count_of_the_answer_files() {
    let project = Project::on_sample(FEW);
    let results = project.run_into("run", &[]);
    let board = &json(&project, &["board", "run"])[0];
    assert_eq!(row(board, "knn")["is_leader"], true);

    let key = std::fs::read_to_string(repository("experiments/sample/test.key")).unwrap();
    let right = |name: &str| {
        let answers = project.read(&format!("run/answers/{name}.txt"));
        Vec::from_iter(key.lines().map(|line| answers.lines().any(|answer| answer == line)))
    };
    let (own, leader) = (right("nb-topical"), right("knn"));
    let count = |outcome| own.iter().zip(&leader).filter(|&pair| pair == outcome).count();
    let (wins, losses) = (count((&true, &false)), count((&false, &true)));
    // Pascal's triangle gives the chances of each number of heads.
    let chances = (0..wins + losses).fold(vec![1.0], |above: Vec<f64>, _| {
        let padded = [&[0.0], &above[..], &[0.0]].concat();
        padded.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0).collect()
    });
    let p = 2.0 * chances[..=wins].iter().sum::<f64>();
    assert!(0 < wins && wins < losses);

    let versus = &row(board, "nb-topical")["versus_leader"];
    assert!((number(&versus["p"]) - p).abs() < 1e-12);
    assert_eq!(number(&versus["value"]), (wins as f64 - losses as f64) / 100.0);
    assert_eq!(versus, &system(&results, "nb-topical")["versus_leader"]);
    assert_eq!(row(board, "knn")["score"], system(&results, "knn")["test_interval"]);
}

#[test]
fn contribution_is_the_same_alone_among_others_and_when_copied() {
    let project = Project::on_sample("");
    let merit = |out, classifiers: &str| {
        let results = project.run_into(out, &["--set", &format!("classifiers={classifiers}")]);
        system(&results, "knn")["merit"].clone()
    };
    let alone = merit("alone", "[knn]");
    assert!(number(&alone["contribution"]["value"]) > 0.0);
    assert_eq!(alone, merit("all", "null"));
    assert_eq!(alone, merit("copied", "[knn, {plugin: knn, as: a}, {plugin: knn, as: z}]"));
    let changed = "[knn, {plugin: nb-topical, params: {window: 1}}]";
    assert_eq!(alone, merit("changed-reference", changed));

    let board = &json(&project, &["board", "copied"])[0];
    assert_eq!(["a", "knn", "z"].map(|name| row(board, name)["rank"].clone()), [1, 1, 1]);
    assert_eq!(project.answers("alone").len(), 4, "the reference ensemble is not listed");
}

#[test]
fn runs_share_a_board_only_if_data_and_folds_are_the_same() {
    let project = Project::on_sample(FEW);
    project.run_into("a", &[]);
    project.run_into("b", &["--set", "params.knn.k=1"]);
    project.run_into("other-folds", &["--set", "seed=1"]);
    project.run_into("other-data", &["--set", "words=[bank]"]);
    let boards = json(&project, &["board", "a", "b", "other-folds", "other-data"]);
    assert_eq!(boards.as_array().unwrap().len(), 3);

    let runs_of = |name: &str| {
        let rows = boards[0]["rows"].as_array().unwrap().iter();
        let mut runs = Vec::from_iter(
            rows.filter(|row| row["name"] == name).map(|row| row["run"].as_str().unwrap()),
        );
        runs.sort();
        runs
    };
    assert_eq!(runs_of("knn"), ["a", "b"]);
    assert_eq!(runs_of("nb-topical"), ["a, b"]);
    assert_says(&project.succeed(&["board", "a", "other-data"]), &["make 2 boards"]);
}

#[test]
fn instances_are_paired_by_content_when_files_list_them_in_another_order() {
    let project = super::hostile_project();
    project.write("exp.yaml", project.read("exp.yaml") + FEW);
    project.run_into("a", &[]);
    let test = project.read("test.csv");
    let mut lines = Vec::from_iter(test.lines());
    lines[1..].reverse();
    project.write("test.csv", lines.join("\n"));
    project.run_into("b", &[]);

    let boards = json(&project, &["board", "a", "b"]);
    assert_eq!(row(&boards[0], "knn")["run"], "a, b");
    let duel = &json(&project, &["compare", "a:knn", "b:knn"])["duel"];
    assert_eq!([&duel["wins"], &duel["losses"]], [0, 0]);
    assert!(number(&duel["both_wrong"]) > 0.0);
}

#[test]
fn an_answer_file_joins_the_board_of_its_data() {
    let project = Project::on_sample(FEW);
    project.run_into("run", &[]);
    let key = std::fs::read_to_string(repository("experiments/sample/test.key")).unwrap();
    let most = key.lines().skip(3).map(|line| format!("{line}/0.6 unheard-of/0.4\n"));
    project.write("=theirs.txt", most.collect::<String>());
    let board = &json(&project, &["board", "run", "=theirs.txt"])[0];
    let theirs = row(board, "=theirs.txt");
    assert_eq!(
        [&theirs["kind"], &theirs["rank"], &theirs["score"]["value"]],
        [&json!("outside"), &json!(1), &json!(0.97)]
    );
    assert_says(
        &project.succeed(&["board", "run", "=theirs.txt", "--format", "csv"]),
        &[",'=theirs.txt,outside,"],
    );

    project.write("other.txt", "art.n art.1 painting\n");
    project.fail(&["board", "run", "other.txt"], &["other.txt", "other data"]);
    project.fail(&["board", "=theirs.txt"], &["give a run folder"]);
    project.fail(&["board", "missing"], &["missing does not exist"]);
}

#[test]
fn without_test_labels_the_board_ranks_on_held_out_data() {
    let project = Project::on_sample(FEW);
    let results = project.run_into("run", &["--set", "data.test_key=null"]);
    let board = &json(&project, &["board", "run"])[0];
    assert_eq!(board["measure"], "held-out-accuracy");
    assert_eq!(
        row(board, "knn")["score"]["value"],
        system(&results, "knn")["held_out"]["accuracy"]
    );
    assert!(number(&row(board, "nb-window1")["versus_leader"]["p"]) < 0.05);
}

#[test]
fn a_board_is_ordered_as_asked_and_written_in_the_format_of_its_file() {
    let project = Project::on_sample("");
    project.run_into("run", &[]);
    project.succeed(&["board", "run", "--by", "contribution", "--out", "board.json"]);
    let boards: Value = serde_json::from_str(&project.read("board.json")).unwrap();
    let rows = boards[0]["rows"].as_array().unwrap().iter();
    let gains = Vec::from_iter(rows.filter_map(|row| row["contribution"].as_f64()));
    assert!(gains.len() > 20 && gains.is_sorted_by(|a, b| a >= b));

    project.fail(&["board", "run", "--out", "board.json"], &["--force"]);
    project.succeed(&["board", "run", "--out", "board.html"]);
    assert_says(&project.read("board.html"), &["<!doctype html>", "nb-window1"]);
}

#[test]
fn metrics_have_intervals_and_paired_tests() {
    let project = Project::new();
    project.succeed(&["run", &repository("experiments/quickstart-classes.yaml"), "--out", "run"]);
    let board = &json(&project, &["board", "run"])[0];
    let weak = row(board, "spelling");
    let [low, value, high] = ["low", "value", "high"].map(|end| number(&weak["score"][end]));
    assert!(low < value && value < high);
    assert!(number(&weak["versus_leader"]["p"]) < 0.05);
    assert!(weak["contribution"].is_number());
}

#[test]
fn published_figures_are_rows_only_on_their_whole_test_set() {
    let Some(_) = benchmark_data() else { return };
    let project = Project::new();
    for (set, paper, winner) in [("senseval2-en", 0.617, 0.642), ("senseval2-es", 0.669, 0.712)] {
        project.write("exp.yaml", format!("task: wsd\ndata: {set}\nclassifiers: [nb-window1]\n"));
        project.run_into(set, &[]);
        let board = &json(&project, &["board", set])[0];
        assert_eq!(row(board, "Ilhan 2001")["score"]["value"], paper);
        assert_eq!(row(board, "JHU 2001")["score"]["value"], winner);
        assert!(row(board, "JHU 2001")["rank"].is_null());
    }
    project.run_into("part", &["--set", "data=senseval2-en", "--set", "words=[art]"]);
    assert!(!project.succeed(&["board", "part"]).contains("published"));
}

#[test]
fn on_senseval_2_a_weak_but_different_classifier_contributes_more_than_a_stronger_one() {
    let Some(_) = benchmark_data() else { return };
    let project = Project::new();
    project.write(
        "exp.yaml",
        "task: wsd\ndata: senseval2-en\nclassifiers: [second-order, ngram-backoff]\n",
    );
    project.run_into("run", &[]);
    let board = &json(&project, &["board", "run"])[0];
    let (weak, strong) = (row(board, "second-order"), row(board, "ngram-backoff"));
    assert!(number(&weak["held_out"]["high"]) < number(&strong["held_out"]["low"]));
    assert!(number(&weak["contribution"]) > number(&strong["contribution"]));
}

#[test]
fn a_board_on_part_of_the_test_set_does_not_depend_on_the_other_labels() {
    let project = Project::on_sample(FEW);
    project.run_into("run", &[]);
    let (_, run) = Results::read_wsd(&project.path("run")).unwrap();
    let is_public = Vec::from_iter((0..100).map(|item| item % 4 == 0));
    let part = |votes: &Votes| board(&run.results, votes, Some(&is_public)).to_json();
    let relabelled = |side: bool| {
        let mut votes = run.votes.clone();
        let items = votes.test.items.iter_mut().zip(&is_public);
        items
            .filter(|&(_, &public)| public == side)
            .for_each(|(item, _)| item.gold = vec![InventorySense(0)]);
        part(&votes)
    };
    assert_says(&part(&run.votes), &["25 instances"]);
    assert_eq!(relabelled(false), part(&run.votes));
    assert_ne!(relabelled(true), part(&run.votes));
}
