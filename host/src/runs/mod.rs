//! Run folders, whatever they hold: writing one, and setting stored ones side by side.

mod boards;
mod compare;
mod finished;
mod results;

pub use boards::boards;
pub use compare::compare;
pub use finished::{Content, Finished, REPORT_FILE, destination};
pub use results::{Results, TaskResults};
