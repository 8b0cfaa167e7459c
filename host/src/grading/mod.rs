//! Grades a class: one run of all its submissions, their marks, and what each student may see.

mod builds;
mod class;
mod copies;
mod folder;
mod grade;
mod history;
pub mod kit;
mod known_keys;
mod marks;
mod public;
mod scaffold;

pub use class::{Student, Submission};
pub use copies::Pair;
pub use folder::Folder;
pub use grade::{Grading, Request, grade, require_containment, row_of, share};
pub use history::Entry;
pub use marks::{Mark, show_points};
pub use scaffold::NAME as SCAFFOLD;
