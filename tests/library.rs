//! The host as a library, inside another program.

use std::process::Command;

use sensemble::engine::Engine;
use sensemble::experiment::Document;
use sensemble::plugins::{Installation, Sources};
use sensemble::progress::Progress;
use sensemble::tasks::{Options, Plan};

use crate::support::data::FEW;
use crate::support::{PROGRAM, Project, accuracy};

const TEST: &str =
    "library::a_run_gives_the_programs_figures_uses_the_given_cache_and_prints_nothing";

/// Only a process of its own can show that nothing is printed, so the test starts itself again.
#[test]
fn a_run_gives_the_programs_figures_uses_the_given_cache_and_prints_nothing() {
    if std::env::var_os("AS_LIBRARY").is_none() {
        let mut itself = Command::new(std::env::current_exe().unwrap());
        let output = itself.args([TEST, "--exact", "--nocapture"]).env("AS_LIBRARY", "1").output();
        let output = crate::support::Output::from(output.unwrap()).expect_status(0);
        assert!(output.stdout.contains("<>") && output.stderr.is_empty(), "{output:?}");
        return;
    }
    let project = Project::on_sample(FEW);
    let installation = Installation::new(PROGRAM.into(), project.path("own"), Sources::default());
    let engine = Engine::new(installation, Progress::Hidden);
    print!("<");
    let document = Document::read(&project.path("exp.yaml")).unwrap();
    let run = Plan::new(&document, &Options::default(), &engine).unwrap().run(&engine).unwrap();
    println!(">");

    let score = run.scored().board().competitor("knn").unwrap().score.unwrap();
    assert_eq!(score.value, accuracy(&project.run_into("run", &[]), "knn"));
    assert!(project.path("own/results").read_dir().unwrap().count() >= 3);
}
