//! Finds a word in a sentence, however it is inflected.

use std::ops::Range;

use anyhow::{Result, bail};
use rustc_hash::FxHashMap;

use super::instances::{GLUED, ID_MASK, Instance, Instances, running_text};
use super::key::citation_form;
use super::{Language, Tokeniser, words};

/// The targets that were guessed.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Guesses {}

impl Guesses {
    pub fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A token in the two shapes by which it is compared.
#[derive(Clone, PartialEq)]
struct Folded {
    lower: String,
    stem: String,
}

impl Folded {
    fn new(token: &str, language: &Language) -> Self {
        let lower = token.to_lowercase();
        Self { stem: language.stem(&lower).into_owned(), lower }
    }
}

/// The tokens of a word. There are several in `ice cream`, and in scripts without spaces.
type Pattern = Vec<Folded>;
type Likeness = fn(found: &Folded, wanted: &Folded) -> bool;

const SAME_FORM: Likeness = |found, wanted| found.lower == wanted.lower;
const SAME_STEM: Likeness = |found, wanted| found.stem == wanted.stem;
/// Catches the endings that a stemmer leaves (`harder`), and languages with no stemmer.
const SAME_START: Likeness = |found, wanted| {
    let ending = found.lower.strip_prefix(&wanted.stem);
    wanted.stem.len() >= 3 && ending.is_some_and(|ending| ending.chars().count() <= 4)
};

/// A word as it is written, and with spaces for its underscores.
fn patterns(word: &str, language: &Language) -> Vec<Pattern> {
    let fold = |text: &str| words(text).iter().map(|token| Folded::new(token, language)).collect();
    let mut patterns: Vec<Pattern> = vec![fold(word), fold(&word.replace('_', " "))];
    patterns.dedup();
    patterns.retain(|pattern| !pattern.is_empty());
    patterns
}

/// The folded shape of each of a tokeniser's spellings.
#[derive(Default)]
pub(super) struct Folder(Vec<Folded>);

impl Folder {
    fn catch_up(&mut self, tokeniser: &Tokeniser, language: &Language) {
        let new = &tokeniser.spellings()[self.0.len()..];
        self.0.extend(new.iter().map(|spelling| Folded::new(spelling, language)));
    }

    fn get(&self, token: u32) -> &Folded {
        &self.0[(token & ID_MASK) as usize]
    }

    fn starts_with(&self, tokens: &[u32], pattern: &Pattern, alike: Likeness) -> bool {
        tokens.len() >= pattern.len()
            && tokens.iter().zip(pattern).all(|(&token, wanted)| alike(self.get(token), wanted))
    }

    /// Sets the target of an instance whose text does not mark it: the one token that equals
    /// `form`, or else the one that shares the word's stem.
    pub fn find_target(
        &mut self,
        instance: &mut Instance,
        form: Option<&str>,
        tokeniser: &mut Tokeniser,
        language: &Language,
    ) -> Result<()> {
        self.catch_up(tokeniser, language);
        let word = form.unwrap_or(citation_form(&instance.lexelt));
        let mut patterns = patterns(word, language);
        if form.is_none() && word != instance.lexelt {
            // What looked like a part of speech may belong to the word, as in `vitamin-a`.
            patterns.extend(self::patterns(&instance.lexelt, language));
        }
        let tests: &[Likeness] =
            if form.is_some() { &[SAME_FORM] } else { &[SAME_STEM, SAME_START] };
        for &alike in tests {
            let found: Vec<Range<usize>> = (0..instance.tokens.len())
                .filter_map(|at| {
                    let rest = &instance.tokens[at..];
                    let pattern = patterns.iter().rfind(|p| self.starts_with(rest, p, alike))?;
                    Some(at..at + pattern.len())
                })
                .collect();
            match found.as_slice() {
                [] => {}
                [only] => {
                    set_target(instance, only.clone(), tokeniser);
                    return Ok(());
                }
                several => bail!(
                    "{word:?} occurs {} times in the text; mark the one that is meant [[like this]]",
                    several.len()
                ),
            }
        }
        bail!("it has no target, as {word:?} is not in the text; mark the target [[like this]]")
    }
}

/// Joins the tokens in `range` into one, and makes that the target.
fn set_target(instance: &mut Instance, range: Range<usize>, tokeniser: &mut Tokeniser) {
    instance.target = range.start;
    if range.len() > 1 {
        let text = running_text(tokeniser.spellings(), &instance.tokens[range.clone()]);
        let joined =
            tokeniser.intern(&text.replace(' ', "_")) | instance.tokens[range.start] & GLUED;
        instance.tokens.splice(range, [joined]);
    }
}

/// The forms of some lexelts, to be found in plain text.
pub struct Forms {
    language: Language,
    /// Each lexelt's patterns, under the stem of their first token.
    by_stem: FxHashMap<String, Vec<(String, Pattern)>>,
}

impl Forms {
    pub fn new(language: &Language) -> Self {
        Self { language: language.clone(), by_stem: FxHashMap::default() }
    }

