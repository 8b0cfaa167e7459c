//! The host. Each module uses only those above it, and only `cli` prints.

pub mod progress;

pub mod input;

pub mod text;

pub mod datasets;

pub mod experiment;

pub mod plugins;

pub mod store;

pub mod engine;

pub mod evaluation;

pub mod tasks;

pub mod checks;
pub mod sweep;

pub mod runs;

pub mod grading;

pub mod report;

pub mod cli;
