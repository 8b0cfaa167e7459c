//! A plugin that fails while it runs costs only its own results.

use std::fs;

use super::lab::{Lab, SYSTEMS, entry, eventually, fixture_with};
use crate::support::system;

const WORDS: [&str; 4] = ["bank", "cell", "run", "sharp"];

/// Each fault, and the words that must name its cause.
pub const FATAL: &[(&str, &str)] = &[
    ("panic", "misbehaving.rs:"),
    ("abort", "aborted"),
    ("overflow", "overflowed its stack"),
    ("segfault", "segmentation fault"),
    ("exit", "exited with status 0"),
    ("hog", "out of memory"),
    ("nan", "finite"),
    ("wrong-count", "wrong number of scores"),
    ("unknown-sense", "unknown sense"),
    ("garbage", "cannot read"),
    ("huge-reply", "too large"),
];

#[test]
fn broken_plugins_are_named_with_their_causes_and_leave_the_ensemble_as_it_was() {
    for system in SYSTEMS {
        let lab = Lab::on(system);
        lab.run_with(&[], "").succeeds();
        let expected = lab.read("out/answers/ensemble.txt");

        lab.write("broken/syntax.rs", "fn main( {");
        lab.write("broken/text.so", "not a library");
        let faults = Vec::from_iter(FATAL.iter().map(|(fault, _)| entry(fault, "")));
        let run = lab.run_with(&faults, "plugins: [broken]\nlimits: {memory_mb: 64}").exits(3);
        for (fault, cause) in FATAL {
            let line = run.line_with(&[&format!("does-{fault} "), cause]);
            assert!(WORDS.iter().any(|word| line.contains(word)), "no word in: {line}");
        }
        run.line_with(&["syntax.rs", "does not compile"]);
        run.line_with(&["text.so", "is not a library"]);
        assert!(!run.text.contains('\x1b'), "a plugin's escape code reached the terminal");
        assert_eq!(lab.read("out/answers/ensemble.txt"), expected);
    }
}

#[test]
fn a_plugin_that_spins_or_sleeps_runs_out_of_time() {
    for system in SYSTEMS {
        let faults = ["spin", "spin-aside", "sleep", "doze"];
        let hanging = faults.map(|fault| entry(fault, ""));
        let run = Lab::on(system).run_with(&hanging, "limits: {seconds: 1}").exits(3);
        for fault in faults {
            run.line_with(&[&format!("does-{fault} "), "out of time"]);
        }
    }
}

