//! Renders a leaderboard.

mod columns;
mod formats;
mod summary;

pub use columns::contribution;
pub use summary::Summary;
