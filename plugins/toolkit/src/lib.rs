//! Features and small learners shared by plugins.
pub mod contexts;
