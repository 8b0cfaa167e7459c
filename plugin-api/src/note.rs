//! Lets a plugin tell the user something.

use std::collections::BTreeSet;
use std::io::{Write, stderr};
use std::sync::{Mutex, PoisonError};

/// Adds a line to the run's notes, as when a cap is reached, by printing `note: MESSAGE` to
/// standard error. A message is printed once, so keep it free of counts and words.
pub fn note(message: &str) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SAID.lock().unwrap_or_else(PoisonError::into_inner).insert(message.to_owned()) {
        // One write keeps the line whole, and a closed stream is no reason to fail.
        stderr().write_all(format!("note: {message}\n").as_bytes()).ok();
    }
}
