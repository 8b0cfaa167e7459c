//! What a reader of `predict`'s output should check.

use std::collections::BTreeMap;

/// A stream may never end, so a tally holds no more than this many entries.
const MAX_ENTRIES: usize = 10_000;
const SHOWN: usize = 12;

#[derive(Default)]
pub struct Tally(BTreeMap<String, usize>);

impl Tally {
    pub fn add(&mut self, entry: String) {
        if self.0.len() < MAX_ENTRIES || self.0.contains_key(&entry) {
            *self.0.entry(entry).or_default() += 1;
        }
    }

    /// The most frequent entries first.
    pub fn list(&self) -> Option<String> {
        let mut entries = Vec::from_iter(&self.0);
        entries.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let shown = entries.into_iter().map(|(entry, count)| match count {
            1 => entry.clone(),
            _ => format!("{entry} ×{count}"),
        });
        listed(shown.collect(), SHOWN)
    }
}

#[derive(Default)]
pub struct Summary {
    pub(super) new_forms: Tally,
    pub(super) near_misses: Tally,
    pub(super) shared: Tally,
    pub(super) stray_marks: Tally,
}

impl Summary {
    pub fn notes(&self) -> Vec<String> {
        let notes = [
            (&self.new_forms, "Tagged, though training never showed the form", ""),
            (
                &self.near_misses,
                "Passed over, though like a trained word",
                " To have such a form tagged, add a training row that marks it [[like this]].",
            ),
            (
                &self.shared,
                "Fitting several trained words, and given to the likeliest",
                " To choose yourself, give a table with the columns `word` and `text`.",
            ),
            (&self.stray_marks, "Marks on no trained word, which were ignored", ""),
        ];
        let note = |(tally, title, advice): (&Tally, &str, &str)| {
            Some(format!("{title}: {}.{advice}", tally.list()?))
        };
        notes.into_iter().filter_map(note).collect()
    }
}

/// The first of some entries, and a count of the others.
pub fn listed(entries: Vec<String>, most: usize) -> Option<String> {
    let list = entries[..entries.len().min(most)].join(", ");
    match entries.len().saturating_sub(most) {
        0 => (!entries.is_empty()).then_some(list),
        others => Some(format!("{list} and {others} more")),
    }
}
