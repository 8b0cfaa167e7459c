//! Finds plugins, builds those given as source, and runs each in a contained worker process.
//!
//! No plugin code ever runs in the host: even a plugin's name is read by a [`Worker`].

mod build;
mod catalog;
pub mod embedded;
pub mod encoder;
mod failure;
mod folders;
mod machine;
mod metric;
mod plain;
mod platform;
mod store;
mod worker;

pub use build::{
    Access, api_sources, is_crate, is_source_file, prepare_builds, summary, unit_tests,
};
pub use catalog::{
    Catalog, Plugin, Rejected, Search, discover, expand, is_library, load, load_optional_stock,
};
pub use failure::{Failure, FailureKind};
pub use folders::{cache_dir, delete_builds, hash_parts, write_atomically};
pub use machine::{MachineFault, apportion};
pub use metric::MetricClient;
pub use plain::{one_line, plain_text};
pub use platform::{Containment, SharedBytes, enforced};
pub use store::{RESERVED_NAMES, check_name};
pub use worker::{Budget, Launch, Usage, Worker, validate, worker_main};
