//! Decides whether a build failed by its own fault or by the machine's.

use std::fs;
use std::path::Path;
use std::sync::RwLock;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::plugins::machine::{self, MachineFault, is_machine_fault, sounds_like_shortage};

/// A disk that cannot hold this much is too full. A build that fills a larger one is at fault.
const ALLOWANCE_MB: u64 = 1024;
const ALLOWANCE_FILES: usize = 50_000;

/// Runs `build`, which writes in `output`. An error is marked if it is the machine's.
pub fn run_build<T>(output: &Path, build: impl Fn() -> Result<T>) -> Result<T> {
    static BUILDING: RwLock<()> = RwLock::new(());
    let among_others = BUILDING.read();
    match attempt(output, &build) {
        // Another build may have taken what this one lacked, so it gets the machine to itself.
        Err(error) if is_machine_fault(&error) || sounds_like_shortage(&format!("{error:#}")) => {
            drop(among_others);
            let _alone = BUILDING.write();
            attempt(output, &build)
        }
        outcome => outcome,
    }
}

fn attempt<T>(output: &Path, build: impl Fn() -> Result<T>) -> Result<T> {
    let outcome = build();
    let room = match (&outcome, output.parent()) {
        (Err(_), Some(folder)) => machine::require_room(folder),
        _ => Ok(()),
    };
    let is_greedy = exceeds_allowance(output);
    if is_greedy || room.is_err() {
        let _ = fs::remove_dir_all(output);
    }
    ensure!(
        room.is_ok() || !is_greedy,
        "does not compile: its build wrote over {ALLOWANCE_MB} MB or {ALLOWANCE_FILES} files, \
         and filled the disk"
    );
    room?;
    if outcome.is_err() {
        machine::require_threads().context(MachineFault)?;
    }
    outcome
}

fn exceeds_allowance(output: &Path) -> bool {
    let mut bytes = 0;
    WalkDir::new(output).into_iter().flatten().enumerate().any(|(count, entry)| {
        bytes += entry.metadata().map_or(0, |file| file.len());
        count > ALLOWANCE_FILES || bytes > ALLOWANCE_MB << 20
    })
}
