//! An encoder's vectors in class induction.

use super::write_tiny_model;
use crate::support::{Project, assert_says, repository};

fn project(settings: &str) -> Project {
    let project = Project::new().with_variable("HF_HUB_OFFLINE", "1");
    let corpus = repository("experiments/sample/corpus.txt");
    let data = format!("data: {{corpus: {corpus:?}, min_count: 5}}");
    project.write("exp.yaml", format!("task: classes\n{data}\n{settings}\n"));
    project
}

#[test]
fn metrics_that_need_vectors_are_skipped_without_an_encoder() {
    let project = project("metrics: [lin, vector-word]");
    let summary = project.succeed(&["run", "exp.yaml"]);
    assert_says(&summary, &["`vector-word` is skipped for want of an `encoder`"]);
    project.fail(&["run", "exp.yaml", "--set", "metrics=[vector-word]"], &["need an `encoder`"]);
}

#[test]
fn vector_metrics_take_part_in_both_methods_whatever_the_jobs() {
    let project = project("encoder: {plugin: transformer, params: {model: tiny}}");
    write_tiny_model(&project.path("tiny"), "bert");
    for method in ["default", "paper"] {
        let settings = [
            "--set",
            &format!("method={method}"),
            "--set",
            "metrics=[vector-context, vector-word, vector-hypernym]",
        ];
        let results = project.run_into(method, &settings);
        assert_eq!(results["encoders"][1]["params"]["purpose"], "words-alone");
        assert_eq!(results["encoders"][2]["params"]["purpose"], "hypernyms");
        assert!(results["metrics"].as_array().unwrap().iter().all(|row| row["failure"].is_null()));
        project.run_into(
            "serial",
            &[&settings[..], &["--jobs", "1", "--no-cache", "--force"]].concat(),
        );
        let members = project.read(&format!("{method}/members.csv"));
        assert!(members.lines().count() > 20);
        assert_eq!(members, project.read("serial/members.csv"));
    }
}

#[test]
fn a_students_metric_reads_the_vectors_of_a_students_encoder() {
    let project = project("encoder: letters\nmetrics: [sums]");
    project.write("plugins/letters.rs", include_str!("../fixtures/letters.rs"));
    project.write(
        "plugins/sums.rs",
        r#"use sensemble_api::prelude::*;
        #[derive(Default, Serialize, Deserialize)]
        struct Sums;
        impl Metric for Sums {
            fn vector(&self, corpus: &Corpus, word: Word) -> Vector {
                corpus.vector_in_context(word).iter().copied().enumerate().collect()
            }
        }
        export_metric!("sums", Sums, needs_vectors = true);"#,
    );
    project.succeed(&["check", "plugins/sums.rs"]);
    project.run_into("run", &["--set", "metrics=[sums, vector-context]"]);
    let shown = project.succeed(&["similar", "run", "monday", "--top", "3"]);
    let neighbours = |name: &str| {
        let line = shown.lines().find(|line| line.starts_with(name)).unwrap();
        // Only the words, since the stock metric squares its cosines.
        Vec::from_iter(line.split_whitespace().skip(2).step_by(2))
    };
    assert_eq!(neighbours("sums"), neighbours("vector-context"));
}
