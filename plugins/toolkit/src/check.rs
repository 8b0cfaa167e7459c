//! Checks on parameters, for a plugin's `validate`.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// Refuses a value outside a range.
pub fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("`{name}` must be from {} to {}, but it is {value}", range.start(), range.end()))
}

/// Refuses a number that is not positive, or is so far from 1 that sums would lose all precision.
pub fn positive(name: &str, value: f32) -> Result<(), String> {
    within(name, value, 1e-12..=1e9)
}
