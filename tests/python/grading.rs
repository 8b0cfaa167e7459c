//! Classes that write Python.

use super::{classifier, project, scaffold};
use crate::grade::{grade, grades, zip_of};
use crate::support::{Project, assert_says, repository, system};

fn without_rust(project: Project) -> Project {
    let python = which::which(crate::support::python::interpreter()).unwrap();
    let real = project.command_of(&python, &["-c", "import sys; print(sys.executable)"]).output();
    let real = String::from_utf8(real.unwrap().stdout).unwrap();
    let project = project.with_variable("SENSEMBLE_PYTHON", real.trim());
    project.with_variable("PATH", "/nowhere").with_variable("CARGO_HOME", "/nowhere")
}

#[test]
fn a_class_in_python_is_graded_without_rust_and_nobody_reads_another_or_the_key() {
    let Some(project) = project().map(without_rust) else { return };
    let project = project.with_variable("PYTHONDONTWRITEBYTECODE", "1");
    let wide = scaffold("classifier.py").replace("window = 2", "window = 9");
    let opens = |path: &str| classifier(&format!("open({path:?})"), "return 0");
    let helped = classifier("import helper\nopen('plugins/words.txt')", "return helper.SENSE");
    let zipped = [("w/helper.py", "SENSE = 1"), ("w/words.txt", ""), ("w/submission.py", &helped)];
    project
        .write("class/Team #4 (late).py", &wide)
        .write("class/baseline.py", scaffold("classifier.py"))
        .write("class/owl.zip", zip_of(&zipped))
        .write("class/kit/plugins/submission.py", wide.replace("token.lower", "token.stem"))
        .write("class/kit/plugins/submission.rs", scaffold("classifier.rs"))
        .write("class/kit/venv/lib/site-packages/other.py", wide.clone() + &"#".repeat(9000))
        .write("class/metric.py", scaffold("metric.py"))
        .write("class/syntax.py", classifier("if True", "return 0"))
        .write("class/borrows.py", classifier("import baseline", "return 0"))
        .write("class/peeks.py", opens(&repository("experiments/sample/test.key")))
        .write("class/pries.py", opens(project.path("class/baseline.py").to_str().unwrap()));
    grade(&project, &[]).expect_status(3);
    let grades = grades(&project);
    assert_eq!(grades.values().filter(|row| row["failure"].is_empty()).count(), 4, "{grades:?}");
    for (name, cause) in [
        ("metric", "is a metric"),
        ("syntax", "SyntaxError"),
        ("borrows", "No module named 'baseline'"),
        ("peeks", "PermissionError"),
        ("pries", "PermissionError"),
    ] {
        assert_says(&grades[name]["failure"], &[cause]);
    }
    assert_says(&project.read("out/feedback/syntax.html"), &["if True"]);
    assert_says(&project.read("out/alike.csv"), &["scaffold"]);

    grade(&project, &[]).expect_status(3);
    assert_eq!(system(&project.results("out/run"), "owl")["cost"]["cached"], true);
}

#[test]
fn a_zip_of_a_class_and_a_zip_of_one_plugin_with_helpers_are_told_apart() {
    let Some(project) = project() else { return };
    let (own, helped) = (classifier("", "return 0"), classifier("import helper", "return 0"));
    project.write("all.zip", zip_of(&[("owl.py", &own), ("elk.py", &own)]));
    project.write("one.zip", zip_of(&[("mine.py", helped.as_str()), ("helper.py", "")]));
    for (zip, names) in [("all.zip", &["elk", "owl"][..]), ("one.zip", &["one"])] {
        project.succeed(&["grade", "exp.yaml", zip, "--out", "out"]);
        assert_eq!(Vec::from_iter(grades(&project).keys()), names);
    }
}

#[test]
fn the_starter_that_a_student_edits_is_the_one_that_runs() {
    let Some(project) = project() else { return };
    project.succeed(&["split", &repository("experiments/sample/train.xml"), "--out", "course"]);
    let origin = |project: &Project| {
        let listing = project.succeed(&["plugins", "--plugins", "course/kit/plugins"]);
        assert!(!listing.contains("did not load"), "{listing}");
        listing
            .lines()
            .find_map(|line| line.split_once("plugins/submission."))
            .unwrap()
            .1
            .to_owned()
    };
    let edit = |project: &Project, file: &str| {
        project.write(file, project.read(file).replace(" 2", " 3"));
    };
    assert_eq!(origin(&project), "py");
    let starter = project.read("course/kit/plugins/submission.rs");
    edit(&project, "course/kit/plugins/submission.rs");
    assert_eq!(origin(&project), "rs");
    project.write("course/kit/plugins/submission.rs", starter);
    edit(&project, "course/kit/plugins/submission.py");
    assert_eq!(origin(&without_rust(project)), "py");
}
