//! The report of a `classes` run.

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::Tile;
use crate::evaluation::Order;
use crate::experiment::classes::Method;
use crate::report::page;
use crate::report::plot::{self, Chart, Series};
use crate::report::table::{Cell, Column, Table, thousandths};
use crate::tasks::classes::{ClassResults, Iteration, Run, board};
use crate::text::counted;

const RECALL_COLUMNS: usize = 8;

/// The course of the paper's method.
struct PaperRun<'a> {
    /// In the order of the iterations' weights.
    metrics: Vec<&'a str>,
    /// The metrics together, then any that were run alone.
    runs: Vec<(&'a str, &'a [Iteration])>,
}

pub fn charts(results: &ClassResults) -> Vec<Chart> {
    PaperRun::of(results).map_or(Vec::new(), |run| vec![run.precision(), run.weights()])
}

pub fn page(about: Value, run: &Run) -> Result<String> {
    let results = &run.results;
    let paper = match PaperRun::of(results) {
        Some(run) => context! {
            metrics => Serde((results.method == Method::Graph).then_some(&run.metrics)),
            plots => Serde(plot::draw(charts(results))?),
            recall => Serde(results.scores.map(|_| run.recall())),
        },
        None => Value::from(()),
    };
    let corpus = &results.corpus;
    let subtitle = format!(
        "Semantic class induction on {}, with {}",
        counted(corpus.tokens, "token"),
        counted(corpus.candidates, "candidate word"),
    );
    let stopped = results.stopped.iter().map(|reason| format!("It stopped early: {reason}."));
    let notes = results.notes.iter().map(|note| format!("Note: {note}."));
    page::render(
        include_str!("../templates/classes.html"),
        context! {
            about,
            subtitle,
            paper,
            notes => Serde(Vec::from_iter(notes.chain(stopped))),
            tiles => Serde(tiles(results)),
            board => board(results).ranked(Order::Score).view(),
            data => page::script_data(&(&results.classes, &results.hierarchy, run.examples()))?,
            script => Value::from_safe_string(include_str!("../templates/classes.js").to_owned()),
        },
    )
}

fn tiles(results: &ClassResults) -> Vec<Tile> {
    let words = results.classes.iter().map(|class| class.members.len()).sum();
    let mut tiles = Vec::new();
    if let Some(scores) = results.scores {
        let class_f1 = scores.class_f1.map(thousandths);
        tiles.extend(class_f1.map(|f1| Tile::new("Class F1", f1, "1 is perfect; intruders count")));
        tiles.extend([
            Tile::new("Adjusted Rand index", thousandths(scores.ari), "1 is perfect, 0 is chance"),
            Tile::new("Precision", thousandths(scores.precision), "of the words in classes"),
            Tile::new("Recall", thousandths(scores.recall), "of the gold words"),
        ]);
    }
    tiles.push(Tile::new(
        "Classes",
        results.classes.len().to_string(),
        format!("holding {}", counted(words, "word")),
    ));
    let paper = results.paper_scores().and_then(|scores| scores.class_f1);
    tiles.extend(paper.map(|f1| Tile::new("The paper's method", thousandths(f1), "class F1")));
    tiles
}

impl<'a> PaperRun<'a> {
    /// A default run follows the paper's method only on the reference metrics.
    fn of(results: &'a ClassResults) -> Option<Self> {
        let rows = results.metrics.iter();
        let (metrics, together) = match results.method {
            Method::Paper => {
                (rows.clone().map(|row| row.name.as_str()).collect(), &results.iterations)
            }
            Method::Graph => {
                let reference = results.reference.as_ref()?;
                (reference.metrics.iter().map(String::as_str).collect(), &reference.paper)
            }
        };
        let mut runs = vec![("combined", together.as_slice())];
        let alone = rows.filter(|row| !row.alone.is_empty());
        runs.extend(alone.map(|row| (row.name.as_str(), row.alone.as_slice())));
        (!together.is_empty()).then_some(Self { metrics, runs })
    }

    fn together(&self) -> &'a [Iteration] {
        self.runs[0].1
    }

    fn longest(&self) -> usize {
        self.runs.iter().map(|(_, iterations)| iterations.len()).max().unwrap_or(0)
    }

    fn precision(&self) -> Chart {
        let curve = |&(name, iterations): &(&str, &[Iteration])| {
            by_iteration(name, iterations, |at| Some(at.scores?.precision))
        };
        let mut series: Vec<Series> = self.runs.iter().map(curve).collect();
        let terminal = |at: &Iteration| Some(at.terminal?.precision);
        series
            .insert(1, by_iteration("combined, classes of words alone", self.together(), terminal));
        chart("Figure 1a.", "The precision of the classes formed so far.", "precision", series)
    }

    fn weights(&self) -> Chart {
        let last = self.together().last().map_or(&[][..], |last| &last.weights);
        let mut metrics: Vec<usize> = (0..last.len()).collect();
        metrics.sort_by(|&a, &b| last[b].total_cmp(&last[a]));
        let curve = |metric: usize| {
            by_iteration(self.metrics[metric], self.together(), |at| Some(at.weights[metric]))
        };
        let series = metrics.into_iter().map(curve).collect();
        chart("Figure 1b.", "The weights of the heaviest metrics.", "weight", series)
    }

    fn recall(&self) -> Table {
        let last = self.longest();
        let step = if last <= RECALL_COLUMNS {
            1
        } else {
            last.div_ceil(RECALL_COLUMNS).next_multiple_of(5)
        };
        let shown: Vec<usize> = (step..last).step_by(step).chain([last]).collect();
        let mut columns = vec![Column::text("iteration", "")];
        columns.extend(shown.iter().map(|at| Column::number(at.to_string(), "")));
        let line = |&(name, iterations): &(&str, &[Iteration])| {
            let recall = |at: &usize| Some(iterations.get(at - 1)?.scores?.recall);
            let mut cells = vec![Cell::text(name).styled("name")];
            cells.extend(shown.iter().map(|at| Cell::number(recall(at), thousandths)));
            cells
        };
        Table::new(columns, self.runs.iter().map(line))
    }
}

fn by_iteration(
    name: &str,
    iterations: &[Iteration],
    figure: impl Fn(&Iteration) -> Option<f64>,
) -> Series {
    // Iterations count from 1, so position 0 has no point.
    Series::curve(name, [None].into_iter().chain(iterations.iter().map(figure)))
}

fn chart(title: &str, caption: &str, y_label: &str, series: Vec<Series>) -> Chart {
    let last = series.iter().map(|series| series.points.len()).max().unwrap_or(0);
    Chart {
        title: title.into(),
        caption: caption.into(),
        x_label: "iteration".into(),
        y_label: y_label.into(),
        ticks: (0..=last).map(|at| at.to_string()).collect(),
        series,
        ..Chart::default()
    }
}
