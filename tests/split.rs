//! `sensemble split`.

use std::collections::BTreeSet;

use sensemble::datasets::{Source, load};
use sensemble::text::instances::{ID_MASK, spelling};
use serde_json::Value;

use crate::support::data::bank_rows;
use crate::support::{Output, Project, assert_says, benchmark_data, repository};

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
    let files = std::fs::read_dir(project.path("course/kit")).unwrap().flatten();
    let files = BTreeSet::from_iter(files.map(|file| file.file_name().into_string().unwrap()));
    assert_eq!(Vec::from_iter(files), ["README.md", "experiment.yaml", "plugins", "train.jsonl"]);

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
                tokens
                    .iter()
                    .map(|&token| (spelling(&instances.spellings, token), token & !ID_MASK)),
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

#[test]
fn the_kit_runs_its_starter_with_its_resources_and_time_for_each_fold() {
    let project = Project::on_rows(&bank_rows(40), "");
    let settings = "classifiers: [knn]\nlimits: {seconds: 10}\nresources: {words: words.txt}\n";
    project.write("exp.yaml", project.read("exp.yaml") + settings).write("words.txt", "river");
    project.succeed(&["split", "exp.yaml", "--out", "course"]);
    std::fs::remove_file(project.path("words.txt")).unwrap();
    for (side, seconds) in [("kit", 60.0), ("private", 10.0)] {
        let mut run = project.command(&["run", "experiment.yaml", "--out", "../../out", "--force"]);
        let output =
            Output::from(run.current_dir(project.path("course").join(side)).output().unwrap());
        assert_eq!(output.expect_status(0).stdout.contains("submission"), side == "kit");
        let experiment = project.read(&format!("course/{side}/experiment.yaml"));
        let settings: Value = serde_yaml::from_str(&experiment).unwrap();
        assert_eq!(settings["limits"]["seconds"], seconds);
        let copy = settings["resources"]["words"].as_str().unwrap();
        assert_eq!(project.read(&format!("course/{side}/{copy}")), "river");
    }
    assert_says(&project.read("course/kit/README.md"), &["10 seconds", "--resource words="]);

    project.write("words.txt", project.read("train.csv"));
    project.fail(&["split", "exp.yaml", "--out", "again"], &["no plugin may read"]);
}

#[test]
fn a_named_set_is_split_with_the_senses_of_its_key() {
    let Some(data) = benchmark_data() else { return };
    let project = Project::new();
    let said = project.succeed(&["split", "senseval2-en", "--out", "named"]);
    assert_says(&said, &["8611 instances, and 4328 are private", "can get its key"]);
    let text = data.join("senseval2-en/corpus.xml.gz");
    project.succeed(&["split", text.to_str().unwrap(), "--out", "text"]);
    let senses = |file| BTreeSet::from_iter(column(&project, file, "sense"));
    let from_text = &senses("text/kit/train.jsonl") | &senses("text/private/test.jsonl");
    assert_eq!(from_text, senses("named/kit/train.jsonl"));
    assert_says(&project.succeed(&["split", "atis", "--out", "atis"]), &["gold words"]);
}

#[test]
fn a_list_of_files_is_split_as_one() {
    let project = Project::new();
    let table = |word| format!("word,sense,text\n{}", bank_rows(20).replace("bank", word));
    project.write("a.csv", table("bank")).write("more/b.csv", table("bar"));
    project.write("exp.yaml", "task: wsd\ndata: {train: [a.csv, more]}\nclassifiers: [knn]");
    let said = project.succeed(&["split", "exp.yaml", "--out", "course"]);
    assert_says(&said, &["24 instances, and 16 are private"]);
    project.succeed(&["run", "course/private/experiment.yaml", "--out", "out"]);
    assert_eq!(project.results("out")["data"]["test"], 16);
}
