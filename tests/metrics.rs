//! Metric plugins that are junk or faulty, in runs and under `check`.

use serde_json::Value;

use crate::support::{Output, Project, assert_says, repository};

const HONEST: &str = "window, bigram, ppmi-positions";

/// Runs the sample with the honest metrics, and the odd one once for each of `habits`.
fn run(project: &Project, out: &str, method: &str, habits: &[&str]) -> Output {
    let odd = |(number, habit)| {
        format!(", {{plugin: odd-metric, as: {habit}{number}, params: {{habit: {habit}}}}}")
    };
    let metrics =
        format!("metrics=[{HONEST}{}]", habits.iter().enumerate().map(odd).collect::<String>());
    let (file, plugin) = (
        repository("experiments/quickstart-classes.yaml"),
        repository("tests/fixtures/odd-metric.rs"),
    );
    let mut arguments = vec![
        "run",
        &file,
        "--out",
        out,
        "--set",
        method,
        "--set",
        &metrics,
        "--set",
        "limits.seconds=5",
    ];
    if !habits.is_empty() {
        arguments.extend(["--plugins", &plugin]);
    }
    project.run(&arguments)
}

fn odd_rows(results: &Value) -> &[Value] {
    &results["metrics"].as_array().unwrap()[HONEST.split(',').count()..]
}

#[test]
fn junk_gets_no_weight_and_changes_nothing_although_it_is_the_majority() {
    let project = Project::new();
    run(&project, "clean", "method=null", &[]).expect_status(0);
    run(&project, "junk", "method=null", &["dense", "dense", "sparse", "sparse", "constant"])
        .expect_status(0);
    assert_eq!(project.read("junk/classes.tsv"), project.read("clean/classes.tsv"));
    for row in odd_rows(&project.results("junk")) {
        assert!(row["weight"] == 0.0 && row["contribution"] == 0.0, "{row}");
    }
}

#[test]
fn neither_length_nor_spelling_outweighs_use() {
    let project = Project::new();
    project.write(
        "plugins/length.rs",
        r#"use sensemble_api::prelude::*;
        #[derive(Default, Serialize, Deserialize)]
        struct Length;
        impl Metric for Length {
            fn vector(&self, corpus: &Corpus, word: Word) -> Vector {
                [corpus.spelling(word).len()].into_iter().collect()
            }
        }
        export_metric!("length", Length);"#,
    );
    // The words of a few classes are of one length, and are spelt alike.
    let mut random = fastrand::Rng::with_seed(1);
    let mut word = |class: usize| match class {
        ..2 => format!("{}{}", "x".repeat(12 + class), random.char('a'..='t')),
        _ => format!("{:x}", (class * 20 + random.usize(..20)).pow(2) * 7919 % 65_521 + 65_536),
    };
    let line = |number: usize| format!("l{} {} r{0}\n", number % 50, word(number % 50));
    project.write("text", String::from_iter((0..5000).map(line)));
    project.write("exp.yaml", "task: classes\ndata: {corpus: text, tokenised: true}");
    let results = project.run_into("run", &[]);
    let row = |name| results["metrics"].as_array().unwrap().iter().find(|row| row["name"] == name);
    let figure = |name, key: &str| row(name).unwrap()[key].as_f64().unwrap();
    assert!(figure("length", "evidence") > 4.0 && figure("length", "weight") == 0.0);
    assert!(figure("spelling", "weight") < figure("lin", "weight"));
}

#[test]
fn a_rare_form_learns_from_its_stem_although_its_own_context_misleads() {
    let project = Project::new();
    let animals = ["lizard", "snake", "frog", "toad"].map(|it| format!("the {it} eats flies\n"));
    let vehicles = ["lorry", "tram", "coach", "van"].map(|it| format!("a {it} needs fuel\n"));
    let text = (animals.concat() + &vehicles.concat()).repeat(9) + "a lizards eats fuel\n";
    project.write("text", text + "a rover eats fuel\na trams needs fuel\n");
    project.write("exp.yaml", "task: classes\ndata: {corpus: text}\nmetrics: [latent]");
    project.run_into("run", &[]);
    let grown = project.succeed(&["grow", "run", "snake", "frog", "--top", "3"]);
    assert!(grown.contains("lizards\t") && !grown.contains("rover"), "{grown}");
}

