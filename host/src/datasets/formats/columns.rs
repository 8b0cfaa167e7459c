//! The columns of a table of instances, and the headings that they go by.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use unicode_normalization::UnicodeNormalization;

use crate::input::table::trim;

/// The user's heading for some of the columns, as under `columns`.
pub type Headings = BTreeMap<String, String>;

/// These are known by their own name too.
const USUAL: [&str; 6] = ["word", "text", "sense", "id", "form", "group"];
/// These count only when they are named, since a file may have a `start` that means something else.
const POSITIONS: [&str; 7] = ["start", "end", "span", "tokens", "index", "left", "right"];
/// Without these, a row's target can still be told.
const OPTIONAL: [&str; 4] = ["sense", "id", "form", "group"];

/// How to read the user's table.
#[derive(Clone)]
pub struct Columns {
    headings: BTreeMap<&'static str, String>,
    required: Vec<&'static str>,
}

impl Columns {
    pub fn new(named: &Headings) -> Result<Self> {
        let names = [&USUAL[..], &POSITIONS].concat();
        if let Some(name) = named.keys().find(|name| !names.contains(&name.as_str())) {
            bail!("`columns` has {name:?}, but its keys are {}", names.join(", "));
        }
        let has = |name: &str| named.contains_key(name);
        for (name, partner) in [("end", "start"), ("left", "right"), ("right", "left")] {
            ensure!(!has(name) || has(partner), "`columns` has `{name}`, and so needs `{partner}`");
        }
        let ways =
            Vec::from_iter(["start", "span", "index", "left"].into_iter().filter(|w| has(w)));
        if let [first, second, ..] = ways[..] {
            bail!("`columns` gives the target both by `{first}` and by `{second}`; keep one");
        }
        let has_text = !has("tokens") && !has("left");
        // With `text: word`, the column `word` no longer has its usual meaning.
        let is_free = |name| !named.values().any(|heading| fold(heading) == name);
        let heading = |name: &'static str| match named.get(name) {
            Some(heading) => Some((name, fold(heading))),
            None => (USUAL.contains(&name) && is_free(name)).then(|| (name, name.to_owned())),
        };
        let is_required = |name: &&str| match *name {
            "word" if ways.is_empty() => true,
            "text" if has_text => true,
            name => has(name),
        };
        let required = names.iter().copied().filter(is_required).collect();
        Ok(Self { headings: names.into_iter().filter_map(heading).collect(), required })
    }

    /// For new text under `header`. The columns that are `given` must be there, those that a run
    /// was `trained` on may be, and a table of documents has no word.
    pub fn for_new(trained: &Headings, given: &Headings, header: &[String]) -> Result<Self> {
        let is_there = |heading: &String| header.iter().any(|cell| fold(cell) == fold(heading));
        let is_position = |name: &String| POSITIONS.contains(&name.as_str());
        let mut needed = trained.iter().filter(|(name, _)| is_position(name) || *name == "text");
        let has_other_text = given.contains_key("text")
            && ["tokens", "left"].iter().any(|&name| trained.contains_key(name));
        let is_replaced = has_other_text || given.keys().any(is_position);
        let has_positions =
            !is_replaced && needed.all(|(name, own)| is_there(given.get(name).unwrap_or(own)));
        let mut named = trained.clone();
        named.retain(|name, heading| {
            // A table with the usual headings means the usual things by them.
            let is_usual = trained.get(&fold(heading)).is_some_and(|other| !is_there(other));
            let is_taken = given.values().any(|taken| fold(taken) == fold(heading));
            is_there(heading) && !is_usual && !is_taken && (has_positions || !is_position(name))
        });
        named.extend(given.clone());
        let columns = Self::new(&named)?;
        Ok(if given.contains_key("word") { columns } else { columns.without(&["word"]) })
    }

    /// The same, for a table that may lack these columns.
    pub fn without(mut self, names: &[&str]) -> Self {
        self.required.retain(|name| !names.contains(name));
        self
    }

    /// The same, needing only the columns that show the text and the target.
    pub fn lenient(self) -> Self {
        self.without(&OPTIONAL)
    }

    /// Whether each row under a header has one target, and is not a document to search.
    pub fn has_targets(&self, header: &[String]) -> bool {
        ["word", "start", "span", "index", "left"]
            .iter()
            .any(|n| !self.places(n, header).is_empty())
    }

    pub fn heading<'a>(&'a self, name: &'a str) -> &'a str {
        self.headings.get(name).map_or(name, String::as_str)
    }

    pub fn is_heading(&self, cell: &str) -> bool {
        let cell = fold(cell);
        self.headings.values().any(|heading| *heading == cell)
    }

    /// The headings that a header lacks.
    pub fn missing(&self, header: &[String]) -> Vec<&str> {
        let is_missing = |name: &&&str| self.places(name, header).is_empty();
        self.required.iter().filter(is_missing).map(|name| self.heading(name)).collect()
    }

    /// Where in a header each column is.
    pub fn find(&self, header: &[String]) -> Result<BTreeMap<&'static str, usize>> {
        let mut found = BTreeMap::new();
        for &name in self.headings.keys() {
            let places = self.places(name, header);
            ensure!(
                places.len() < 2,
                "{} columns are the {name}; rename all but one",
                places.len()
            );
            found.extend(places.first().map(|&at| (name, at)));
        }
        Ok(found)
    }

    fn places(&self, name: &str, header: &[String]) -> Vec<usize> {
        (0..header.len())
            .filter(|&at| self.headings.get(name) == Some(&fold(&header[at])))
            .collect()
    }
}

pub fn fold(heading: &str) -> String {
    clean(heading).to_lowercase()
}

pub fn clean(cell: &str) -> String {
    trim(cell).nfc().collect()
}
