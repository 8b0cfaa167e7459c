//! The limits on the size of a file.

use anyhow::{Result, ensure};

pub const MB: u64 = 1 << 20;
pub const MAX_FILE: u64 = 1024 * MB;
/// Text shrinks to a tenth of its size at best, and a bomb to a thousandth.
const MAX_RATIO: u64 = 200;
/// Up to this size, a file may be as repetitive as it likes.
pub const ALWAYS_UNPACKED: u64 = 32 * MB;

/// Refuses data that is too large, or that grows too much when it is unpacked.
pub fn check_size(unpacked: u64, packed: u64) -> Result<()> {
    ensure!(
        unpacked <= MAX_FILE,
        "it holds more than the limit of {} MB; use a part of it",
        MAX_FILE / MB
    );
    ensure!(
        unpacked <= ALWAYS_UNPACKED.max(packed.saturating_mul(MAX_RATIO)),
        "it unpacks to more than the limit of {MAX_RATIO} times its size; \
         if it really is text, unpack it first"
    );
    Ok(())
}
