//! The board of a `wsd` run.

use std::borrow::Cow;

use super::{Board, Kind, Measure, Outcomes, Row, published};
use crate::report::table::counted;
use crate::runs::wsd::{Evaluation, Figures, Role, System, SystemFailure, Votes};
use crate::wsd::{Score, Sheet};

/// Which test labels a board may use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope<'a> {
    Whole,
    /// Those of the test items that are marked here.
    Part(&'a [bool]),
    HeldOut,
}

impl From<Evaluation> for Measure {
    fn from(evaluation: Evaluation) -> Self {
        match evaluation {
            Evaluation::TestSet => Measure::TestAccuracy,
            Evaluation::CrossValidation => Measure::CrossValidatedAccuracy,
            Evaluation::Unscored => Measure::HeldOutAccuracy,
        }
    }
}

impl Board {
    pub fn of_wsd(figures: &Figures, votes: &Votes, scope: Scope) -> Self {
        let measure = match scope {
            Scope::HeldOut => Measure::HeldOutAccuracy,
            _ => figures.evaluation.into(),
        };
        let sheet = match (measure, scope) {
            (Measure::HeldOutAccuracy, _) => Cow::Borrowed(&votes.held_out),
            (_, Scope::Part(is_kept)) => Cow::Owned(Sheet {
                votes: votes.test.votes.clone(),
                ..votes.test.labelled_where(|row, _| is_kept[row])
            }),
            _ => Cow::Borrowed(&votes.test),
        };
        let mut rows = Vec::new();
        for (system, column) in figures.systems.iter().zip(&sheet.votes) {
            let score = match (measure, scope) {
                (Measure::HeldOutAccuracy, _) => system.held_out,
                (_, Scope::Part(_)) => system.test.and(sheet.score(column, &votes.inventories)),
                _ => system.test,
            };
            let row = row_of(system, &figures.method, scope == Scope::Whole);
            if score.is_some() || row.kind != Kind::Ensemble {
                rows.push(row.with_score(score, sheet.hits(column)));
            }
        }
        if scope == Scope::Whole {
            rows.extend(published::rows(figures));
        }
        let mut basis = basis(measure, scope, sheet.labelled_rows().count());
        if scope == Scope::Whole && figures.data.test_copies > 0 {
            basis +=
                &format!(" Copies of training instances among them: {}.", figures.data.test_copies);
        }
        Self::ranked(&figures.data.name, measure, basis, rows)
    }
}

impl Row {
    /// A system that answered nothing gets no score, and so no rank.
    pub fn with_score(self, score: Option<Score>, hits: Vec<bool>) -> Self {
        let score = score.filter(|score| score.attempted > 0);
        Self {
            score: score.map(|score| score.interval()),
            macro_f1: score.map(|score| score.macro_f1),
            mean_over_words: score.map(|score| score.mean_over_words),
            outcomes: Outcomes::Hits(hits),
            ..self
        }
    }
}

fn basis(measure: Measure, scope: Scope, count: usize) -> String {
    let instances = |kind: &str| counted(count, &format!("{kind}instance"));
    match (measure, scope) {
        (Measure::HeldOutAccuracy, _) => {
            format!("Accuracy in percent on {}.", instances("held-out training "))
        }
        (Measure::TestAccuracy, Scope::Whole) => {
            format!("Accuracy in percent on {}.", instances("test "))
        }
        (Measure::TestAccuracy, _) => {
            format!("Accuracy in percent on {}, a part of the test set.", instances(""))
        }
        _ => format!(
            "Accuracy in percent on {}, by cross-validation of the whole pipeline.",
            instances("")
        ),
    }
}

fn row_of(system: &System, method: &str, may_show_test: bool) -> Row {
    let name = &system.name;
    let plugin = Row::of_plugin(name, system.plugin.as_ref());
    let row = match system.role {
        Role::Ensemble => Row::marked(
            name,
            Kind::Ensemble,
            format!("The classifiers combined by the method `{method}`"),
        ),
        Role::Paper => {
            Row::marked(name, Kind::Ensemble, "The classifiers combined as in Ilhan et al. (2001)")
        }
        Role::Baseline => Row::marked(name, Kind::Baseline, "Each word's most frequent sense"),
        Role::Outside => Row { kind: Kind::Outside, ..plugin },
        Role::Classifier | Role::Rejected => plugin,
    };
    let cause = |failure: &SystemFailure| match failure.saw_test && !may_show_test {
        true => format!("{:?} on test instances", failure.cause.kind).to_lowercase(),
        false => failure.to_string(),
    };
    let gain = system.merit.map(|merit| merit.contribution.gain);
    let held_out = system.held_out.filter(|score| score.attempted > 0);
    Row {
        held_out: held_out.map(|score| score.interval()),
        without_copies: system
            .test_without_copies
            .filter(|score| may_show_test && score.attempted > 0)
            .map(|score| score.accuracy),
        contribution: gain.map(|gain| gain.value),
        contribution_margin: gain.map(|gain| (gain.high - gain.low) / 2.0),
        independence: system.merit.map(|merit| merit.independence),
        is_reference: system.merit.is_some_and(|merit| merit.is_reference),
        selected: held_out.and(system.selected),
        seconds: system.cost.map(|cost| cost.seconds),
        memory_mb: system.cost.map(|cost| cost.memory_mb),
        failure: system.failure.as_ref().map(cause),
        ..row
    }
}
