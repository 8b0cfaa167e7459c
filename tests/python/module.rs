//! `import sensemble`, as a script or a notebook uses it.

use super::project;
use crate::support::Output;
use crate::support::python::{has, interpreter};

#[test]
fn the_module_runs_both_tasks_and_reads_their_results() {
    let Some(project) = project().filter(|_| has("pandas")) else { return };
    project.succeed(&["init"]);
    project.write("uses.py", include_str!("../fixtures/uses-module.py"));
    let script = project.command_of(interpreter().as_ref(), &["uses.py"]).output().unwrap();
    Output::from(script).expect_status(0);
}
