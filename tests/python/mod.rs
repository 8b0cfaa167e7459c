//! Plugins in Python, and the Python module.

mod authoring;
mod dictionary;
mod estimators;
mod faults;
mod grading;
mod installations;
mod module;

use crate::support::{Output, Project, system};

/// A project on the sample, whose only classifiers are those in `plugins`.
fn project() -> Option<Project> {
    Project::on_sample("classifiers: []\n").with_python()
}

/// A classifier with these lines before its class, and this body of `scores`.
fn classifier(before: &str, scores: &str) -> String {
    format!(
        "import sensemble\n{before}\n\nclass Mine(sensemble.Classifier):\n    \
         def train(self, examples):\n        return examples\n\n    \
         def scores(self, examples, instance):\n        {scores}\n"
    )
}

/// The source of `sensemble new`'s file.
fn scaffold(file: &str) -> String {
    std::fs::read_to_string(crate::support::repository(&format!("host/templates/{file}"))).unwrap()
}

fn run(project: &Project, more: &[&str]) -> Output {
    project.run(&[&["run", "exp.yaml", "--out", "out", "--force"], more].concat())
}

fn answers(project: &Project, name: &str) -> String {
    project.read(&format!("out/answers/{name}.txt"))
}

/// Whether a plugin's results came from the cache in the last run.
fn was_cached(project: &Project, name: &str) -> bool {
    system(&project.results("out"), name)["cost"]["cached"] == true
}
