//! The board that the class sees.
//!
//! A submission's row is built anew from the figures that are safe. It has no text that a running
//! plugin chose, since that could quote the corpus.

use super::class::Submission;
use crate::evaluation::{Board, Kind, Row};
use crate::plugins::FailureKind;
use crate::tasks::Feedback;

/// `part` is a board on the public part of the test set. The result needs ranking.
pub fn board(part: &Board, submissions: &[Submission], feedback: &[Feedback]) -> Board {
    let mut part = part.clone();
    for row in part.rows.iter_mut().filter(|row| row.kind.competes() || row.kind == Kind::Stock) {
        let mut class = submissions.iter().zip(feedback);
        match class.find(|(submission, _)| submission.name == row.name) {
            Some((submission, feedback)) => *row = public_row(row, submission, feedback),
            None => {
                row.kind = Kind::Stock;
                row.failure = row.failure.as_ref().map(|_| "it failed".to_owned());
            }
        }
    }
    for row in &mut part.rows {
        (row.macro_f1, row.mean_over_words, row.without_copies) = (None, None, None);
    }
    part
}

fn public_row(row: &Row, submission: &Submission, feedback: &Feedback) -> Row {
    // These figures leave out the words that failed, so they would tell which those were.
    let unless_it_tells = |figure: Option<f64>| figure.filter(|_| !feedback.failed_on_test);
    let failure = feedback.failure.as_ref().map(|failure| in_brief(failure.kind));
    let failure = failure.or(feedback.failed_on_test.then_some("it failed on the test data"));
    Row {
        name: submission.public_name().to_owned(),
        authors: match submission.alias {
            Some(_) => Vec::new(),
            None => row.authors.clone(),
        },
        held_out: feedback.held_out,
        score: row.score,
        precision: row.precision,
        recall: row.recall,
        outcomes: row.outcomes.clone(),
        contribution: unless_it_tells(row.contribution),
        selected: unless_it_tells(row.selected),
        independence: unless_it_tells(row.independence),
        weight: row.weight,
        seconds: feedback.cost.map(|cost| cost.seconds),
        memory_mb: feedback.cost.map(|cost| cost.memory_mb),
        failure: failure.map(str::to_owned),
        ..Row::default()
    }
}

fn in_brief(kind: FailureKind) -> &'static str {
    match kind {
        FailureKind::Load => "it did not build or load",
        FailureKind::Panic => "it panicked",
        FailureKind::Crash => "it crashed",
        FailureKind::Exit => "it exited before it had answered",
        FailureKind::Timeout => "it ran out of time",
        FailureKind::Memory => "it ran out of memory",
        FailureKind::Contract => "it broke a rule for plugins",
        FailureKind::System => "the system could not run it",
    }
}
