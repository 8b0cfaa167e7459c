//! Dictionaries and all-words corpora, on a tiny WordNet.

mod glossaries;
mod readers;

use std::collections::BTreeMap;

use serde_json::Value;

use crate::results::browser::probe;
use crate::support::wordnet::{TRAINING, corpus, training_documents};
use crate::support::{Project, accuracy, assert_says, system};

/// A system's sense for each test instance, by its id.
fn answers(project: &Project, run: &str, name: &str) -> BTreeMap<String, String> {
    let text = project.read(&format!("{run}/answers/{name}.txt"));
    let fields = text.lines().map(|line| Vec::from_iter(line.split(' ').map(str::to_owned)));
    fields.map(|line| (line[1].clone(), line[2].clone())).collect()
}

/// The number of instances in each part of the test set, and a system's F1 there.
fn parts(results: &Value, name: &str) -> BTreeMap<String, (u64, f64)> {
    let parts = results["breakdown"].as_array().unwrap().iter();
    let figures =
        |it: &Value| (it["instances"].as_u64().unwrap(), it["f1"][name].as_f64().unwrap());
    parts.map(|part| (part["name"].as_str().unwrap().to_owned(), figures(part))).collect()
}

#[test]
fn words_and_senses_with_no_example_are_answered_from_the_dictionary() {
    let project = Project::on_all_words("");
    let results = project.run_into("run", &[]);
    let found = answers(&project, "run", "ensemble");
    assert_eq!([&found["d2.s0.t2"], &found["d3.s0.t4"]], ["bass%1:05:00::", "bass%1:07:00::"]);
    assert_eq!(answers(&project, "run", "lesk")["d5.s0.t6"], "bank%1:06:00::");
    // With no label, the baseline is the dictionary's first sense.
    assert_eq!(answers(&project, "run", "baseline")["d2.s0.t2"], "bass%1:07:00::");
    let parts = parts(&results, "baseline");
    assert_eq!((parts["noun"], parts["verb"].0), ((5, 0.4), 1));
    assert_eq!((parts["unseen word"], parts["unseen sense"]), ((2, 0.5), (1, 0.0)));
    // A plugin that expects an example of every sense takes part as it is.
    assert!(system(&results, "nb-window1")["failure"].is_null());
    assert_eq!(answers(&project, "run", "nb-window1")["d1.s0.t6"], "bank%1:17:00::");
}

#[test]
fn a_dictionary_needs_no_training_data() {
    let project = Project::on_all_words("");
    let results =
        project.run_into("run", &["--set", "data.train=[]", "--set", "data.train_key=null"]);
    assert_eq!((&results["data"]["train"], accuracy(&results, "ensemble")), (&0.into(), 1.0));
}

#[test]
fn no_label_of_a_held_out_document_reaches_a_plugin_that_learns_across_words() {
    let project = Project::on_all_words("classifiers: [lesk]\n");
    let numbers = Vec::from_iter((100..131).map(|number| format!("{number}/NUM")));
    let mut documents = training_documents();
    documents.push(vec![TRAINING[0]]);
    // Each document is long enough for several passages, and each sentence has its number.
    let numbered = documents.iter().zip(&numbers).map(|(sentences, number)| {
        Vec::from_iter(sentences.iter().cycle().take(40).map(|it| format!("{number} {it}")))
    });
    let numbered = Vec::from_iter(numbered);
    let documents =
        Vec::from_iter(numbered.iter().map(|it| it.iter().map(String::as_str).collect()));
    for (name, (xml, key)) in
        [("train", corpus(&documents[..30])), ("test", corpus(&documents[30..]))]
    {
        project.write(&format!("{name}.xml"), xml).write(&format!("{name}.key"), key);
    }
    project.write("plugins/remembers.rs", include_str!("../fixtures/remembers.rs"));
    let results = project.run_into("run", &[]);
    assert!(system(&results, "remembers")["held_out"]["attempted"].as_u64().unwrap() > 1000);
}

