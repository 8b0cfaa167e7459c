//! `sensemble split`.

use std::collections::BTreeSet;

use sensemble::datasets::{Source, load};
use sensemble::text::ID_MASK;
use serde_json::Value;

use crate::support::{Project, repository};

fn column(project: &Project, file: &str, key: &str) -> Vec<String> {
    let cell = |line| serde_json::from_str::<Value>(line).unwrap()[key].to_string();
    project.read(file).lines().map(cell).collect()
}

#[test]
fn the_kit_and_the_private_set_share_no_instance_and_both_run() {
    let project = Project::new();
    let sample = repository("experiments/sample/train.xml");
    project.succeed(&["split", &sample, "--out", "course"]);
    let [kit, private] = ["kit/train", "private/test"]
        .map(|name| BTreeSet::from_iter(column(&project, &format!("course/{name}.jsonl"), "text")));
    assert_eq!((kit.len(), private.len()), (156, 104));
    assert!(kit.is_disjoint(&private));
    assert_eq!(std::fs::read_dir(project.path("course/kit")).unwrap().count(), 2);

    let data_of = |experiment: &str, out: &str| {
        project.succeed(&["run", experiment, "--set", "classifiers=[knn]", "--out", out]);
        project.results(out)["data"].clone()
    };
    assert_eq!(data_of("course/private/experiment.yaml", "private")["test"], 104);
    assert_eq!(data_of("course/kit/experiment.yaml", "kit")["train"], 156);

    // Put together again, the two are the data that they came from.
    let joined =
        project.read("course/kit/train.jsonl") + &project.read("course/private/test.jsonl");
    project
        .write("joined.jsonl", joined)
        .write("joined.yaml", "task: wsd\ndata: {train: joined.jsonl}")
        .write("whole.yaml", format!("task: wsd\ndata: {{train: {sample:?}}}"));
    assert_eq!(data_of("joined.yaml", "joined")["hash"], data_of("whole.yaml", "whole")["hash"]);
    project.fail(&["split", &sample, "--out", "course"], &["not empty"]);
}

#[test]
fn a_group_stays_on_one_side_and_every_word_can_be_learnt() {
    let project = Project::new();
    let rows = (0..40).map(|n| format!("bank,s{},the bank number {n},story {}\n", n % 2, n / 4));
    let table = format!("word,sense,text,group\nbar,pub,a bar,\n{}", rows.collect::<String>());
    project.write("mine.csv", table);
    project.succeed(&["split", "mine.csv", "--out", "course", "--test-share", "0.5"]);
    let [kit, private] = ["kit/train", "private/test"].map(|name| {
        BTreeSet::from_iter(column(&project, &format!("course/{name}.jsonl"), "group"))
    });
    assert!(private.len() == 5 && kit.is_disjoint(&private));
    assert!(project.read("course/kit/train.jsonl").contains("a [[bar]]"));
    let quickstart = repository("experiments/quickstart.yaml");
    project.fail(&["split", &quickstart, "--out", "again"], &["test set already"]);
}

#[test]
fn gold_classes_are_divided_and_the_corpus_is_kept_whole() {
    let project = Project::new();
    let original = repository("experiments/quickstart-classes.yaml");
    project.succeed(&["split", &original, "--out", "course"]);
    let corpus_of = |experiment: &str, out: &str| {
        project.succeed(&["run", experiment, "--set", "metrics=[window]", "--out", out]);
        project.results(out)["corpus"].clone()
    };
    let whole = corpus_of(&original, "whole");
    let [kit, private] =
        ["kit", "private"].map(|side| corpus_of(&format!("course/{side}/experiment.yaml"), side));
    for fact in ["tokens", "lines", "candidates", "gold_classes"] {
        assert!(kit[fact] == whole[fact] && private[fact] == whole[fact], "{fact}");
    }
    let words = |corpus: &Value| corpus["gold_words"].as_u64().unwrap();
    assert_eq!(words(&kit) + words(&private), words(&whole));
    let hidden = project.read("course/private/gold.tsv");
    let given = project.read("course/kit/gold.tsv");
    assert!(given.lines().skip(1).all(|line| hidden.lines().all(|other| other != line)));
}

#[test]
fn the_kit_keeps_tags_satellites_brackets_and_odd_senses() {
    let contexts = [
        "<wf pos='PRP'>They</wf> <head><wf pos='VBD'>called</wf></head> <wf pos='JJ'>well-off</wf>, <sat><wf pos='RP'>off</wf></sat>",
        "<sat>Off</sat> it wasn't <head>called</head>",
        "[[ a <head>call]</head> ]] <sat>off</sat>",
        "They <head>called</head> it <sat>all off</sat>.",
    ];
    let instance = |n: usize| {
        let (sense, context) = (["a|b", "NA", "['x']"][n % 3], contexts[n % 4]);
        let words = format!("w{n} ").repeat(9);
        format!(
            "<instance id='{n}'><answer senseid=\"{sense}\"/><context>{words}{context}</context></instance>"
        )
    };
    let project = Project::new();
    project.write(
        "all.xml",
        format!("<lexelt item='call'>{}</lexelt>", String::from_iter((0..12).map(instance))),
    );
    project.succeed(&["split", "all.xml", "--out", "course"]);
    let read = |file: &str| {
        let source = Source { train: project.path(file), ..Source::default() };
        let instances = load(&source, Some("en")).unwrap().train;
        let spell = |tokens: &[u32]| {
            Vec::from_iter(
                tokens.iter().map(|&token| (instances.spelling(token), token & !ID_MASK)),
            )
        };
        Vec::from_iter(instances.items.iter().map(|item| {
            format!(
                "{:?}",
                (&item.id, &item.senses, item.target, spell(&item.tokens), spell(&item.tags))
            )
        }))
    };
    let both = [read("course/kit/train.jsonl"), read("course/private/test.jsonl")].concat();
    assert_eq!(BTreeSet::from_iter(both), BTreeSet::from_iter(read("all.xml")));
}
