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
#[cfg(target_os = "linux")]
mod tutorial;
mod versions;
