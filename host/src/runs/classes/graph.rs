//! Runs the default method, and measures what each metric is worth.

use rayon::prelude::*;

use super::describe::Judged;
use super::workers::Workers;
use super::{MetricRow, Outcome, Reference, Scores, paper};
use crate::classes::Induction;
use crate::classes::graph::weights::{Judge, weigh};
use crate::classes::graph::{self, Neighbours};
use crate::experiment::classes::Paper;
use crate::runs::members::Member;

/// A clustering holds two numbers for each pair of candidates. Those that run at once hold at most
/// this many pairs between them.
const MOST_PAIRS_AT_ONCE: usize = 200_000_000;

/// A metric's neighbours, with the corpus's evidence for them.
#[derive(Clone, Copy)]
struct Voice<'a> {
    neighbours: &'a Neighbours,
    evidence: f64,
}

fn apart<'a>(voices: &[Voice<'a>]) -> (Vec<&'a Neighbours>, Vec<f64>) {
    voices.iter().map(|voice| (voice.neighbours, voice.evidence)).unzip()
}

pub fn run(
    workers: &Workers,
    judged: &Judged,
    members: &[Member],
    reference: &[Member],
    seed: u64,
) -> Outcome {
    let bar = workers.bar("Comparing words", members.len());
    let asked = members
        .par_iter()
        .with_max_len(1)
        .map(|member| workers.neighbours(member))
        .inspect(|_| bar.inc(1));
    let (mut rows, neighbours): (Vec<MetricRow>, Vec<Option<Neighbours>>) = asked.unzip();
    drop(bar);

    let text = &judged.corpus.text;
    let judge = Judge::new(&text.tokens, text.spellings.len(), &text.candidates, seed);
    let voice = |neighbours| Voice { neighbours, evidence: judge.evidence(neighbours) };
    let voices: Vec<Voice> = neighbours.par_iter().flatten().map(voice).collect();
    if voices.is_empty() {
        return Outcome { induction: Induction::default(), rows, neighbours, reference: None };
    }
    let mut working: Vec<&mut MetricRow> =
        rows.iter_mut().filter(|row| row.failure.is_none()).collect();
    let induction = combine(&mut working, &voices);

    let reference = judged.gold.as_ref().and_then(|gold| {
        let score = |voices: &[Voice]| {
            let (lists, evidence) = apart(voices);
            let weights: Vec<f64> =
                weigh(&lists, &evidence).iter().map(|verdict| verdict.weight).collect();
            let classes = graph::classes(&lists, &weights);
            (gold.score(&classes), gold.ari_without_each(&classes))
        };
        let known = |wanted: &Member| {
            members
                .iter()
                .position(|member| member.is_same_as(wanted))
                .map_or_else(|| workers.neighbours(wanted).1, |at| neighbours[at].clone())
        };
        let lists: Vec<Neighbours> = reference.par_iter().filter_map(known).collect();
        let base: Vec<Voice> = lists
            .iter()
            .map(|neighbours| Voice { neighbours, evidence: judge.evidence(neighbours) })
            .collect();
        let base_scores = (!base.is_empty() && base.len() == reference.len()).then(|| score(&base));
        let bar = workers.bar("Scoring each metric", voices.len());
        let score_row = |(row, &voice): (&mut &mut MetricRow, &Voice)| {
            let (alone, without_each) = score(&[voice]);
            (row.scores, row.ari_without_each) = (Some(alone), without_each);
            // A copy of a reference metric adds nothing, although it would shift the weights.
            let is_new = !lists.contains(voice.neighbours);
            let gain = |before: Scores| score(&[&base[..], &[voice]].concat()).0.ari - before.ari;
            row.contribution =
                base_scores.as_ref().map(|&(before, _)| if is_new { gain(before) } else { 0.0 });
            bar.inc(1);
        };
        let at_once = (MOST_PAIRS_AT_ONCE / judged.candidates().pow(2)).max(1);
        let score_rows = || {
            for (rows, voices) in working.chunks_mut(at_once).zip(voices.chunks(at_once)) {
                rows.par_iter_mut().zip(voices).for_each(score_row);
            }
        };
        rayon::join(|| with_paper(workers, judged, reference, base_scores.clone()?), score_rows).0
    });
    Outcome { induction, rows, neighbours, reference }
}

/// Induces classes from the metrics that have a part in the combination, and notes their evidence.
fn combine(rows: &mut [&mut MetricRow], voices: &[Voice]) -> Induction {
    let all = rows.iter_mut().zip(voices.iter().copied());
    let (rows, voices): (Vec<_>, Vec<Voice>) = all.filter(|(row, _)| row.is_combined()).unzip();
    if voices.is_empty() {
        return Induction::default();
    }
    let (lists, evidence) = apart(&voices);
    let verdicts = weigh(&lists, &evidence);
    for (row, verdict) in rows.into_iter().zip(&verdicts) {
        (row.evidence, row.copies) = (Some(verdict.evidence), Some(verdict.copies));
    }
    graph::induce(&lists, &Vec::from_iter(verdicts.iter().map(|verdict| verdict.weight)))
}

/// Adds what the paper's method makes of the reference metrics.
fn with_paper(
    workers: &Workers,
    judged: &Judged,
    reference: &[Member],
    (scores, ari_without_each): (Scores, Vec<f64>),
) -> Option<Reference> {
    let settings = paper::parameters(&Paper::default(), None);
    let induction =
        paper::attempt(workers, judged, &Vec::from_iter(reference), &settings, false).induction?;
    let metrics = reference.iter().map(|member| member.name.clone()).collect();
    Some(Reference {
        metrics,
        scores,
        ari_without_each,
        paper_ari_without_each: judged.ari_without_each(&induction),
        paper: judged.iterations(&induction, true),
    })
}
