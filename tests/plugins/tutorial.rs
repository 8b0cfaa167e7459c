//! Follows the tutorial from its second section. `scripts/test-installation` also follows the first.

use std::os::unix::fs::PermissionsExt;
use std::{env, fs};

use crate::support::python::{has, interpreter};
use crate::support::{Output, PROGRAM, Project, accuracy, repository, system};

#[test]
fn the_tutorial_improves_first_its_plugin_and_then_the_ensemble() {
    let Some(project) = Project::new().with_python().filter(|_| has("sklearn") && has("pandas"))
    else {
        return;
    };
    let python = which::which(interpreter()).unwrap();
    for (name, program) in [("sensemble", PROGRAM), ("python", python.to_str().unwrap())] {
        let path = format!("tools/{name}");
        project.write(&path, format!("#!/bin/sh\nexec '{program}' \"$@\""));
        fs::set_permissions(project.path(&path), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:{}", project.path("tools").display(), env::var("PATH").unwrap());
    let script = repository("scripts/follow-tutorial");
    let mut follow = project.command_of(&python, &[&script, "2", "8"]);
    Output::from(follow.env("PATH", path).output().unwrap()).expect_status(0);

    let held_out =
        |run, name| system(&project.results(run), name)["held_out"]["accuracy"].as_f64().unwrap();
    assert!(held_out("runs/quickstart-3", "mine") > held_out("runs/quickstart-2", "mine"));
    let ensemble = |run| accuracy(&project.results(run), "ensemble");
    assert!(ensemble("after") > ensemble("before") + 0.03);
    assert!((held_out("both", "mine") - held_out("both", "mine-in-rust")).abs() < 0.01);
}
