//! End-to-end tests, through the real program and real shared libraries.

mod support;

mod cache;
mod classes;
mod data;
mod data;
mod default_method;
mod encoders;
mod encoders;
mod experiments;
mod experiments;
mod metrics;
mod metrics;
mod metrics;
mod plugins;
mod predict;
mod wsd;
