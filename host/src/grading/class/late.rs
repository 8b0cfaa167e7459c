//! Works out how late a submission is, from whatever its site records.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use jiff::civil::{Date, DateTime};
use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::Value;

use crate::text::pattern;

const DAY: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum HandedIn {
    #[default]
    Unknown,
    /// A day that has begun counts as a whole one.
    DaysLate(u32),
    /// On the course site's clock.
    Local(DateTime),
    Universal(Timestamp),
}

/// A deadline on the course site's clock, and in universal time if its offset was given.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Due(DateTime, Option<Timestamp>);

impl TryFrom<String> for Due {
    type Error = &'static str;

    /// A date lasts to its end, and a minute to its last second.
    fn try_from(text: String) -> Result<Self, Self::Error> {
        let local = match Date::strptime("%F", &text) {
            Ok(date) => Ok(date.at(23, 59, 0, 0)),
            Err(_) => text.trim_end_matches('Z').parse::<DateTime>(),
        };
        let local = local.map_err(|_| "expected a time such as 2027-03-01 23:59")?;
        let rest = SignedDuration::from_secs(59 - i64::from(local.second()));
        let universal = text.parse::<Timestamp>().and_then(|time| time.checked_add(rest));
        Ok(Self(local.saturating_add(rest), universal.ok()))
    }
}

impl HandedIn {
    pub fn days_late(self, due: Option<Due>) -> Result<u32> {
        Ok(match (self, due) {
            (Self::DaysLate(days), _) => days,
            (Self::Local(time), Some(Due(due, _))) => days_in(time.duration_since(due)),
            (Self::Universal(time), Some(Due(_, due))) => days_in(time.duration_since(due.context(
                "the roster's times are universal; give `due` its offset, as in 2027-03-01 23:59-05:00",
            )?)),
            _ => 0,
        })
    }

    /// A roster's `late` cell.
    pub fn from_cell(cell: &str) -> Option<Self> {
        let days = match cell.to_lowercase().as_str() {
            "yes" | "true" | "late" => 1.0,
            "no" | "false" => 0.0,
            number => number.replace(',', ".").parse().ok().filter(|&days: &f64| days >= 0.0)?,
        };
        Some(Self::DaysLate(days.ceil() as u32))
    }

    /// Moodle's status, such as `Submitted for grading - 1 day 3 hours late`.
    pub fn from_status(status: &str) -> Option<Self> {
        let found = pattern(r"(?:(\d+) days? )?(\d+ \w+ )*late\b").captures(status)?;
        let days = found.get(1).map_or(Some(0), |days| days.as_str().parse().ok())?;
        Some(Self::DaysLate(u32::max(days + u32::from(found.get(2).is_some()), 1)))
    }

    /// From the file that Gradescope puts beside a submission. A student may have a date of their own.
    pub fn from_gradescope(submission: &Path) -> Option<Self> {
        let bytes = fs::read(submission.with_file_name("submission_metadata.json")).ok()?;
        let about: Value = serde_json::from_slice(&bytes).ok()?;
        let time = |place| about.pointer(place)?.as_str()?.parse::<Timestamp>().ok();
        let due = time("/users/0/assignment/due_date").or(time("/assignment/due_date"))?;
        Some(Self::DaysLate(days_in(time("/created_at")?.duration_since(due))))
    }
}

fn days_in(delay: SignedDuration) -> u32 {
    // A negative number becomes 0.
    delay.div_duration_f64(DAY).ceil() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_that_has_begun_counts_as_one() {
        let days = |time: HandedIn, due: &str| time.days_late(due.to_owned().try_into().ok());
        let local = |time: &str| HandedIn::Local(time.parse().unwrap());
        for due in ["2027-03-01", "2027-03-01 23:59", "2027-03-01 23:59-05:00"] {
            let times = ["2027-03-01 23:59:59", "2027-03-02 00:00:00", "2027-03-03 00:00:01"];
            assert_eq!(times.map(|time| days(local(time), due).unwrap()), [0, 1, 2]);
        }
        let universal = HandedIn::Universal("2027-03-02 04:00Z".parse().unwrap());
        assert_eq!(days(universal, "2027-03-01 23:59-05:00").unwrap(), 0);
        assert_eq!(days(universal, "2027-03-01 23:59Z").unwrap(), 1);
        assert!(days(universal, "2027-03-01").is_err());

        let statuses = ["3 mins 31 secs late - Released", "2 days late", "1 day 3 hours late"];
        let found = statuses.map(|status| HandedIn::from_status(&format!("Submitted - {status}")));
        assert_eq!(found, [1, 2, 2].map(|days| Some(HandedIn::DaysLate(days))));
        assert_eq!(HandedIn::from_status("No submission - Assignment is overdue by: 2 days"), None);
    }
}
