//! Ilhan et al.'s Tables 1 and 2 and Figures 2 and 3, from the votes on the test instances.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::vote_table::{Inventory, VoteTable};
use crate::evaluation::Contingency;
use crate::tasks::wsd::combiners::paper::SIZES;
use crate::tasks::wsd::data::InventorySense;
use crate::text::citation_form;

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

impl PaperFigures {
    /// There are none if no item has a label.
    pub fn new(table: &VoteTable, inventories: &[Inventory], columns: &Columns) -> Option<Self> {
        let (mut table1, mut points) = (Vec::new(), Vec::new());
        let mut parts: BTreeMap<&str, Vec<&[usize]>> = BTreeMap::new();
        let top = &columns.classifiers[..SEVEN.min(columns.classifiers.len())];
        let by_lexelt = table.rows_by_lexelt(inventories.len());
        for (at, rows) in by_lexelt.iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
            let (name, model) = (&inventories[at].lexelt, columns.models[at].clone());
            let row = Row { model, ..Row::new(name, table, columns, &[rows]) };
            points.extend(point(table, top, rows, &row));
            table1.push(row);
            parts.entry(part_of_speech(name)).or_default().push(rows);
        }
        let all = Vec::from_iter(parts.values().flatten().copied());
        parts.retain(|&part, lexelts| part != "other" || lexelts.len() < all.len());
        let average = (!all.is_empty()).then(|| Row::new("average", table, columns, &all))?;
        let rows = all.concat();
        let accuracy = |votes: &Vec<_>| hits(table, votes, &rows) as f64 / rows.len() as f64;
        let curve = |method: usize| {
            columns.candidates[method * SIZES.len()..][..SIZES.len()].iter().map(accuracy).collect()
        };
        let figure2 = AccuracyByK {
            k: SIZES.to_vec(),
            majority: curve(0),
            weighted: curve(1),
            maxent: curve(2),
            best_single: average.sngl,
            chosen: average.used,
        };
        let table2 = parts.iter().map(|(part, lexelts)| Row::new(part, table, columns, lexelts));
        let table2 = table2.chain([average]).collect();
        let classifiers = top.iter().map(|&(name, _)| name.to_owned()).collect();
        Some(Self { table1, table2, figure2, figure3: Complementarity { classifiers, points } })
    }
}

impl Row {
    /// `lexelts` holds the table's rows for each.
    fn new(name: &str, table: &VoteTable, columns: &Columns, lexelts: &[&[usize]]) -> Self {
        let rows = lexelts.concat();
        let share = |count: usize| count as f64 / rows.len() as f64;
        let accuracy = |votes| share(hits(table, votes, &rows));
        let seven = SIZES.partition_point(|&size| size < SEVEN);
        let [vot7, wei7, me7] =
            [0, 1, 2].map(|method| accuracy(&columns.candidates[method * SIZES.len() + seven]));
        let best = |own: &&[usize]| columns.candidates.iter().map(|it| hits(table, it, own)).max();
        let someone_is_right = |&&row: &&usize| {
            columns.classifiers.iter().any(|(_, votes)| table.items[row].accepts(votes[row]))
        };
        Self {
            name: name.to_owned(),
            instances: rows.len(),
            base: accuracy(columns.base),
            sngl: accuracy(columns.single),
            vot7,
            wei7,
            me7,
            best: share(lexelts.iter().filter_map(best).sum()),
            any: share(rows.iter().filter(someone_is_right).count()),
            used: accuracy(columns.used),
            model: String::new(),
        }
    }
}

fn hits(table: &VoteTable, votes: &[InventorySense], rows: &[usize]) -> usize {
    rows.iter().filter(|&&row| table.items[row].accepts(votes[row])).count()
}

/// A lexelt's point in Figure 3, which takes at least two classifiers.
fn point(
    table: &VoteTable,
    top: &[(&str, &[InventorySense])],
    rows: &[usize],
    own: &Row,
) -> Option<Point> {
    let is_right = |row: usize, vote| table.items[row].accepts(vote);
    let marks = |votes: &[_]| Vec::from_iter(rows.iter().map(|&row| is_right(row, votes[row])));
    let marks = Vec::from_iter(top.iter().map(|(_, votes)| marks(votes)));
    let pairs = (0..top.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let independence =
        Vec::from_iter(pairs.map(|(a, b)| Contingency::of(&marks[a], &marks[b]).independence()));
    let majority_is_right = |&&row: &&usize| {
        let mut votes = Vec::from_iter(top.iter().map(|(_, votes)| votes[row]));
        votes.retain(|&vote| vote != InventorySense::NONE);
        let support = |&vote: &&_| Reverse(votes.iter().filter(|&other| other == vote).count());
        votes.iter().min_by_key(support).is_some_and(|&vote| is_right(row, vote))
    };
    let together = rows.iter().filter(majority_is_right);
    let alone = marks.iter().flatten().filter(|&&mark| mark).count() as f64 / top.len() as f64;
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