#[test]
fn the_order_of_senses_moves_no_held_out_or_cross_validated_figure() {
    let project = Project::on_all_words("classifiers: [lesk, graph-walk, relatives, knn]\n");
    let run = |out| project.run_into(out, &["--set", "data.cross_validate=true"]);
    let before = run("before");
    let reversed = |line: &str| {
        let mut fields = Vec::from_iter(line.split_whitespace());
        fields[6..].reverse();
        fields.join(" ") + "\n"
    };
    for index in ["dict/index.noun", "dict/index.verb"] {
        project.write(index, String::from_iter(project.read(index).lines().map(reversed)));
    }
    let after = run("after");
    assert_eq!(project.answers("before"), project.answers("after"));
    assert_eq!(system(&before, "lesk")["held_out"], system(&after, "lesk")["held_out"]);
}

#[test]
fn answers_go_out_and_come_back_as_the_official_scorer_has_them() {
    let project = Project::on_all_words("classifiers: [lesk]\n");
    let results = project.run_into("run", &[]);
    project.succeed(&["export", "run", "--keys", "--out", "out"]);
    let key = project.read("out/keys/baseline.key.txt");
    assert_says(&key, &["d2.s0.t2 bass%1:07:00::\n"]);
    project.write("theirs.txt", key.replace(' ', "\t"));
    for file in ["out/keys/baseline.key.txt", "run/answers/baseline.txt", "theirs.txt"] {
        let score = project.succeed(&["score", file, "test.key", "--json"]);
        let score: Value = serde_json::from_str(&score).unwrap();
        assert_eq!(score["f1"], accuracy(&results, "baseline"), "{file}");
    }
    assert_says(&project.succeed(&["board", "run", "theirs.txt"]), &["theirs"]);
}

#[test]
fn the_report_shows_definitions_beside_keys_and_f1_by_part() {
    let project = Project::on_all_words("classifiers: [centrality]\n");
    project.run_into("run", &["--test-errors"]);
    let Some(text) = probe(&project, "run", "return texts('#confusions, #parts').join()") else {
        return;
    };
    assert_says(
        text.as_str().unwrap(),
        &["unseen sense", "bank%1:06:00:: (a row of similar switches"],
    );
}

#[test]
fn an_encoder_reads_the_dictionary_once_and_its_run_outlives_the_cache() {
    let project = Project::on_all_words("encoder: letters\n");
    project.write("plugins/letters.rs", include_str!("../fixtures/letters.rs"));
    let run = |out| project.run(&["run", "exp.yaml", "--out", out]).expect_status(0).stderr;
    assert_says(&run("first"), &["This is done once"]);
    assert!(!run("second").contains("This is done once"));
    assert_eq!(project.answers("first"), project.answers("second"));
    assert_eq!(answers(&project, "first", "vector-examples")["d1.s0.t6"], "bank%1:17:00::");
    project.write("new.csv", "word,text\nbass.n,Anglers catch [[bass]] in the lake.\n");
    let before = project.succeed(&["predict", "first", "new.csv", "--json"]);
    assert_says(&before, &["a fish of lakes that anglers catch", "bass.n.02"]);
    project.succeed(&["cache", "clear"]);
    assert_eq!(project.succeed(&["predict", "first", "new.csv", "--json"]), before);
}

#[test]
fn predict_is_given_what_a_classifier_stored_and_can_do_without_it() {
    let project = Project::on_all_words("classifiers: [stores]\n");
    project.write("plugins/stores.rs", include_str!("../fixtures/stores.rs"));
    project.write("new.csv", "word,text\nbass.n,Anglers catch [[bass]] today.\n");
    // The second run is from the cache.
    for run in ["first", "second"] {
        project.run_into(run, &[]);
        project.succeed(&["predict", run, "new.csv"]);
    }
    project.write("second/record/stored.bin", "damaged");
    assert_says(&project.run(&["predict", "second", "new.csv"]).stderr, &["it learnt again"]);

    std::fs::remove_file(project.path("plugins/stores.rs")).unwrap();
    for _ in 0..2 {
        project.run_into("stock", &["--force", "--set", "classifiers=[latent-lesk]"]);
    }
    let with_store = project.succeed(&["predict", "stock", "new.csv", "--json"]);
    project.write("stock/record/stored.bin", "damaged");
    assert_eq!(project.succeed(&["predict", "stock", "new.csv", "--json"]), with_store);
}
