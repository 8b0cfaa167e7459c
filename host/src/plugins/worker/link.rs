//! Starts a worker process and carries frames to and from it.
//!
//! A thread does the blocking reads and writes, so the host can give up on a worker at any moment,
//! whatever the plugin does to its pipes.

use std::io::{self, BufReader, BufWriter};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use sensemble_api::abi::Library;
use sensemble_worker::protocol::Frame;
use sensemble_worker::serve;

use super::log::Log;
use crate::plugins::Runtime;
use crate::plugins::platform::Process;

pub struct Link {
    /// `None` for a plugin that is being debugged, which runs on a thread of the host.
    pub process: Option<Process>,
    pub log: Log,
    pub requests: Sender<Vec<u8>>,
    pub replies: Receiver<io::Result<Frame>>,
}

impl Link {
    pub fn open(
        runtime: &Runtime,
        may_have_children: bool,
        longest_reply: u64,
        in_host: bool,
    ) -> io::Result<Self> {
        let (request_reader, request_writer) = io::pipe()?;
        let (reply_reader, reply_writer) = io::pipe()?;
        let (output_reader, output_writer) = io::pipe()?;
        let runtime = runtime.clone();
        let spawn = move || {
            if in_host {
                let plugin = move || serve(request_reader, reply_writer, |_| Ok(()), Library::open);
                return thread::Builder::new().stack_size(8 << 20).spawn(plugin).map(|_| None);
            }
            runtime
                .spawn((request_reader, reply_writer, output_writer), may_have_children)
                .map(Some)
        };

        let (requests, pending) = mpsc::channel();
        let (answered, replies) = mpsc::channel();
        let (spawned, process) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            // Linux kills a worker when the *thread* that spawned it ends, so it must be this one.
            let _ = spawned.send(spawn());
            let mut writer = BufWriter::new(request_writer);
            let mut reader = BufReader::new(reply_reader);
            for request in pending {
                let sent = Frame::data(request).write(&mut writer);
                let _ = answered.send(sent.and_then(|()| Frame::read(&mut reader, longest_reply)));
            }
        })?;
        let log = Log::collect(output_reader)?;
        let process = process.recv().map_err(io::Error::other)??;
        Ok(Self { process, log, requests, replies })
    }

    pub fn kill(&mut self) -> Option<ExitStatus> {
        self.process.as_mut()?.kill()
    }
}
