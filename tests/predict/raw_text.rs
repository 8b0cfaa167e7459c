//! `predict` with a dictionary, where it has to find the words, their lemmas and their parts of speech.

use serde_json::Value;

use super::predictions;
use crate::support::{Project, assert_says};

const CLASSIFIERS: &str = "classifiers: [kernel-ridge, lesk]\n";

fn trained() -> Project {
    let project = Project::on_all_words(CLASSIFIERS);
    project.run_into("run", &[]);
    project
}

/// The tags of a text, once each one's offsets have been checked.
fn tags(project: &Project, text: &str) -> Vec<Value> {
    let found = predictions(project.write("new.txt", text), "new.txt");
    for tag in &found {
        let [line, start, end] =
            ["line", "start", "end"].map(|it| tag[it].as_u64().unwrap() as usize);
        let line = text.lines().nth(line - 1).unwrap();
        assert_eq!(tag["form"], String::from_iter(line.chars().take(end).skip(start)));
    }
    found
}

fn fields(tags: &[Value], keys: [&str; 2]) -> String {
    let pair = |tag: &Value| keys.map(|key| tag[key].as_str().unwrap()).join("/");
    Vec::from_iter(tags.iter().map(pair)).join(" ")
}

#[test]
fn content_words_are_found_with_or_without_training_data() {
    let project = Project::on_all_words(CLASSIFIERS);
    // `take` becomes a synonym of `catch`.
    let (data, index) = (project.read("dict/data.verb"), project.read("dict/index.verb"));
    let entry = index.lines().find(|line| line.starts_with("catch ")).unwrap();
    project.write("dict/index.verb", format!("{index}{}\n", entry.replace("catch", "take")));
    project.write("dict/data.verb", data.replace("01 catch 0", "02 catch 0 take 0"));
    project.run_into("run", &[]);
    let cases = [
        (
            "Geese caught the anglers’ fish in it.",
            "Geese/goose.n caught/catch.v anglers/angler.n fish/fish.n",
        ),
        ("“It’s wider,” and we’re running.", "’s/be.v wider/wide.a running/run.v"),
        (
            "The river is wide, but it wasn't playing.",
            "river/river.n is/be.v wide/wide.a playing/play.v",
        ),
        (
            "The firm's interest-rates took off.",
            "firm/firm.n interest-rates/interest_rate.n took off/take_off.v",
        ),
        ("We took it off, and the river-boat too.", "took/take_off.v river/river.n boat/boat.n"),
        ("We saw Mr. Trout and Ann Bass with a trout.", "saw/see.v trout/trout.n"),
        ("THE MANAGER KEPT THE LOAN", "MANAGER/manager.n KEPT/keep.v LOAN/loan.n"),
        ("It kept `music` at http://boat/river/land.", "kept/keep.v"),
        ("We saw [[Trout]] in a [[wiki link]] on a boat.", "Trout/trout.n"),
    ];
    let text = cases.map(|(text, _)| text).join("\n");
    let expected = cases.map(|(_, found)| found).join(" ");
    assert_eq!(fields(&tags(&project, &text), ["form", "word"]), expected);

    let untrained = "task: wsd\ninventory: dict\ndata: {test: test.xml, test_key: test.key}\n";
    project
        .write("exp.yaml", format!("{untrained}classifiers: [lesk]\n"))
        .run_into("run", &["--force"]);
    assert_eq!(fields(&tags(&project, &text), ["form", "word"]), expected);
}

