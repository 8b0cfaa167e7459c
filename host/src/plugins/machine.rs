//! Tells the machine's failures from a plugin's.
//!
//! A plugin or its build can print anything, so words only ever prompt a test of the machine.

use std::io::{self, Write};
use std::path::Path;
use std::sync::RwLock;
use std::{fmt, thread};

use anyhow::{Context, Result};

pub use super::platform::is_shortage;
use super::{Failure, FailureKind};

/// A machine that cannot spare this much may be why a compiler failed.
const SPARE_MB: usize = 32;
const SPARE_FILES: usize = 64;
const SPARE_THREADS: usize = 32;

/// Marks an error as the machine's. It stops the command, and counts against no plugin.
#[derive(Debug)]
pub struct MachineFault;

impl fmt::Display for MachineFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("this machine failed, and no plugin is to blame")
    }
}

pub fn is_machine_fault(error: &anyhow::Error) -> bool {
    error.is::<MachineFault>()
        || error.downcast_ref::<Failure>().is_some_and(|it| it.kind == FailureKind::System)
        || error.chain().filter_map(|cause| cause.downcast_ref()).any(is_shortage)
}

/// The machine's fault is the outer error, and the plugin's is the inner one.
pub fn apportion<T>(outcome: Result<T>) -> Result<Result<T, String>> {
    match outcome {
        Ok(value) => Ok(Ok(value)),
        Err(error) if error.is::<MachineFault>() => Err(error),
        Err(error) if is_machine_fault(&error) => Err(error.context(MachineFault)),
        Err(error) => Ok(Err(format!("{error:#}"))),
    }
}

/// Whether a message blames the machine, truly or not.
pub fn sounds_like_shortage(message: &str) -> bool {
    let symptoms = [
        "No space left",
        "quota exceeded",
        "Too many open files",
        "temporarily unavailable",
        "Cannot allocate memory",
        "signal 9",
        "spurious network error",
    ];
    symptoms.iter().any(|symptom| message.contains(symptom))
}

/// Writes for real, since a count of free blocks knows nothing of quotas or permissions.
pub fn require_room(folder: &Path) -> Result<()> {
    let write = || {
        // Zeros would take no room on a disk that compresses.
        let mut megabyte = vec![0; 1 << 20];
        fastrand::Rng::with_seed(0).fill(&mut megabyte);
        let mut file = tempfile::tempfile_in(folder)?;
        (0..SPARE_MB).try_for_each(|_| file.write_all(&megabyte))?;
        let others = (0..SPARE_FILES).map(|_| tempfile::tempfile_in(folder));
        others.collect::<io::Result<Vec<_>>>().map(drop)
    };
    write().with_context(|| format!("cannot write in {}", folder.display())).context(MachineFault)
}

pub fn require_threads() -> Result<()> {
    let gate = RwLock::new(());
    let started = thread::scope(|scope| {
        let _closed = gate.write();
        (0..SPARE_THREADS).try_for_each(|_| {
            thread::Builder::new().spawn_scoped(scope, || drop(gate.read())).map(drop)
        })
    });
    started.context("no more processes or threads can be started")
}
