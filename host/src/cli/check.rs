//! `sensemble check`: runs the contract checks and explains each failure.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::checks;
use crate::plugins::{self, Access, FailureKind, Plugin, one_line};

/// A plugin that prints for every instance would bury the results.
const PRINTED_LINES: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// A .rs file, a crate, a library, or a folder of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut failures = 0;
    for given in &args.paths {
        let paths = plugins::expand(given)?;
        ensure!(
            !paths.is_empty(),
            "there is nothing to check in {}",
            given.display()
        );
        for path in paths {
            let loaded = plugins::load(&path, &Access::default());
            println!("{}", one_line(&path.to_string_lossy(), 300));
            failures += match loaded {
                Ok(plugin) => check(&plugin) + unit_tests(&path),
                Err(rejected) => fail("loads", &rejected.to_string()),
            };
            println!();
        }
    }
    match failures {
        0 => println!("All checks passed."),
        1 => println!("1 check failed."),
        _ => println!("{failures} checks failed."),
    }
    Ok(if failures == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// Returns the number of failures.
fn check(plugin: &Plugin) -> usize {
    pass(&format!(
        "loads, as the {} `{}`",
        plugin.manifest.kind, plugin.manifest.name
    ));
    let (mut failures, mut printed) = (Vec::new(), String::new());
    for checks::Outcome {
        check,
        failure,
        log,
    } in checks::run(plugin)
    {
        if printed.is_empty() {
            printed = log;
        }
        let Some(failure) = failure else {
            pass(check.name);
            continue;
        };
        if failures.contains(&failure) {
            fail(check.name, "for the same reason");
        } else {
            fail(check.name, &format!("{failure}\n{}", check.advice));
        }
        let hangs = failure.kind == FailureKind::Timeout;
        failures.push(failure);
        if hangs {
            println!("  The other checks were not run.");
            break;
        }
    }
    if !printed.is_empty() {
        println!("  It printed:");
        printed
            .lines()
            .take(PRINTED_LINES)
            .for_each(|line| println!("    | {}", one_line(line, 200)));
        if printed.lines().nth(PRINTED_LINES).is_some() {
            println!("    | … (set SENSEMBLE_DEBUG=1 to see it all)");
        }
    }
    failures.len()
}

/// A crate's tests are left to `cargo test`.
fn unit_tests(path: &Path) -> usize {
    let name = "passes its own unit tests";
    if !plugins::is_source_file(path)
        || !fs::read_to_string(path).is_ok_and(|text| text.contains("#[test]"))
    {
        return 0;
    }
    match plugins::unit_tests(path) {
        Ok(tests) if tests.succeeded => pass(name),
        Ok(tests) => fail(name, tests.output.trim()),
        Err(error) => fail(name, &format!("{error:#}")),
    }
}

fn pass(name: &str) -> usize {
    println!("  ok    {name}");
    0
}

fn fail(name: &str, explanation: &str) -> usize {
    println!("  FAIL  {name}");
    explanation
        .lines()
        .for_each(|line| println!("        {line}"));
    1
}
