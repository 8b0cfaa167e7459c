//! The host: reads experiments and data, runs plugins and writes results.

pub mod checks;
pub mod classes;
pub mod data;
pub mod plugins;
