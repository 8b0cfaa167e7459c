//! What one context is in plain text: a line or a paragraph.

use serde::{Deserialize, Serialize};

/// Fewer lines than this may be of one length by chance.
const FEW_LINES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    #[default]
    Line,
    /// The lines up to a blank one
    Paragraph,
}

impl Unit {
    /// Whether a context ends with this line.
    pub fn ends_at(self, line: &str) -> bool {
        self == Self::Line || line.trim().is_empty()
    }
}

/// Whether a text has sentences, but most of its lines break off in one near the same column.
pub fn is_hard_wrapped(text: &str) -> bool {
    let ends_sentence = |c: char| ".?!。？！।؟".contains(c);
    let lines = text[..text.floor_char_boundary(1 << 16)].lines().map(str::trim_end);
    let lines = Vec::from_iter(lines);
    // The last line of a paragraph has any length.
    let inner = lines.windows(2).filter(|pair| !pair.contains(&"")).map(|pair| pair[0]);
    let mut inner = Vec::from_iter(inner.map(|line| (line.chars().count(), line)));
    inner.sort_unstable();
    let margin = inner.get(inner.len() * 9 / 10).map_or(0, |&(width, _)| width);
    let is_cut = |&&(width, line): &&(usize, &str)| {
        let last = line.trim_end_matches(['"', '\'', '”', '’', '»', ')', ' ']);
        4 * width >= 3 * margin && !last.ends_with(ends_sentence)
    };
    let cut = inner.iter().filter(is_cut).count();
    let sentences = lines.iter().filter(|line| line.contains(ends_sentence)).count();
    (30..=140).contains(&margin) && cut >= FEW_LINES && 2 * cut > inner.len() && 8 * sentences > cut
}

/// Whether a third of a text's lines break off in a sentence that the next goes on with. It shows
/// in fewer lines than a margin does, but only in a script with capitals.
pub fn has_broken_sentences(text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(1 << 16)];
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let inner = lines.windows(2).filter(|pair| !pair.contains(&""));
    let runs_on = |pair: &&[&str]| {
        (30..=140).contains(&pair[0].len())
            && pair[0].ends_with(|c: char| c.is_alphanumeric() || c == ',')
            && pair[1].starts_with(char::is_lowercase)
    };
    let broken = inner.clone().filter(runs_on).count();
    let has = |test: fn(char) -> bool| {
        8 * lines.iter().filter(|line| line.contains(test)).count() > broken
    };
    broken > 0
        && 3 * broken >= inner.count()
        && has(char::is_uppercase)
        && has(|c| ".?!".contains(c))
}
