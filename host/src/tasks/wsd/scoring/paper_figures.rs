//! Ilhan et al.'s Tables 1 and 2 and Figures 2 and 3, from the votes on the test instances.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::vote_table::{Inventory, VoteTable};
use crate::tasks::wsd::combiners::paper::{METHODS, SIZES};
use crate::tasks::wsd::data::InventorySense;
use crate::text::citation_form;

const CANDIDATES: usize = METHODS.len() * SIZES.len();
/// The tables show k = 7, and Figure 3 takes the 7 best classifiers.
const SEVEN: usize = 7;

/// The votes that the figures need, each aligned with the table's items.
pub struct Columns<'a> {
    pub base: &'a [InventorySense],
    pub single: &'a [InventorySense],
    pub used: &'a [InventorySense],
    pub candidates: &'a [Vec<InventorySense>],
    /// By falling held-out accuracy over all words.
    pub classifiers: Vec<(&'a str, &'a [InventorySense])>,
    /// For each lexelt, the label of the chosen combiner.
    pub models: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PaperFigures {
    /// By lexelt.
    pub table1: Vec<Row>,
    /// By part of speech, then `average`. Each instance counts once.
    pub table2: Vec<Row>,
    pub figure2: AccuracyByK,
    pub figure3: Complementarity,
}

