//! The host's handle on a process that runs one plugin.

mod budget;
mod diagnosis;
mod link;
mod log;
mod one_shot;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::{Duration, Instant};

use sensemble_api::abi::Library;
use sensemble_api::wire;
use sensemble_worker::protocol::{Setup, Task, tag};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use budget::Budget;
use link::Link;
pub use one_shot::{Executed, describe, execute, run_tests, validate};

use super::machine::{require_threads, sounds_like_shortage};
use super::platform::{
    self, MOST_PROCESSES, MOST_THREADS, Policy, Process, SharedBytes, is_debugging,
};
use super::{Failure, FailureKind, Plugin, Runtime};

/// How often the limits are looked at while an answer is awaited.
const WATCH_INTERVAL: Duration = Duration::from_millis(25);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Cost {
    /// Of processor time.
    pub seconds: f64,
    /// The peak of its largest worker.
    pub memory_mb: f64,
    /// If so, the cost is that of the run which filled the cache.
    pub cached: bool,
}

/// Dropping a worker kills its process and that process's children.
pub struct Worker {
    link: Link,
    budget: Arc<Budget>,
    memory_mb: u64,
    /// Whether the host must watch the memory, because the kernel does not.
    watches_memory: bool,
    cost: Cost,
    last_watched: Instant,
    /// No plugin has been loaded into the process, so what it says is our own word.
    is_trusted: bool,
    death: Option<Failure>,
}

impl Worker {
    /// The plugin may open the `readable` files and folders, such as a model.
    pub fn start(
        plugin: &Plugin,
        params: &serde_json::Value,
        inputs: &[&SharedBytes],
        readable: &[PathBuf],
        memory_mb: u64,
        budget: &Arc<Budget>,
    ) -> Result<Self, Failure> {
        let policy = plugin.runtime.policy(&plugin.library, readable, memory_mb);
        let task = Task::Serve {
            library: plugin.library.clone().into(),
            params: params.to_string(),
            inputs: inputs.iter().map(|input| input.path.clone().into()).collect(),
        };
        // A decoded reply can be many times its size, and the host has no limit of its own.
        let reply_mb = if plugin.stock { memory_mb } else { (memory_mb / 16).max(16) };
        let (longest, in_host) = (
            reply_mb.saturating_mul(1 << 20),
            is_debugging() && !plugin.stock && !plugin.runtime.is_python(),
        );
        let mut worker = Self::spawn(&plugin.runtime, policy, task, budget, longest, in_host)?;
        worker.receive_bytes()?;
        Ok(worker)
    }

    fn spawn(
        runtime: &Runtime,
        mut policy: Policy,
        task: Task,
        budget: &Arc<Budget>,
        longest_reply: u64,
        in_host: bool,
    ) -> Result<Self, Failure> {
        let loads_plugin = !matches!(task, Task::Execute { .. });
        if runtime.is_python() && is_debugging() {
            policy = policy.lifted();
        }
        let link = Link::open(runtime, policy.allows_children(), longest_reply, in_host).map_err(
            |error| {
                Failure::new(FailureKind::System, format!("could not be given a process: {error}"))
            },
        )?;
        policy.parent = link.process.as_ref().map_or(policy.parent, Process::parent);
        let mut worker = Self {
            link,
            budget: Arc::clone(budget),
            memory_mb: policy.memory_mb,
            watches_memory: !policy.kernel_limits_memory(),
            cost: Cost::default(),
            last_watched: Instant::now(),
            is_trusted: true,
            death: None,
        };
        worker.send(&Setup { policy, task })?;
        worker.receive_bytes().map_err(|failure| match failure.kind {
            FailureKind::System | FailureKind::Timeout => failure,
            _ => Failure::new(FailureKind::System, format!("was given a process that {failure}")),
        })?;
        worker.is_trusted = !loads_plugin;
        worker.send(&())?;
        Ok(worker)
    }

    pub fn call<Request: Serialize, Reply: DeserializeOwned>(
        &mut self,
        request: &Request,
    ) -> Result<Reply, Failure> {
        self.send(request)?;
        wire::decode(&self.receive_bytes()?).map_err(|_| self.kill(garbled()))
    }

    fn send(&mut self, request: &impl Serialize) -> Result<(), Failure> {
        self.enforce_time()?;
        let _ = self.link.requests.send(wire::encode(request));
        Ok(())
    }

    /// Whether it can still answer. A worker outlives its plugin's panic, but no other failure.
    pub fn is_alive(&self) -> bool {
        self.death.is_none()
    }

    /// What it used, and what it printed, capped and without escape codes.
    pub fn finish(mut self) -> (Cost, String) {
        self.measure_memory();
        self.charge();
        self.link.kill();
        (self.cost, self.link.log.text())
    }

