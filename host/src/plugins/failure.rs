//! What went wrong with a plugin, in words for its author.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::{one_line, plain_text};

const LONGEST_MESSAGE: usize = 600;
/// In lines.
const LONGEST_TRACEBACK: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FailureKind {
    /// The library could not be opened as a plugin.
    Load,
    /// Or a Python exception.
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
    /// One line without escape codes, and any traceback. It may hold text that the plugin chose.
    pub message: String,
    /// Whether it says what to do, so that general advice would mislead.
    #[serde(skip)]
    pub has_advice: bool,
}

impl Failure {
    pub fn new(kind: FailureKind, message: impl fmt::Display) -> Self {
        Self::verbatim(kind, one_line(&message.to_string(), LONGEST_MESSAGE))
    }

    /// For text that is already safe to show, and may have several lines.
    pub fn verbatim(kind: FailureKind, message: String) -> Self {
        Self { kind, message, has_advice: false }
    }

    pub fn with_advice(self) -> Self {
        Self { has_advice: true, ..self }
    }

    /// Adds the lines of a traceback, indented so that none can pass for the host's own words.
    pub fn with_traceback(mut self, traceback: &str) -> Self {
        let lines = Vec::from_iter(traceback.lines().filter(|line| !line.trim().is_empty()));
        for line in &lines[lines.len().saturating_sub(LONGEST_TRACEBACK)..] {
            let line = &line[..line.floor_char_boundary(LONGEST_MESSAGE)];
            self.message += &format!("\n  {}", plain_text(line));
        }
        self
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