    /// Looks for a lexelt by the stem of its name, and by the stem of `form`, which is how
    /// irregular forms (`drew`) become known. Adding a pair again changes nothing.
    pub fn add(&mut self, lexelt: &str, form: &str) {
        for word in [citation_form(lexelt), form] {
            for pattern in patterns(word, &self.language) {
                let known = self.by_stem.entry(pattern[0].stem.clone()).or_default();
                let entry = (lexelt.to_owned(), pattern);
                if !known.contains(&entry) {
                    known.push(entry);
                }
            }
        }
    }

    /// An unlabelled instance for each occurrence of each lexelt, with its line as the context.
    /// The id `3.2` is the second occurrence on line 3. A token that fits several lexelts
    /// (`bank.n`, `bank.v`) gives an instance for each. A line that marks a target
    /// `[[like this]]` gives only that one.
    pub fn find<'a>(&self, lines: impl IntoIterator<Item = (usize, &'a str)>) -> Instances {
        let mut tokeniser = Tokeniser::default();
        let mut folder = Folder::default();
        let mut items = Vec::new();
        for (number, line) in lines {
            let mut tokens = Vec::new();
            let marked = line
                .split_once("[[")
                .and_then(|(before, rest)| Some((before, rest.split_once("]]")?)));
            let mut starts = 0..usize::MAX;
            if let Some((before, (target, after))) = marked {
                tokeniser.push(before, &mut tokens);
                starts = tokens.len()..tokens.len() + 1;
                tokens.clear();
                tokeniser.push(&[before, target, after].concat(), &mut tokens);
            } else {
                tokeniser.push(line, &mut tokens);
            }
            folder.catch_up(&tokeniser, &self.language);
            let found = (starts.start..starts.end.min(tokens.len())).flat_map(|at| {
                self.starting(&tokens[at..], &folder).into_iter().map(move |found| (at, found))
            });
            for (count, (at, (lexelt, length))) in (1..).zip(found) {
                // A whole book on one line must not be copied for each of its words.
                let start = at.saturating_sub(MAX_REACH);
                let context = &tokens[start..tokens.len().min(at + length + MAX_REACH)];
                let mut instance = Instance {
                    lexelt: lexelt.to_owned(),
                    id: format!("{number}.{count}"),
                    tokens: context.to_vec(),
                    ..Instance::default()
                };
                set_target(&mut instance, at - start..at - start + length, &mut tokeniser);
                items.push(instance);
            }
        }
        Instances { spellings: tokeniser.into_spellings(), items }
    }

    /// The lexelts that `tokens` start with, and the length of each one's longest match.
    fn starting(&self, tokens: &[u32], folder: &Folder) -> Vec<(&str, usize)> {
        let candidates = self.by_stem.get(&folder.get(tokens[0]).stem).into_iter().flatten();
        let mut found: Vec<(&str, usize)> = candidates
            .filter(|(_, pattern)| folder.starts_with(tokens, pattern, SAME_STEM))
            .map(|(lexelt, pattern)| (lexelt.as_str(), pattern.len()))
            .collect();
        found.sort_by_key(|&(lexelt, length)| (lexelt, std::cmp::Reverse(length)));
        found.dedup_by_key(|(lexelt, _)| *lexelt);
        found
    }
}

/// How many tokens on each side of a word found in plain text are its context.
const MAX_REACH: usize = 1000;
