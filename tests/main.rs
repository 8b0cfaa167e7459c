//! End-to-end tests, through the real program and real shared libraries.

mod support;

mod classes;
mod data;
mod metrics;
mod cache;
mod data;
mod experiments;
mod predict;
mod wsd;
