//! Held-out and cross-validated figures that mean what they say.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::data::{FEW, bank_rows};
use crate::support::{Project, accuracy, assert_says, system};

fn held_out(results: &Value, name: &str) -> f64 {
    system(results, name)["held_out"]["accuracy"].as_f64().unwrap()
}

/// Sentences of random words around `bank`, each with one of two random senses.
fn random_rows(count: usize, random: &mut fastrand::Rng) -> Vec<(char, String)> {
    let row = |_| {
        let words = Vec::from_iter((0..8).map(|_| format!("w{}", random.u32(..300))));
        (random.char('a'..='b'), format!("{} bank {}", words[..4].join(" "), words[4..].join(" ")))
    };
    (0..count).map(row).collect()
}

/// Each training instance's sense and fold, by its text.
fn folds(project: &Project) -> BTreeMap<String, (String, String)> {
    project.run_into("run", &["--set", "classifiers=[knn]", "--set", "language=en"]);
    project.succeed(&["export", "run", "--out", "csv"]);
    let mut reader = csv::Reader::from_path(project.path("csv/instances.csv")).unwrap();
    let rows = reader.deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
    rows.map(|row| (row["text"].clone(), (row["sense"].clone(), row["fold"].clone()))).collect()
}

#[test]
fn words_too_small_to_hold_out_move_no_figure_and_are_counted() {
    let lone: String = (0..40).map(|n| format!("word{n},s,[[word{n}]] alone\n")).collect();
    let copies = "seal,animal,A seal dived.\nseal,wax,a seal dived\n";
    let settings = ["--set", "language=en", "--set", "classifiers=[nb-window1, nb-topical]"];
    let rows = bank_rows(30) + "bank,shore,she paid the savings bank dearly\n";
    let before = Project::on_rows(&rows, "").run_into("run", &settings);
    let project = Project::on_rows(&(rows + &lone + copies), "");
    let after = project.run_into("run", &settings);
    for name in ["baseline", "ensemble", "nb-window1"] {
        for figure in ["held_out", "test", "merit"] {
            assert_eq!(system(&after, name)[figure], system(&before, name)[figure], "{name}");
        }
    }
    assert_eq!(after["data"]["not_held_out"], 42);
    assert_says(&after["data"]["notes"].to_string(), &["only one example", "(42)", "41"]);
    project.write("new.txt", "word7 again\n");
    assert_says(&project.succeed(&["predict", "run", "new.txt"]), &["word7\ts\t"]);
}

#[test]
fn a_word_of_one_group_has_no_figures_and_is_still_answered() {
    let project = Project::on_rows("", "");
    let rows = bank_rows(12).replace('\n', ",one\n");
    project.write("train.csv", format!("word,sense,text,group\n{rows}"));
    let results = project.run_into("run", &["--set", "language=en"]);
    assert_eq!(results["evaluation"], "unscored");
    assert!(system(&results, "knn")["held_out"].is_null());
    project.write("new.txt", "we fished from the river bank\n");
    assert_says(&project.succeed(&["predict", "run", "new.txt"]), &["shore"]);
    assert_says(&project.succeed(&["board", "run"]), &["knn"]);
}

#[test]
fn each_sense_is_spread_evenly_over_the_folds() {
    let mut random = fastrand::Rng::with_seed(1);
    for size in [7, 23, 40] {
        let rows = (0..size).map(|n| format!("bank,s{},x{n} bank\n", random.u8(..4)));
        let mut counts: BTreeMap<String, [usize; 5]> = BTreeMap::new();
        for (sense, fold) in folds(&Project::on_rows(&rows.collect::<String>(), "")).into_values() {
            for key in [sense, "all".to_owned()] {
                counts.entry(key).or_default()[fold.parse::<usize>().unwrap()] += 1;
            }
        }
        for counts in counts.values() {
            assert!(counts.iter().max().unwrap() - counts.iter().min().unwrap() <= 1, "{counts:?}");
        }
    }
}

#[test]
fn copies_share_a_fold_whatever_their_case_accents_punctuation_or_distant_context() {
    let passage = "one two three four five six seven eight nine ten bank a b c d e f g h i j";
    let copies = [
        ["a well-known bank isn't here", "“A wellknown BANK isnt here!”"].map(String::from),
        ["the café's bank", "(the cafe’s bank)."].map(String::from),
        [format!("first of all {passage}"), format!("{passage} and so on")],
    ];
    // Each fold would get one of a pair if they were not known for copies.
    for pair in copies {
        let rows = format!("bank,x,{}\nbank,x,{}\nbank,y,other bank\n", pair[0], pair[1]);
        let folds = folds(&Project::on_rows(&rows, ""));
        let of_x = Vec::from_iter(folds.values().filter(|(sense, _)| sense == "x"));
        assert_eq!(of_x[0], of_x[1], "{pair:?}");
    }
}

