//! Plugins of every form, behaving and misbehaving.

#[cfg(target_os = "linux")]
mod blame;
mod checks;
mod combiners;
mod containment;
mod drop_ins;
mod faults;
mod lab;
mod libraries;
mod resources;
mod tutorial;
mod versions;
