//! Evidence of copying, from sources and from answers. It is for the instructor alone.

mod answers;
mod sources;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;

use rayon::prelude::*;

use self::sources::{Other, Source, SourceLine};
use super::class::{Submission, stock_name};
use super::scaffold;
use crate::plugins::{Sources, templates};
use crate::tasks::Answers;

/// Beyond this, a submission's source is tables and not code.
const LONGEST_SOURCE: usize = 256 << 10;
/// The closest pairs keep their passages.
const PAIRS_WITH_PASSAGES: usize = 200;

#[derive(Default)]
pub struct Pair {
    /// A submission.
    pub first: String,
    /// A later submission, a stock plugin or the scaffold.
    pub second: String,
    /// The share of their informative answers on which they agree, if that is suspicious.
    pub agreement: Option<f64>,
    /// The share of the smaller source that is in the other, if that is suspicious.
    pub similarity: Option<f64>,
    pub passages: Option<[Vec<SourceLine>; 2]>,
}

/// The suspicious pairs, closest first, and then those who changed little in the scaffold.
pub fn pairs(submissions: &[Submission], answers: Answers, embedded: &Sources) -> Vec<Pair> {
    let class: Vec<Source> = submissions.par_iter().map(source_of).collect();
    let (mut stock_names, stock) = stock_sources(embedded);
    let is_submission = |name: &str| submissions.iter().any(|one| one.name == name);
    stock_names.iter_mut().for_each(|name| *name = stock_name(name, submissions));
    let scaffold_name = stock_name(scaffold::NAME, submissions);
    let scaffold = Source::new(templates::all());

    let mut matches = sources::matches(&class, &stock, &scaffold);
    matches.sort_by(|a, b| {
        let is_scaffold = |it: &sources::Match| it.other == Other::Scaffold;
        is_scaffold(a).cmp(&is_scaffold(b)).then(b.similarity.total_cmp(&a.similarity))
    });
    let mut pairs = Vec::new();
    for found in matches {
        let (second, other) = match found.other {
            Other::Classmate(at) => (submissions[at].name.as_str(), &class[at]),
            Other::Stock(at) => (stock_names[at].as_str(), &stock[at]),
            Other::Scaffold => (scaffold_name.as_str(), &scaffold),
        };
        let is_shown = pairs.len() < PAIRS_WITH_PASSAGES && found.other != Other::Scaffold;
        pairs.push(Pair {
            first: submissions[found.submission].name.clone(),
            second: second.to_owned(),
            agreement: None,
            similarity: Some(found.similarity),
            passages: is_shown
                .then(|| [&class[found.submission], other].map(|it| it.passages(&found.shared))),
        });
    }

    let by_answers = answers::pairs(answers, is_submission);
    let by_source = pairs.iter().map(|pair| (pair.first.clone(), pair.second.clone()));
    let places: BTreeMap<_, usize> = by_source.zip(0..).collect();
    let all = places.keys().chain(by_answers.iter().map(|(names, _)| names));
    let like_scaffold = BTreeSet::from_iter(all.filter(|it| it.1 == scaffold_name).map(|it| &it.0));
    for (names @ (first, second), agreement) in &by_answers {
        match places.get(names) {
            Some(&at) => pairs[at].agreement = Some(*agreement),
            // What the scaffold gave them both is no sign that one copied the other.
            None if like_scaffold.contains(first) && like_scaffold.contains(second) => {}
            None => {
                let (first, second) = (first.clone(), second.clone());
                pairs.push(Pair { first, second, agreement: Some(*agreement), ..Pair::default() });
            }
        }
    }
    pairs.sort_by_key(|pair| pair.second == scaffold_name);
    pairs
}

fn source_of(submission: &Submission) -> Source {
    let (mut files, mut room) = (Vec::new(), LONGEST_SOURCE);
    for path in submission.code.iter().flat_map(|code| &code.sources) {
        let mut bytes = Vec::new();
        // One that cannot be read has failed to build already.
        let _ = File::open(path).and_then(|file| file.take(room as u64).read_to_end(&mut bytes));
        room -= bytes.len();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        files.push((name, String::from_utf8_lossy(&bytes).into_owned()));
    }
    Source::new(files.iter().map(|(name, text)| (name.as_ref(), text.as_str())))
}

/// The name and source of every stock plugin, whether or not it takes part.
fn stock_sources(embedded: &Sources) -> (Vec<String>, Vec<Source>) {
    let mut crates = BTreeMap::<_, Vec<_>>::new();
    for (path, bytes) in embedded.under(&["plugins/"]) {
        if let [_, _, name, "src", file] = Vec::from_iter(path.split('/'))[..] {
            crates
                .entry(name.to_owned())
                .or_default()
                .extend(str::from_utf8(bytes).map(|text| (file, text)));
        }
    }
    crates.into_par_iter().map(|(name, files)| (name, Source::new(files))).unzip()
}
