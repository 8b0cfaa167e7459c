//! Workers that do one thing and end.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use sensemble_api::{Manifest, wire};
use sensemble_worker::protocol::Task;

use super::{Budget, Worker};
use crate::plugins::platform::Policy;
use crate::plugins::{Failure, Plugin, Runtime};

/// Seconds and megabytes. Importing a Python file may load large packages, or read its tables.
const LOADING_LIBRARY: (u64, u64) = (10, 512);
const LOADING_PYTHON: (u64, u64) = (30, 2048);
const LONGEST_MANIFEST: u64 = 64 * 1024;

/// Asks a library what it is.
pub fn describe(runtime: &Runtime, library: &Path) -> Result<Manifest, Failure> {
    let answer = ask(runtime, library, Task::Describe { library: library.into() })?;
    serde_json::from_slice(&answer)
        .map_err(|error| Failure::contract(format!("described itself wrongly: {error}")))
}

/// Asks a plugin whether it accepts these parameters.
pub fn validate(plugin: &Plugin, params: &serde_json::Value) -> Result<(), Failure> {
    let library = plugin.library.clone().into();
    ask(&plugin.runtime, &plugin.library, Task::Validate { library, params: params.to_string() })
        .map(drop)
}

/// Runs the `test_` functions of a Python plugin, and gives their number.
pub fn run_tests(plugin: &Plugin) -> Result<usize, Failure> {
    let task = Task::Test { library: plugin.library.clone().into() };
    wire::decode(&ask(&plugin.runtime, &plugin.library, task)?).map_err(Failure::contract)
}

fn ask(runtime: &Runtime, library: &Path, task: Task) -> Result<Vec<u8>, Failure> {
    let (seconds, memory_mb) = if runtime.is_python() { LOADING_PYTHON } else { LOADING_LIBRARY };
    let policy = runtime.policy(library, &[], memory_mb);
    let budget = Budget::new(Duration::from_secs(seconds));
    Worker::spawn(runtime, policy, task, &budget, LONGEST_MANIFEST, false)?.receive_bytes()
}

pub struct Executed {
    pub succeeded: bool,
    /// Both standard streams, capped and without escape codes.
    pub output: String,
}

/// Has a worker run a command under a policy. It sees only the environment that is set on `command`.
pub fn execute(
    program: &Path,
    command: &Command,
    policy: Policy,
    time: Duration,
) -> Result<Executed, Failure> {
    let task = Task::Execute {
        program: command.get_program().into(),
        args: command.get_args().map(Into::into).collect(),
        env: command.get_envs().filter_map(|(k, v)| Some((k.into(), v?.into()))).collect(),
        folder: command.get_current_dir().unwrap_or(Path::new(".")).into(),
    };
    let runtime = Runtime::Native(program.to_owned());
    let mut worker =
        Worker::spawn(&runtime, policy, task, &Budget::new(time), LONGEST_MANIFEST, false)?;
    let succeeded = worker.receive_bytes()? == [1];
    Ok(Executed { succeeded, output: worker.finish().1 })
}
