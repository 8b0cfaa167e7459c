//! From a source file or crate to a row in the results.

use super::lab::{Lab, SYSTEMS};
use crate::support::accuracy;

#[test]
fn a_new_classifier_joins_the_next_run_and_beats_the_commonest_sense() {
    for system in SYSTEMS {
        let lab = Lab::on(system);
        lab.sensemble("new classifier mine")
            .succeeds()
            .line_with(&["sensemble run experiments/quickstart.yaml"]);
        lab.sensemble("run experiments/quickstart.yaml --out out").succeeds();
        let results = lab.results("out");
        assert!(accuracy(&results, "mine") > accuracy(&results, "baseline") + 0.05);
    }
}

#[test]
fn a_new_metric_passes_its_checks_and_joins_the_next_run() {
    let lab = Lab::new();
    lab.sensemble("new metric my-metric").succeeds();
    lab.sensemble("check plugins/my-metric.rs").succeeds().line_with(&["ok", "unit tests"]);
    lab.sensemble("run experiments/quickstart-classes.yaml --out out").succeeds();
    assert!(lab.read("out/results.json").contains("my-metric"));
}

#[test]
fn new_and_init_overwrite_nothing_and_names_stay_in_their_folder() {
    let lab = Lab::new();
    lab.write("plugins/mine.rs", "my work");
    lab.write("experiments/quickstart.yaml", "my settings");
    lab.sensemble("new classifier mine").exits(1).line_with(&["exists already"]);
    lab.sensemble("init").succeeds().line_with(&["Kept", "quickstart.yaml"]);
    assert_eq!(lab.read("plugins/mine.rs"), "my work");
    assert_eq!(lab.read("experiments/quickstart.yaml"), "my settings");
    for name in ["../outside", "ensemble", "knn"] {
        lab.sensemble(&format!("new classifier {name}")).exits(1);
    }
}

#[test]
fn a_drop_in_is_rebuilt_only_when_it_or_what_it_embeds_changes() {
    let lab = Lab::new();
    lab.sensemble("new classifier mine").succeeds();
    let embedding = lab
        .read("plugins/mine.rs")
        .replace("authors = [\"\"]", "summary = include_str!(\"stop list.txt\")");
    lab.write("plugins/mine.rs", &embedding);
    lab.write("plugins/stop list.txt", "first words");
    lab.sensemble("plugins").succeeds().line_with(&["mine", "first words"]);
    lab.without_rust("plugins").succeeds().line_with(&["mine", "first words"]);
    lab.write("plugins/stop list.txt", "other words");
    lab.without_rust("plugins").succeeds().line_with(&[
        "mine.rs",
        "needs a Rust compiler",
        "rustup",
    ]);
    lab.sensemble("plugins").succeeds().line_with(&["mine", "other words"]);
}

#[test]
#[cfg(unix)]
fn a_missing_linker_gets_the_command_that_installs_it() {
    let lab = Lab::new();
    let output =
        lab.prepare("check misbehaving.rs").env("PATH", lab.path("nowhere")).output().unwrap();
    let advice = String::from_utf8_lossy(&output.stderr);
    assert!(advice.contains("needs a linker") && advice.contains("install"), "{advice}");
}

#[test]
fn a_huge_source_file_is_refused_unread() {
    let lab = Lab::new();
    std::fs::File::create(lab.path("huge.rs")).unwrap().set_len(64 << 20).unwrap();
    lab.sensemble("check huge.rs").exits(1).line_with(&["huge.rs", "at most 32 MB"]);
}

#[test]
fn a_compiler_error_points_at_the_authors_file_and_line() {
    let lab = Lab::new();
    lab.sensemble("new classifier whole --crate").succeeds();
    let faulty = "\n\nconst WINDOW: usize = \"two\";";
    for (path, file) in
        [("plugins/one.rs", "plugins/one.rs"), ("plugins/whole", "plugins/whole/src/lib.rs")]
    {
        lab.write(file, faulty);
        let check = lab.sensemble(&format!("check {path}")).exits(1);
        check.line_with(&["mismatched types"]);
        check.line_with(&[&format!("--> {file}:3:")]);
    }
}

#[test]
fn a_crate_can_use_dependencies_from_the_registry_but_from_nowhere_else() {
    let lab = Lab::new();
    lab.sensemble("new classifier mine --crate").succeeds();
    let manifest = lab.read("plugins/mine/Cargo.toml");
    let depend_on = |line: &str| {
        lab.write(
            "plugins/mine/Cargo.toml",
            manifest.replace("[dependencies]", &format!("[dependencies]\n{line}")),
        );
    };
    // The API has its own copy of this crate, and the two must not collide.
    depend_on("itoa = \"1\"");
    let source = lab.read("plugins/mine/src/lib.rs");
    let uses_it = "summary = itoa::Buffer::new().format(4321)";
    lab.write("plugins/mine/src/lib.rs", source.replace("authors = [\"\"]", uses_it));
    lab.sensemble("plugins --plugins plugins/mine").succeeds().line_with(&["mine", "4321"]);

    lab.write("plugins/mine/build.rs", "compile_error!(\"a new file counts\");");
    lab.sensemble("check plugins/mine").exits(1).line_with(&["a new file counts"]);

    depend_on("theirs = { path = \"../theirs\" }");
    lab.sensemble("check plugins/mine").exits(1).line_with(&["theirs", "crates.io"]);
}

#[test]
fn debugging_shows_prints_and_admits_that_nothing_is_contained() {
    let lab = Lab::new();
    lab.write_experiment(&[super::lab::entry("print", "")], "");
    let mut run = lab.prepare("run experiment.yaml --plugins FIXTURE --out out");
    let output = run.env("SENSEMBLE_DEBUG", "1").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("hello from the plugin"));
    assert_eq!(lab.results("out")["containment"]["time"], false);
}

#[test]
fn a_cache_that_cannot_be_written_stops_only_builds() {
    let lab = Lab::new();
    lab.fresh(".cache");
    lab.write(".cache", "a file, so nothing can be made below it");
    lab.sensemble("run experiments/quickstart.yaml --out out").succeeds();
    let output =
        lab.prepare("check misbehaving.rs").env_remove("SENSEMBLE_BUILDS").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("set SENSEMBLE_CACHE"));
}

#[test]
fn completions_name_the_commands() {
    Lab::new().sensemble("completions bash").succeeds().line_with(&["run", "plugins", "check"]);
}
