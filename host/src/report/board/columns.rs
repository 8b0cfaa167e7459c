//! A board as a table: its columns, what they mean, and how their figures are written.

use crate::evaluation::{Board, Estimate, Kind, Measure, Order, Row};
use crate::report::table::{Cell, Column, Line, Table, p_value, percent, thousandths};
use crate::text::one_line;

const WIDEST_NAME: usize = 64;

impl Measure {
    /// A score, or a difference of scores.
    pub fn show(self, value: f64) -> String {
        if self.is_of_classes() { thousandths(value) } else { percent(value) }
    }

    pub fn show_or_none(self, score: Option<f64>) -> String {
        score.map_or("none".into(), |score| self.show(score))
    }

    /// What rounds to zero has no sign.
    pub fn show_signed(self, value: f64) -> String {
        let size = self.show(value.abs());
        match size == self.show(0.0) {
            true => size,
            false => format!("{}{size}", if value > 0.0 { '+' } else { '-' }),
        }
    }

    /// A score with its interval beside it.
    pub fn cell(self, score: Option<Estimate>) -> Cell {
        let interval =
            |score: Estimate| format!("({}–{})", self.show(score.low), self.show(score.high));
        Cell::number(score.map(|score| score.value), |value| self.show(value))
            .with_aside(score.map_or(String::new(), interval))
    }

    pub fn column(self) -> Column {
        match self {
            Measure::TestAccuracy => {
                Column::number("test", "Accuracy on the test set, with its 95% interval")
            }
            Measure::CrossValidatedAccuracy => Column::number(
                "cross-validated",
                "Accuracy in an outer cross-validation, with its 95% interval",
            ),
            Measure::HeldOutAccuracy => held_out_column(),
            Measure::ClassF1 => Column::number(
                "class F1",
                "The F1 of each gold class's best match, averaged, with a 95% interval: 1 is perfect",
            ),
            Measure::Ari => Column::number(
                "ARI",
                "How well its classes match the gold ones, with a 95% interval: 1 is perfect and 0 is chance",
            ),
        }
    }
}

fn held_out_column() -> Column {
    Column::number(
        "held-out",
        "Accuracy on training instances that were held out in turn, with its 95% interval",
    )
}

type Fill<'a> = &'a dyn Fn(&Row) -> Cell;

