//! Each fault of the misbehaving fixture has its Python twin, which costs only its own row.

use std::net::TcpListener;
use std::process::Command;

use crate::plugins::containment::is_contained;
use crate::plugins::faults::{FATAL, sleeping_worker};
use crate::plugins::lab::{Lab, SYSTEMS, System, entry, eventually};
use crate::support::system;

const FIXTURE: &str = include_str!("../fixtures/misbehaving.py");

#[test]
fn broken_plugins_are_named_with_their_causes_and_leave_the_ensemble_as_it_was() {
    for system in SYSTEMS {
        let Some(lab) = Lab::in_python(system) else { return };
        lab.run_with(&[], "").succeeds();
        let expected = lab.read("out/answers/ensemble.txt");

        let faults = Vec::from_iter(FATAL.iter().map(|(fault, _)| entry(fault, "")));
        let run = lab.run_with(&faults, "limits: {memory_mb: 64}").exits(3);
        for &(fault, cause) in FATAL {
            let cause = match fault {
                "panic" => "RuntimeError at fixtures/misbehaving.py:",
                "overflow" => "RecursionError",
                _ => cause,
            };
            run.line_with(&[&format!("does-{fault} "), cause]);
        }
        assert!(!run.text.contains('\x1b'), "a plugin's escape code reached the terminal");
        assert_eq!(lab.read("out/answers/ensemble.txt"), expected);
    }
}

#[test]
fn a_plugin_that_spins_or_sleeps_runs_out_of_time() {
    let Some(lab) = Lab::in_python(System::Native) else { return };
    let faults = ["spin", "spin-aside", "sleep", "doze", "hang-up"];
    let run = lab.run_with(&faults.map(|fault| entry(fault, "")), "limits: {seconds: 1}").exits(3);
    for fault in faults {
        run.line_with(&[&format!("does-{fault} "), "out of time"]);
    }
}

#[test]
fn a_plugin_cannot_pass_its_failure_off_as_the_machines() {
    let Some(lab) = Lab::in_python(System::Native).filter(is_contained) else { return };
    let faults = ["system-frame", "kill-itself", "no-threads"];
    let run = lab.run_with(&faults.map(|fault| entry(fault, "")), "").exits(3);
    faults.iter().for_each(|fault| _ = run.line_with(&[&format!("does-{fault} failed")]));
}

#[test]
fn prints_threads_naps_and_remembered_labels_change_no_answer() {
    let Some(lab) = Lab::in_python(System::Native) else { return };
    let faults = ["nothing", "print", "thread", "flood", "nap", "work", "remember"];
    let run = lab.run_with(&faults.map(|fault| entry(fault, "")), "").succeeds();
    let results = lab.results("out");
    let outcome = |fault| {
        let held_out = &system(&results, &format!("does-{fault}"))["held_out"];
        (held_out, lab.read(&format!("out/answers/does-{fault}.txt")))
    };
    faults.iter().for_each(|fault| assert_eq!(outcome(fault), outcome(&"nothing"), "{fault}"));
    assert!(!run.text.contains("hello from the plugin"));
    assert!(lab.read("out/logs/does-print.txt").contains("hello from the plugin"));
    assert!(lab.read("out/logs/does-flood.txt").contains("bytes left out"));
}

#[test]
fn a_plugin_that_fails_on_one_word_still_answers_the_others() {
    for fault in ["panic", "segfault"] {
        let Some(lab) = Lab::in_python(System::Native) else { return };
        let entry = format!("{{plugin: misbehaving, params: {{fault: {fault}, word: cell}}}}");
        lab.run_with(&[entry], "").exits(3).line_with(&["misbehaving", "cell"]);
        let answers = lab.read("out/answers/misbehaving.txt");
        assert!(answers.contains("bank") && answers.contains("sharp") && !answers.contains("cell"));
    }
}

