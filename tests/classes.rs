//! Class induction: both methods, their output, and `similar`.

mod growing;
mod scores;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Project, assert_says, benchmark_data, repository};

/// Runs a shipped experiment into `out`, with overrides, and gives its results.
fn run(project: &Project, experiment: &str, out: &str, settings: &[&str]) -> Value {
    let file = repository(&format!("experiments/{experiment}.yaml"));
    let mut arguments = vec!["run", &file, "--out", out];
    arguments.extend(settings.iter().flat_map(|setting| ["--set", setting]));
    project.succeed(&arguments);
    project.results(out)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn class_of<'a>(table: &'a str, word: &str) -> &'a str {
    let mut rows = table.lines().map(|line| line.split_once('\t').unwrap());
    rows.find(|row| row.1 == word).unwrap().0
}

#[test]
fn the_quick_start_finds_the_samples_classes_and_beats_the_paper() {
    let project = Project::new();
    let results = run(&project, "quickstart-classes", "run", &[]);
    let paper = results["reference"]["paper"].as_array().unwrap().last().unwrap();
    let class_f1 = |of: &Value| number(&of["scores"]["class_f1"]);
    assert!(class_f1(&results) > class_f1(paper).max(0.7));
    let table = project.read("run/classes.tsv");
    assert_eq!(class_of(&table, "monday"), class_of(&table, "friday"));
    assert_ne!(class_of(&table, "monday"), class_of(&table, "apples"));
    assert_ne!(class_of(&table, "cat"), class_of(&table, "bus"));
}

#[test]
fn classes_depend_on_neither_gold_nor_jobs_nor_the_cache() {
    for method in ["method=null", "method=paper"] {
        let project = Project::new();
        run(&project, "quickstart-classes", "first", &[method]);
        let no_gold = run(&project, "quickstart-classes", "cached", &[method, "data.gold=null"]);
        assert!(no_gold["scores"].is_null());
        let file = repository("experiments/quickstart-classes.yaml");
        project.succeed(&[
            "run",
            &file,
            "--set",
            method,
            "--out",
            "serial",
            "--jobs",
            "1",
            "--no-cache",
        ]);
        assert_eq!(project.read("first/classes.tsv"), project.read("cached/classes.tsv"));
        assert_eq!(project.read("first/classes.tsv"), project.read("serial/classes.tsv"));
    }
}

#[test]
fn the_hierarchy_holds_exactly_the_members_of_each_class() {
    fn below(hierarchy: &Value, node: &Value) -> BTreeSet<String> {
        let node = &hierarchy[node.as_u64().unwrap() as usize];
        let children = node["children"].as_array().unwrap().iter();
        let words: Vec<String> = serde_json::from_value(node["words"].clone()).unwrap();
        children.flat_map(|child| below(hierarchy, child)).chain(words).collect()
    }
    for method in ["method=null", "method=paper"] {
        let results = run(&Project::new(), "quickstart-classes", "run", &[method]);
        let classes = results["classes"].as_array().unwrap();
        assert!(results["hierarchy"].as_array().unwrap().len() > classes.len());
        for class in classes {
            let members: BTreeSet<String> =
                serde_json::from_value(class["members"].clone()).unwrap();
            assert_eq!(below(&results["hierarchy"], &class["node"]), members);
        }
    }
}

#[test]
fn a_metric_alone_scores_as_it_does_with_all_the_weight() {
    let settings = ["paper.alone=true", "paper.weights=[0, 2, 0]", "paper.iterations=3"];
    let results = run(&Project::new(), "iosif-2006-news", "run", &settings);
    assert_eq!(results["iterations"][2]["weights"], json!([0.0, 1.0, 0.0]));
    assert_eq!(results["metrics"][1]["alone"][2]["scores"], results["scores"]);
    assert_ne!(results["metrics"][2]["alone"][2]["scores"], results["scores"]);
}

#[test]
fn a_run_that_runs_out_of_candidates_says_so() {
    let project = Project::new();
    let file = repository("experiments/iosif-2006-news.yaml");
    let summary = project.succeed(&["run", &file, "--set", "data.candidates=[cat, dog, monday]"]);
    assert_says(&summary, &["stopped early", "every candidate is in one class"]);
}

#[test]
fn similar_shows_neighbours_metric_by_metric() {
    let project = Project::new();
    run(&project, "quickstart-classes", "run", &[]);
    let shown = project.succeed(&["similar", "run", "Monday"]);
    let line = shown.lines().find(|line| line.starts_with("ppmi-positions")).unwrap();
    assert_says(line, &["friday"]);
    project.fail(&["similar", "run", "mondey"], &["not among", "did you mean `monday`"]);
}

