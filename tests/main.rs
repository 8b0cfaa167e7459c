//! End-to-end tests, through the real program and real shared libraries.

mod support;

mod all_words;
mod cache;
mod classes;
mod data;
mod default_method;
mod encoders;
mod experiments;
#[cfg(target_os = "linux")]
mod grade;
mod held_out;
mod library;
mod lost_work;
mod metrics;
mod plugins;
mod predict;
#[cfg(target_os = "linux")]
mod python;
mod release;
mod results;
mod split;
mod sweeps;
mod wsd;
