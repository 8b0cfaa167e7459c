//! The checks for combiners.

use sensemble_api::classifier::protocol::FoldLabels;
use sensemble_api::combiner::protocol::Request;
use sensemble_api::wire::Block;

use super::{Check, PYTHON_DETERMINISM, Subject, require, require_repeatable};
use crate::engine::{Inputs, combiner};
use crate::plugins::Failure;

pub const CHECKS: &[Check] = &[
    Check {
        name: "gives a finite score for each sense",
        advice: "Classifiers' scores have any scale and sign, so `exp` and `ln` of them may not be \
                 finite. `opinion.standardised()` puts them on one scale.",
        python_advice: None,
        run: |subject| ask(subject, &[&usual()]).map(drop),
    },
    Check {
        name: "is deterministic",
        advice: "A `HashMap` or `HashSet` is walked in a new order on every run. Use a `BTreeMap` or \
                 `BTreeSet`, and give random numbers a fixed seed.",
        python_advice: Some(PYTHON_DETERMINISM),
        run: |subject| {
            let answers = || ask(subject, &[&usual()]);
            require_repeatable(answers, "the same input gave different scores in two runs")
        },
    },
    Check {
        name: "copes with one sense, one classifier or two examples",
        advice: "There may be no runner-up among senses or classifiers.",
        python_advice: None,
        run: |subject| {
            ask(subject, &[&request(1, 6, 9), &request(3, 1, 9), &request(2, 6, 2)]).map(drop)
        },
    },
    Check {
        name: "copes with classifiers that tie",
        advice: "A classifier may give every sense the same score. Do not divide by their range or sum.",
        python_advice: None,
        run: |subject| {
            let mut ties = usual();
            ties.held_out.0.fill(0.0);
            ties.queries.0.fill(0.0);
            ask(subject, &[&ties]).map(drop)
        },
    },
    Check {
        name: "answers each test instance regardless of the others",
        advice: "`scores` must change nothing. Keep what is learnt in the model that `train` returns.",
        python_advice: None,
        run: |subject| {
            let together = ask(subject, &[&request(2, 6, 9), &usual()])?;
            for skipped in [1, 2, QUERIES - 1] {
                let mut last = usual();
                last.queries.0.drain(..last.queries.0.len() / QUERIES * skipped);
                let is_same = together.ends_with(&ask(subject, &[&last])?);
                require(is_same, "an instance scored differently after other instances")?;
            }
            Ok(())
        },
    },
];

const QUERIES: usize = 20;

fn usual() -> Request {
    request(3, 6, 40)
}

/// Classifiers of falling skill. The second is always right and the last always wrong.
fn request(senses: usize, classifiers: usize, examples: usize) -> Request {
    let mut random = fastrand::Rng::with_seed(0);
    let mut scores = |instances: usize| {
        let mut scores = Vec::new();
        for instance in 0..instances {
            for &(skill, scale, offset) in &SCALES[..classifiers] {
                let is_right = (0..senses).map(|sense| f32::from(sense == instance % senses));
                scores.extend(
                    is_right.map(|is_right| (is_right * skill + random.f32()) * scale + offset),
                );
            }
        }
        Block(scores)
    };
    let labels = Vec::from_iter((0..examples).map(|example| [(example % senses) as u32]));
    Request {
        classifiers: (1..=classifiers).map(|number| format!("classifier-{number}")).collect(),
        labels: FoldLabels::new(labels.iter().map(|senses| &senses[..])).0,
        held_out: scores(examples),
        queries: scores(QUERIES),
    }
}

/// Each classifier's skill, and the scale and offset of its scores: like probabilities, counts, margins and log-likelihoods.
const SCALES: [(f32, f32, f32); 6] = [
    (0.5, 0.6, 0.0),
    (2.0, 300.0, 0.0),
    (0.3, 2.0, -1.0),
    (0.2, 50.0, -900.0),
    (0.0, 1.0, 0.0),
    (-2.0, 1.0, 0.0),
];

/// The answers of one fresh worker to each request in turn.
fn ask(subject: &Subject, requests: &[&Request]) -> Result<Vec<f32>, Failure> {
    subject.with_worker(Ok(Inputs::default()), |worker| {
        let tables = requests.iter().map(|request| combiner::scores(worker, request));
        Ok(tables.collect::<Result<Vec<_>, _>>()?.concat())
    })
}
