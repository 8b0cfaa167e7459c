//! What a finished run of any task hands over, so that its clients need not know which task it was.

use anyhow::Result;

use super::feedback::Feedback;
use crate::engine::PluginRecord;
use crate::evaluation::{Board, Kind, Row};
use crate::store::Staging;

pub trait Scored: Sync {
    /// The experiment's settings, after overrides and defaults.
    fn settings(&self) -> serde_json::Result<serde_json::Value>;

    /// A row for each system, on all test labels.
    fn board(&self) -> Board;

    /// The same on a public `share` of the test labels, and on the private rest.
    fn divided_boards(&self, share: f64) -> [Board; 2];

    /// What the author of a submission may be told.
    fn feedback(&self, name: &str) -> Feedback;

    fn answers(&self) -> Answers<'_>;

    /// Writes the task's own files.
    fn write(&self, folder: &Staging) -> Result<()>;
}

/// Each plugin's answers to the same items, as numbers that only need to be equal or not.
pub struct Answers<'a> {
    pub by_plugin: Vec<(&'a str, Vec<u32>)>,
    /// What any plugin would be likely to say.
    pub obvious: Vec<u32>,
}

/// The start of a plugin's row. A file that did not load has no record.
pub(super) fn plugin_row(name: &str, plugin: Option<&PluginRecord>) -> Row {
    Row {
        name: name.to_owned(),
        kind: if plugin.is_some_and(PluginRecord::is_for_comparison) {
            Kind::Stock
        } else {
            Kind::Plugin
        },
        summary: plugin.map_or(String::new(), |plugin| plugin.summary.clone()),
        authors: plugin.map_or(Vec::new(), |plugin| plugin.authors.clone()),
        is_own: plugin.is_none_or(|plugin| !plugin.stock),
        ..Row::default()
    }
}

/// Which of some items make up `share` of them. The choice depends on their ranks alone, and
/// items of one rank stay together.
pub fn lowest_share(ranks: &[u64], share: f64) -> Vec<bool> {
    let mut sorted = ranks.to_vec();
    sorted.sort_unstable();
    let cut = sorted.get((ranks.len() as f64 * share).round() as usize);
    let is_below = |rank| cut.is_none_or(|cut| rank < cut);
    ranks.iter().map(is_below).collect()
}

#[cfg(test)]
mod tests {
    use super::lowest_share;

    #[test]
    fn a_share_takes_the_lowest_ranks_and_keeps_duplicates_together() {
        assert_eq!(lowest_share(&[7, 1, 9, 3], 0.5), [false, true, false, true]);
        assert_eq!(lowest_share(&[3, 1, 9, 3], 0.5), [false, true, false, false]);
        assert_eq!(lowest_share(&[3, 1], 0.0), [false, false]);
        assert_eq!(lowest_share(&[3, 1], 1.0), [true, true]);
    }
}
