//! Python plugins that read a dictionary.

use super::{answers, classifier, project, run};
use crate::support::python::has;
use crate::support::{Project, accuracy, assert_says, repository};

const GLOSSARY: &str = "word,pos,sense,definition,example
crane,noun,bird,a tall bird that wades in marshes,The crane flew to its nest.
crane,noun,hoist,a machine that lifts heavy loads,The crane raised a steel beam.
derrick,noun,hoist,a machine that lifts heavy loads,A derrick stood over the well.
seal,noun,animal,a mammal that swims in the sea and eats fish,A seal lay on the ice.
seal,noun,stamp,a mark in wax on a letter,The king put his seal on the treaty.
";

/// `seal` has no labelled example, and nor has one sense of `crane`.
fn with_glossary() -> Option<Project> {
    let project = project()?;
    let rows = (0..10).map(|at| format!("crane.n,hoist,Builder {at} drove a crane to the yard.\n"));
    let test = "word,sense,text
crane.n,bird,One crane waded through the marsh.
crane.n,hoist,That crane can lift any load.
seal.n,animal,The seal swam off with a fish.
seal.n,stamp,She broke the wax seal of the letter.
";
    let settings = "task: wsd\nlanguage: en\ninventory: glossary.csv\nclassifiers: []\n";
    project
        .write("glossary.csv", GLOSSARY)
        .write("train.csv", format!("word,sense,text\n{}", String::from_iter(rows)))
        .write("test.csv", test)
        .write("exp.yaml", format!("{settings}data: {{train: train.csv, test: test.csv}}"));
    Some(project)
}

/// The first block of code in a language, in the manual's section on dictionaries.
fn manuals_lesk(language: &str) -> String {
    let page = std::fs::read_to_string(repository("docs/api.md")).unwrap();
    let (_, section) = page.split_once("## Dictionaries").unwrap();
    let (_, code) = section.split_once(&format!("```{language}\n")).unwrap();
    code.split_once("```").unwrap().0.to_owned()
}

#[test]
fn the_manuals_lesk_finds_senses_that_have_no_example_in_either_language() {
    let Some(project) = with_glossary() else { return };
    project.write("plugins/in-python.py", manuals_lesk("python"));
    project.write("plugins/my-lesk.rs", manuals_lesk("rust"));
    run(&project, &[]).expect_status(0);
    assert_eq!(accuracy(&project.results("out"), "in-python"), 1.0);
    assert_eq!(answers(&project, "in-python"), answers(&project, "my-lesk"));

    project.write("new.txt", "A [[seal]] of red wax closed the letter.\n");
    let predicted = project.succeed(&["predict", "out", "new.txt", "--json"]);
    assert_eq!(predicted.parse::<serde_json::Value>().unwrap()["votes"]["in-python"], "stamp");
}

#[test]
fn a_plugin_sees_every_entry_and_all_words_but_no_held_out_label() {
    let Some(project) = with_glossary().filter(|_| has("numpy")) else { return };
    project.write("plugins/looks-up.py", include_str!("../fixtures/looks-up.py"));
    let encoder = repository("tests/fixtures/letters.rs");
    let said = run(&project, &["--plugins", &encoder, "--set", "encoder=letters"]).expect_status(0);
    assert_says(&(said.stdout + &said.stderr), &["looks-up: crane.n is in", "seal.n is in order"]);
}

#[test]
fn a_plugin_that_does_not_declare_the_dictionary_is_told_how_to() {
    let Some(project) = with_glossary() else { return };
    project.write("train.csv", project.read("train.csv") + "crane.n,bird,The crane laid an egg.\n");
    project.write("plugins/lesk-too.py", manuals_lesk("python"));
    project.write("plugins/forgets.py", classifier("", "return len(examples.entries) - 1"));
    assert_says(&run(&project, &[]).expect_status(3).stdout, &["`needs_dictionary = True`"]);
}
