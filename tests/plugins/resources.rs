//! Files that an experiment lets plugins read.

use crate::support::data::bank_rows;
use crate::support::{Project, accuracy, assert_says, system};

const READER: &str = r#"
use sensemble_api::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Reader;

impl Classifier for Reader {
    type Model = Sense;

    fn train(&self, examples: &Examples) -> Sense {
        let text = std::fs::read_to_string(sensemble_api::resource("rank")).unwrap();
        Sense::new(text.parse::<usize>().unwrap() % examples.sense_count())
    }

    fn scores(&self, sense: &Sense, _: &Instance) -> Scores {
        (*sense).into()
    }
}

export_classifier!("reader", Reader, resources = ["rank"]);
"#;

const GIVEN: [&str; 4] = ["--set", "classifiers=[knn]", "--set", "resources.rank=rank.txt"];

fn project() -> Project {
    let project = Project::on_rows(&bank_rows(15), "bank,shore,a river bank\n");
    project.write("plugins/reader.rs", READER).write("rank.txt", "0");
    project
}

#[test]
fn a_plugin_reads_its_resource_and_only_it_runs_again_when_that_changes() {
    let project = project();
    assert_eq!(accuracy(&project.run_into("first", &GIVEN), "reader"), 0.0);
    project.write("rank.txt", "1");
    let second = project.run_into("second", &GIVEN);
    assert_eq!(accuracy(&second, "reader"), 1.0);
    assert_eq!(system(&second, "knn")["cost"]["cached"], true);
    project.succeed(&["check", "plugins/reader.rs", "--resource", "rank=rank.txt"]);
}

#[test]
fn predict_reads_it_too_and_notices_a_change() {
    let project = project();
    project.write("rank.txt", "1").write("new.txt", "The bank shut.\n");
    project.run_into("run", &["--set", "classifiers=[]", "--set", "resources.rank=rank.txt"]);
    project.succeed(&["predict", "run", "new.txt"]);
    project.write("rank.txt", "0");
    project.fail(&["predict", "run", "new.txt"], &["rank.txt", "has changed"]);
}

#[test]
fn a_missing_resource_costs_one_row_and_says_how_to_give_it() {
    let project = project();
    let output = project.run(&["run", "exp.yaml", "--set", "classifiers=[knn]"]).expect_status(3);
    assert_says(&output.stdout, &["reader failed", "needs the resource `rank`"]);
}

#[test]
fn data_or_a_copy_of_it_is_never_a_resource() {
    let project = project();
    project.write("copy.txt", project.read("test.csv"));
    for file in ["test.csv", "train.csv", "copy.txt"] {
        project.fail(
            &["run", "exp.yaml", "--set", &format!("resources.rank={file}")],
            &["data or key"],
        );
    }
    project.write("more.csv", "word,sense,text\nbank,money,a savings bank\n");
    let several = ["--set", "data.test=[test.csv, more.csv]", "--set", "resources.rank=more.csv"];
    project.fail(&[&["run", "exp.yaml"], &several[..]].concat(), &["data or key"]);
    project.fail(&["run", "exp.yaml", "--set", "resources.rank=."], &["is not a file"]);
}

#[test]
fn a_plugin_that_opens_another_file_is_told_how_to_embed_it() {
    let project = project();
    project.write(
        "plugins/reader.rs",
        READER.replace("sensemble_api::resource(\"rank\")", "\"gone.txt\""),
    );
    let output = project
        .run(&["check", "plugins/reader.rs", "--resource", "rank=rank.txt"])
        .expect_status(1);
    assert!(output.stdout.contains("include_str!") && !output.stdout.contains("NaN"), "{output:?}");
}
