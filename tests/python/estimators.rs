//! scikit-learn's estimators as classifiers.

use super::{answers, project, run};
use crate::support::python::{has, interpreter};
use crate::support::{Output, accuracy, assert_says};

const IMPORTS: &str = "import numpy as np
import sensemble
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.multiclass import OneVsRestClassifier, OutputCodeClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC, LinearSVC
";

fn plugin(estimator: &str, more: &str) -> String {
    format!(
        "{IMPORTS}\nclass Mine(sensemble.Estimator):\n    def estimator(self):\n        return {estimator}\n{more}"
    )
}

fn on_text(estimator: &str) -> String {
    plugin(&format!("make_pipeline(TfidfVectorizer(), {estimator})"), "")
}

#[test]
fn each_kind_of_estimator_gives_the_answers_of_its_own_predict() {
    let Some(project) = project().filter(|_| has("sklearn")) else { return };
    let estimators = [
        "LinearSVC()",
        "MultinomialNB()",
        "SVC(decision_function_shape='ovo')",
        "KNeighborsClassifier(1, n_jobs=-1)",
        "OneVsRestClassifier(LinearSVC(), n_jobs=-1)",
        "OutputCodeClassifier(LinearSVC(), random_state=0)",
    ];
    // Overriding `scores` asks the estimator itself, one instance at a time.
    let direct = "    def scores(self, model, instance):\n        \
        return model.estimator.predict([instance.text])[0]\n";
    for (at, estimator) in estimators.into_iter().enumerate() {
        project.write(&format!("plugins/batch-{at}.py"), on_text(estimator));
        project.write(&format!("plugins/direct-{at}.py"), on_text(estimator) + direct);
    }
    run(&project, &[]).expect_status(0);
    for (at, estimator) in estimators.into_iter().enumerate() {
        let [batch, direct] =
            ["batch", "direct"].map(|it| answers(&project, &format!("{it}-{at}")));
        assert_eq!(batch, direct, "{estimator}");
    }
    assert!(accuracy(&project.results("out"), "batch-0") > 0.6);
}

#[test]
fn unseeded_and_parallel_estimators_and_any_features_pass_the_checks() {
    let Some(project) = project().filter(|_| has("sklearn")) else { return };
    let features = |row: &str| format!("    def features(self, instance):\n        return {row}\n");
    let dicts = "make_pipeline(DictVectorizer(), MultinomialNB())";
    project
        .write("plugins/words.py", on_text("LinearSVC()"))
        .write("plugins/descent.py", on_text("SGDClassifier()"))
        .write("plugins/forest.py", on_text("RandomForestClassifier(5, n_jobs=-1)"))
        .write("plugins/dicts.py", plugin(dicts, &features("{'left': instance.word_at(-1)}")))
        .write(
            "plugins/arrays.py",
            plugin("LinearSVC()", &(features("instance.vector") + "    needs_vectors = True")),
        );
    project.succeed(&["check", "plugins"]);
    let forest = || {
        run(&project, &["--no-cache"]).expect_status(0);
        answers(&project, "forest")
    };
    assert_eq!(forest(), forest());
}

#[test]
fn an_estimators_own_complaint_is_shown() {
    let Some(project) = project().filter(|_| has("sklearn")) else { return };
    project.write("plugins/bare.py", plugin("LinearSVC()", ""));
    project.write("plugins/class.py", plugin("LinearSVC", ""));
    let said = run(&project, &[]).expect_status(3).stdout;
    assert_says(&said, &["could not convert string to float", "such as `LinearSVC()`"]);
}

#[test]
fn an_estimator_can_be_tried_without_the_host() {
    let Some(project) = project().filter(|_| has("sklearn")) else { return };
    let trial = "training = [('money', 'a savings [[bank]]'), ('shore', 'the river [[bank]]')]\n\
        print(sensemble.testing.classify(Mine(), training, 'one river [[bank]]').sense)";
    project.write("trial.py", on_text("LinearSVC()") + trial);
    let printed = project.command_of(interpreter().as_ref(), &["trial.py"]).output().unwrap();
    assert_eq!(Output::from(printed).expect_status(0).stdout, "shore\n");
}
