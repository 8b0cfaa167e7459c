//! Features and small learners shared by plugins.
