//! The board of a `classes` run.

use super::{Board, Kind, Measure, Outcomes, Row};
use crate::experiment::classes::Method;
use crate::report::table::counted;
use crate::runs::classes::{Figures, MetricRow, Scores};
use crate::wsd::statistics::Estimate;

impl Board {
    pub fn of_classes(figures: &Figures) -> Self {
        let summary = match figures.method {
            Method::Graph => "The metrics combined by the default method",
            Method::Paper => "The metrics combined as in Iosif et al. (2006)",
        };
        let ensemble = Row::marked("ensemble", Kind::Ensemble, summary);
        let mut rows = vec![scored(ensemble, figures.scores, &figures.ari_without_each)];
        let mut reference_metrics = &[][..];
        if let Some(reference) = &figures.reference {
            reference_metrics = &reference.metrics;
            let names = reference.metrics.join(" and ");
            let pair =
                Row::marked("reference", Kind::Baseline, format!("The default method on {names}"));
            let paper =
                Row::marked("paper", Kind::Ensemble, format!("The paper's method on {names}"));
            rows.push(scored(pair, Some(reference.scores), &reference.ari_without_each));
            rows.push(scored(paper, figures.paper_scores(), &reference.paper_ari_without_each));
        }
        rows.retain(|row| row.score.is_some());
        rows.extend(figures.metrics.iter().map(|metric| row_of(metric, reference_metrics)));

        let corpus = &figures.corpus;
        let mut basis = match figures.scores {
            Some(_) => format!(
                "Adjusted Rand index (ARI) on {} in {}.",
                counted(corpus.gold_words, "gold word"),
                counted(corpus.gold_classes, "class")
            ),
            None => {
                "There are no gold classes to score against, so metrics are in order of weight."
                    .to_owned()
            }
        };
        if figures.scores.is_some()
            && figures.method == Method::Paper
            && figures.metrics.iter().all(|metric| metric.scores.is_none())
        {
            basis += " Set paper.alone to score each metric too.";
        }
        let title = format!("{} tokens, {} candidates", corpus.tokens, corpus.candidates);
        Self::ranked(&title, Measure::Ari, basis, rows)
    }
}

fn row_of(metric: &MetricRow, reference: &[String]) -> Row {
    let plugin = metric.plugin.as_ref();
    let row = Row::of_plugin(&metric.name, plugin);
    let row = Row {
        contribution: metric.contribution,
        is_reference: !row.is_own && reference.contains(&metric.name),
        weight: metric.failure.is_none().then_some(metric.weight),
        seconds: plugin.map(|_| metric.seconds),
        memory_mb: plugin.map(|_| metric.peak_memory_mb),
        // The log of a file that did not load is the compiler's whole message.
        failure: metric.failure.as_ref().map(|failure| match plugin {
            Some(_) => failure.to_string(),
            None => metric.log.clone(),
        }),
        ..row
    };
    scored(row, metric.scores, &metric.ari_without_each)
}

fn scored(row: Row, scores: Option<Scores>, without_each: &[f64]) -> Row {
    Row {
        score: scores.map(|scores| Estimate::jackknife(scores.ari, without_each).within(-1.0, 1.0)),
        precision: scores.map(|scores| scores.precision),
        recall: scores.map(|scores| scores.recall),
        outcomes: Outcomes::Jackknife(without_each.to_vec()),
        ..row
    }
}
