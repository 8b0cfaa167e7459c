//! Gives each submission a name that is safe as a file's, and that nobody else can come to have.

use std::collections::BTreeMap;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::files::{has_code_extension, has_extension};
use crate::plugins::{RESERVED_NAMES, is_library};

const LONGEST_NAME: usize = 56;

/// Editors and course sites add `.txt` to a source file's name.
pub fn without_txt(name: &str) -> &str {
    let bare = name.strip_suffix(".txt");
    bare.filter(|bare| has_code_extension(bare.as_ref())).unwrap_or(name)
}

pub fn may_hold_plugin(file: &Path) -> bool {
    let name = file.to_string_lossy();
    has_extension(without_txt(&name).as_ref(), &["rs", "py", "zip"]) || is_library(file)
}

/// The letters and digits of a label, without any extension: `Team #4 (late).rs` is `Team-4-late`.
pub fn plain(label: &str) -> String {
    let label = without_txt(label);
    let is_file = may_hold_plugin(label.as_ref()) || has_extension(label.as_ref(), &["pdf"]);
    let stem = label.rsplit_once('.').filter(|_| is_file).map_or(label, |(stem, _)| stem);
    let text: String = stem.nfc().collect();
    let parts = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join("-")
}

/// A file name from macOS has its accents apart from their letters, and a spreadsheet does not.
pub fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// Only its letters and digits, in lower case.
pub fn squashed(text: &str) -> String {
    folded(text).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// A name for each of some distinct labels. Names that would clash all get a hash of their label,
/// since a number could pass to somebody else when the class changes.
pub fn unique(labels: &[String]) -> Vec<String> {
    let hash = |text: &str| blake3::hash(text.as_bytes()).to_hex()[..6].to_owned();
    let wanted = |label: &String| {
        let name = plain(label);
        let letters = Vec::from_iter(name.chars());
        let mut reserved = RESERVED_NAMES.into_iter().chain(["reference"]);
        if name.is_empty() {
            "unnamed".to_owned()
        } else if reserved.any(|word| name.eq_ignore_ascii_case(word)) {
            name + "-2"
        } else if letters.len() > LONGEST_NAME {
            // An id or a login comes last.
            let [start, end] =
                [&letters[..16], &letters[letters.len() - 32..]].map(String::from_iter);
            format!("{start}-{}-{end}", hash(&name))
        } else {
            name
        }
    };
    let (names, mut counts) = (Vec::from_iter(labels.iter().map(wanted)), BTreeMap::new());
    names.iter().for_each(|name| *counts.entry(name.to_lowercase()).or_insert(0) += 1);
    let settled = |(name, label): (String, &String)| match counts[&name.to_lowercase()] {
        1 => name,
        _ => format!("{name}-{}", hash(label)),
    };
    names.into_iter().zip(labels).map(settled).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names<const N: usize>(labels: [&str; N]) -> Vec<String> {
        unique(&labels.map(str::to_owned))
    }

    #[test]
    fn names_are_plain() {
        let labels =
            ["=A1+<b>.rs", "Team #4 (late)", "a.rs.txt", "ensemble.rs", "e\u{301}.v2", "!"];
        assert_eq!(names(labels), ["A1-b", "Team-4-late", "a", "ensemble-2", "é-v2", "unnamed"]);
    }

    #[test]
    fn a_newcomer_never_takes_over_a_name() {
        let long = |middle: &str| format!("{0}{middle}{0}", "x".repeat(40));
        for [old, new] in [["a.rs", "A"], ["a b", "a+b"], [&long("b"), &long("a")]] {
            let (before, after) = (names([old]), names([new, old]));
            assert!(after[0].to_lowercase() != before[0] && after[0] != after[1], "{after:?}");
        }
    }
}
