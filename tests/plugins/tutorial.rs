//! Follows the tutorial: saves the blocks that name a file, and runs the commands.

use crate::support::{Project, accuracy, system};

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

#[test]
fn the_tutorial_improves_first_its_plugin_and_then_the_ensemble() {
    let project = Project::new();
    for block in TUTORIAL.split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once('\n').unwrap();
        match heading.split_once(' ') {
            Some(("diff", file)) => _ = project.write(file, patched(project.read(file), body)),
            Some((_, file)) => _ = project.write(file, body),
            None if heading == "sh" => {
                for command in body.lines() {
                    project.succeed(&Vec::from_iter(command.split(' ').skip(1)));
                }
            }
            None => {}
        }
    }
    let mine =
        |run| system(&project.results(run), "mine")["held_out"]["accuracy"].as_f64().unwrap();
    assert!(mine("runs/quickstart-3") > mine("runs/quickstart-2"));
    let ensemble = |run| accuracy(&project.results(run), "ensemble");
    assert!(ensemble("after") > ensemble("before") + 0.03);
}

/// Applies pairs of `-` and `+` lines.
fn patched(mut source: String, diff: &str) -> String {
    let lines = Vec::from_iter(diff.lines().map(|line| &line[1..]));
    for pair in lines.chunks(2) {
        assert!(source.contains(pair[0]), "the scaffold has no line {:?}", pair[0]);
        source = source.replace(pair[0], pair[1]);
    }
    source
}
