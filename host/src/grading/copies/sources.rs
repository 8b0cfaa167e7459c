//! Finds sources that share most of their k-grams of normalised tokens.
//!
//! This is the method of MOSS (Schleimer, Wilkerson and Aiken 2003). Plugins are short, so every
//! k-gram is kept as a fingerprint, where winnowing would sample them.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::tokens::normalised;
use crate::text::plain_text;

const K: usize = 8;
/// A pair is flagged if this share of the smaller one's fingerprints are in the other.
const SUSPICIOUS: f64 = 0.7;
/// Fewer shared fingerprints than this, which is about two lines, can be chance.
const FEWEST_SHARED: usize = 20;
/// What this many stock plugins have in common is just how a plugin is written.
const IDIOM: usize = 4;
/// With this share of both in common, idiom included, a submission is a stock plugin retouched.
const NEARLY_ALL: f64 = 0.75;
/// What over half of a class has, and over this many, was given to them.
const CROWD: usize = 10;

/// The files of one plugin.
#[derive(Default)]
pub struct Source {
    lines: Vec<String>,
    /// Where each file starts among the lines.
    files: Vec<(usize, String)>,
    /// Each k-gram's hash, and its first and last line.
    grams: Vec<(u64, usize, usize)>,
    fingerprints: FxHashSet<u64>,
}

/// A line of a shared passage, or with no number, a file's name or a gap.
#[derive(Serialize)]
pub struct SourceLine {
    pub number: Option<usize>,
    pub text: String,
    pub is_shared: bool,
}

impl Source {
    /// From each file's name and text.
    pub fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut source = Self::default();
        for (name, text) in files {
            let start = source.lines.len();
            source.grams.extend(normalised(text, name.ends_with(".py")).windows(K).map(|gram| {
                let hashes = Vec::from_iter(gram.iter().map(|token| token.hash));
                let hash = xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&hashes));
                (hash, start + gram[0].line, start + gram[K - 1].line)
            }));
            source.files.push((start, name.to_owned()));
            source.lines.extend(text.lines().map(str::to_owned));
        }
        source.fingerprints = source.grams.iter().map(|gram| gram.0).collect();
        source
    }

    /// The lines that these fingerprints cover, with any short gaps between them.
    pub fn passages(&self, shared: &FxHashSet<u64>) -> Vec<SourceLine> {
        let grams = self.grams.iter().filter(|gram| shared.contains(&gram.0));
        let covered = BTreeSet::from_iter(grams.flat_map(|&(_, first, last)| first..=last));
        let is_near = |at: &usize| covered.range(at.saturating_sub(2)..at + 3).next().is_some();
        let (mut lines, mut next) = (Vec::new(), None);
        for at in (0..self.lines.len()).filter(is_near) {
            let (start, name) =
                self.files.iter().rfind(|file| file.0 <= at).expect("a file has it");
            if next.replace(at + 1) != Some(at) || at == *start {
                lines.push(SourceLine { number: None, text: plain_text(name), is_shared: false });
            }
            let (number, text) = (Some(at - start + 1), plain_text(&self.lines[at]));
            lines.push(SourceLine { number, text, is_shared: covered.contains(&at) });
        }
        lines
    }
}

/// What a submission is like.
#[derive(Clone, Copy, PartialEq)]
pub enum Other {
    Classmate(usize),
    Stock(usize),
    Scaffold,
}

pub struct Match {
    pub submission: usize,
    pub other: Other,
    pub similarity: f64,
    pub shared: FxHashSet<u64>,
}

pub fn matches(class: &[Source], stock: &[Source], scaffold: &Source) -> Vec<Match> {
    let common = |sources: &[Source], fewest: usize| {
        let mut counts = FxHashMap::<u64, usize>::default();
        for &hash in sources.iter().flat_map(|source| &source.fingerprints) {
            *counts.entry(hash).or_default() += 1;
        }
        FxHashSet::from_iter(counts.into_iter().filter(|it| it.1 >= fewest).map(|it| it.0))
    };
    let given = &scaffold.fingerprints | &common(stock, IDIOM);
    let given_in_class = &given | &common(class, CROWD.max(class.len() / 2) + 1);
    let without = |sources: &[Source], given| {
        Vec::from_iter(sources.iter().map(|source| &source.fingerprints - given))
    };
    let (own, stock_own) = (without(class, &given), without(stock, &given));
    let own_in_class = without(class, &given_in_class);

    let of_one = |submission: usize| {
        let found = |other, (similarity, shared)| Match { submission, other, similarity, shared };
        let all = &class[submission].fingerprints;
        let from_scaffold = all & &scaffold.fingerprints;
        let added = all.len() - from_scaffold.len();
        if added < FEWEST_SHARED && from_scaffold.len() > added {
            let similarity = from_scaffold.len() as f64 / all.len() as f64;
            return vec![found(Other::Scaffold, (similarity, from_scaffold))];
        }
        let classmates = (submission + 1..class.len()).filter_map(|at| {
            Some(found(
                Other::Classmate(at),
                overlap(&own_in_class[submission], &own_in_class[at])?,
            ))
        });
        let stock = (0..stock.len()).filter_map(|at| {
            // A plugin that is nearly all idiom can still be copied.
            let size = all.len().max(stock[at].fingerprints.len()) as f64;
            let whole = overlap(all, &stock[at].fingerprints)
                .filter(|(_, shared)| shared.len() as f64 >= NEARLY_ALL * size);
            Some(found(
                Other::Stock(at),
                whole.or_else(|| overlap(&own[submission], &stock_own[at]))?,
            ))
        });
        classmates.chain(stock).collect()
    };
    (0..class.len()).into_par_iter().flat_map_iter(of_one).collect()
}

/// It is measured against the smaller, so that padding hides nothing.
fn overlap(a: &FxHashSet<u64>, b: &FxHashSet<u64>) -> Option<(f64, FxHashSet<u64>)> {
    let count = a.intersection(b).count();
    let similarity = count as f64 / a.len().min(b.len()) as f64;
    (count >= FEWEST_SHARED && similarity >= SUSPICIOUS).then(|| (similarity, a & b))
}
