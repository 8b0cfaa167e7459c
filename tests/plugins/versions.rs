//! Libraries and hosts that were built against other versions of the API.
//!
//! Each test makes its other version by editing a copy of the API's source.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::lab::{Lab, stock_library};
use crate::support::repository;

const LAST_FUNCTION: &str = "    call: extern \"C\" fn(RSlice<'_, u8>) -> Reply,";

/// Compiles `program` as `kind` against the API with this version number and these edits.
fn build(
    lab: &Lab,
    compiled: &Path,
    version: &str,
    edits: &[(&str, &str)],
    kind: &str,
    program: &str,
) -> PathBuf {
    let mut unused = edits.to_vec();
    copy(repository("plugin-api/src").as_ref(), &lab.fresh("api"), &mut unused);
    assert!(unused.is_empty(), "the API no longer holds {unused:?}");
    let rustc = |source: &str, kind: &str, output: &str| {
        let mut rustc = Command::new("rustc");
        rustc.args([
            source,
            "--edition=2024",
            "--cap-lints=allow",
            "--crate-type",
            kind,
            "-o",
            output,
        ]);
        rustc
            .arg("-L")
            .arg(compiled)
            .env("CARGO_PKG_NAME", "sensemble-api")
            .env("CARGO_PKG_VERSION", version);
        for (part, number) in ["MAJOR", "MINOR", "PATCH"].into_iter().zip(version.split('.')) {
            rustc.env(format!("CARGO_PKG_VERSION_{part}"), number);
        }
        for file in fs::read_dir(compiled).unwrap().map(Result::unwrap) {
            let name = file.file_name().into_string().unwrap();
            let name = name.strip_prefix("lib").unwrap_or(&name).split(['-', '.']).next().unwrap();
            if !name.starts_with("sensemble") {
                rustc.arg(format!("--extern={name}={}", file.path().display()));
            }
        }
        rustc.current_dir(lab.path(""));
        rustc
    };
    let succeed = |rustc: &mut Command| {
        let output = rustc.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    };
    succeed(rustc("api/lib.rs", "rlib", "libother.rlib").arg("--crate-name=other"));
    lab.write("program.rs", program);
    let output = format!("{kind}-{version}");
    succeed(rustc("program.rs", kind, &output).arg("--extern=sensemble_api=libother.rlib"));
    lab.path(&output)
}

fn copy(from: &Path, to: &Path, edits: &mut Vec<(&str, &str)>) {
    if from.is_file() {
        let mut text = fs::read_to_string(from).unwrap();
        edits.retain(|(old, new)| {
            let is_here = text.contains(old);
            text = text.replace(old, new);
            !is_here
        });
        return fs::write(to, text).unwrap();
    }
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()), edits);
    }
}

#[test]
fn todays_plugins_load_in_a_later_api_that_has_gained_a_function_and_the_reverse() {
    let lab = Lab::new();
    let api = lab.compiled_api();
    let appended = format!("{LAST_FUNCTION}\n    later: extern \"C\" fn() -> Reply,");
    let edits =
        [(LAST_FUNCTION, appended.as_str()), ("= Root {", "= Root { later: describe::<P>,")];
    let later_host = build(
        &lab,
        &api,
        "1.99.0",
        &edits,
        "bin",
        "fn main() {
        let path = std::env::args().nth(1).unwrap();
        let library = sensemble_api::abi::Library::open(path.as_ref()).unwrap();
        print!(\"{}\", library.describe().unwrap().name);
    }",
    );
    let output = Command::new(later_host).arg(stock_library("knn")).output().unwrap();
    assert_eq!(output.stdout, b"knn", "{}", String::from_utf8_lossy(&output.stderr));

    build(&lab, &api, "1.99.0", &edits, "cdylib", &lab.read("misbehaving.rs"));
    lab.sensemble("check cdylib-1.99.0").succeeds();
}

#[test]
fn another_major_version_or_another_layout_is_refused_in_one_sentence() {
    let lab = Lab::new();
    let api = lab.compiled_api();
    let other_layout = [
        ("    describe: extern", "    first: u64,\n    describe: extern"),
        ("= Root {", "= Root { first: 0,"),
    ];
    for (version, edits) in [("99.0.0", &[][..]), ("1.98.0", &other_layout)] {
        build(&lab, &api, version, edits, "cdylib", &lab.read("misbehaving.rs"));
        let check = lab.sensemble(&format!("check cdylib-{version}")).exits(1);
        check.line_with(&[
            &format!("cdylib-{version} was built against API {version}"),
            "rebuild it",
        ]);
        assert!(check.text.lines().count() < 8, "{}", check.text);
    }
}

#[test]
fn a_plugin_that_needs_an_input_which_the_run_lacks_costs_only_its_own_row() {
    let lab = Lab::new();
    let source = lab.read("misbehaving.rs").replace(
        "\"misbehaving\", Misbehaving",
        "\"my-lesk\", Misbehaving, needs = [\"glossary\"]",
    );
    lab.write("plugins/my-lesk.rs", source);
    lab.run_with(&[], "").exits(3).line_with(&["my-lesk failed", "needs the input `glossary`"]);
}

#[test]
fn a_plugin_that_speaks_another_protocol_is_refused_in_one_sentence() {
    let lab = Lab::new();
    let edits = [("PROTOCOL: u32 = 0", "PROTOCOL: u32 = 9")];
    build(&lab, &lab.compiled_api(), "1.97.0", &edits, "cdylib", &lab.read("misbehaving.rs"));
    lab.sensemble("check cdylib-1.97.0").exits(1).line_with(&["speaks version 9", "rebuild it"]);
}