#[test]
fn a_plugins_seconds_are_processor_time() {
    let lab = Lab::new();
    lab.run_with(&[entry("nap", "")], "").succeeds();
    // Each of its six workers slept for 0.3 s.
    assert!(system(&lab.results("out"), "does-nap")["cost"]["seconds"].as_f64().unwrap() < 0.9);
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_busy_processor_costs_a_plugin_nothing() {
    use std::process::Command;

    let lab = Lab::new();
    lab.sensemble("check FIXTURE").succeeds();
    lab.write_experiment(&[entry("work", "")], "limits: {seconds: 1}");

    let status = fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let processor = allowed.trim().split([',', '-']).next().unwrap();
    let spin = ["-c", processor, "timeout", "60", "sh", "-c", "while :; do :; done"];
    let neighbours = [(); 8].map(|()| Command::new("taskset").args(spin).spawn().unwrap());
    let fixture = crate::support::repository("tests/fixtures/misbehaving.rs");
    let run = ["run", "experiment.yaml", "--no-cache", "--plugins", &fixture];
    let run = [&["-c", processor, crate::support::PROGRAM], &run[..]].concat();
    let run = super::lab::Transcript::of(&mut lab.command_of("taskset".as_ref(), &run));
    for mut neighbour in neighbours {
        // `timeout` passes this signal on.
        Command::new("sh").args(["-c", &format!("kill {}", neighbour.id())]).status().unwrap();
        neighbour.wait().unwrap();
    }
    run.succeeds();
}

#[test]
fn a_plugin_that_fails_on_one_word_still_answers_the_others() {
    for fault in ["panic", "segfault"] {
        let lab = Lab::new();
        let entry = format!("{{plugin: misbehaving, params: {{fault: {fault}, word: cell}}}}");
        lab.run_with(&[entry], "").exits(3).line_with(&["misbehaving", "cell"]);
        let answers = lab.read("out/answers/misbehaving.txt");
        for word in WORDS {
            assert_eq!(
                answers.lines().any(|line| line.starts_with(word)),
                word != "cell",
                "{word}"
            );
        }
        assert!(lab.read("out/answers/ensemble.txt").contains("cell"));
    }
}

#[test]
fn a_metric_that_breaks_a_rule_or_crashes_leaves_the_classes_as_they_were() {
    let lab = Lab::new();
    lab.write("metric.rs", fixture_with("export_classifier!", "export_metric!"));
    let run = |metrics: &str| {
        lab.write("classes.yaml", format!(
            "task: classes\ndata: {{corpus: experiments/sample/corpus.txt}}\nmetrics: [bigram, window{metrics}]"
        ));
        let extra = if metrics.is_empty() { "" } else { "--plugins metric.rs" };
        lab.fresh("out");
        lab.sensemble(&format!("run classes.yaml {extra} --out out"))
    };
    run("").succeeds();
    let expected = lab.read("out/classes.tsv");
    let faults = [("nan", "finite"), ("asymmetric", "symmetric"), ("segfault", "segmentation")];
    let run = run(&String::from_iter(faults.map(|(fault, _)| format!(", {}", entry(fault, "")))))
        .exits(3);
    for (fault, cause) in faults {
        run.line_with(&[&format!("does-{fault}"), cause]);
    }
    assert_eq!(lab.read("out/classes.tsv"), expected);
}

#[test]
fn prints_and_threads_are_harmless_and_a_flood_is_capped() {
    for system in SYSTEMS {
        let lab = Lab::on(system);
        let flood =
            "{plugin: misbehaving, as: flood, params: {fault: flood, word: cell}}".to_owned();
        let run = lab.run_with(&[entry("print", ""), entry("thread", ""), flood], "").succeeds();
        assert!(!run.text.contains("hello from the plugin"));
        assert!(lab.read("out/logs/does-print.txt").contains("hello from the plugin"));
        let log = lab.read("out/logs/flood.txt");
        assert!(log.len() < 1 << 20 && log.contains("bytes left out"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_of_a_plugin_outlives_the_run() {
    for system in SYSTEMS {
        let lab = Lab::on(system);
        // The fraction tells this test's `sleep` from any other.
        let seconds = format!("120.{}", std::process::id());
        lab.run_with(&[entry("child", &seconds)], "").succeeds();
        let pattern = format!("^/bin/sleep {seconds}$");
        let search =
            || std::process::Command::new("pgrep").args(["-f", &pattern]).output().unwrap();
        eventually("the child ends", || search().stdout.is_empty());
    }
}

#[cfg(target_os = "linux")]
fn children_of(process: &str) -> Vec<String> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children")));
    String::from_iter(lists).split_whitespace().map(str::to_owned).collect()
}

/// Waits until a plugin of this host sleeps, and gives its process id.
#[cfg(target_os = "linux")]
pub fn sleeping_worker(host: &std::process::Child) -> String {
    let mut sleeper = None;
    eventually("a plugin sleeps", || {
        // A Python worker is the child of the host's child.
        let children = children_of(&host.id().to_string());
        let mut family = children.iter().flat_map(|id| children_of(id)).chain(children.clone());
        sleeper = family.find(|id| {
            let place = fs::read_to_string(format!("/proc/{id}/wchan")).unwrap_or_default();
            place.contains("nanosleep") || place.contains("select")
        });
        sleeper.is_some()
    });
    sleeper.unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn a_hanging_worker_ends_when_its_host_is_killed() {
    for system in SYSTEMS {
        let lab = Lab::on(system);
        lab.write_experiment(&[entry("sleep", "")], "");
        let mut host = lab.spawn("run experiment.yaml --plugins FIXTURE");
        let worker = sleeping_worker(&host);
        host.kill().unwrap();
        host.wait().unwrap();
        // A zombie has no command line.
        let command_line = || fs::read(format!("/proc/{worker}/cmdline")).unwrap_or_default();
        eventually("the worker ends", || command_line().is_empty());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_keeps_the_library_that_it_started_with() {
    let lab = Lab::new();
    let library = lab.build("misbehaving.rs", "lib/libmine.so");
    let go = lab.path("go");
    lab.write_experiment(&[entry("wait-for-file", go.to_str().unwrap())], "");
    let host = lab.spawn("run experiment.yaml --plugins lib --jobs 1");
    sleeping_worker(&host);
    fs::write(library, "rebuilt").unwrap();
    fs::write(go, "").unwrap();
    assert!(host.wait_with_output().unwrap().status.success());
}

#[test]
fn remembering_labels_in_a_static_gains_nothing() {
    let lab = Lab::new();
    lab.run_with(&[entry("remember", ""), entry("nothing", "")], "").succeeds();
    let results = lab.results("out");
    let held_out = |name| system(&results, name)["held_out"]["accuracy"].as_f64().unwrap();
    assert_eq!(held_out("does-remember"), held_out("does-nothing"));
    assert_eq!(lab.read("out/answers/does-remember.txt"), lab.read("out/answers/does-nothing.txt"));
}

#[test]
fn guessing_from_position_in_a_sorted_file_gains_nothing() {
    let lab = Lab::new();
    let sorted = |name: &str| {
        let rows = (0..200).map(|row| format!("bank,s{},{name} {row} of a [[bank]]\n", row / 100));
        lab.write(&format!("{name}.csv"), format!("word,sense,text\n{}", String::from_iter(rows)));
    };
    sorted("train");
    sorted("test");
    lab.write("sorted.yaml", format!(
        "task: wsd\nlanguage: en\ndata: {{train: train.csv, test: test.csv}}\nclassifiers: [{}]",
        entry("position", "100")
    ));
    lab.sensemble("run sorted.yaml --plugins FIXTURE --out out").succeeds();
    let answers = lab.read("out/answers/does-position.txt");
    let early = answers.lines().take(100).filter(|line| line.ends_with("s0")).count();
    assert!((25..75).contains(&early), "{early} of the first 100 were given the first sense");
}
