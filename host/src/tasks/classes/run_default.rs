//! Runs the default method: on all metrics together and, where there will be scores, on each alone.

use anyhow::Result;
use rayon::prelude::*;

use super::graph;
use super::graph::pool::{Graph, pool};
use super::graph::weights::{ContextTest, MetricWeight, Tested, weigh};
use super::graph::words::Words;
use super::induction::Induction;
use super::metrics::{Findings, MetricFindings, Metrics};
use super::run_paper;
use super::tree::Class;
use crate::engine::{Participants, Standing};
use crate::experiment::classes::Paper;

pub fn run(
    metrics: &Metrics,
    participants: &Participants,
    seed_classes: &[Class],
    seed: u64,
) -> Result<Findings> {
    let (members, text, is_scored) =
        (&participants.members, &metrics.corpus.text, metrics.corpus.gold.is_some());
    let asked: Vec<_> =
        if is_scored { participants.with_reference().collect() } else { members.iter().collect() };
    let bar = metrics.engine.progress.bar("Comparing words", asked.len());
    let outcomes = asked
        .par_iter()
        .with_max_len(1)
        .map(|member| metrics.neighbours(member))
        .inspect(|_| bar.inc(1));
    let outcomes = outcomes.collect::<Result<Vec<_>>>()?;
    drop(bar);

    let test = ContextTest::new(&text.tokens, text.spellings.len(), &text.candidates, seed);
    let tested: Vec<Option<Tested>> = outcomes
        .par_iter()
        .zip(&asked)
        .map(|(outcome, member)| {
            Some(test.test(outcome.output.as_ref()?, member.plugin.manifest.needs_vectors))
        })
        .collect();
    let words = Words::new(metrics.corpus);
    let mut found = Findings {
        metrics: members.iter().map(|_| MetricFindings::default()).collect(),
        ..Findings::default()
    };
    let combined = (members.iter().zip(&tested).zip(&mut found.metrics))
        .filter(|((member, _), _)| member.standing != Standing::ForComparison);
    let (combined, own): (Vec<Tested>, Vec<_>) =
        combined.filter_map(|((_, &tested), own)| Some((tested?, own))).unzip();
    if !combined.is_empty() {
        let (graph, weights) = pooled(&combined, &words);
        let shares = Vec::from_iter(weights.iter().map(|one| one.weight));
        found.ensemble = graph::induce(&graph, &shares, &words, text, seed_classes);
        found.graph = graph;
        own.into_iter().zip(weights).for_each(|(own, weight)| own.weight = Some(weight));
    }
    if is_scored {
        score_each(metrics, participants, &tested, &words, &mut found)?;
    }
    found.metrics.iter_mut().zip(outcomes).for_each(|(own, outcome)| own.outcome = outcome);
    Ok(found)
}

fn pooled(metrics: &[Tested], words: &Words) -> (Graph, Vec<MetricWeight>) {
    let weights = weigh(metrics, words.novelty);
    let weighted =
        metrics.iter().zip(&weights).map(|(metric, one)| (metric.neighbours, one.weight));
    (pool(metrics[0].neighbours.len(), &Vec::from_iter(weighted)), weights)
}

/// Clusters with each metric alone, with the reference, and with each added to the reference.
fn score_each(
    metrics: &Metrics,
    participants: &Participants,
    tested: &[Option<Tested>],
    words: &Words,
    found: &mut Findings,
) -> Result<()> {
    let classes = |tested: &[Tested]| graph::classes(&pooled(tested, words).0, words);
    let base: Option<Vec<Tested>> =
        participants.reference_positions().iter().map(|&at| tested[at]).collect();
    let base = base.filter(|base| !base.is_empty()).map(|base| (classes(&base), base));
    let bar = metrics.engine.progress.bar("Scoring each metric", found.metrics.len());
    let of_metric = |(own, tested): (&mut MetricFindings, &Option<Tested>)| {
        bar.inc(1);
        let Some(tested) = *tested else { return };
        own.alone = Some(Induction::of_classes(classes(&[tested])));
        own.with_reference = base.as_ref().map(|(before, base)| {
            match base.iter().any(|one| one.neighbours == tested.neighbours) {
                // A copy of a reference metric adds nothing, although it would shift the weights.
                true => before.clone(),
                false => classes(&[&base[..], &[tested]].concat()),
            }
        });
    };
    let (reference, settings) = (Vec::from_iter(&participants.reference), Paper::default());
    let (paper, ()) = rayon::join(
        || base.as_ref().map(|_| run_paper::attempt(metrics, &reference, &settings, None, false)),
        || found.metrics.par_iter_mut().zip(tested).for_each(of_metric),
    );
    found.reference = base
        .map(|(classes, _)| classes)
        .zip(paper.transpose()?.and_then(|(induction, _)| induction));
    Ok(())
}
