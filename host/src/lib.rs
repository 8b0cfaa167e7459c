//! The host: reads experiments and data, runs plugins and writes results.

pub mod checks;
pub mod classes;
pub mod cli;
pub mod data;
pub mod experiment;
pub mod plugins;
pub mod report;
pub mod runs;
pub mod wsd;
