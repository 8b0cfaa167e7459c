//! Workers that do one thing and end.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use sensemble_api::Manifest;

use super::protocol::Task;
use super::{Budget, Worker};
use crate::plugins::platform::Policy;
use crate::plugins::{Failure, Plugin};

const LOADING_TIME: Duration = Duration::from_secs(10);
const LOADING_MEMORY_MB: u64 = 512;
const LONGEST_MANIFEST: u64 = 64 * 1024;

/// Asks a library what it is.
pub fn describe(program: &Path, library: &Path) -> Result<Manifest, Failure> {
    let answer = ask(program, library, Task::Describe { library: library.into() })?;
    serde_json::from_slice(&answer)
        .map_err(|error| Failure::contract(format!("described itself wrongly: {error}")))
}

/// Asks a plugin whether it accepts these parameters.
pub fn validate(plugin: &Plugin, params: &serde_json::Value) -> Result<(), Failure> {
    let library = plugin.library.clone().into();
    ask(&plugin.program, &plugin.library, Task::Validate { library, params: params.to_string() })
        .map(drop)
}

fn ask(program: &Path, library: &Path, task: Task) -> Result<Vec<u8>, Failure> {
    let policy = Policy::for_plugin([library], LOADING_MEMORY_MB);
    Worker::spawn(program, policy, task, &Budget::new(LOADING_TIME), LONGEST_MANIFEST, false)?
        .receive_bytes()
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
    let mut worker =
        Worker::spawn(program, policy, task, &Budget::new(time), LONGEST_MANIFEST, false)?;
    let succeeded = worker.receive_bytes()? == [1];
    Ok(Executed { succeeded, output: worker.finish().1 })
}
