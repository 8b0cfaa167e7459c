//! Interpreters and packages, wherever they lie, and what a plugin can read because of them.

use std::fs;

use super::{classifier, project, run, was_cached};
use crate::plugins::containment::is_contained;
use crate::plugins::lab::Lab;
use crate::support::python::{install, interpreter, packages};
use crate::support::{Project, assert_says, repository};

/// A project that is itself a virtual environment, with the data in it. Gives its `site-packages`.
fn in_own_environment() -> Option<(Project, String)> {
    packages().filter(|_| is_contained(&Lab::new()))?;
    let project = Project::new();
    let mut create =
        project.command_of(interpreter().as_ref(), &["-m", "venv", "--without-pip", "."]);
    assert!(create.status().unwrap().success());
    let version = fs::read_dir(project.path("lib")).unwrap().next().unwrap().unwrap().file_name();
    let site = format!("lib/{}/site-packages", version.display());
    install(&project.path(&site));
    for file in ["train.xml", "test.xml", "test.key"] {
        project.write(file, fs::read(repository(&format!("experiments/sample/{file}"))).unwrap());
    }
    let data = "data: {train: train.xml, test: test.xml, test_key: test.key}";
    project.write("exp.yaml", format!("task: wsd\n{data}\nclassifiers: []"));
    let python = project.path("bin/python");
    Some((project.with_variable("SENSEMBLE_PYTHON", python.to_str().unwrap()), site))
}

/// A plugin that imports `modules`, and fails if it can read any of `files`.
fn prying(project: &Project, modules: &str, files: &[&str]) -> String {
    let paths = Vec::from_iter(files.iter().map(|file| project.path(file)));
    let attempts = format!(
        "import {modules}\nfor path in {paths:?} + {files:?}:\n    try:\n        open(path)\n    \
         except OSError:\n        continue\n    raise Exception(path)"
    );
    classifier(&attempts, "return 0")
}

#[test]
fn a_working_folder_that_is_on_the_path_gives_its_modules_and_never_its_data() {
    for way in ["PYTHONPATH", "pth", "editable", "target"] {
        let Some((mut project, site)) = in_own_environment() else { return };
        let root = project.path("").display().to_string();
        let origin = format!(r#"{{"url": "file://{root}", "dir_info": {{"editable": true}}}}"#);
        match way {
            "pth" => _ = project.write(&format!("{site}/own.pth"), &root),
            "editable" => {
                _ = project.write(&format!("{site}/own-1.dist-info/direct_url.json"), origin)
            }
            _ => project = project.with_variable("PYTHONPATH", &root),
        }
        if way == "target" {
            project.write("course-1.dist-info/RECORD", "course/__init__.py,,");
        }
        project.write("course/__init__.py", "").write("old/answers.txt", "").write("notes.txt", "");
        let hidden = ["test.key", "train.xml", "notes.txt", "old/answers.txt"];
        project.write("plugins/mine.py", prying(&project, "course", &hidden));
        run(&project, &[]).expect_status(0);
        project.write("course/__init__.py", "# More.");
        run(&project, &[]).expect_status(0);
        assert!(!was_cached(&project, "mine"), "{way}");
    }
}

#[test]
fn a_key_is_hidden_beside_the_plugin_under_another_name_and_among_the_packages() {
    let Some((project, site)) = in_own_environment() else { return };
    let among = format!("{site}/course/test.key");
    let key = project.read("test.key");
    project.write("copy.txt", &key).write(&among, &key).write(&format!("{site}/course/own.py"), "");
    let program = format!("{site}/sensemble/bin/program");
    project.write(&program, "It carries the sample's key.");
    let hidden = ["test.key", "test.xml", "copy.txt", &among, &program];
    project.write("mine.py", prying(&project, "course.own", &hidden));
    run(&project, &["--plugins", "mine.py", "--set", &format!("data.test_key={among}")])
        .expect_status(0);

    project.write("notes.txt", "").write("mine.py", prying(&project, "os", &["notes.txt"]));
    run(&project, &["--plugins", "mine.py"]).expect_status(3);
}

#[test]
fn a_package_that_is_installed_or_upgraded_runs_the_plugin_again() {
    let Some((project, site)) = in_own_environment() else { return };
    project.write("plugins/mine.py", classifier("import course", "return 0"));
    let python = project.path("bin/python");
    let command = format!("{} -m pip install course", python.display());
    assert_says(&run(&project, &[]).expect_status(3).stdout, &[&command]);
    project.write(&format!("{site}/course/__init__.py"), "");
    for (version, is_cached) in [(1, false), (1, true), (2, false)] {
        project.write(&format!("{site}/course-{version}.dist-info/RECORD"), "");
        run(&project, &[]).expect_status(0);
        assert_eq!(was_cached(&project, "mine"), is_cached);
    }
}

#[test]
fn a_missing_interpreter_or_package_gets_the_command_that_installs_it() {
    let Some((project, site)) = in_own_environment() else { return };
    project.write("plugins/mine.py", classifier("", "return 0"));
    fs::remove_dir_all(project.path(&format!("{site}/sensemble"))).unwrap();
    let command = format!("bin/python -m pip install {}", repository("").trim_end_matches('/'));
    project.fail(&["run", "exp.yaml"], &["needs the `sensemble` package", &command]);
    let project = project.with_variable("SENSEMBLE_PYTHON", "").with_variable("PATH", "/nowhere");
    project.fail(&["run", "exp.yaml"], &["needs Python", "install python3"]);
}

#[test]
fn a_script_among_the_plugins_needs_no_python() {
    let Some(project) = project() else { return };
    let project = project.with_variable("SENSEMBLE_PYTHON", "no-such-python");
    project.write("plugins/plot.py", "class Plot(Classifier):\n    def scores(self): pass");
    run(&project, &["--set", "classifiers=[knn]"]).expect_status(0);
}
