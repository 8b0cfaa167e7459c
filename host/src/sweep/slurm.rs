//! Submits a sweep to Slurm: a job array of shards, and a job that merges them.

use std::ffi::OsString;
use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// `command` is the program with the arguments that would run the whole sweep, and `options` are
/// for `sbatch`. It gives the ids of the array and of the merge.
pub fn submit(command: &[OsString], shards: usize, options: &[OsString]) -> Result<[String; 2]> {
    let is_own = |option: &&OsString| {
        ["-a", "--array"].iter().any(|name| option.to_string_lossy().starts_with(name))
    };
    ensure!(
        !options.iter().any(|it| is_own(&it)),
        "give the number of jobs as --slurm=N, and not by --array"
    );
    let (name, array) = ("--job-name=sensemble".into(), format!("--array=1-{shards}").into());
    let shard = format!("--shard \"$SLURM_ARRAY_TASK_ID/{shards}\"");
    let array = sbatch(&[&[name, array], options].concat(), command, &shard)?;
    // It also runs the points of any job that was killed. The last `--dependency` counts.
    let name = "--job-name=sensemble-merge".into();
    let after = format!("--dependency=afterany:{array}").into();
    let merge = sbatch(&[&[name], options, &[after]].concat(), command, "").with_context(|| {
        format!("the array {array} was submitted, but not the merge; when it is done, repeat the command without --slurm")
    })?;
    Ok([array, merge])
}

/// The command goes as the script's arguments, so no shell ever reads it.
fn sbatch(options: &[OsString], command: &[OsString], ending: &str) -> Result<String> {
    let mut script = tempfile::NamedTempFile::new()?;
    writeln!(script, "#!/bin/sh\nexec \"$@\" {ending}")?;
    let mut sbatch = Command::new("sbatch");
    sbatch.arg("--parsable").args(options).arg(script.path()).args(command);
    let output = sbatch.stdin(Stdio::null()).stderr(Stdio::inherit()).output();
    let output =
        output.context("cannot start `sbatch`; use --slurm on a machine of the cluster")?;
    ensure!(output.status.success(), "`sbatch` refused the job");
    // A cluster's name may follow the id.
    let printed = String::from_utf8_lossy(&output.stdout);
    let id = printed.lines().last().and_then(|line| line.split(';').next());
    Ok(id.context("`sbatch` submitted no job")?.trim().to_owned())
}
