//! Runs the points of a sweep, on one machine or on many, and gathers their figures in one table.

mod points;
mod results;
pub mod slurm;

pub use points::{Points, Shard};
pub use results::{HELD_OUT, SweepResults, SweepRow, best, label, settings};
