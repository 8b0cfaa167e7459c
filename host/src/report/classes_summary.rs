//! The summary of a `task: classes` run, for the terminal.

use comfy_table::{CellAlignment, Table};

use crate::experiment::classes::Method;
use crate::plugins::one_line;
use crate::runs::classes::{Figures, Iteration, MetricRow, Scores};

const SHOWN_CLASSES: usize = 12;
const SHOWN_ITERATIONS: usize = 5;
/// The weights of more metrics than this do not fit on a line.
const SHOWN_WEIGHTS: usize = 6;
const MEMBERS_WIDTH: usize = 84;

pub fn summary(figures: &Figures) -> String {
    let mut parts = vec![corpus(figures)];
    parts.extend((!figures.classes.is_empty()).then(|| classes(figures)));
    parts.extend((figures.method == Method::Paper).then(|| iterations(figures)));
    parts.extend([metrics(figures), outcome(figures)]);
    parts.join("\n\n") + "\n"
}

fn corpus(figures: &Figures) -> String {
    let facts = &figures.corpus;
    let mut text = format!("{} tokens, {} candidates", facts.tokens, facts.candidates);
    if facts.gold_words > 0 {
        text += &format!(
            ", {} gold words in {} classes",
            facts.gold_words, facts.gold_classes
        );
    }
    figures
        .notes
        .iter()
        .fold(text, |text, note| format!("{text}\nNote: {note}."))
}

fn classes(figures: &Figures) -> String {
    let shown = &figures.classes[..figures.classes.len().min(SHOWN_CLASSES)];
    let rows = shown.iter().map(|class| {
        let gold = class
            .gold
            .as_ref()
            .map_or(String::new(), |gold| one_line(gold, 20));
        vec![
            class.members.len().to_string(),
            gold,
            one_line(&class.members.join(" "), MEMBERS_WIDTH),
        ]
    });
    let title = format!(
        "The best {} of {} classes",
        shown.len(),
        figures.classes.len()
    );
    format!(
        "{title}\n{}",
        table(&["size", "gold class", "members"], &[1, 2], rows.collect())
    )
}

fn iterations(figures: &Figures) -> String {
    let (last, every) = (
        figures.iterations.len(),
        figures.iterations.len().div_ceil(SHOWN_ITERATIONS - 1),
    );
    let is_shown = |at: &&Iteration| {
        at.iteration == 1 || at.iteration == last || at.iteration.is_multiple_of(every)
    };
    let rows = figures.iterations.iter().filter(is_shown).map(|at| {
        let weights = at
            .weights
            .iter()
            .filter(|_| at.weights.len() <= SHOWN_WEIGHTS);
        vec![
            at.iteration.to_string(),
            at.classes.to_string(),
            figure(at.scores.map(|scores| scores.precision)),
            figure(at.scores.map(|scores| scores.recall)),
            figure(at.scores.map(|scores| scores.ari)),
            figure(at.terminal.map(|scores| scores.precision)),
            weights
                .map(|weight| format!("{weight:.3}"))
                .collect::<Vec<_>>()
                .join(" "),
        ]
    });
    table(
        &[
            "iteration",
            "classes",
            "precision",
            "recall",
            "ARI",
            "terminal precision",
            "weights",
        ],
        &[6],
        rows.collect(),
    )
}

fn metrics(figures: &Figures) -> String {
    let mut rows: Vec<&MetricRow> = figures.metrics.iter().collect();
    let merit = |row: &MetricRow| {
        row.contribution
            .or(row.scores.map(|scores| scores.ari))
            .unwrap_or(row.weight)
    };
    rows.sort_by(|a, b| {
        a.failure
            .is_some()
            .cmp(&b.failure.is_some())
            .then(merit(b).total_cmp(&merit(a)))
    });
    let rows = rows.into_iter().map(|row| {
        vec![
            one_line(&row.name, 64),
            figure(Some(row.weight)),
            figure(row.scores.map(|scores| scores.ari)),
            row.contribution
                .map_or(String::new(), |gain| format!("{gain:+.3}")),
            format!("{:.2}", row.seconds),
            format!("{:.0}", row.peak_memory_mb),
            row.failure.as_ref().map_or(String::new(), |failure| {
                format!("{:?}", failure.kind).to_lowercase()
            }),
        ]
    });
    table(
        &[
            "metric",
            "weight",
            "ARI alone",
            "contribution",
            "seconds",
            "MB",
            "failure",
        ],
        &[0, 6],
        rows.collect(),
    )
}

fn outcome(figures: &Figures) -> String {
    let scored =
        |Scores {
             precision,
             recall,
             ari,
         }| format!("ARI {ari:.3}, precision {precision:.3}, recall {recall:.3}");
    let method = match figures.method {
        Method::Graph => "The default method",
        Method::Paper => "The paper's method",
    };
    let words: usize = figures
        .classes
        .iter()
        .map(|class| class.members.len())
        .sum();
    let mut text = format!(
        "{method}: {words} words in {} classes",
        figures.classes.len()
    );
    text.extend(figures.scores.map(|scores| format!(", {}", scored(scores))));
    if let (Some(reference), Some(scores)) = (&figures.reference, figures.paper_scores()) {
        text += &format!(
            "\nThe paper's method, with {}: {}",
            reference.metrics.join(" and "),
            scored(scores)
        );
        // On a small corpus, twenty iterations are enough to merge everything.
        let by_iteration = reference
            .paper
            .iter()
            .filter_map(|at| Some((at.scores?.ari, at.iteration)));
        let best = by_iteration
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|best| best.0 > scores.ari);
        text.extend(
            best.map(|(ari, at)| format!(" (at its best, ARI {ari:.3} on iteration {at})")),
        );
    }
    text.extend(
        figures
            .stopped
            .as_ref()
            .map(|reason| format!("\nIt stopped early: {reason}.")),
    );
    text
}

fn figure(value: Option<f64>) -> String {
    value.map_or(String::new(), |value| format!("{value:.3}"))
}

/// A table without its empty columns. All but the `text_columns` hold numbers.
fn table(header: &[&str], text_columns: &[usize], rows: Vec<Vec<String>>) -> String {
    let kept: Vec<usize> = (0..header.len())
        .filter(|&at| rows.iter().any(|row| !row[at].is_empty()))
        .collect();
    let mut table = Table::new();
    table
        .load_style(comfy_table::presets::NOTHING)
        .set_header(kept.iter().map(|&at| header[at]));
    table.add_rows(rows.iter().map(|row| kept.iter().map(|&at| &row[at])));
    for (column, _) in table
        .column_iter_mut()
        .zip(&kept)
        .filter(|(_, at)| !text_columns.contains(at))
    {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.trim_fmt()
}
