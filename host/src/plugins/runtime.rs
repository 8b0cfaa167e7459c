//! What a plugin's workers are: the `sensemble` program, or a Python interpreter.

use std::io::{self, PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::platform::{self, Policy, Process};
use super::python::Environment;

#[derive(Clone, Debug)]
pub enum Runtime {
    /// The path of the program, which loads a library or runs a compiler.
    Native(PathBuf),
    Python(Arc<Environment>),
}

/// A worker's ends of the pipes for requests, replies and prints.
pub type Streams = (PipeReader, PipeWriter, PipeWriter);

impl Runtime {
    pub fn is_python(&self) -> bool {
        matches!(self, Self::Python(_))
    }

    /// What a worker may do that loads `library` and opens `files`.
    pub(super) fn policy(&self, library: &Path, files: &[PathBuf], memory_mb: u64) -> Policy {
        let own = files.iter().map(PathBuf::as_path).chain([library]);
        match self {
            Self::Native(_) => Policy::for_plugin(own, memory_mb),
            Self::Python(environment) => environment.policy(own, memory_mb),
        }
    }

    pub(super) fn spawn(&self, streams: Streams, may_have_children: bool) -> io::Result<Process> {
        let mut command = match self {
            Self::Native(program) => platform::worker_command(program),
            #[cfg(target_os = "linux")]
            Self::Python(environment) if platform::can_fork() => return environment.fork(streams),
            Self::Python(environment) => environment.command(),
        };
        command.arg("__worker").stdin(streams.0).stdout(streams.1);
        if !(self.is_python() && platform::is_debugging()) {
            command.stderr(streams.2);
        }
        Process::spawn(command, may_have_children)
    }
}