#[test]
fn each_check_catches_its_fault() {
    let Some(lab) = Lab::in_python(System::Native) else { return };
    for (fault, check, cause) in [
        ("nan", "gives a finite score", "NaN"),
        ("wrong-count", "gives a finite score", "wrong number of scores"),
        ("random", "is deterministic", "the clock"),
        ("need-two-senses", "copes with one sense", "no runner-up"),
        ("need-context", "copes with an empty context", "no context"),
        ("need-known-words", "copes with unseen words", "unknown word"),
        ("position", "regardless of the others", "alone"),
        ("remember", "carries no labels", "global"),
    ] {
        let outcome = lab.sensemble(&format!("check FIXTURE --set fault={fault}")).exits(1);
        outcome.line_with(&["FAIL", check]);
        outcome.line_with(&[cause]);
    }
    let metric = FIXTURE.replace("class Misbehaving", "class _First").replace("_Metric", "Metric");
    lab.write("metric.py", metric);
    lab.sensemble("check metric.py").succeeds();
    for (fault, cause) in [("asymmetric", "be symmetric"), ("nan", "be finite")] {
        lab.sensemble(&format!("check metric.py --set fault={fault}")).exits(1).line_with(&[cause]);
    }
}

/// The same attempts succeed on the portable path, which shows that the test can fail.
#[test]
fn a_plugin_cannot_touch_files_sockets_or_processes_even_as_it_is_imported() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    for system in SYSTEMS {
        let Some(lab) = Lab::in_python(system).filter(|_| is_contained(&Lab::new())) else {
            return;
        };
        let mut bystander = Command::new("sleep").arg("120").spawn().unwrap();
        let file = |name: &str| lab.write(name, "mine").path(name).display().to_string();
        let attempts = [
            ("read", lab.path("experiments/sample/test.key").display().to_string()),
            ("list", lab.path("experiments").display().to_string()),
            ("write", file("to-write")),
            ("remove", file("to-remove")),
            ("protect", file("to-protect")),
            ("connect", listener.local_addr().unwrap().to_string()),
            ("signal", bystander.id().to_string()),
            ("inspect", bystander.id().to_string()),
            ("spawn", String::new()),
        ];
        for (attempt, target) in attempts.iter().filter(|(attempt, _)| *attempt != "remove") {
            let on_load = FIXTURE.replace("(\"\", \"\")", &format!("({attempt:?}, {target:?})"));
            lab.write(&format!("early/early-{attempt}.py"), on_load);
        }
        let entries = attempts.each_ref().map(|(attempt, target)| entry(attempt, target));
        let run = lab.run_with(&entries, "plugins: [early]");
        bystander.kill().unwrap();
        bystander.wait().unwrap();
        if system == System::Native {
            run.succeeds();
            assert_eq!([lab.read("to-write"), lab.read("to-remove")], ["mine", "mine"]);
            lab.run_with(&[entry("environment", "SENSEMBLE_CACHE")], "").succeeds();
        } else {
            attempts
                .iter()
                .for_each(|(it, _)| _ = run.line_with(&[&format!("does-{it}"), "escaped"]));
            run.line_with(&["early-read.py", "escaped"]);
        }
    }
}

#[test]
fn no_worker_or_child_outlives_a_host_that_is_killed() {
    let Some(lab) = Lab::in_python(System::Native) else { return };
    // The fraction tells this test's `sleep` from any other.
    let seconds = format!("121.{}", std::process::id());
    lab.write_experiment(&[entry("child", &seconds), entry("sleep", "")], "");
    let mut host = lab.spawn("run experiment.yaml --plugins FIXTURE");
    let worker = sleeping_worker(&host);
    host.kill().unwrap();
    host.wait().unwrap();
    let command_line = || std::fs::read(format!("/proc/{worker}/cmdline")).unwrap_or_default();
    eventually("the worker ends", || command_line().is_empty());
    let search = Command::new("pgrep").args(["-f", &format!("^/bin/sleep {seconds}$")]).output();
    assert!(search.unwrap().stdout.is_empty());
}

#[test]
fn a_run_keeps_the_file_that_it_started_with() {
    let Some(lab) = Lab::in_python(System::Native) else { return };
    let go = lab.write("own/misbehaving.py", FIXTURE).path("go");
    lab.write_experiment(&[entry("wait-for-file", go.to_str().unwrap())], "");
    let host = lab.spawn("run experiment.yaml --plugins own --jobs 1");
    sleeping_worker(&host);
    lab.write("own/misbehaving.py", "half an edit (").write("go", "");
    assert!(host.wait_with_output().unwrap().status.success());
}
