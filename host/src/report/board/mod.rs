//! Renders a leaderboard.

mod columns;
mod formats;
