//! Names the cause when a worker dies or answers with an error.

use std::process::ExitStatus;

use sensemble_api::abi::{NOT_OPEN, PANICKED};
use sensemble_worker::KILLED;
use sensemble_worker::protocol::{Frame, RAISED, tag};

use crate::plugins::failure::{Failure, FailureKind};
use crate::plugins::platform;

const OPENING_FILES: &str = "a plugin can open only the experiment's `resources`, so embed a \
    file of your own with `include_str!(\"words.txt\")`";

pub fn out_of_memory(memory_mb: u64) -> Failure {
    Failure::new(FailureKind::Memory, format!("ran out of memory (its limit is {memory_mb} MB)"))
}

/// Rust aborts for several reasons, and only its last words in the log tell them apart.
pub fn of_death(status: Option<ExitStatus>, log: &str, memory_mb: u64) -> Failure {
    if status.is_some_and(platform::is_killed_from_outside) {
        return Failure::new(FailureKind::System, KILLED);
    }
    let last_words = |words: &str| log.lines().rev().take(4).any(|line| line.contains(words));
    let crash = |what: &str| Failure::new(FailureKind::Crash, what);
    match status.map(|status| (platform::crash(status), status.code())) {
        Some((None, Some(code))) => Failure::new(
            FailureKind::Exit,
            format!("exited with status {code} before it had answered"),
        ),
        _ if last_words("memory allocation of") => match platform::memory_allowed() {
            Some(bytes) if bytes >> 20 < memory_mb => Failure::new(
                FailureKind::System,
                format!("may use {memory_mb} MB, but `ulimit` stopped it at {} MB", bytes >> 20),
            ),
            _ => out_of_memory(memory_mb),
        },
        _ if last_words("has overflowed its stack") => {
            crash("overflowed its stack, which usually means endless recursion")
        }
        Some((Some(what), _)) => crash(&what),
        _ => crash("stopped for an unknown reason"),
    }
}

/// Only a worker that `is_trusted` may blame the system.
pub fn of_error(frame: &Frame, is_trusted: bool) -> Failure {
    let message = String::from_utf8_lossy(&frame.bytes);
    let kind = match frame.tag {
        tag::LOAD_ERROR => FailureKind::Load,
        tag::SYSTEM_ERROR if is_trusted => FailureKind::System,
        _ if message.starts_with(PANICKED) || message.starts_with(RAISED) => FailureKind::Panic,
        _ => FailureKind::Contract,
    };
    if message.starts_with(RAISED) {
        let (first, traceback) = message.split_once('\n').unwrap_or((&message, ""));
        return Failure::new(kind, first).with_traceback(traceback);
    }
    let is_about_file = ["PermissionDenied", "Permission denied", "NotFound", "No such file"];
    match kind == FailureKind::Panic && is_about_file.iter().any(|words| message.contains(words)) {
        true => Failure::new(kind, format!("{message}; {OPENING_FILES}")).with_advice(),
        false if message.contains(NOT_OPEN) => Failure::new(kind, message).with_advice(),
        false => Failure::new(kind, message),
    }
}
