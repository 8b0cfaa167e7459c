//! An interpreter that imports large packages once, and then forks each worker.
//!
//! It is never sent a plugin or any data, so no worker inherits anything from another.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use rustix::process::{self, Pid, WaitOptions};
use rustix::stdio;
use sensemble_api::wire;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::system::{Family, take_standard_streams};
use super::{Handle, Process};
use crate::protocol::{Frame, tag};

#[derive(Serialize, Deserialize)]
enum Request {
    /// Answered with the worker's id. The streams are paths to the host's pipes.
    Fork { imports: Vec<String>, streams: [OsString; 3] },
    /// Answered with its status, if it has ended.
    Wait { worker: i32, blocks: bool },
}

/// The host's handle on the server.
#[derive(Debug)]
pub struct ForkServer(Mutex<Child>);

impl ForkServer {
    /// `command` must lead to [`serve_forks`].
    pub fn start(mut command: Command) -> io::Result<Arc<Self>> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // Some objects are hashed by their address, which would change the order of sets.
        let fix_addresses = || {
            // SAFETY: the call takes an integer. A container may refuse it, which does no harm.
            unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
            Ok(())
        };
        // SAFETY: the closure only makes a system call.
        unsafe { command.pre_exec(fix_addresses) };
        Ok(Arc::new(Self(Mutex::new(command.process_group(0).spawn()?))))
    }

    /// Starts a worker with these as its standard input, output and error.
    pub fn fork(
        self: &Arc<Self>,
        imports: &[String],
        streams: [OwnedFd; 3],
    ) -> io::Result<Process> {
        let path = |end: &OwnedFd| format!("/proc/{}/fd/{}", std::process::id(), end.as_raw_fd());
        let streams = streams.each_ref().map(|end| path(end).into());
        let worker: i32 = self.ask(&Request::Fork { imports: imports.to_vec(), streams })?;
        let family = Family::new(Pid::from_raw(worker).ok_or(io::ErrorKind::InvalidData)?, false);
        let forked = Forked { server: Arc::clone(self), worker, status: None };
        Ok(Process { handle: Handle::Forked(forked), family: Some(family) })
    }

    fn ask<T: DeserializeOwned>(&self, request: &Request) -> io::Result<T> {
        let mut server = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let sent = Frame::data(wire::encode(request)).write(server.stdin.as_mut().expect("piped"));
        let reply = sent.and_then(|()| Frame::read(server.stdout.as_mut().expect("piped"), 4096));
        match reply.map_err(|_| io::Error::other("the interpreter has ended"))? {
            Frame { tag: tag::DATA, bytes } => wire::decode(&bytes).map_err(io::Error::other),
            Frame { bytes, .. } => Err(io::Error::other(String::from_utf8_lossy(&bytes))),
        }
    }
}

impl Drop for ForkServer {
    fn drop(&mut self) {
        let server = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let _ = server.kill();
        let _ = server.wait();
    }
}

/// A worker that is the server's child, and so only the server can wait for it.
pub(super) struct Forked {
    server: Arc<ForkServer>,
    pub worker: i32,
    status: Option<ExitStatus>,
}

impl Forked {
    pub fn parent(&self) -> u32 {
        self.server.0.lock().unwrap_or_else(PoisonError::into_inner).id()
    }

    pub fn wait(&mut self, blocks: bool) -> Option<ExitStatus> {
        if self.status.is_none() {
            let status = self.server.ask(&Request::Wait { worker: self.worker, blocks });
            // The kernel kills the workers of a server that has died.
            self.status = status.unwrap_or(Some(libc::SIGKILL)).map(ExitStatus::from_raw);
        }
        self.status
    }
}

/// The server's loop. It returns `true` in each new worker, and `false` once the host has gone.
///
/// `fork` imports some modules and then forks, as only the interpreter can do safely.
pub fn serve_forks(mut fork: impl FnMut(&[String]) -> io::Result<i32>) -> io::Result<bool> {
    let (mut requests, mut replies) = take_standard_streams()?;
    while let Some(request) = next(&mut requests) {
        let reply = match request {
            Request::Fork { imports, streams } => {
                match open(&streams).and_then(|streams| Ok((fork(&imports)?, streams))) {
                    Ok((0, [input, output, error])) => {
                        process::setpgid(None, None)?;
                        stdio::dup2_stdin(input)?;
                        stdio::dup2_stdout(output)?;
                        stdio::dup2_stderr(error)?;
                        return Ok(true);
                    }
                    Ok((worker, _)) => {
                        // The host may kill the group before the worker has had a turn.
                        let _ = process::setpgid(Pid::from_raw(worker), None);
                        Ok(wire::encode(&worker))
                    }
                    Err(error) => Err(error),
                }
            }
            Request::Wait { worker, blocks } => {
                let options = if blocks { WaitOptions::empty() } else { WaitOptions::NOHANG };
                let ended = process::waitpid(Pid::from_raw(worker), options).map_err(Into::into);
                ended.map(|ended| wire::encode(&ended.map(|(_, status)| status.as_raw())))
            }
        };
        let failed = |error| Frame::error(tag::SYSTEM_ERROR, error);
        reply.map_or_else(failed, Frame::data).write(&mut replies)?;
    }
    Ok(false)
}

fn next(requests: &mut impl Read) -> Option<Request> {
    wire::decode(&Frame::read(requests, u64::MAX).ok()?.bytes).ok()
}

fn open([input, output, error]: &[OsString; 3]) -> io::Result<[File; 3]> {
    let for_writing = |path| File::options().write(true).open(path);
    Ok([File::open(input)?, for_writing(output)?, for_writing(error)?])
}
