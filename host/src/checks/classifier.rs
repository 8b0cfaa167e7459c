//! The checks for classifiers.

use super::exercise::Exercise;
use super::exercise::Question::{Folds, Test};
use super::{Check, PYTHON_DETERMINISM, Subject, require, require_repeatable};
use crate::plugins::Failure;

pub const CHECKS: &[Check] = &[
    Check {
        name: "gives a finite score for each sense",
        advice: "Give `examples.sense_count()` scores. NaN and infinity usually come from 0/0 or the \
                 logarithm of 0: add a small constant to the count.",
        python_advice: Some(
            "Return a sense, a mapping from senses to scores, or `examples.sense_count` scores. \
             NaN and infinity usually come from 0/0 or the logarithm of 0: add a small constant \
             to the count.",
        ),
        run: |subject| cope(subject, &usual(), &TESTS),
    },
    Check {
        name: "is deterministic",
        advice: "A `HashMap` or `HashSet` is walked in a new order on every run, which changes ties and \
                 sums. Use a `BTreeMap` or `BTreeSet`, and give random numbers a fixed seed.",
        python_advice: Some(PYTHON_DETERMINISM),
        run: is_deterministic,
    },
    Check {
        name: "copes with one sense",
        advice: "Some words have a single sense in training, so there may be no runner-up.",
        python_advice: None,
        run: |subject| cope(subject, &Exercise { labels: vec![vec![0]; SIZE], ..usual() }, &TESTS),
    },
    Check {
        name: "copes with very few examples",
        advice: "A sense, or a whole word, may have one example. Take no more neighbours than there are.",
        python_advice: None,
        run: |subject| {
            Exercise::new(1, 0).ask(subject, &[Test(&TESTS)])?;
            cope(subject, &Exercise::new(4, 0), &TESTS)
        },
    },
    Check {
        name: "copes with examples of several senses",
        advice: "`example.senses()` may hold more than one, and a sense may never come first.",
        python_advice: Some(
            "`example.senses` may hold more than one, and a sense may never be an \
             `example.sense`.",
        ),
        run: |subject| {
            let mut exercise = usual();
            exercise.labels.iter_mut().step_by(5).for_each(|senses| senses.push(3));
            cope(subject, &exercise, &TESTS)
        },
    },
    Check {
        name: "copes with an empty context",
        advice: "The target may stand alone. Do not divide by the number of words, or by a length of 0.",
        python_advice: None,
        run: |subject| {
            let bare = ["[[bank]]", "the [[bank]] ."];
            cope(subject, &usual(), &bare)?;
            cope(subject, &Exercise { sentences: vec![bare[0].into(); SIZE], ..usual() }, &bare)
        },
    },
    Check {
        name: "copes with unseen words",
        advice: "Test sentences hold words that training never saw. Look them up with `.get(…)`, since \
                 `[…]` panics on a missing key.",
        python_advice: Some(
            "Test sentences hold words that training never saw. Look them up with `.get(…)`, \
             since `[…]` fails on a missing key.",
        ),
        run: |subject| cope(subject, &usual(), &["Quokkas xylophone [[banked]] zigzag 語"]),
    },
    Check {
        name: "answers each test instance regardless of the others",
        advice: "`scores` must change nothing, and a word's number means nothing if training never saw it.",
        python_advice: Some(
            "`scores` must change nothing. Looking a key up in a `defaultdict` adds it, so use \
             `.get(…)`.",
        ),
        run: ignores_other_instances,
    },
    Check {
        name: "carries no labels between folds",
        advice: "Keep what is learnt in the model that `train` returns, never in a `static` or in `self`. \
                 It gains nothing in a run, where each fold has a process of its own.",
        python_advice: Some(
            "Keep what is learnt in the model that `train` returns, never in a global or in \
             `self`. It gains nothing in a run, where each fold has a process of its own.",
        ),
        run: forgets_labels,
    },
];

/// For one that reads the dictionary. The usual checks give it senses that have no example.
pub const NO_EXAMPLES: Check = Check {
    name: "copes with a word that has no example",
    advice: "With a dictionary, the examples may be empty. Go by `examples.entries()`.",
    python_advice: Some("With a dictionary, the examples may be empty. Go by `examples.entries`."),
    run: |subject| Exercise::new(0, 0).ask(subject, &[Test(&TESTS)]).map(drop),
};

const SIZE: usize = 42;
const TESTS: [&str; 5] = [
    "the savings [[bank]] pays interest on a mortgage .",
    "Herons fishing near the muddy [[banks]] of the Thames",
    "a [[bank]] of lights and dials blinks",
    "[[Bank]] holidays , and the old river",
    "was Money near the mortgage [[bank]]",
];

fn usual() -> Exercise {
    Exercise::new(SIZE, 0)
}

fn cope(subject: &Subject, exercise: &Exercise, tests: &[&str]) -> Result<(), Failure> {
    exercise.ask(subject, &[Folds(&[0, 1, 2]), Test(tests)]).map(drop)
}

fn is_deterministic(subject: &Subject) -> Result<(), Failure> {
    let answers = || usual().ask(subject, &[Folds(&[0, 1, 2]), Test(&TESTS)]);
    require_repeatable(answers, "the same input gave different scores in two runs")
}

fn ignores_other_instances(subject: &Subject) -> Result<(), Failure> {
    let together = usual().ask(subject, &[Test(&TESTS)])?.concat();
    for (sentence, scores) in TESTS.into_iter().zip(together) {
        let alone = usual().ask(subject, &[Test(&[sentence])])?.concat();
        require(
            alone == [scores],
            &format!("\"{sentence}\" scored differently alone than among others"),
        )?;
    }
    Ok(())
}

fn forgets_labels(subject: &Subject) -> Result<(), Failure> {
    let fresh = usual().ask(subject, &[Folds(&[0])])?.concat();
    let within_request = usual().ask(subject, &[Folds(&[1, 2, 0])])?.concat();
    let across_requests = usual().ask(subject, &[Test(&TESTS), Folds(&[0])])?.concat();
    require(
        within_request.ends_with(&fresh) && across_requests.ends_with(&fresh),
        "a fold scored differently after the plugin had been trained on that fold's labels",
    )
}
