//! The hierarchy of senses that coarse and mixed scoring use.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;

use super::key::{answer_field, fields};
use crate::input::files::Decoder;
use crate::input::lines::numbered_lines;

/// Real maps are three or four levels deep.
const MAX_DEPTH: usize = 64;

/// The parent of each sense that has one. Senses are spelt as in answer files.
#[derive(Default)]
pub struct SenseMap {
    /// A sense's parent, and how many children that parent has.
    parents: FxHashMap<String, (String, u32)>,
}

impl SenseMap {
    pub fn read(path: &Path, decoder: &Decoder) -> Result<Self> {
        Self::parse(&decoder.read(path)?, &path.display().to_string())
    }

    /// Parses lines of `sense [n parent [n parent]...]`. `file` names the text in errors.
    pub fn parse(text: &str, file: &str) -> Result<Self> {
        let mut map = Self::default();
        for (number, line) in numbered_lines(text) {
            map.add(&fields(line)).with_context(|| format!("{file}, line {number}"))?;
        }
        Ok(map)
    }

    fn add(&mut self, mut fields: &[&str]) -> Result<()> {
        const EXPECTED: &str =
            "expected `sense [n parent]...`, where n is the parent's number of children";
        loop {
            let (sense, children, parent) = match fields {
                [] | [_] => return Ok(()),
                [sense, children, parent, ..] => {
                    (answer_field(sense), children, answer_field(parent))
                }
                [_, _] => bail!(EXPECTED),
            };
            let children = children.parse().ok().filter(|&n: &u32| n > 0).context(EXPECTED)?;
            fields = &fields[2..];
            if sense != parent {
                let above: Vec<_> = self.lineage(&parent).map(|(ancestor, _)| ancestor).collect();
                ensure!(
                    !above.contains(&&*sense) && above.len() < MAX_DEPTH,
                    "{sense:?} is its own ancestor, or is over {MAX_DEPTH} levels deep; make the map a tree"
                );
                self.parents.entry(sense.into_owned()).or_insert((parent.into_owned(), children));
            }
        }
    }

    /// A sense and its ancestors, each with the chance that it means that sense.
    pub fn lineage<'a>(&'a self, sense: &'a str) -> impl Iterator<Item = (&'a str, f64)> {
        let parent = |&(sense, chance): &(&str, f64)| {
            let (parent, children) = self.parents.get(sense)?;
            Some((parent.as_str(), chance / f64::from(*children)))
        };
        std::iter::successors(Some((sense, 1.0)), parent).take(MAX_DEPTH)
    }

    pub fn root<'a>(&'a self, sense: &'a str) -> &'a str {
        self.lineage(sense).last().map_or(sense, |(root, _)| root)
    }
}
