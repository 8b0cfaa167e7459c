//! Grades a class: one run of all its submissions, and the part of it that submitters may see.

mod alike;
mod archive;
mod builds;
mod folder;
mod grade;
pub mod kit;
mod known_keys;
mod public;
mod roster;
mod submissions;

pub use alike::Pair;
pub use folder::Folder;
pub use grade::{Grading, Request, grade, require_containment, share};
pub use submissions::Submission;