#[test]
fn a_tag_has_its_meaning_and_ranked_alternatives_after_the_cache_is_cleared() {
    let project = trained();
    std::fs::remove_dir_all(project.path(".cache")).unwrap();
    let found = tags(
        &project,
        "She runs a firm and banks the money.\nWe saw a boat by the bank of the river.\n",
    );
    let banks = Vec::from_iter(
        found.into_iter().filter(|it| it["form"].as_str().unwrap().starts_with("bank")),
    );
    assert_eq!(
        fields(&banks, ["sense", "synset"]),
        "bank%2:40:00::/bank.v.01 bank%1:17:00::/bank.n.02"
    );
    assert_eq!(banks[1]["definition"], "sloping land beside a river or lake");
    let others = banks[1]["alternatives"].as_array().unwrap().iter();
    let chances = Vec::from_iter(
        [&banks[1]].into_iter().chain(others).map(|it| it["confidence"].as_f64().unwrap()),
    );
    assert!(chances.len() == 3 && chances.is_sorted_by(|a, b| a >= b), "{chances:?}");

    // A table's word gets its part of speech from its sentence.
    project.write(
        "new.csv",
        "word,text\nbank,She runs a firm and banks the money.\nbank,The bank keeps our money.\n",
    );
    let expected = "bank.v/bank%2:40:00:: bank.n/bank%1:14:00::";
    assert_eq!(fields(&predictions(&project, "new.csv"), ["word", "sense"]), expected);
}

#[test]
fn a_capital_tells_a_name_from_the_common_word() {
    let project = Project::on_all_words(CLASSIFIERS);
    let nouns = project.read("dict/data.noun").replace("07 n 01 bass", "07 n 01 Bass");
    project.write("dict/data.noun", nouns).run_into("run", &[]);
    let found = tags(&project, "It is in Bass now.\nIt is in bass now.\n");
    let basses = Vec::from_iter(found.into_iter().filter(|it| it["word"] == "bass.n"));
    assert_eq!(fields(&basses, ["form", "sense"]), "Bass/bass%1:07:00:: bass/bass%1:05:00::");
}

#[test]
fn hard_wrapped_prose_is_read_by_paragraph() {
    let project = trained();
    let text = "Nobody at all would say what the interest\nrate of that one particular year was\nkeeping from them.\n";
    assert_eq!(fields(&tags(&project, text), ["id", "word"]), "1.1/interest_rate.n 3.1/keep.v");
    let apart = project.run(&["predict", "run", "new.txt", "--context", "line"]).expect_status(0);
    assert_says(&apart.stdout, &["interest.n", "rate.n", "be.v"]);
}

#[test]
fn answers_do_not_depend_on_where_batches_end() {
    let project = trained();
    let line = "The manager runs the bank. Geese ran along the muddy bank. ".repeat(8);
    project.write("new.txt", format!("{line}\n\n").repeat(12));
    let output = project.succeed(&["predict", "run", "new.txt", "--per-line"]);
    let scores = |line: &str| {
        let tags: Vec<Value> = serde_json::from_str(line).unwrap();
        Vec::from_iter(tags.iter().map(|tag| (tag["start"].clone(), tag["scores"].clone())))
    };
    let lines = Vec::from_iter(output.lines().map(scores));
    assert_eq!((lines.len(), lines[0].len(), lines[1].len()), (24, 56, 0));
    assert!(lines.chunks(2).all(|pair| pair == &lines[..2]));
    let all = predictions(&project, "new.txt");
    assert!(all.iter().map(|tag| &tag["scores"]).eq(lines.iter().flatten().map(|it| &it.1)));
}

#[test]
fn a_glossarys_terms_are_found_in_any_language_with_no_labels() {
    let project = Project::new();
    project.write(
        "terms.csv",
        "word,sense,definition\n\
         banco,dinero,empresa que guarda dinero\n\
         banco,asiento,asiento largo de un parque\n\
         banco de peces,peces,grupo de peces\n\
         SAL,sociedad,sociedad anónima laboral\n\
         Node.js,programa,programa para servidores\n",
    );
    project.write("test.csv", "word,sense,text\nbanco,dinero,El banco guarda dinero.\n");
    let settings = "task: wsd\nlanguage: es\ninventory: terms.csv\ndata: {test: test.csv}\n";
    project.write("exp.yaml", format!("{settings}classifiers: [lesk]\n")).run_into("run", &[]);
    let text = "Los bancos del parque.\nDos bancos de peces sin sal.\nLa SAL usa Node.js.\n";
    let expected = "bancos/asiento bancos de peces/peces SAL/sociedad Node.js/programa";
    assert_eq!(fields(&tags(&project, text), ["form", "sense"]), expected);
}
