//! Renders a leaderboard.

mod columns;
mod formats;
mod summary;

pub use summary::Summary;
