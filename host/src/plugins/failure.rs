//! What went wrong with a plugin, in words for its author.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::one_line;

const LONGEST_MESSAGE: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FailureKind {
    /// The library could not be opened as a plugin.
    Load,
    Panic,
    /// The process died: an abort, a stack overflow or a bad memory access.
    Crash,
    /// The plugin ended its process before it had answered.
    Exit,
    Timeout,
    Memory,
    /// The plugin answered, but broke a rule or refused its input.
    Contract,
    /// The machine could not start, contain or keep a worker. No plugin can bring this about.
    System,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub kind: FailureKind,
    /// One line without escape codes. It may hold text that the plugin chose.
    pub message: String,
}

impl Failure {
    pub fn new(kind: FailureKind, message: impl fmt::Display) -> Self {
        Self { kind, message: one_line(&message.to_string(), LONGEST_MESSAGE) }
    }

    pub fn of_machine(error: anyhow::Error) -> Self {
        Self::new(FailureKind::System, format!("{error:#}"))
    }

    pub fn contract(message: impl fmt::Display) -> Self {
        Self::new(FailureKind::Contract, message)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}
