//! Marks, evidence of copying, and history.

use super::*;

fn stock(name: &str) -> String {
    fs::read_to_string(repository(&format!("plugins/classifiers/{name}/src/lib.rs"))).unwrap()
}

#[test]
fn copies_are_shown_to_the_instructor_alone_and_cost_no_marks() {
    let project = Project::on_sample("classifiers: [knn]\n");
    let idea = "if offset.abs() < 3 { clues.push((offset, token.stem)) } clues.extend([0].map(|at| (at, token.stem))); // <i>";
    let own = scaffold("classifier").replace("clues.push((offset, token.lower));", idea);
    let renamed =
        own.replace("clues", "hints").replace("offset", "gap").replace("window: 2", "window: 9");
    project
        .write(
            "class/tuned.rs",
            stock("induced-kernel").replace("1.0, dimensions: 64", "0.3, dimensions: 16"),
        )
        .write("class/author.rs", own)
        .write("class/borrower.rs", renamed)
        .write("class/idle.rs", scaffold("classifier"));
    grade(&project, &["--release"]).expect_status(0);
    let grades = grades(&project);
    let alike = ["tuned", "author", "borrower", "idle"].map(|name| &grades[name]["alike"]);
    assert_eq!(alike, ["induced-kernel", "borrower", "author", "scaffold"]);
    let [own, low, high] = ["tuned", "scaffold", "knn"]
        .map(|name| row(&project, "out/board.json", name)["score"]["value"].as_f64().unwrap());
    let earned = 20.0 + 80.0 * ((own - low) / (high - low)).min(1.0);
    assert!((grades["tuned"]["mark"].parse::<f64>().unwrap() - earned).abs() < 0.006);
    assert_eq!(grades["idle"]["mark"], "20");

    let passages = project.read("out/alike.html");
    assert_says(&passages, &["dimensions: 16", "dimensions: 64", "hints.extend", "&lt;i&gt;"]);
    assert!(!project.read("out/feedback/tuned.html").contains("induced-kernel"));
    assert!(!project.read("out/feedback/borrower.html").contains("author."));
    assert!(!all_in(&project, "out/publish").contains("induced-kernel"));
}

#[test]
fn a_scheme_gives_points_for_each_part_and_the_page_shows_them() {
    let project = Project::on_sample("classifiers: [knn]\n");
    let scheme = "runs: 5\ncheck: 10\nscore: {0.1: 20, knn: 60, 0.999: 70}\nbetween: steps\n\
                  contribution: {-1: 15}\nlate: {penalty: 10, per_day: 20}\n";
    let fussy = classifier("", "assert!(instance.window(1).count() > 0);");
    project
        .write("scheme.yaml", scheme)
        .write("roster.csv", "login,late\nowl,2\nfox,\n")
        .write("class/owl.rs", stock("knn"))
        .write("class/fox.rs", fussy);
    let options = ["--scheme", "scheme.yaml", "--roster", "roster.csv"];
    grade(&project, &options).expect_status(0);
    assert_eq!(grades(&project)["owl"]["mark"], "45");
    assert_says(
        &project.read("out/feedback/owl.html"),
        &["60 at", "(knn)", "2 days late", "-45", "provisional"],
    );
    assert_says(&project.read("out/feedback/fox.html"), &["copes with an empty context"]);

    for (scheme, complaint) in [
        ("runs: 1\nscore: {kmm: 5}", "did you mean `knn`"),
        ("runs: 1\nscore: {ensemble: 5}", "none of the experiment's systems"),
        ("runs: 1\nscore: {65: 5}", "0.65"),
        ("runs: 1\nlate: {penalty: 0.1}", "percentage"),
        ("runs: 1\nlate: {due: Friday}", "such as"),
        ("runs: 1\nchecks: 5", "did you mean `check`"),
    ] {
        project.write("scheme.yaml", scheme);
        project.fail(&[&GRADE[..], &options].concat(), &["scheme.yaml, line 2", complaint]);
    }
}

#[test]
fn regrading_keeps_each_change_and_students_see_only_its_public_part() {
    let project = Project::on_sample("classifiers: []\n");
    let scores = |source: String| {
        project.write("class/owl.rs", source);
        grade(&project, &[]).expect_status(0);
        ["score", "public_score"]
            .map(|column| 100.0 * grades(&project)["owl"][column].parse::<f64>().unwrap())
    };
    let (first, second) = (scores(scaffold("classifier")), scores(stock("kernel-ridge")));
    scores(stock("kernel-ridge"));
    assert_eq!(project.read("out/history.csv").lines().count(), 3);
    let [whole, public] = [0, 1].map(|at| format!("{:.1} → {:.1}", first[at], second[at]));
    assert_says(&project.read("out/board.html"), &[&whole]);
    assert_says(&project.read("out/publish/index.html"), &[&public]);
    assert_says(&project.read("out/feedback/owl.html"), &[&format!("<dd>{:.1}</dd>", first[1])]);
    assert!(whole != public && !all_in(&project, "out/publish").contains(&whole));
}

#[test]
fn a_student_who_is_called_scaffold_keeps_the_name_and_sets_no_level() {
    let project = Project::on_sample("classifiers: [knn]\n");
    project.write("class/scaffold.rs", stock("knn")).write("class/idle.rs", scaffold("classifier"));
    grade(&project, &[]).expect_status(0);
    let grades = grades(&project);
    assert_eq!([&grades["scaffold"]["mark"], &grades["scaffold"]["alike"]], ["100", "knn"]);
    assert_eq!([&grades["idle"]["mark"], &grades["idle"]["alike"]], ["20", "scaffold-stock"]);
}
