//! `sensemble._native`: lends `sensemble_api`'s sessions and the worker's sandbox to Python.

mod adapters;
mod corpus;
mod dictionary;
mod guest;
mod testing;
mod views;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::corpus::{Corpus, Occurrence};
    #[pymodule_export]
    use super::dictionary::{AllWords, Dictionary, SenseEntry};
    #[cfg(target_os = "linux")]
    #[pymodule_export]
    use super::guest::serve_forks;
    #[pymodule_export]
    use super::guest::{close_inherited_files, note, serve};
    #[pymodule_export]
    use super::testing::{classify, similarity};
    #[pymodule_export]
    use super::views::{Example, Instance, Opinion, Token, TrainingText};

    #[pymodule_export]
    const VERSION: &str = sensemble_worker::protocol::VERSION;
    #[pymodule_export]
    const RAISED: &str = sensemble_worker::protocol::RAISED;
}
