//! Lays out Ilhan et al.'s Tables 1 and 2 and Figures 2 and 3.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::words::MOST_WORDS;
use crate::report::plot::{Chart, Series, Shape};
use crate::report::table::{Cell, Column, Table};
use crate::tasks::wsd::scoring::paper_figures::{
    AccuracyByK, Complementarity, PaperFigures, Point, Row,
};

/// With more words than this, Figure 3 names only the highest and the lowest.
const MOST_NAMED_POINTS: usize = 10;

/// All the rows or, of too many for a page, those of the words with most instances.
fn largest(rows: &[Row]) -> Vec<&Row> {
    let mut rows = Vec::from_iter(rows);
    if rows.len() > MOST_WORDS {
        rows.sort_by_key(|row| Reverse(row.instances));
        rows.truncate(MOST_WORDS);
    }
    rows
}

pub fn table(rows: &[Row], heading: &str) -> Table {
    let columns = vec![
        Column::text(heading, ""),
        Column::number("instances", ""),
        Column::number("base", "The most frequent sense"),
        Column::number("sngl", "The classifier that was best on held-out data"),
        Column::number("vot7", "A majority vote of the best seven"),
        Column::number("wei7", "A weighted vote of the best seven"),
        Column::number("me7", "A maximum-entropy vote of the best seven"),
        Column::number(
            "best",
            "An oracle: the best of the 18 combiners, chosen on the test labels",
        ),
        Column::number("any", "An oracle: some classifier is right"),
        Column::number("used", "The combiner that cross-validation chose"),
        Column::text("model", "That combiner's method and size"),
    ];
    let line = |row: &Row| {
        let scores = [row.base, row.sngl, row.vot7, row.wei7, row.me7, row.best, row.any];
        let mut cells = vec![Cell::text(&row.name).styled("name"), Cell::count(row.instances)];
        cells.extend(scores.map(Cell::percent));
        cells.extend([Cell::percent(row.used).styled("chosen"), Cell::text(&row.model)]);
        cells
    };
    Table::new(columns, largest(rows).into_iter().map(line))
}

pub fn charts(figures: &PaperFigures) -> [Chart; 2] {
    [by_size(&figures.figure2), by_independence(&figures.figure3, &figures.table1)]
}

fn by_size(figure: &AccuracyByK) -> Chart {
    let curve =
        |name, shares: &[f64]| Series::curve(name, shares.iter().map(|share| Some(100.0 * share)));
    let level =
        |name, share| Series { shape: Shape::Dashes, ..curve(name, &vec![share; figure.k.len()]) };
    Chart {
        title: "Figure 2.".into(),
        caption: "Accuracy when each word's best k classifiers vote.".into(),
        x_label: "classifiers combined (k)".into(),
        y_label: "accuracy (%)".into(),
        ticks: figure.k.iter().map(usize::to_string).collect(),
        series: vec![
            curve("majority", &figure.majority),
            curve("weighted", &figure.weighted),
            curve("maximum entropy", &figure.maxent),
            level("chosen for each word", figure.chosen),
            level("each word's best classifier", figure.best_single),
        ],
        ..Chart::default()
    }
}

fn by_independence(figure: &Complementarity, rows: &[Row]) -> Chart {
    let shown = FxHashSet::from_iter(largest(rows).into_iter().map(|row| &row.name));
    let points = Vec::from_iter(figure.points.iter().filter(|point| shown.contains(&point.word)));
    let place = |point: &Point| (point.independence - point.base, 100.0 * point.gain);
    let mut named = points.clone();
    named.sort_by(|a, b| a.gain.total_cmp(&b.gain));
    if named.len() > MOST_NAMED_POINTS {
        named.drain(1..named.len() - 1);
    }
    Chart {
        title: "Figure 3.".into(),
        caption: format!(
            "For each {}, what a majority of the best {} classifiers gains over their mean.",
            if rows.len() > MOST_WORDS {
                format!("of the {MOST_WORDS} largest words")
            } else {
                "word".into()
            },
            figure.classifiers.len()
        ),
        x_label: "error independence minus baseline accuracy".into(),
        y_label: "gain (points)".into(),
        series: vec![Series {
            name: String::new(),
            shape: Shape::Dots,
            points: points.into_iter().map(place).collect(),
        }],
        labels: named.into_iter().map(|point| (point.word.clone(), place(point))).collect(),
        ..Chart::default()
    }
}