impl Board {
    /// What it is ranked by, to follow "by".
    pub fn ranked_by(&self) -> &'static str {
        match (self.order, self.measure) {
            (Order::HeldOut, _) | (Order::Score, Measure::HeldOutAccuracy) => "held-out accuracy",
            (Order::Contribution, _) => "contribution",
            (_, Measure::TestAccuracy) => "test accuracy",
            (_, Measure::CrossValidatedAccuracy) => "cross-validated accuracy",
            (_, Measure::ClassF1) => "class F1",
            (_, Measure::Ari) => "the adjusted Rand index",
        }
    }

    /// Every column that has a figure.
    pub fn table(&self) -> Table {
        let measure = self.measure;
        // Stock plugins all have the same author.
        let has_own = self.rows.iter().any(|row| row.is_own);
        // In another order, the first row need not have the best score.
        let leader = if self.order == Order::Score { "leader" } else { "best score" };
        let (low, high) = self.span();
        let place = |value: f64| (100.0 * (value - low) / (high - low)) as u8;
        let columns: [(Column, Fill); 19] = [
            (Column::number("#", "The rank. Rows with * are for comparison, and have none"), &rank),
            (Column::text("name", ""), &name),
            (Column::text("run", "The runs in which the system did just this"), &|row| {
                Cell::text(row.run.clone().unwrap_or_default()).styled("runs")
            }),
            (held_out_column(), &|row| {
                measure.cell(row.held_out.filter(|_| measure != Measure::HeldOutAccuracy))
            }),
            (measure.column(), &|row| Cell {
                range: row.score.map(|score| [score.low, score.value, score.high].map(place)),
                ..measure.cell(row.score)
            }),
            (
                Column::number(
                    "without copies",
                    "Accuracy on the test instances that are not copies of training instances",
                ),
                &|row| Cell::percent(row.without_copies),
            ),
            (
                Column::text(
                    format!("vs {leader}"),
                    "A paired test against the ranked system with the best score. The lower p is, the less likely that the gap is chance, and above 0.05 it is a tie",
                ),
                &|row| verdict(row, leader),
            ),
            (
                Column::number(
                    "contribution",
                    "What a small fixed reference ensemble gains when this plugin alone joins it. After ± is half its 95% interval, and only a gain above that is green",
                ),
                &|row| contribution(row, measure),
            ),
            (Column::number("selected", "The share of words whose ensemble uses it"), &|row| {
                Cell::number(row.selected, |share| format!("{:.0}%", 100.0 * share))
            }),
            (
                Column::number(
                    "independence",
                    "From 0, the same errors as the reference ensemble, to 1, no error in common",
                ),
                &|row| Cell::number(row.independence, |share| format!("{share:.2}")),
            ),
            (Column::number("weight", "Its weight in the ensemble"), &|row| {
                Cell::number(row.weight, thousandths)
            }),
            (
                Column::number(
                    "ARI",
                    "The adjusted Rand index over the gold words: 1 is perfect and 0 is chance",
                ),
                &|row| Cell::number(row.ari, thousandths),
            ),
            (
                Column::number(
                    "precision",
                    "The share of classed words that are in the right class",
                ),
                &|row| Cell::number(row.precision, thousandths),
            ),
            (
                Column::number("recall", "The share of gold words that are in the right class"),
                &|row| Cell::number(row.recall, thousandths),
            ),
            (
                Column::number(
                    "macro-F1",
                    "The mean F1 of a word's senses, averaged over words, so that rare senses count as much as common ones",
                ),
                &|row| Cell::percent(row.macro_f1),
            ),
            (Column::number("word mean", "The mean of the words' accuracies"), &|row| {
                Cell::percent(row.mean_over_words)
            }),
            (Column::number("seconds", "Its processor time"), &|row| {
                Cell::number(row.seconds, |seconds| format!("{seconds:.2}"))
            }),
            (Column::number("MB", "Its peak memory"), &|row| {
                Cell::number(row.memory_mb, |size| format!("{size:.0}"))
            }),
            (Column::text("authors", ""), &|row| match has_own {
                true => Cell::text(one_line(&row.authors.join(", "), WIDEST_NAME)),
                false => Cell::default(),
            }),
        ];
        let line = |row: &Row| Line {
            style: style(row),
            cells: columns.iter().map(|(_, fill)| fill(row)).collect(),
        };
        let headers = columns.iter().map(|(column, _)| column.clone());
        Table::new(headers.collect(), self.rows.iter().map(line))
    }

    /// The lowest and highest ends of the scores' intervals.
    fn span(&self) -> (f64, f64) {
        let scores = self.rows.iter().filter_map(|row| row.score);
        scores.fold((1.0, 0.0), |(low, high), score| (score.low.min(low), score.high.max(high)))
    }
}

fn style(row: &Row) -> &'static str {
    match row.kind {
        _ if row.failure.is_some() => "failed",
        Kind::Ensemble => "ensemble",
        Kind::Baseline | Kind::Published | Kind::Stock => "marked",
        _ if row.is_own => "own",
        _ => "",
    }
}

fn rank(row: &Row) -> Cell {
    match row.rank {
        Some(rank) => Cell::count(rank),
        None => Cell::text(if row.kind.competes() { "" } else { "*" }),
    }
}

fn name(row: &Row) -> Cell {
    let mark = match row.kind {
        _ if row.failure.is_some() => "(failed)",
        Kind::Outside => "(outside)",
        Kind::Published => "(published)",
        Kind::Stock => "(stock)",
        _ => "",
    };
    Cell {
        hint: row.summary.clone(),
        style: "name",
        ..Cell::text(one_line(&row.name, WIDEST_NAME)).with_aside(mark)
    }
}

fn verdict(row: &Row, leader: &str) -> Cell {
    let Some(difference) = row.versus_leader else {
        return Cell::number(row.is_leader.then_some(0.0), |_| leader.to_owned()).styled("better");
    };
    let verdict = match (difference.is_significant(), difference.gain.value > 0.0) {
        (false, _) => "tie",
        (true, true) => "better",
        (true, false) => "worse",
    };
    Cell {
        order: Some(difference.gain.value),
        style: verdict,
        ..Cell::text(verdict).with_aside(p_value(difference.p))
    }
}

pub fn contribution(row: &Row, measure: Measure) -> Cell {
    match row.contribution {
        Some(_) if row.is_reference => {
            Cell { style: "quiet", ..Cell::number(0.0, |_| "reference".to_owned()) }
        }
        gain => {
            let margin = row.contribution_margin;
            let is_real = gain > Some(margin.unwrap_or(0.0));
            Cell::number(gain, |gain| measure.show_signed(gain))
                .with_aside(
                    margin.map_or(String::new(), |margin| format!("±{}", measure.show(margin))),
                )
                .styled(if is_real { "gain" } else { "" })
        }
    }
}
