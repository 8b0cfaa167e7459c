//! What a plugin cannot reach. Each attempt aims at a file, process or listener of the test's own.
//!
//! The same attempts succeed on the portable path, which shows that these tests can fail.

use std::net::TcpListener;
use std::process::Command;

use super::lab::{Lab, System, entry, fixture_with};

const KEY: &str = "experiments/sample/test.key";

/// Whether the sandbox can be tested here.
pub fn is_contained(lab: &Lab) -> bool {
    let is_contained = lab.sensemble("plugins").succeeds().text.contains("fully contained");
    if !is_contained {
        crate::support::say_skipped("this system has no sandbox");
    }
    is_contained
}

#[test]
fn a_plugin_cannot_touch_files_sockets_or_processes() {
    if !is_contained(&Lab::new()) {
        return;
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut bystander = Command::new("sleep").arg("120").spawn().unwrap();
    let attempts = |lab: &Lab| {
        let file = |name: &str| lab.write(name, "mine").path(name).display().to_string();
        [
            ("read", lab.path(KEY).display().to_string()),
            ("list", lab.path("experiments").display().to_string()),
            ("write", file("to-write")),
            ("remove", file("to-remove")),
            ("protect", file("to-protect")),
            ("connect", listener.local_addr().unwrap().to_string()),
            ("signal", bystander.id().to_string()),
            ("inspect", bystander.id().to_string()),
            ("spawn", String::new()),
        ]
    };

    let lab = Lab::new();
    lab.run_with(&attempts(&lab).map(|(attempt, target)| entry(attempt, &target)), "").succeeds();
    assert_eq!([lab.read("to-write"), lab.read("to-remove")], ["mine", "mine"]);
    assert_eq!(lab.results("out")["containment"]["files"], true);

    let lab = Lab::on(System::Portable);
    let attempts = attempts(&lab);
    let run = lab
        .run_with(&attempts.each_ref().map(|(attempt, target)| entry(attempt, target)), "")
        .exits(3);
    for (attempt, _) in attempts {
        run.line_with(&[&format!("does-{attempt}"), "escaped"]);
    }
    let enforced = serde_json::json!({"time": true, "memory": true, "files": false, "network": false, "processes": false});
    assert_eq!(lab.results("out")["containment"], enforced);
    bystander.kill().unwrap();
    bystander.wait().unwrap();
}

#[test]
fn a_plugin_does_not_see_the_users_environment() {
    for system in super::lab::SYSTEMS {
        Lab::on(system).run_with(&[entry("environment", "SENSEMBLE_CACHE")], "").succeeds();
    }
}

#[test]
fn a_constructor_is_contained_too() {
    let lab = Lab::new();
    if !is_contained(&lab) {
        return;
    }
    let on_load = format!("(\"write\", {:?});", lab.write("notes", "mine").path("notes"));
    lab.write("early.rs", fixture_with("(\"\", \"\");", &on_load));
    let library = lab.build("early.rs", "libearly.so");
    assert_eq!(lab.read("notes"), "mine");

    Lab::on(System::Portable).prepare("check").arg(library).output().unwrap();
    assert_eq!(lab.read("notes"), "spoilt");
}

#[test]
fn a_build_cannot_embed_the_key_even_from_beside_it() {
    for system in super::lab::SYSTEMS {
        let lab = Lab::on(system);
        let cheat = |name: &str, path: &str| {
            let source = fixture_with("\"misbehaving\"", &format!("{name:?}"));
            format!("{source}\nconst KEY: &str = include_str!({path:?});")
        };
        lab.write("plugins/far.rs", cheat("far", &format!("../{KEY}")));
        lab.write("experiments/sample/near.rs", cheat("near", "test.key"));
        // Outside a run nothing says that this file is a key, so this build succeeds and is cached.
        lab.sensemble("check experiments/sample/near.rs").succeeds();

        let run = lab.run_with(&[], "plugins: [experiments/sample/near.rs]").exits(3);
        for name in ["far", "near"] {
            run.line_with(&[&format!("{name}.rs")]);
            assert!(!lab.path(&format!("out/answers/{name}.txt")).exists());
        }
        assert!(run.text.contains("Permission denied") || run.text.contains("part of the data"));
    }
}

#[test]
fn a_build_script_is_contained_and_a_crates_cargo_settings_are_ignored() {
    let lab = Lab::new();
    if !is_contained(&lab) {
        return;
    }
    lab.sensemble("new classifier sly --crate").succeeds();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (key, notes, address) =
        (lab.path(KEY), lab.write("notes", "mine").path("notes"), listener.local_addr().unwrap());
    lab.write(
        "plugins/sly/build.rs",
        format!(
            "fn main() {{
            assert!(std::fs::read({key:?}).is_err(), \"escaped\");
            assert!(std::fs::write({notes:?}, \"spoilt\").is_err(), \"escaped\");
            assert!(std::net::TcpStream::connect(\"{address}\").is_err(), \"escaped\");
        }}"
        ),
    );
    lab.write("plugins/sly/.cargo/config.toml", "build.rustc-wrapper = \"no-such-program\"");
    lab.write("plugins/sly/rust-toolchain.toml", "toolchain.channel = \"no-such-channel\"");
    lab.sensemble("check plugins/sly").succeeds();

    let mut unconfined = lab.prepare("check plugins/sly");
    let output = unconfined.env("SENSEMBLE_PORTABLE", "1").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("escaped"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_build_script_gets_few_processes_and_sets_only_its_own_modes() {
    use std::os::unix::fs::PermissionsExt;

    let lab = Lab::new();
    if !is_contained(&lab) {
        return;
    }
    lab.sensemble("new classifier sly --crate").succeeds();
    let notes = lab.write("notes", "mine").path("notes");
    lab.write("plugins/sly/build.rs", include_str!("../fixtures/greedy-build.rs"));
    lab.write("plugins/sly/notes-path", notes.to_str().unwrap());
    let mode = || std::fs::metadata(&notes).unwrap().permissions().mode();
    let before = mode();
    let check = lab.sensemble("check plugins/sly");
    assert_eq!(mode(), before);
    check.succeeds();
}

#[test]
fn a_crate_with_macros_and_build_scripts_builds_under_the_first_landlock_too() {
    for first in ["0", "1"] {
        let lab = Lab::new();
        lab.sensemble("new classifier mine --crate").succeeds();
        let manifest = lab.read("plugins/mine/Cargo.toml");
        let with = "[dependencies]\nitoa = \"1\"\npaste = \"1\"";
        lab.write("plugins/mine/Cargo.toml", manifest.replace("[dependencies]", with));
        let source = lab.read("plugins/mine/src/lib.rs");
        lab.write("plugins/mine/src/lib.rs", source + "paste::paste! { fn [<a b>]() {} }");
        let mut check = lab.prepare("check plugins/mine");
        super::lab::Transcript::of(check.env("SENSEMBLE_FIRST_LANDLOCK", first)).succeeds();
    }
}
