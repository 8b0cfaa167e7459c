//! Small labelled data for tests.

use super::{Project, repository};

/// A few quick classifiers that differ from each other.
pub const FEW: &str = "classifiers: [nb-window1, nb-topical, knn]\n";

/// The start of an experiment on the bundled sample.
pub fn sample() -> String {
    let [train, test, key] = ["train.xml", "test.xml", "test.key"]
        .map(|name| repository(&format!("experiments/sample/{name}")));
    format!("task: wsd\ndata: {{train: {train:?}, test: {test:?}, test_key: {key:?}}}\n")
}

/// Rows for `bank`, whose sense the word before it gives away.
pub fn bank_rows(count: usize) -> String {
    let row = |n| match n % 3 {
        0 => format!("bank,shore,we fished from the river bank on day {n}\n"),
        _ => format!("bank,money,she paid the savings bank {n} pounds\n"),
    };
    (0..count).map(row).collect()
}

impl Project {
    /// Has `exp.yaml`: the bundled sample with these further settings.
    pub fn on_sample(settings: &str) -> Self {
        let project = Self::new();
        project.write("exp.yaml", sample() + settings);
        project
    }

    /// Has `exp.yaml`, on rows of `word,sense,text`. With no test rows it cross-validates.
    pub fn on_rows(train: &str, test: &str) -> Self {
        let project = Self::new();
        let test_file = if test.is_empty() { "" } else { ", test: test.csv" };
        project.write("train.csv", format!("word,sense,text\n{train}"));
        project.write("test.csv", format!("word,sense,text\n{test}"));
        project.write("exp.yaml", format!("task: wsd\ndata: {{train: train.csv{test_file}}}\n"));
        project
    }

    /// Runs `exp.yaml` into the folder `out`, and gives its results.
    #[track_caller]
    pub fn run_into(&self, out: &str, more: &[&str]) -> serde_json::Value {
        self.succeed(&[&["run", "exp.yaml", "--out", out], more].concat());
        self.results(out)
    }

    /// Every answer file of a run, by name.
    pub fn answers(&self, run: &str) -> std::collections::BTreeMap<String, String> {
        let files = std::fs::read_dir(self.path(run).join("answers")).unwrap();
        let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        names.map(|name| (name.clone(), self.read(&format!("{run}/answers/{name}")))).collect()
    }
}