#[test]
fn a_word_learns_from_those_that_a_conjunction_joins_it_to() {
    let project = Project::new();
    // Only `y` occurs between two words in both orders. The fillers take the places of function words.
    let fillers = String::from_iter(('a'..='z').map(|it| format!("{it}a {it}b {it}c\n")));
    let animals = ["rana", "sapo", "lince"].map(|it| format!("el {it} come moscas\n"));
    let vehicles = ["tren", "coche", "barco"].map(|it| format!("un {it} gasta fuel\n"));
    let text =
        (fillers + "y\n").repeat(20) + "y\n" + &(animals.concat() + &vehicles.concat()).repeat(9);
    let joined = "rana y sapo\nsapo y rana\ntren y coche\nlince y gamo\nbarco y yate\n";
    project.write("text", text + joined);
    project.write("exp.yaml", "task: classes\ndata: {corpus: text}\nmetrics: [latent]");
    project.run_into("run", &[]);
    for (seed, near, far) in [("lince", "gamo", "yate"), ("barco", "yate", "gamo")] {
        let grown = project.succeed(&["grow", "run", seed, "--top", "3"]);
        assert!(grown.contains(near) && !grown.contains(far), "{grown}");
    }
}

#[test]
fn a_failed_metric_costs_only_its_own_row() {
    let faults = [
        ("panic", "no luck"),
        ("abort", "abort"),
        ("nan", "must be finite"),
        ("asymmetric", "must be symmetric"),
    ];
    // Only the paper's method re-parses, so that a metric can fail after it has shaped classes.
    for (method, last) in
        [("method=null", ("hang", "out of time")), ("method=paper", ("late-panic", "lost track"))]
    {
        let project = Project::new();
        let (habits, causes): (Vec<_>, Vec<_>) = faults.into_iter().chain([last]).unzip();
        run(&project, "clean", method, &[]).expect_status(0);
        assert_says(&run(&project, "faulty", method, &habits).expect_status(3).stdout, &causes);
        assert_eq!(project.read("faulty/classes.tsv"), project.read("clean/classes.tsv"));
        for (row, cause) in odd_rows(&project.results("faulty")).iter().zip(causes) {
            assert_says(row["failure"]["message"].as_str().unwrap(), &[cause]);
            assert_eq!(row["weight"], 0.0);
        }
    }
}

#[test]
fn a_run_in_which_every_metric_fails_is_an_error() {
    let (file, plugin) = (
        repository("experiments/quickstart-classes.yaml"),
        repository("tests/fixtures/odd-metric.rs"),
    );
    let (project, metrics) =
        (Project::new(), "metrics=[{plugin: odd-metric, params: {habit: nan}}]");
    for method in ["method=null", "method=paper"] {
        project.fail(
            &["run", &file, "--plugins", &plugin, "--set", metrics, "--set", method],
            &["every metric failed", "NaN"],
        );
    }
}

#[test]
fn check_finds_a_metric_that_loses_track_of_merges() {
    let project = Project::new();
    let source = std::fs::read_to_string(repository("tests/fixtures/odd-metric.rs")).unwrap();
    project.write("stale.rs", source.replace("\"stale\" =>", "\"\" =>"));
    let output = project.run(&["check", "stale.rs"]).expect_status(1);
    assert_says(&output.stdout, &["differed from those of a fresh start"]);
}

#[test]
fn a_new_metric_passes_its_checks_and_earns_weight() {
    let project = Project::new();
    project.succeed(&["new", "metric", "mine"]);
    project.succeed(&["check", "plugins/mine.rs"]);
    project.succeed(&["run", &repository("experiments/quickstart-classes.yaml"), "--out", "run"]);
    let results = project.results("run");
    let row =
        results["metrics"].as_array().unwrap().iter().find(|row| row["name"] == "mine").unwrap();
    assert!(
        row["weight"].as_f64().unwrap() > 0.05 && row["scores"]["ari"].as_f64().unwrap() > 0.3,
        "{row}"
    );
}

#[test]
fn a_map_of_counts_is_not_taken_for_features() {
    let project = Project::new();
    let source = std::fs::read_to_string(repository("tests/fixtures/counter.rs")).unwrap();
    let output =
        project.write("counter.rs", &source).run(&["check", "counter.rs"]).expect_status(1);
    assert_says(&(output.stdout + &output.stderr), &["count as f64", "put it first"]);

    let weighted = "v.into_iter().map(|(feature, count)| (feature, count as f64))";
    project.write("counter.rs", source.replace("v.into_iter()", weighted));
    project.succeed(&["check", "counter.rs"]);
}