#[test]
fn words_stay_text_in_the_table_and_the_terminal() {
    let project = Project::new();
    project.write("text", "see =a1 now\nsee =b1 now\nsee \u{1b}[31mred now\nwe go\nwe run\n");
    project.write(
        "e.yaml",
        "task: classes\ndata: {corpus: text, tokenised: true}\nmetrics: [ppmi-positions]",
    );
    assert!(!project.succeed(&["run", "e.yaml", "--out", "run"]).contains('\u{1b}'));
    let table = project.read("run/classes.tsv");
    assert_eq!(class_of(&table, "'=a1"), class_of(&table, "'=b1"));
}

#[test]
fn faulty_settings_are_refused_with_a_remedy() {
    let project = Project::new();
    let file = repository("experiments/iosif-2006-news.yaml");
    for (setting, remedy) in [
        ("paper.margn=2", "did you mean `margin`"),
        ("paper.classes=0", "must be from 1"),
        ("paper.weights=[1, 2]", "one for each of window-50, window-10, window-2"),
        ("paper.weights=[0, 0, 0]", "not all 0"),
        ("data.candidates=golds", "must be all, gold, a list"),
        ("data.gold=null", "needs gold classes"),
        ("data.max_candidates=1000000", "to 30000"),
        ("metrics=[]", "no metric takes part"),
        ("params.window-2.size=0", "must be from 1"),
    ] {
        project.fail(&["run", &file, "--set", setting], &[remedy]);
    }
}

/// Overrides that put the news set in place of an experiment's own data.
const NEWS: &str = "data={name: news, candidates: gold}";

#[test]
fn the_papers_method_matches_an_independent_implementation() {
    if benchmark_data().is_none() {
        return;
    }
    let project = Project::new();
    let atis = run(&project, "iosif-2006-atis", "atis", &[]);
    let news = run(&project, "iosif-2006-news", "news", &[NEWS]);
    // Precision, recall, ARI and the first weight, from the same method written in NumPy.
    for (results, iteration, expected) in [
        (&atis, 1, [0.969, 0.047, 0.007, 0.586]),
        (&atis, 10, [0.845, 0.245, 0.065, 0.343]),
        (&atis, 20, [0.745, 0.395, 0.173, 0.207]),
        (&news, 1, [0.524, 0.008, 0.000, 0.423]),
        (&news, 20, [0.533, 0.134, 0.011, 0.475]),
    ] {
        let at = &results["iterations"][iteration - 1];
        let scores = &at["scores"];
        let found = [&scores["precision"], &scores["recall"], &scores["ari"], &at["weights"][0]];
        assert!(
            found
                .into_iter()
                .zip(expected)
                .all(|(found, expected)| (number(found) - expected).abs() < 0.001),
            "{at}"
        );
    }
}

#[test]
fn the_default_method_keeps_its_accuracy_on_the_development_sets() {
    if benchmark_data().is_none() {
        return;
    }
    let project = Project::new();
    for (name, least) in [("atis", 0.58), ("news", 0.25)] {
        let results = run(&project, "atis", name, &[&format!("data={name}")]);
        assert!(number(&results["scores"]["class_f1"]) >= least, "{name}");
    }
    let table = project.read("news/classes.tsv");
    let day = class_of(&table, "monday");
    assert_eq!(table.lines().filter(|line| line.starts_with(&format!("{day}\t"))).count(), 7);
    assert_eq!(class_of(&table, "germany"), class_of(&table, "china"));
}

#[test]
fn members_come_with_their_counts_and_the_best_fit_first() {
    for method in ["method=null", "method=paper"] {
        let project = Project::new();
        run(&project, "quickstart-classes", "run", &[method, "paper.iterations=5"]);
        let (members, table) = (project.read("run/members.csv"), project.read("run/classes.tsv"));
        assert!(members.starts_with("\u{feff}class,word,count,fit\n"));
        let rows = Vec::from_iter(members.lines().skip(1).map(|it| Vec::from_iter(it.split(','))));
        assert!(rows.iter().map(|row| row[..2].join("\t")).eq(table.lines()));
        let monday = rows.iter().find(|row| row[1] == "monday").unwrap();
        let corpus = std::fs::read_to_string(repository("experiments/sample/corpus.txt")).unwrap();
        assert_eq!(monday[2], corpus.to_lowercase().matches("monday").count().to_string());
        assert!(monday[3].parse::<f64>().unwrap() > 0.3);
        let falls = |pair: &[Vec<&str>]| pair[0][0] != pair[1][0] || pair[0][3] >= pair[1][3];
        assert_eq!(rows.windows(2).all(falls), method == "method=null");
    }
}
