//! The machine's failure stops a command and is held against nobody. A plugin cannot feign one.

use std::fs;
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};

use super::containment::is_contained;
use super::lab::{Lab, Transcript, entry, eventually, fixture_with};

const MACHINE: &str = "this machine failed";
const GRADE: &str = "grade experiment.yaml class --out out";

/// A build script that asks for SIGKILL, directly and then as the news of its child's end.
const KILLS_ITSELF: &str = r#"
unsafe extern "C" {
    fn raise(signal: i32) -> i32;
    fn syscall(number: i64, ...) -> i64;
}

fn main() {
    let clone = if cfg!(target_arch = "x86_64") { 56 } else { 220 };
    if unsafe { raise(9); syscall(clone, 9_i64, 0_i64, 0_i64, 0_i64, 0_i64) } != 0 {
        std::thread::sleep(std::time::Duration::from_millis(300));
    }
    std::process::exit(1);
}"#;

/// A lab with one honest submission, if this system can grade.
fn class() -> Option<Lab> {
    let lab = Lab::new();
    lab.write("class/honest.rs", lab.read("misbehaving.rs"));
    lab.write_experiment(&[], "");
    is_contained(&lab).then_some(lab)
}

/// Hands in a crate with this build script and these dependencies.
fn hand_in(lab: &Lab, name: &str, script: &str, dependencies: &str) {
    let manifest = "[package]\nname = \"it\"\nedition = \"2024\"\n[dependencies]\n".to_owned();
    lab.write(&format!("class/{name}/Cargo.toml"), manifest + dependencies)
        .write(&format!("class/{name}/build.rs"), script)
        .write(&format!("class/{name}/src/lib.rs"), lab.read("misbehaving.rs"));
}

/// Runs `line` from a shell that first runs `setup`, with `wrapper` in front.
fn after(lab: &Lab, wrapper: &[&str], setup: &str, line: &str) -> Transcript {
    let script = format!("{setup} && exec {} {line}", crate::support::PROGRAM);
    let arguments = [wrapper, &["sh", "-c", &script]].concat();
    Transcript::of(&mut lab.command_of("env".as_ref(), &arguments))
}

/// Kills one of this host's descendants whose command line holds `words`, if there is any.
fn kill_descendant(process: &str, words: &str) {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let children = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children")));
    for child in String::from_iter(children).split_whitespace() {
        let line = fs::read_to_string(format!("/proc/{child}/cmdline")).unwrap_or_default();
        if line.replace('\0', " ").contains(words) {
            Command::new("sh").args(["-c", &format!("kill -9 {child}")]).output().unwrap();
        }
        kill_descendant(child, words);
    }
}

fn while_killing(lab: &Lab, line: &str, words: &str) -> Transcript {
    let mut command = lab.prepare(line);
    let mut host: Child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually("the command ends", || {
        kill_descendant(&host.id().to_string(), words);
        host.try_wait().unwrap().is_some()
    });
    host.wait_with_output().unwrap().into()
}

#[test]
fn a_full_or_unfit_disk_stops_a_grading_and_is_not_remembered() {
    let Some(lab) = class() else { return };
    if !Command::new("unshare").args(["-rm", "true"]).status().is_ok_and(|it| it.success()) {
        return crate::support::say_skipped("this system cannot make a small disk");
    }
    lab.sensemble("check FIXTURE").succeeds();
    let no_programs = "mkdir -p .cache && mount -t tmpfs -o noexec none .cache";
    after(&lab, &["unshare", "-rm"], no_programs, GRADE).exits(1).line_with(&[MACHINE, "noexec"]);
    lab.write("class/later.rs", lab.read("misbehaving.rs"));
    let small_disk = "mount -t tmpfs -o size=256k none \"$SENSEMBLE_BUILDS/drop-ins\"";
    let full = after(&lab, &["unshare", "-rm"], small_disk, GRADE).exits(1);
    full.line_with(&[MACHINE, "No space left"]);
    lab.sensemble(GRADE).succeeds();
}

#[test]
fn too_few_open_files_are_never_a_plugins_fault_and_a_soft_limit_is_raised() {
    let lab = Lab::new();
    lab.sensemble("check FIXTURE").succeeds();
    let mut stopped = 0;
    for files in 6..24 {
        let check = after(&lab, &[], &format!("ulimit -n {files}"), "check misbehaving.rs");
        assert!(!check.text.contains("FAIL"), "with {files} files:\n{}", check.text);
        stopped += usize::from(check.text.contains(MACHINE));
    }
    assert!(stopped > 0);
    after(&lab, &[], "ulimit -Sn 8", "check misbehaving.rs").succeeds();
}

