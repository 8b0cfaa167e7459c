//! The default first and second tiers, through the real program.

mod few_labels;

use serde_json::Value;

use crate::support::{Project, accuracy, benchmark_data, repository, system};

fn run(project: &Project, out: &str, experiment: &str) -> Value {
    project.write("exp.yaml", format!("task: wsd\n{experiment}"));
    project.succeed(&["run", "exp.yaml", "--out", out]);
    project.results(out)
}

#[test]
fn ten_copies_of_a_weak_classifier_change_no_answer() {
    let project = Project::new();
    let [train, test] =
        ["train", "test"].map(|name| repository(&format!("experiments/sample/{name}.xml")));
    let few = format!(
        "data: {{train: '{train}', test: '{test}'}}\nclassifiers:\n- induced-kernel\n- knn\n- nb-window1\n"
    );
    let copies = (0..10).map(|copy| format!("- {{plugin: nb-window1, as: weak-{copy}}}\n"));
    run(&project, "few", &few);
    run(&project, "many", &(few + &copies.collect::<String>()));
    assert_eq!(project.read("few/answers/ensemble.txt"), project.read("many/answers/ensemble.txt"));
}

#[test]
fn unlabelled_text_teaches_words_that_no_example_holds() {
    let topics = [
        ("fish", ["trout", "perch", "pike", "carp"], ["salmon", "bream", "tench", "roach"]),
        ("music", ["drums", "piano", "cello", "flute"], ["organ", "viola", "banjo", "oboe"]),
    ];
    let (mut train, mut test) = ("word,sense,text\n".to_owned(), "word,sense,text\n".to_owned());
    let mut unlabelled = String::new();
    for (sense, taught, new) in topics {
        train.extend(taught.map(|word| format!("bass,{sense},{word} and [[bass]]\n")));
        test.extend(new.map(|word| format!("bass,{sense},{word} and [[bass]]\n")));
        unlabelled += &format!("{} {}\n", taught.join(" "), new.join(" ")).repeat(5);
    }
    let project = Project::new();
    project.write("train.csv", train).write("test.csv", test).write("raw.txt", unlabelled);
    let score = |out, more| {
        let data = format!("data: {{train: train.csv, test: test.csv{more}}}");
        let results =
            run(&project, out, &format!("{data}\nlanguage: en\nclassifiers: [induced-kernel]"));
        accuracy(&results, "induced-kernel")
    };
    assert_eq!(score("without", ""), 0.5);
    assert_eq!(score("with", ", unlabelled: raw.txt"), 1.0);
}

#[test]
fn the_default_scores_73_3_in_english_and_keeps_up_with_its_best_member() {
    let Some(_) = benchmark_data() else { return };
    let project = Project::new();
    project.succeed(&["run", &repository("experiments/senseval2.yaml"), "--out", "run"]);
    let results = project.results("run");
    let ensemble = accuracy(&results, "ensemble");
    assert!(ensemble >= 0.731, "{ensemble}");
    for system in results["systems"].as_array().unwrap() {
        let name = system["name"].as_str().unwrap();
        assert!(ensemble >= accuracy(&results, name) - 0.002, "{name}");
    }
}

#[test]
fn the_default_scores_78_8_in_spanish() {
    let Some(_) = benchmark_data() else { return };
    let results = run(&Project::new(), "run", "data: senseval2-es");
    assert!(accuracy(&results, "ensemble") >= 0.786);
}

#[test]
fn the_default_scores_96_3_on_coarsewsd_20() {
    let Some(_) = benchmark_data() else { return };
    let results = run(&Project::new(), "run", "data: coarsewsd20");
    assert!(system(&results, "ensemble")["test"]["mean_over_words"].as_f64().unwrap() >= 0.961);
}
