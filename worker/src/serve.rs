//! The worker's side: it gives up its rights, loads one plugin and answers requests.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::process::{Command, ExitCode};

use sensemble_api::abi::Library;
use sensemble_api::{Manifest, wire};

use crate::platform::{self, Policy};
use crate::protocol::{Frame, Setup, Task, tag};

pub const KILLED: &str =
    "was killed from outside, by a person or by a system that is short of memory";

/// A plugin that has been loaded.
pub trait Guest {
    fn describe(&mut self) -> Result<Manifest, String>;
    fn validate(&mut self, params: &str) -> Result<(), String>;
    fn start(&mut self, params: &str, inputs: &[&'static [u8]]) -> Result<(), String>;
    fn call(&mut self, request: &[u8]) -> Result<Vec<u8>, String>;

    /// Runs the tests that it holds, and gives their number.
    fn test(&mut self) -> Result<usize, String> {
        Ok(0)
    }
}

impl Guest for Library {
    fn describe(&mut self) -> Result<Manifest, String> {
        Library::describe(self)
    }

    fn validate(&mut self, params: &str) -> Result<(), String> {
        Library::validate(self, params)
    }

    fn start(&mut self, params: &str, inputs: &[&'static [u8]]) -> Result<(), String> {
        Library::start(self, params, inputs)
    }

    fn call(&mut self, request: &[u8]) -> Result<Vec<u8>, String> {
        Library::call(self, request)
    }
}

/// The `main` of a worker process. The error of `open` completes a sentence that starts with the path.
pub fn main<G: Guest>(open: impl Fn(&Path) -> Result<G, String>) -> ExitCode {
    let served = platform::take_standard_streams()
        .and_then(|(requests, replies)| serve(&requests, replies, platform::confine, open));
    match served {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "sensemble's worker lost its host: {error}");
            ExitCode::FAILURE
        }
    }
}

pub fn serve<G: Guest>(
    requests: impl Read,
    replies: impl Write,
    confine: impl FnOnce(&Policy) -> io::Result<()>,
    open: impl Fn(&Path) -> Result<G, String>,
) -> io::Result<()> {
    let mut reader = BufReader::new(requests);
    let mut writer = BufWriter::new(replies);
    let setup = Frame::read(&mut reader, u64::MAX)?;
    let Setup { policy, task } = wire::decode(&setup.bytes).map_err(io::Error::other)?;

    let prepare = || {
        let inputs = match &task {
            Task::Serve { inputs, .. } => inputs.as_slice(),
            _ => &[],
        };
        let inputs = inputs.iter().map(|path| platform::map_shared(Path::new(path)));
        let inputs = inputs.collect::<io::Result<Vec<_>>>()?;
        // A copy that has gone from the cache must not look like a faulty library.
        if let Task::Serve { library, .. } | Task::Validate { library, .. } = &task {
            File::open(library)?;
        }
        // Opening a library runs its constructors, so the sandbox goes up first.
        confine(&policy)?;
        Ok(inputs)
    };
    let inputs = match prepare() {
        Ok(inputs) => inputs,
        Err(error) => return system_error(error).write(&mut writer),
    };
    Frame::data(Vec::new()).write(&mut writer)?;
    Frame::read(&mut reader, 0)?;
    let open =
        |path: &OsStr| open(path.as_ref()).map_err(|cause| Frame::error(tag::LOAD_ERROR, cause));
    let (answer, library) = begin(&task, &inputs, open).unwrap_or_else(|error| (error, None));
    answer.write(&mut writer)?;
    let Some(mut library) = library else { return Ok(()) };
    while let Ok(request) = Frame::read(&mut reader, u64::MAX) {
        library.call(&request.bytes).map_or_else(plugin_error, Frame::data).write(&mut writer)?;
    }
    Ok(())
}

/// The first answer, and the library if requests are to follow.
fn begin<G: Guest>(
    task: &Task,
    inputs: &[&'static [u8]],
    open: impl Fn(&OsStr) -> Result<G, Frame>,
) -> Result<(Frame, Option<G>), Frame> {
    let answer = match task {
        Task::Describe { library } => {
            let manifest = open(library)?.describe().map_err(plugin_error)?;
            serde_json::to_vec(&manifest).map_err(plugin_error)?
        }
        Task::Validate { library, params } => {
            open(library)?.validate(params).map(|()| Vec::new()).map_err(plugin_error)?
        }
        Task::Test { library } => wire::encode(&open(library)?.test().map_err(plugin_error)?),
        Task::Serve { library, params, .. } => {
            let mut library = open(library)?;
            library.start(params, inputs).map_err(plugin_error)?;
            return Ok((Frame::data(Vec::new()), Some(library)));
        }
        Task::Execute { program, args, env, folder } => {
            let mut command = Command::new(program);
            command.args(args).envs(env.iter().cloned()).current_dir(folder);
            let status = command.status().map_err(system_error)?;
            if platform::is_killed_from_outside(status) || !status.success() && platform::saw_kill()
            {
                return Err(Frame::error(tag::SYSTEM_ERROR, KILLED));
            }
            vec![u8::from(status.success())]
        }
    };
    Ok((Frame::data(answer), None))
}

fn plugin_error(message: impl ToString) -> Frame {
    Frame::error(tag::PLUGIN_ERROR, message)
}

fn system_error(error: io::Error) -> Frame {
    Frame::error(tag::SYSTEM_ERROR, format!("could not be started on this system: {error}"))
}
