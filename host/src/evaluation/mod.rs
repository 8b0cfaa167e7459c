//! Intervals, paired tests and ranking, for the scored rows of any task. It touches no file or process.

mod board;
mod comparison;
mod row;
pub mod scorer;
mod statistics;

pub use board::{Board, Measure, Order};
pub use comparison::{Comparison, Example, WordShare};
pub use row::{Kind, Outcomes, Row};
pub use statistics::{Contingency, Difference, Estimate};
