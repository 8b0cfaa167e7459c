//! Finds plugins, builds those given as source, and runs each in a contained worker process.
//!
//! No plugin code ever runs in the host: even a plugin's name is read by a [`Worker`].

mod build;
mod catalog;
mod discovery;
mod failure;
mod hashing;
mod installation;
mod libraries;
mod machine;
mod python;
mod resources;
mod runtime;
mod sources;
pub mod templates;
mod worker;

pub use build::{Access, is_crate, is_source_file, summary};
pub use catalog::{Catalog, Plugin, Rejected, is_library};
pub use discovery::{Search, expand};
pub use failure::{Failure, FailureKind};
pub use hashing::{hash_file, hash_file_once, hash_parts, read_json, write_atomically};
pub use installation::Installation;
pub use libraries::{RESERVED_NAMES, check_name};
pub use machine::{MachineFault, apportion};
pub use platform::{Containment, SharedBytes, enforced, this_program};
pub use python::{is_python_file, is_python_plugin, python_kind};
pub use resources::{Resource, Resources};
pub use runtime::Runtime;
use sensemble_worker::platform;
pub use sources::Sources;
pub use worker::{Budget, Cost, Worker, run_tests, validate, worker_main};
