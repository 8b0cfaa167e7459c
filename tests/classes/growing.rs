//! `grow`, and experiments that start from seed classes.

use super::{class_of, run};
use crate::support::{Project, repository};

fn grown(project: &Project, arguments: &[&str]) -> Vec<String> {
    let printed = project.succeed(&[&["grow", "run"], arguments].concat());
    let lines = Vec::from_iter(printed.lines().map(|line| line.split_once('\t').unwrap()));
    assert!(lines.iter().map(|line| -line.1.parse::<f64>().unwrap()).is_sorted());
    lines.iter().map(|line| line.0.to_owned()).collect()
}

#[test]
fn two_days_grow_into_the_week_under_either_method() {
    for method in ["method=null", "method=paper"] {
        let project = Project::new();
        run(&project, "quickstart-classes", "run", &[method]);
        let mut days = grown(&project, &["Monday", "friday", "--top", "5"]);
        let rest = grown(&project, &["monday", "friday", "--top", "4", "--exclude", &days[0]]);
        assert_eq!(rest, days[1..]);
        days.sort();
        assert_eq!(days, ["saturday", "sunday", "thursday", "tuesday", "wednesday"]);
    }
}

#[test]
fn grow_explains_an_unknown_seed_and_a_run_without_a_graph() {
    let project = Project::new();
    run(&project, "quickstart-classes", "run", &[]);
    project.fail(&["grow", "run", "mondey"], &["not among", "did you mean `monday`"]);
    let released = repository("tests/release/format-1/classes");
    project.fail(&["grow", &released, "monday"], &["run the experiment again"]);
}

#[test]
fn seed_classes_come_first_under_their_names_and_grow() {
    let project = Project::new();
    let seeds = "seed_classes={pet: [Cat, dog], vehicle: [bus, train], day: [monday]}";
    run(&project, "quickstart-classes", "listed", &[seeds]);
    let table = project.read("listed/classes.tsv");
    assert!(["pet", "vehicle", "day"].contains(&table.split('\t').next().unwrap()));
    for (word, class) in [("cat", "pet"), ("rabbit", "pet"), ("tram", "vehicle"), ("friday", "day")]
    {
        assert_eq!(class_of(&table, word), class);
    }

    project.write("seeds.tsv", "odd\tmonday\nodd\tapples\n");
    run(&project, "quickstart-classes", "filed", &["seed_classes=seeds.tsv"]);
    let table = project.read("filed/classes.tsv");
    assert_eq!([class_of(&table, "monday"), class_of(&table, "apples")], ["odd"; 2]);
}

#[test]
fn faulty_seeds_are_refused_with_a_remedy() {
    let (project, file) = (Project::new(), repository("experiments/quickstart-classes.yaml"));
    for (seeds, method, remedy) in [
        ("{day: [mondey]}", "null", "did you mean `monday`"),
        ("{day: [monday], other: [Monday]}", "null", "keep it in one"),
        ("[monday]", "null", "lists of words"),
        ("{day: [monday]}", "paper", "takes no seeds"),
    ] {
        let (seeds, method) = (format!("seed_classes={seeds}"), format!("method={method}"));
        project.fail(&["run", &file, "--set", &seeds, "--set", &method], &[remedy]);
    }
}
