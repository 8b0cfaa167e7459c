//! The board of a `classes` run.

use anyhow::{Context, Result, bail, ensure};

use super::gold::{LeftOut, Scores};
use super::results::{ClassResults, MetricRow};
use crate::evaluation::{Board, Comparison, Kind, Measure, Outcomes, Row};
use crate::experiment::classes::Method;
use crate::tasks::scored::plugin_row;
use crate::text::counted;

pub fn board(results: &ClassResults) -> Board {
    board_by(results, results.measure)
}

/// Every run has the adjusted Rand index, whatever it is ranked by.
pub fn board_by(results: &ClassResults, measure: Measure) -> Board {
    let summary = match results.method {
        Method::Graph => "The metrics combined by the default method",
        Method::Paper => "The metrics combined as in Iosif et al. (2006)",
    };
    let ensemble = Row {
        classes: Some(results.classes.len()),
        ..Row::marked("ensemble", Kind::Ensemble, summary)
    };
    let mut rows = vec![scored(ensemble, measure, results.scores, &results.left_out)];
    let mut reference_metrics = &[][..];
    if let Some(reference) = &results.reference {
        reference_metrics = &reference.metrics;
        let names = reference.metrics.join(" and ");
        let pair =
            Row::marked("reference", Kind::Baseline, format!("The default method on {names}"));
        let paper = Row::marked("paper", Kind::Ensemble, format!("The paper's method on {names}"));
        let of_paper = LeftOut {
            ari_without_each: reference.paper_ari_without_each.clone(),
            class_f1_without_each: reference.paper_class_f1_without_each.clone(),
        };
        rows.push(scored(pair, measure, Some(reference.scores), &reference.left_out));
        rows.push(scored(paper, measure, results.paper_scores(), &of_paper));
    }
    rows.extend(results.metrics.iter().map(|metric| row_of(metric, measure, reference_metrics)));

    let corpus = &results.corpus;
    let mut basis = match results.scores {
        Some(_) => format!(
            "{} on {} in {}.",
            if measure == Measure::Ari { "Adjusted Rand index (ARI)" } else { "Class F1" },
            counted(corpus.gold_words, "gold word"),
            counted(corpus.gold_classes, "class")
        ),
        None => "There are no gold classes to score against, so metrics are in order of weight."
            .to_owned(),
    };
    if results.scores.is_some()
        && results.method == Method::Paper
        && results.metrics.iter().all(|metric| metric.scores.is_none())
    {
        basis += " Set paper.alone to score each metric too.";
    }
    let title = format!("{} tokens, {} candidates", corpus.tokens, corpus.candidates);
    Board::new(&title, measure, basis, rows)
}

fn row_of(metric: &MetricRow, measure: Measure, reference: &[String]) -> Row {
    let plugin = metric.plugin.as_ref();
    let row = plugin_row(&metric.name, plugin);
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
    scored(row, measure, metric.scores, &metric.left_out)
}

pub fn scored(row: Row, measure: Measure, scores: Option<Scores>, left_out: &LeftOut) -> Row {
    let Some(Scores { class_f1, precision, recall, ari }) = scores else { return row };
    let row = Row { precision: Some(precision), recall: Some(recall), ..row };
    match class_f1.filter(|_| measure == Measure::ClassF1) {
        Some(f1) => Row { ari: Some(ari), ..row }.scored(Outcomes::Jackknife(
            f1,
            0.0,
            left_out.class_f1_without_each.clone(),
        )),
        None => row.scored(Outcomes::Jackknife(ari, -1.0, left_out.ari_without_each.clone())),
    }
}

/// Compares a row of each of two runs' boards.
pub fn compare(
    labels: [String; 2],
    measure: Measure,
    [(first, a), (second, b)]: [(&ClassResults, &Row); 2],
) -> Result<Comparison> {
    ensure!(
        first.corpus.hash == second.corpus.hash,
        "{} and {} differ in corpus, candidates or gold classes, so they cannot be compared",
        labels[0],
        labels[1]
    );
    ensure!(first.scores.is_some(), "{} has no `gold` classes to score against", labels[0]);
    if let Some((label, cause)) =
        labels.iter().zip([a, b]).find_map(|(label, row)| Some((label, row.failure.as_ref()?)))
    {
        bail!("{label} failed, so it has no classes to compare: {cause}");
    }
    let words = Vec::from_iter(first.gold_candidates.iter().map(String::as_str));
    let comparison = Comparison::new(labels, measure, [&a.outcomes, &b.outcomes], &words).context(
        "both need a score; with `method: paper`, set `paper.alone` to score each metric",
    )?;
    Ok(Comparison {
        note: "`sensemble similar RUN WORD` shows a word's neighbours under each metric.",
        ..comparison
    })
}
