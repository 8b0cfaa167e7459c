//! The board of a `wsd` run.

use super::published;
use super::results::{Role, System, SystemFailure, WsdResults};
use super::votes::Votes;
use crate::evaluation::{Board, Kind, Measure, Outcomes, Row};
use crate::experiment::wsd::Graded;
use crate::tasks::scored::plugin_row;
use crate::tasks::wsd::data::Evaluation;
use crate::text::counted;

impl From<Evaluation> for Measure {
    fn from(evaluation: Evaluation) -> Self {
        match evaluation {
            Evaluation::TestSet => Measure::TestAccuracy,
            Evaluation::CrossValidation => Measure::CrossValidatedAccuracy,
            Evaluation::Unscored => Measure::HeldOutAccuracy,
        }
    }
}

/// With `is_kept`, it uses only the labels of those test items, and shows no text that saw any.
pub fn board(results: &WsdResults, votes: &Votes, is_kept: Option<&[bool]>) -> Board {
    let measure = Measure::from(results.evaluation);
    let whole = if measure == Measure::HeldOutAccuracy { &votes.held_out } else { &votes.test };
    let part = is_kept.map(|is_kept| whole.labelled_where(|row, _| is_kept[row]));
    let mut rows =
        Vec::from_iter(results.systems.iter().zip(&whole.votes).map(|(system, column)| {
            let score = match &part {
                _ if measure == Measure::HeldOutAccuracy => system.held_out,
                Some(part) => system.test.and(part.score(column, &votes.inventories)),
                None => system.test,
            };
            let row = row_of(system, results, part.is_none());
            // A system that answered nothing gets no score, and so no rank.
            let Some(score) = score.filter(|score| score.attempted > 0) else { return row };
            let row = Row {
                macro_f1: Some(score.macro_f1),
                mean_over_words: Some(score.mean_over_words),
                ..row
            };
            row.scored(Outcomes::Hits(part.as_ref().unwrap_or(whole).hits(column)))
        }));
    let instances = |kind: &str| {
        counted(part.as_ref().unwrap_or(whole).labelled_rows().count(), &format!("{kind}instance"))
    };
    let mut basis = match (measure, &part) {
        (Measure::HeldOutAccuracy, _) => {
            format!("Accuracy in percent on {}.", instances("held-out training "))
        }
        (Measure::TestAccuracy, None) => format!("Accuracy in percent on {}.", instances("test ")),
        (Measure::TestAccuracy, _) => {
            format!("Accuracy in percent on {}, a part of the test set.", instances(""))
        }
        _ => format!(
            "Accuracy in percent on {}, by cross-validation of the whole pipeline.",
            instances("")
        ),
    };
    if part.is_none() {
        rows.extend(published::rows(results));
        if results.data.test_copies > 0 {
            basis +=
                &format!(" Copies of training instances among them: {}.", results.data.test_copies);
        }
    }
    Board::new(&results.data.name, measure, basis, rows)
}

fn row_of(system: &System, results: &WsdResults, may_show_test: bool) -> Row {
    let (name, method) = (&system.name, &results.method);
    let ranks_combiners = results.graded == Graded::Combiners;
    let plugin = plugin_row(name, system.plugin.as_ref());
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
        // One that answered nothing is listed among the failures.
        Role::Combiner if !ranks_combiners && system.has_answers() => {
            Row { kind: Kind::Ensemble, ..plugin }
        }
        Role::Classifier | Role::Outside if ranks_combiners => Row { kind: Kind::Stock, ..plugin },
        Role::Outside => Row { kind: Kind::Outside, ..plugin },
        Role::Classifier | Role::Combiner | Role::Rejected => plugin,
    };
    let cause = |failure: &SystemFailure| match failure.saw_test && !may_show_test {
        true => format!("{:?} on test instances", failure.cause.kind).to_lowercase(),
        false => failure.to_string(),
    };
    let gain = system.contribution.map(|it| it.difference.gain);
    let held_out = system.held_out.filter(|score| score.attempted > 0);
    Row {
        held_out: held_out.map(|score| score.interval()),
        without_copies: system
            .test_without_copies
            .filter(|score| may_show_test && score.attempted > 0)
            .map(|score| score.accuracy),
        contribution: gain.map(|gain| gain.value),
        contribution_margin: gain.map(|gain| (gain.high - gain.low) / 2.0),
        independence: system.contribution.map(|it| it.independence),
        is_reference: system.contribution.is_some_and(|it| it.is_reference),
        selected: held_out.and(system.selected),
        seconds: system.cost.map(|cost| cost.seconds),
        memory_mb: system.cost.map(|cost| cost.memory_mb),
        failure: system.failure.as_ref().map(cause),
        ..row
    }
}
