//! The two-tier ensemble, from an experiment to a run folder.

use crate::support::{Project, accuracy, assert_says, benchmark_data, repository};

#[test]
fn the_quick_start_beats_the_most_frequent_sense() {
    let project = Project::new();
    let summary = project.succeed(&["run", &repository("experiments/quickstart.yaml")]);
    assert_says(&summary, &["ensemble", "nb-window1", "quickstart-1"]);
    let results = project.results("runs/quickstart-1");
    assert!(accuracy(&results, "ensemble") > accuracy(&results, "baseline") + 0.3);
}

#[test]
fn a_misspelt_key_is_refused_with_its_line() {
    let project = Project::new().with_variable("NO_COLOR", "1");
    project.write(
        "exp.yaml",
        "task: wsd\ndata: senseval2-en\nclasifiers:\n  - knn\n",
    );
    project.fail(
        &["run", "exp.yaml"],
        &["exp.yaml, line 3", "did you mean `classifiers`"],
    );
}

#[test]
fn the_papers_system_passes_65_on_senseval_2() {
    let Some(_) = benchmark_data() else { return };
    let project = Project::new();
    project.succeed(&[
        "run",
        &repository("experiments/ilhan-2001.yaml"),
        "--out",
        "run",
    ]);
    assert!(accuracy(&project.results("run"), "ensemble") >= 0.65);
}
