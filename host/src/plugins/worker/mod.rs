//! The host's handle on a process that runs one plugin.

mod autopsy;
mod budget;
mod errands;
mod link;
mod log;
mod protocol;
mod serve;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use sensemble_api::wire;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use budget::Budget;
pub use errands::{Executed, describe, execute, validate};
use link::Link;
use protocol::{Setup, Task, tag};
pub use serve::worker_main;

use super::platform::{Policy, Process, SharedBytes, is_debugging};
use super::{Failure, FailureKind, Plugin};

/// How often the limits are looked at while an answer is awaited.
const WATCH_INTERVAL: Duration = Duration::from_millis(25);

pub struct Launch<'a> {
    pub plugin: &'a Plugin,
    pub params: &'a serde_json::Value,
    pub inputs: &'a [&'a SharedBytes],
    /// Files and folders that the plugin may read, such as a model.
    pub readable: &'a [PathBuf],
    pub memory_mb: u64,
    pub budget: &'a Arc<Budget>,
}

#[derive(Clone, Debug, Default)]
pub struct Usage {
    pub peak_memory_mb: f64,
    /// What the plugin printed, capped and without escape codes.
    pub log: String,
}

/// Dropping a worker kills its process and that process's children.
pub struct Worker {
    link: Link,
    budget: Arc<Budget>,
    memory_mb: u64,
    /// Whether the host must watch the memory, because the kernel does not.
    watches_memory: bool,
    peak_memory_mb: f64,
    death: Option<Failure>,
}

impl Worker {
    pub fn start(launch: &Launch) -> Result<Self, Failure> {
        let Launch { plugin, params, inputs, readable, memory_mb, budget } = *launch;
        let policy = Policy::for_plugin(readable.iter().chain([&plugin.library]), memory_mb);
        let task = Task::Serve {
            library: plugin.library.clone().into(),
            params: params.to_string(),
            inputs: inputs.iter().map(|input| input.path().into()).collect(),
        };
        // A decoded reply can be many times its size, and the host has no limit of its own.
        let reply_mb = if plugin.stock { memory_mb } else { (memory_mb / 16).max(16) };
        let in_host = is_debugging() && !plugin.stock;
        let mut worker =
            Self::spawn(policy, task, budget, reply_mb.saturating_mul(1 << 20), in_host)?;
        worker.receive_bytes()?;
        Ok(worker)
    }

    fn spawn(
        policy: Policy,
        task: Task,
        budget: &Arc<Budget>,
        longest_reply: u64,
        in_host: bool,
    ) -> Result<Self, Failure> {
        let link = Link::open(budget, longest_reply, in_host).map_err(|error| {
            Failure::new(FailureKind::System, format!("could not be given a process: {error}"))
        })?;
        let mut worker = Self {
            link,
            budget: Arc::clone(budget),
            memory_mb: policy.memory_mb,
            watches_memory: !policy.kernel_limits_memory(),
            peak_memory_mb: 0.0,
            death: None,
        };
        worker.send(&Setup { policy, task })?;
        Ok(worker)
    }

    pub fn call<Request: Serialize, Reply: DeserializeOwned>(
        &mut self,
        request: &Request,
    ) -> Result<Reply, Failure> {
        self.send(request)?;
        self.receive()
    }

    /// Returns at once. Replies come in the order of their requests.
    pub fn send(&mut self, request: &impl Serialize) -> Result<(), Failure> {
        self.enforce_time()?;
        let _ = self.link.requests.send(wire::encode(request));
        Ok(())
    }

    /// Waits for the reply to the oldest unanswered [`send`](Self::send).
    pub fn receive<Reply: DeserializeOwned>(&mut self) -> Result<Reply, Failure> {
        wire::decode(&self.receive_bytes()?).map_err(|_| self.kill(garbled()))
    }

    /// Whether it can still answer. A worker outlives its plugin's panic, but no other failure.
    pub fn is_alive(&self) -> bool {
        self.death.is_none()
    }

    pub fn finish(mut self) -> Usage {
        self.measure_memory();
        self.link.kill();
        Usage { peak_memory_mb: self.peak_memory_mb, log: self.link.log.text() }
    }

    fn receive_bytes(&mut self) -> Result<Vec<u8>, Failure> {
        let reply = loop {
            if let Some(death) = &self.death {
                return Err(death.clone());
            }
            match self.link.replies.recv_timeout(WATCH_INTERVAL) {
                Ok(reply) => break reply,
                Err(RecvTimeoutError::Disconnected) => break Err(io::ErrorKind::BrokenPipe.into()),
                Err(RecvTimeoutError::Timeout) => {
                    self.enforce_time()?;
                    self.enforce_memory()?;
                }
            }
        };
        if self.watches_memory {
            self.enforce_memory()?;
        }
        let failure = match reply {
            Ok(frame) if frame.tag == tag::DATA => return Ok(frame.bytes),
            Ok(frame) => return Err(autopsy::of_error(&frame)),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => garbled(),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                Failure::contract("sent an answer too large for its memory limit")
            }
            Err(_) => {
                let status = self.link.kill();
                autopsy::of_death(status, &self.link.log.text(), self.memory_mb)
            }
        };
        Err(self.kill(failure))
    }

    fn enforce_time(&mut self) -> Result<(), Failure> {
        if let Some(death) = &self.death {
            return Err(death.clone());
        }
        // Time at a breakpoint stops every plugin's clock from meaning anything.
        if !self.budget.is_exhausted() || is_debugging() {
            return Ok(());
        }
        let message =
            format!("ran out of time (its limit is {} s)", self.budget.limit().as_secs_f64());
        Err(self.kill(Failure::new(FailureKind::Timeout, message)))
    }

    fn enforce_memory(&mut self) -> Result<(), Failure> {
        self.measure_memory();
        if self.watches_memory && self.peak_memory_mb > self.memory_mb as f64 {
            return Err(self.kill(autopsy::out_of_memory(self.memory_mb)));
        }
        Ok(())
    }

    fn measure_memory(&mut self) {
        if let Some(bytes) = self.link.process.as_ref().and_then(Process::peak_memory) {
            self.peak_memory_mb = bytes as f64 / f64::from(1 << 20);
        }
    }

    fn kill(&mut self, cause: Failure) -> Failure {
        self.link.kill();
        self.death.insert(cause).clone()
    }
}

fn garbled() -> Failure {
    Failure::contract("sent an answer that the host cannot read")
}