    fn receive_bytes(&mut self) -> Result<Vec<u8>, Failure> {
        let reply = loop {
            if let Some(death) = &self.death {
                return Err(death.clone());
            }
            match self.link.replies.recv_timeout(WATCH_INTERVAL) {
                Ok(reply) => break reply,
                Err(RecvTimeoutError::Disconnected) => break Err(io::ErrorKind::BrokenPipe.into()),
                Err(RecvTimeoutError::Timeout) => self.watch(true)?,
            }
        };
        self.charge();
        if reply.is_ok() {
            self.watch(false)?;
        }
        if self.watches_memory {
            self.enforce_memory()?;
        }
        let failure = match reply {
            Ok(frame) if frame.tag == tag::DATA => return Ok(frame.bytes),
            Ok(frame) => return Err(self.verify(diagnosis::of_error(&frame, self.is_trusted))),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => garbled(),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                Failure::contract("sent an answer too large for its memory limit")
            }
            Err(_) => {
                // Killing it now would hide whether it was killed already, or only closed its pipe.
                while self.link.process.as_mut().is_some_and(|process| !process.has_ended()) {
                    thread::sleep(Duration::from_millis(1));
                    self.watch(true)?;
                }
                let status = self.link.kill();
                diagnosis::of_death(status, &self.link.log.text(), self.memory_mb)
            }
        };
        Err(self.kill(failure))
    }

    /// A plugin panics if it cannot start a thread. The machine is tested with the plugin gone.
    fn verify(&mut self, failure: Failure) -> Failure {
        if failure.kind != FailureKind::Panic || !sounds_like_shortage(&failure.message) {
            return failure;
        }
        self.link.kill();
        let shortage = |error| Failure::new(FailureKind::System, format!("had to stop: {error:#}"));
        self.kill(require_threads().map_or_else(shortage, |()| failure))
    }

    fn charge(&mut self) {
        let used = self.link.process.as_mut().map(Process::newly_used).unwrap_or_default();
        self.cost.seconds += used.as_secs_f64();
        self.budget.charge(used, Duration::ZERO);
    }

    /// Enforces the limits, at most once in each interval.
    fn watch(&mut self, owes_answer: bool) -> Result<(), Failure> {
        if self.last_watched.elapsed() < WATCH_INTERVAL {
            return Ok(());
        }
        self.last_watched = Instant::now();
        let activity = self.link.process.as_mut().map(Process::activity).unwrap_or_default();
        // Where a build is refused more as it asks, a few may still be on their way.
        if activity.processes > 2 * MOST_PROCESSES || activity.threads > 2 * MOST_THREADS {
            return Err(self.kill(Failure::contract(format!(
                "started over {MOST_PROCESSES} processes or {MOST_THREADS} threads"
            ))));
        }
        // Each process has its own limit. Together they must not make the system kill another's.
        if self.is_trusted && activity.processes > 1 && activity.memory >> 20 > 2 * self.memory_mb {
            return Err(self.kill(diagnosis::out_of_memory(2 * self.memory_mb)));
        }
        self.charge();
        if !owes_answer {
            return Ok(());
        }
        if !activity.is_runnable {
            // Not the time since the last look: the host may have been held up, or suspended.
            self.budget.charge(Duration::ZERO, WATCH_INTERVAL);
        }
        self.enforce_time()?;
        self.enforce_memory()
    }

    fn enforce_time(&mut self) -> Result<(), Failure> {
        if let Some(death) = &self.death {
            return Err(death.clone());
        }
        // Time at a breakpoint would count as sleep.
        if !self.budget.is_exhausted() || is_debugging() {
            return Ok(());
        }
        let message =
            format!("ran out of time (its limit is {} s)", self.budget.limit.as_secs_f64());
        Err(self.kill(Failure::new(FailureKind::Timeout, message)))
    }

    fn enforce_memory(&mut self) -> Result<(), Failure> {
        self.measure_memory();
        if self.watches_memory && self.cost.memory_mb > self.memory_mb as f64 {
            return Err(self.kill(diagnosis::out_of_memory(self.memory_mb)));
        }
        Ok(())
    }

    fn measure_memory(&mut self) {
        if let Some(bytes) = self.link.process.as_ref().and_then(Process::peak_memory) {
            self.cost.memory_mb = bytes as f64 / f64::from(1 << 20);
        }
    }

    fn kill(&mut self, cause: Failure) -> Failure {
        self.link.kill();
        self.death.insert(cause).clone()
    }
}

/// The `main` of the program when it serves as a worker.
pub fn worker_main() -> ExitCode {
    platform::close_inherited_files();
    sensemble_worker::main(Library::open)
}

fn garbled() -> Failure {
    Failure::contract("sent an answer that the host cannot read")
}
