//! The process that a plugin runs in: its sandbox, and its side of the talk with the host.
//!
//! That process is the `sensemble` program for a library, and the interpreter for a Python file.

pub mod platform;
pub mod protocol;
mod serve;

pub use serve::{Guest, KILLED, main, serve};