#[test]
fn with_random_labels_every_figure_is_at_chance_despite_copies_and_lone_words() {
    let mut random = fastrand::Rng::with_seed(0);
    let thrice = |(sense, text): &(char, String)| {
        format!(
            "bank,{sense},{text}\nbank,{sense},{text}!\nbank,{sense},({})\n",
            text.to_uppercase()
        )
    };
    let mut train: String = random_rows(200, &mut random).iter().map(thrice).collect();
    train.extend((0..300).map(|n| format!("word{n},s,[[word{n}]] alone\n")));
    let test = random_rows(200, &mut random).iter().map(thrice).collect::<String>();
    for test in ["", &test] {
        let project = Project::on_rows(&train, test);
        project.write("exp.yaml", project.read("exp.yaml") + FEW + "language: en\n");
        let results = project.run_into("run", &[]);
        for system in results["systems"].as_array().unwrap() {
            for figure in ["held_out", "test"].map(|part| system[part]["accuracy"].as_f64()) {
                // That is three standard errors for 200 sentences.
                assert!(figure.is_none_or(|figure| (figure - 0.5).abs() < 0.106), "{system}");
            }
        }
    }
}

#[test]
fn test_rows_that_are_training_rows_are_counted_and_the_score_without_them_is_shown() {
    let test = "bank,shore,We fished from the river bank on day 3.\nbank,shore,a savings bank\n";
    let project = Project::on_rows(&bank_rows(12), test);
    let output = project.run(&["run", "exp.yaml", "--out", "run"]).expect_status(0);
    assert_says(&output.stderr, &["copies of training instances", "1 (\"bank.1\")"]);
    assert_says(&output.stdout, &["without copies"]);
    let results = project.results("run");
    assert_eq!(accuracy(&results, "nb-window1"), 0.5);
    assert_eq!(system(&results, "nb-window1")["test_without_copies"]["accuracy"], 0.0);
}

#[test]
fn compare_leads_with_the_held_out_verdict() {
    let project = Project::on_sample(FEW);
    let results = project.run_into("run", &[]);
    let printed = project.succeed(&["compare", "run", "knn", "nb-window1"]);
    assert!(printed.find("On held-out").unwrap() < printed.find("On the test set").unwrap());
    assert_says(&printed, &[&format!("{:.1} (", 100.0 * held_out(&results, "knn"))]);
}

#[test]
fn a_row_that_names_two_runs_shows_only_what_is_true_of_both() {
    let project = Project::on_sample("");
    let alone = project.run_into("alone", &["--set", "classifiers=[nb-undersmoothed]"]);
    let among = project.run_into(
        "among",
        &["--set", "classifiers=[nb-undersmoothed, {plugin: nb-undersmoothed, as: copy}]"],
    );
    let selected = |results| &system(results, "nb-undersmoothed")["selected"];
    assert_ne!(selected(&alone), selected(&among));
    let boards: Value =
        serde_json::from_str(&project.succeed(&["board", "alone", "among", "--json"])).unwrap();
    let mut rows = boards[0]["rows"].as_array().unwrap().iter();
    let row = rows.find(|row| row["name"] == "nb-undersmoothed").unwrap();
    assert!(row["selected"].is_null() && row["contribution"].is_number(), "{row}");
}

#[test]
fn an_ensemble_of_one_metric_scores_as_that_metric_with_thousands_of_candidates() {
    let mut random = fastrand::Rng::with_seed(0);
    let line = |n: usize| {
        let word = n % 2600;
        let mut context = || word % 9 * 3 + random.usize(..8);
        format!("l{} w{word} r{}\n", context(), context())
    };
    let project = Project::new();
    project.write("corpus.txt", (0..7800).map(line).collect::<String>());
    project.write("gold.tsv", (0..90).map(|n| format!("c{}\tw{n}\n", n % 9)).collect::<String>());
    project.write(
        "exp.yaml",
        "task: classes\ndata: {corpus: corpus.txt, gold: gold.tsv}\nmetrics: [window]\n",
    );
    let results = project.run_into("run", &[]);
    assert_eq!(results["metrics"][0]["scores"], results["scores"]);
}