#[test]
fn a_machine_that_allows_less_memory_than_the_limit_is_to_blame() {
    let lab = Lab::new();
    lab.sensemble("check misbehaving.rs").succeeds();
    let check = after(&lab, &[], "ulimit -d 200000", "check misbehaving.rs --set fault=hog");
    check.exits(1).line_with(&[MACHINE, "ulimit"]);
}

#[test]
fn a_killed_compiler_stops_a_grading_and_is_not_remembered() {
    let Some(lab) = class() else { return };
    while_killing(&lab, GRADE, "--crate-name=plugin").exits(1).line_with(&[MACHINE, "killed"]);
    // Here it is Cargo that sees its child die.
    hand_in(&lab, "whole", "fn main() {}", "");
    while_killing(&lab, GRADE, "--crate-name plugin").exits(1).line_with(&[MACHINE, "killed"]);
    lab.sensemble(GRADE).succeeds();
}

#[test]
fn a_worker_that_is_killed_from_outside_has_not_crashed() {
    let lab = Lab::new();
    let mut check = lab.prepare("check FIXTURE --set fault=sleep");
    let host = check.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let worker = super::faults::sleeping_worker(&host);
    Command::new("sh").args(["-c", &format!("kill -9 {worker}")]).output().unwrap();
    let check = Transcript::from(host.wait_with_output().unwrap()).exits(1);
    check.line_with(&[MACHINE, "killed from outside"]);
}

#[test]
fn a_registry_out_of_reach_stops_a_grading_and_is_not_remembered() {
    let Some(lab) = class() else { return };
    lab.sensemble("check FIXTURE").succeeds();
    hand_in(&lab, "whole", "fn main() {}", "itoa = \"1\"");
    let registry = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = registry.local_addr().unwrap();
    std::thread::spawn(move || registry.incoming().for_each(drop));
    lab.write(
        "cargo/config.toml",
        format!(
            "net.retry = 0\nhttp.proxy = \"\"\nsource.crates-io.replace-with = \"down\"\n\
             source.down.registry = \"sparse+http://{address}/\""
        ),
    );
    let cut_off = Transcript::of(lab.prepare(GRADE).env("CARGO_HOME", lab.path("cargo")));
    cut_off.exits(1).line_with(&[MACHINE, "network"]);
    lab.sensemble(GRADE).succeeds();
}

#[test]
fn a_submission_cannot_pass_its_failure_off_as_the_machines() {
    let Some(lab) = class() else { return };
    let excuse = "No space left on device (os error 28), signal: 9, SIGKILL";
    lab.write("class/says-so.rs", format!("compile_error!({excuse:?});"));
    hand_in(&lab, "script", &format!("fn main() {{ panic!({excuse:?}) }}"), "");
    hand_in(&lab, "signals", KILLS_ITSELF, "");
    hand_in(&lab, "version", "fn main() {}", "itoa = \"999\"");
    for fault in ["system-frame", "kill-itself"] {
        let on_load = fixture_with("(\"\", \"\");", &format!("({fault:?}, \"\");"));
        lab.write(&format!("class/{fault}.rs"), on_load);
    }
    let grading = lab.sensemble(GRADE).exits(3);
    assert!(!grading.text.contains(MACHINE), "{}", grading.text);

    let faults = ["system-frame", "kill-itself", "hang-up", "no-threads"];
    lab.run_with(&faults.map(|fault| entry(fault, "")), "limits: {seconds: 1}").exits(3);
    assert!(!lab.read("out/results.json").contains(r#""kind": "system""#));
}

#[test]
fn a_full_standard_error_does_not_fail_the_first_build() {
    let lab = Lab::new();
    // The real one would take half a minute.
    lab.write("rust/bin/cargo", "#!/bin/sh\necho Compiling >&2 && touch \"$0.finished\"");
    lab.write("rust/bin/rustc", format!("#!/bin/sh\necho {}", lab.path("rust").display()));
    let setup = "chmod +x rust/bin/* && PATH=$PWD/rust/bin:$PATH && unset SENSEMBLE_BUILDS";
    after(&lab, &[], setup, "check misbehaving.rs 2>/dev/full");
    assert!(lab.path("rust/bin/cargo.finished").exists());
}