/// Accuracies from 0 to 1, under the paper's column names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    pub instances: usize,
    /// The most frequent sense.
    pub base: f64,
    /// The best single classifier on held-out data.
    pub sngl: f64,
    pub vot7: f64,
    pub wei7: f64,
    pub me7: f64,
    /// An oracle: the best of the 18 candidates on test data.
    pub best: f64,
    /// An oracle: some classifier is right.
    pub any: f64,
    pub used: f64,
    /// Empty in Table 2.
    pub model: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AccuracyByK {
    pub k: Vec<usize>,
    pub majority: Vec<f64>,
    pub weighted: Vec<f64>,
    pub maxent: Vec<f64>,
    pub best_single: f64,
    pub chosen: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Complementarity {
    pub classifiers: Vec<String>,
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Point {
    pub word: String,
    /// The classifiers' mean pairwise error independence.
    pub independence: f64,
    pub base: f64,
    /// Their majority's accuracy minus their mean accuracy.
    pub gain: f64,
}

/// One lexelt's numbers of right answers.
struct Hits {
    instances: usize,
    base: usize,
    single: usize,
    candidates: [usize; CANDIDATES],
    any: usize,
    used: usize,
}

impl PaperFigures {
    /// There are none if no item has a label.
    pub fn new(table: &VoteTable, inventories: &[Inventory], columns: &Columns) -> Option<Self> {
        let (mut table1, mut points, mut all) = (Vec::new(), Vec::new(), Vec::new());
        let top = &columns.classifiers[..SEVEN.min(columns.classifiers.len())];
        for (word, rows) in table
            .rows_by_lexelt(inventories.len())
            .iter()
            .enumerate()
            .filter(|(_, rows)| !rows.is_empty())
        {
            let (name, hits) = (inventories[word].lexelt.as_str(), Hits::new(table, columns, rows));
            let row = Row { model: columns.models[word].clone(), ..Row::new(name, &[&hits]) };
            points.extend(point(table, top, rows, &row));
            table1.push(row);
            all.push((name, hits));
        }
        let mut parts: BTreeMap<&str, Vec<&Hits>> = BTreeMap::new();
        all.iter()
            .for_each(|(name, hits)| parts.entry(part_of_speech(name)).or_default().push(hits));
        parts.retain(|&part, words| part != "other" || words.len() < all.len());
        let all: Vec<&Hits> = all.iter().map(|(_, hits)| hits).collect();
        let average = (!all.is_empty()).then(|| Row::new("average", &all))?;
        let curve = |method: usize| {
            let by_size = (0..SIZES.len())
                .map(|size| share(&all, |hits| hits.candidates[method * SIZES.len() + size]));
            by_size.collect()
        };
        let figure2 = AccuracyByK {
            k: SIZES.to_vec(),
            majority: curve(0),
            weighted: curve(1),
            maxent: curve(2),
            best_single: average.sngl,
            chosen: average.used,
        };
        let table2 =
            parts.iter().map(|(part, words)| Row::new(part, words)).chain([average]).collect();
        let classifiers = top.iter().map(|&(name, _)| name.to_owned()).collect();
        Some(Self { table1, table2, figure2, figure3: Complementarity { classifiers, points } })
    }
}

impl Hits {
    fn new(table: &VoteTable, columns: &Columns, rows: &[usize]) -> Self {
        let hits = |votes: &[InventorySense]| hits(table, votes, rows);
        let someone_is_right = |&&row: &&usize| {
            columns.classifiers.iter().any(|(_, votes)| table.items[row].accepts(votes[row]))
        };
        Self {
            instances: rows.len(),
            base: hits(columns.base),
            single: hits(columns.single),
            candidates: std::array::from_fn(|candidate| hits(&columns.candidates[candidate])),
            any: rows.iter().filter(someone_is_right).count(),
            used: hits(columns.used),
        }
    }
}

impl Row {
    fn new(name: &str, words: &[&Hits]) -> Self {
        let seven = SIZES.partition_point(|&size| size < SEVEN);
        let [vot7, wei7, me7] = [0, 1, 2]
            .map(|method| share(words, |hits| hits.candidates[method * SIZES.len() + seven]));
        Self {
            name: name.to_owned(),
            instances: words.iter().map(|hits| hits.instances).sum(),
            base: share(words, |hits| hits.base),
            sngl: share(words, |hits| hits.single),
            vot7,
            wei7,
            me7,
            best: share(words, |hits| hits.candidates.into_iter().max().unwrap_or(0)),
            any: share(words, |hits| hits.any),
            used: share(words, |hits| hits.used),
            model: String::new(),
        }
    }
}

fn hits(table: &VoteTable, votes: &[InventorySense], rows: &[usize]) -> usize {
    rows.iter().filter(|&&row| table.items[row].accepts(votes[row])).count()
}

fn share(words: &[&Hits], count: impl Fn(&Hits) -> usize) -> f64 {
    let total: usize = words.iter().map(|hits| hits.instances).sum();
    words.iter().map(|hits| count(hits)).sum::<usize>() as f64 / total as f64
}

/// A lexelt's point in Figure 3, which takes at least two classifiers.
fn point(
    table: &VoteTable,
    top: &[(&str, &[InventorySense])],
    rows: &[usize],
    own: &Row,
) -> Option<Point> {
    let pairs = (0..top.len())
        .flat_map(|second| (0..second).map(move |first| (top[first].1, top[second].1)));
    let independence: Vec<f64> =
        pairs.map(|(first, second)| table.independence(first, second, rows)).collect();
    let majority = |row: usize| {
        let votes = || {
            top.iter()
                .map(move |(_, votes)| votes[row])
                .filter(|&vote| vote != InventorySense::NONE)
        };
        votes()
            .min_by_key(|&vote| std::cmp::Reverse(votes().filter(|&other| other == vote).count()))
    };
    let together = rows
        .iter()
        .filter(|&&row| majority(row).is_some_and(|vote| table.items[row].accepts(vote)));
    let alone = top.iter().map(|(_, votes)| hits(table, votes, rows)).sum::<usize>() as f64
        / top.len() as f64;
    (top.len() > 1).then(|| Point {
        word: own.name.clone(),
        independence: independence.iter().sum::<f64>() / independence.len() as f64,
        base: own.base,
        gain: (together.count() as f64 - alone) / rows.len() as f64,
    })
}

fn part_of_speech(lexelt: &str) -> &str {
    match lexelt.get(citation_form(lexelt).len() + 1..) {
        Some("n") => "noun",
        Some("v") => "verb",
        Some("a" | "j" | "adj") => "adjective",
        Some("r" | "adv") => "adverb",
        Some(suffix) => suffix,
        None => "other",
    }
}
