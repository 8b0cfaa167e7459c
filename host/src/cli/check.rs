//! `sensemble check`: runs the contract checks and explains each failure.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};

use super::run::key_and_value;
use crate::checks;
use crate::engine::Engine;
use crate::experiment::{parse_yaml, suggestion};
use crate::plugins::{self, Access, FailureKind, MachineFault, Plugin, Resource};
use crate::text::one_line;

/// A plugin that prints for every instance would bury the results.
const PRINTED_LINES: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// A .py or .rs file, a crate, a library, or a folder of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Check it with another value of a parameter
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_and_value)]
    params: Vec<(String, String)>,
    /// Let it read a file, as an experiment's `resources` does
    #[arg(long = "resource", value_name = "NAME=FILE", value_parser = key_and_value)]
    resources: Vec<(String, String)>,
}

pub fn run(args: Args, engine: Engine) -> Result<ExitCode> {
    let mut report = Report { out: io::stdout(), failures: 0, engine: engine.clone() };
    let open = |(name, file): (String, String)| Ok((name, Resource::open(file.as_ref(), &[])?));
    let resources = args.resources.into_iter().map(open).collect::<Result<_>>()?;
    for given in &args.paths {
        let paths = plugins::expand(given)?;
        ensure!(!paths.is_empty(), "there is nothing to check in {}", given.display());
        for path in paths {
            let loaded = engine.installation.load(&path, &Access::default())?;
            writeln!(report.out, "{}", one_line(&path.to_string_lossy(), 300))?;
            match loaded {
                Ok(mut plugin) => {
                    plugin.offer(&resources);
                    report.contract(&with_params(plugin.clone(), &args.params)?)?;
                    report.unit_tests(&plugin)?;
                }
                Err(rejected) => report.fail("loads", &rejected.to_string())?,
            }
            writeln!(report.out)?;
        }
    }
    match report.failures {
        0 => writeln!(report.out, "All checks passed.")?,
        1 => writeln!(report.out, "1 check failed.")?,
        many => writeln!(report.out, "{many} checks failed.")?,
    }
    Ok(ExitCode::from(u8::from(report.failures > 0)))
}

fn with_params(mut plugin: Plugin, params: &[(String, String)]) -> Result<Plugin> {
    let (name, known) = (&plugin.manifest.name, &mut plugin.manifest.parameters);
    for (key, value) in params {
        let hint = suggestion(key, known.keys().map(String::as_str));
        let unknown = || anyhow!("`{name}` has no parameter `{key}`; {hint}");
        let (parameter, parsed) = (known.get_mut(key).ok_or_else(unknown)?, parse_yaml(value)?);
        // Text stays as it was typed, even where it looks like a number.
        *parameter = if parameter.is_string() && !parsed.is_string() {
            value.as_str().into()
        } else {
            parsed
        };
    }
    Ok(plugin)
}

struct Report {
    out: io::Stdout,
    failures: usize,
    engine: Engine,
}

impl Report {
    fn contract(&mut self, plugin: &Plugin) -> Result<()> {
        let (kind, name) = (plugin.manifest.kind, &plugin.manifest.name);
        self.pass(&format!("loads, as the {kind} `{name}`"))?;
        let (mut seen, mut printed) = (Vec::new(), String::new());
        for (at, outcome) in checks::run(plugin, &self.engine.clone()).enumerate() {
            let check = outcome.check;
            if printed.is_empty() {
                printed = outcome.log;
            }
            let Some(failure) = outcome.failure else {
                self.pass(check.name)?;
                continue;
            };
            if failure.kind == FailureKind::System {
                return Err(anyhow!("`{name}` {failure}").context(MachineFault));
            }
            // The first two checks try nothing odd, so an exception there has a cause of its own.
            let is_plain_exception =
                at < 2 && plugin.runtime.is_python() && failure.kind == FailureKind::Panic;
            if seen.contains(&failure) {
                self.fail(check.name, "for the same reason")?;
            } else if failure.has_advice || is_plain_exception {
                self.fail(check.name, &failure.message)?;
            } else {
                let advice = check.python_advice.filter(|_| plugin.runtime.is_python());
                self.fail(check.name, &format!("{failure}\n{}", advice.unwrap_or(check.advice)))?;
            }
            if failure.kind == FailureKind::Timeout {
                writeln!(self.out, "  The other checks were not run.")?;
                break;
            }
            seen.push(failure);
        }
        Ok(self.prints(&printed)?)
    }

    fn prints(&mut self, printed: &str) -> io::Result<()> {
        if !printed.is_empty() {
            writeln!(self.out, "  It printed:")?;
        }
        let mut lines = printed.lines();
        for line in lines.by_ref().take(PRINTED_LINES) {
            writeln!(self.out, "    | {}", one_line(line, 200))?;
        }
        if lines.next().is_some() {
            writeln!(self.out, "    | … (set SENSEMBLE_DEBUG=1 to see it all)")?;
        }
        Ok(())
    }

    /// A crate's tests are left to `cargo test`.
    fn unit_tests(&mut self, plugin: &Plugin) -> Result<()> {
        const NAME: &str = "passes its own unit tests";
        if plugin.runtime.is_python() {
            match plugins::apportion(plugins::run_tests(plugin).map_err(Into::into))? {
                Ok(0) => {}
                Ok(_) => self.pass(NAME)?,
                Err(cause) => self.fail(NAME, &cause)?,
            }
            return Ok(());
        }
        let path = &plugin.origin;
        if !plugins::is_source_file(path) || !fs::read_to_string(path)?.contains("#[test]") {
            return Ok(());
        }
        match plugins::apportion(self.engine.installation.unit_tests(path))? {
            Ok(tests) if tests.succeeded => self.pass(NAME)?,
            Ok(tests) => self.fail(NAME, tests.output.trim())?,
            Err(cause) => self.fail(NAME, &cause)?,
        }
        Ok(())
    }

    fn pass(&mut self, name: &str) -> io::Result<()> {
        writeln!(self.out, "  ok    {name}")
    }

    fn fail(&mut self, name: &str, explanation: &str) -> io::Result<()> {
        self.failures += 1;
        writeln!(self.out, "  FAIL  {name}")?;
        explanation.lines().try_for_each(|line| writeln!(self.out, "        {line}"))
    }
}
