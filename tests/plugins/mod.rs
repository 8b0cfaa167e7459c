//! Plugins of every form, behaving and misbehaving.

#[cfg(target_os = "linux")]
mod blame;
mod checks;
mod combiners;
pub mod containment;
mod drop_ins;
pub mod faults;
pub mod lab;
mod libraries;
mod resources;
mod tutorial;
mod versions;
