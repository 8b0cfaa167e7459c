//! Runs the paper's method on the metrics' workers.

use anyhow::Result;
use rayon::prelude::*;

use super::graph::pool::pool;
use super::graph::words::Words;
use super::graph::{self, Neighbours};
use super::induction::Induction;
use super::metrics::{Findings, MetricFindings, Metrics, OpenMetric};
use super::paper;
use crate::engine::{Member, Outcome, Standing};
use crate::experiment::classes::Paper;
use crate::progress::Progress;

/// `similar` shows fewer than this, but neighbours that tie at the cut are all left out.
const KEPT_NEIGHBOURS: usize = 25;

pub fn run(
    metrics: &Metrics,
    members: &[Member],
    settings: &Paper,
    fixed: Option<&[f64]>,
) -> Result<Findings> {
    let alone = |member: &Member| {
        if !settings.alone {
            return Ok(MetricFindings::default());
        }
        let (alone, mut outcomes) = attempt(metrics, &[member], settings, None, false)?;
        Ok(MetricFindings { outcome: outcomes.remove(0), alone, ..MetricFindings::default() })
    };
    let mut found: Vec<MetricFindings> = members.par_iter().map(alone).collect::<Result<_>>()?;
    // A metric that fails has shaped the classes so far, so the others start again without it.
    loop {
        let is_combined = |&at: &usize| {
            found[at].outcome.faults.is_empty() && members[at].standing != Standing::ForComparison
        };
        let combined = Vec::from_iter((0..members.len()).filter(is_combined));
        let chosen = Vec::from_iter(combined.iter().map(|&at| &members[at]));
        let fixed = fixed.map(|weights| combined.iter().map(|&at| weights[at]).collect());
        let (attempt, words) = rayon::join(
            || attempt(metrics, &chosen, settings, fixed, true),
            || Words::new(metrics.corpus),
        );
        let (induction, outcomes) = attempt?;
        for (at, mut outcome) in combined.iter().copied().zip(outcomes) {
            outcome.output.take_if(|_| !outcome.faults.is_empty());
            found[at].outcome = outcome;
        }
        if let Some(mut ensemble) = induction {
            // The classes are final. This serves `grow`, and says how well each member fits.
            let weights = ensemble.steps.last().map_or(&[][..], |step| &step.weights);
            let weighted = (combined.iter().zip(weights))
                .filter_map(|(&at, &weight)| Some((found[at].outcome.output.as_ref()?, weight)));
            let graph = pool(metrics.corpus.text.candidates.len(), &Vec::from_iter(weighted));
            ensemble.fits = graph::fits(&graph, &words, ensemble.classes());
            return Ok(Findings { ensemble, graph, metrics: found, reference: None });
        }
    }
}

type Outcomes = Vec<Outcome<Option<Neighbours>>>;

/// Runs the method once, with fresh workers. There is no induction if a metric failed.
pub fn attempt(
    metrics: &Metrics,
    members: &[&Member],
    settings: &Paper,
    fixed: Option<Vec<f64>>,
    is_ensemble: bool,
) -> Result<(Option<Induction>, Outcomes)> {
    let progress = if is_ensemble { metrics.engine.progress } else { Progress::Hidden };
    let bar = progress.bar("Inducing classes", settings.iterations);
    let open = |member: &&Member| {
        let mut metric = metrics.open(member);
        let neighbours = is_ensemble.then(|| metric.neighbours(KEPT_NEIGHBOURS).ok()).flatten();
        (metric, neighbours)
    };
    let (mut open, neighbours): (Vec<OpenMetric>, Vec<_>) = members.par_iter().map(open).unzip();
    let candidates = metrics.corpus.text.candidates.len();
    let induction = paper::induce(&mut open, candidates, settings, fixed, || bar.inc(1)).ok();
    let closed = open
        .into_par_iter()
        .zip(neighbours)
        .map(|(metric, found)| Ok(metrics.close(metric)?.with(found)));
    Ok((induction, closed.collect::<Result<_>>()?))
}
