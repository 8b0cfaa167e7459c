//! Runs the paper's method on the metrics' workers.

use rayon::prelude::*;

use super::describe::Judged;
use super::workers::{OpenMetric, Workers};
use super::{MetricRow, Outcome};
use crate::classes::graph::Neighbours;
use crate::classes::{Induction, paper};
use crate::experiment::classes::Paper;
use crate::runs::members::Member;

/// `similar` shows fewer than this, but neighbours that tie at the cut are all left out.
const KEPT_NEIGHBOURS: usize = 25;

pub fn run(
    workers: &Workers,
    judged: &Judged,
    members: &[Member],
    settings: &Paper,
    fixed: Option<&[f64]>,
) -> Outcome {
    let alone = |member: &Member| {
        if !settings.alone {
            return MetricRow::of(member);
        }
        let mut tried = attempt(workers, judged, &[member], &parameters(settings, None), false);
        let induction = tried.induction.unwrap_or_default();
        let alone = judged.iterations(&induction, true);
        MetricRow {
            scores: alone.last().and_then(|last| last.scores),
            ari_without_each: judged.ari_without_each(&induction),
            alone,
            ..tried.rows.remove(0)
        }
    };
    let mut rows: Vec<MetricRow> = members.par_iter().map(alone).collect();
    // A metric that fails has shaped the classes so far, so the others start again without it.
    loop {
        let taking_part: Vec<usize> =
            (0..rows.len()).filter(|&at| rows[at].is_combined()).collect();
        let chosen: Vec<&Member> = taking_part.iter().map(|&at| &members[at]).collect();
        let fixed = fixed.map(|weights| taking_part.iter().map(|&at| weights[at]).collect());
        let tried = attempt(workers, judged, &chosen, &parameters(settings, fixed), true);
        let mut neighbours = vec![None; members.len()];
        for ((&at, row), found) in taking_part.iter().zip(tried.rows).zip(tried.neighbours) {
            rows[at] = MetricRow {
                scores: rows[at].scores,
                ari_without_each: std::mem::take(&mut rows[at].ari_without_each),
                alone: std::mem::take(&mut rows[at].alone),
                ..row
            };
            neighbours[at] = found;
        }
        if let Some(induction) = tried.induction {
            return Outcome { induction, rows, neighbours, reference: None };
        }
    }
}

pub fn parameters(settings: &Paper, fixed: Option<Vec<f64>>) -> paper::Settings {
    let &Paper { iterations, classes, margin, pairs, .. } = settings;
    paper::Settings { iterations, classes, margin, pairs, fixed }
}

pub struct Attempt {
    /// There is none if a metric failed, and then its row says why.
    pub induction: Option<Induction>,
    rows: Vec<MetricRow>,
    neighbours: Vec<Option<Neighbours>>,
}

/// Runs the method once, with fresh workers.
pub fn attempt(
    workers: &Workers,
    judged: &Judged,
    members: &[&Member],
    settings: &paper::Settings,
    with_neighbours: bool,
) -> Attempt {
    let bar = with_neighbours.then(|| workers.bar("Inducing classes", settings.iterations));
    let open = |member: &&Member| {
        let mut metric = workers.open(member, true);
        let neighbours = with_neighbours.then(|| metric.neighbours(KEPT_NEIGHBOURS).ok()).flatten();
        (metric, neighbours)
    };
    let (mut metrics, neighbours): (Vec<OpenMetric>, _) = members.par_iter().map(open).unzip();
    let advance = || bar.iter().for_each(|bar| bar.inc(1));
    let induction = paper::induce(&mut metrics, judged.candidates(), settings, advance).ok();
    Attempt {
        induction,
        rows: metrics.into_par_iter().map(OpenMetric::close).collect(),
        neighbours,
    }
}
