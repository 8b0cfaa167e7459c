//! The leaderboard: a row for each system that was measured on the same data.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::row::{Kind, Row};

/// A task hands it over unranked.
#[derive(Clone, Serialize)]
pub struct Board {
    pub title: String,
    pub measure: Measure,
    /// A sentence on what the scores were measured on.
    pub basis: String,
    pub order: Order,
    pub rows: Vec<Row>,
}

/// What [`Row::score`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    TestAccuracy,
    /// Accuracy in an outer cross-validation.
    CrossValidatedAccuracy,
    /// There are no test labels to use, so held-out accuracy stands in.
    HeldOutAccuracy,
    /// The adjusted Rand index of induced classes.
    Ari,
    /// The mean, over gold classes, of the best F1 that any induced class has with it.
    ClassF1,
}

impl Measure {
    pub fn is_of_classes(self) -> bool {
        matches!(self, Measure::Ari | Measure::ClassF1)
    }
}

/// What a board is ranked by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    /// Test accuracy, or a metric's class F1
    #[default]
    #[value(alias = "test", alias = "accuracy", alias = "ari", alias = "class-f1")]
    Score,
    /// Accuracy on held-out training data
    HeldOut,
    /// The gain from adding the plugin to the reference ensemble
    Contribution,
}

impl Order {
    fn figure(self, row: &Row) -> Option<f64> {
        match self {
            Order::Score => row.score.map(|score| score.value),
            Order::HeldOut => row.held_out.map(|score| score.value),
            Order::Contribution => row.contribution,
        }
    }
}

impl Board {
    pub fn new(title: &str, measure: Measure, basis: String, rows: Vec<Row>) -> Self {
        Self { title: title.to_owned(), measure, basis, order: Order::Score, rows }
    }

    /// One board for several runs, each with its name. A system that did just the same in several
    /// has one row.
    pub fn merge(runs: Vec<(String, Board)>, is_one_of_several: bool) -> Option<Self> {
        let ((_, board), count) = (runs.first()?, runs.len());
        let mut merged = Self::new(&board.title, board.measure, board.basis.clone(), Vec::new());
        if is_one_of_several {
            merged.title +=
                &format!(" ({})", Vec::from_iter(runs.iter().map(|it| &*it.0)).join(", "));
        }
        let mut by_name: IndexMap<String, Vec<(Row, Vec<&str>)>> = IndexMap::new();
        for (run, row) in
            runs.iter().flat_map(|(run, board)| board.rows.iter().map(move |row| (run, row)))
        {
            let namesakes = by_name.entry(row.name.clone()).or_default();
            match namesakes.iter_mut().find(|(other, ..)| row.repeats(other)) {
                Some((other, runs)) => {
                    other.keep_shared_figures(row);
                    runs.push(run);
                }
                None => namesakes.push((row.clone(), vec![run])),
            }
        }
        let named =
            |(row, runs): (Row, Vec<_>)| Row { run: (count > 1).then(|| runs.join(", ")), ..row };
        merged.rows.extend(by_name.into_values().flatten().map(named));
        Some(merged)
    }

    /// The row of a system that competes.
    pub fn competitor(&self, name: &str) -> Option<&Row> {
        self.rows.iter().find(|row| row.kind.competes() && row.name == name)
    }

    /// Sorts and ranks the rows, and tests each against the leader.
    pub fn ranked(mut self, order: Order) -> Self {
        self.rows.retain(|row| {
            row.score.is_some() || !matches!(row.kind, Kind::Ensemble | Kind::Baseline)
        });
        self.sort(Order::Score);
        let leads = |row: &Row| row.kind.competes() && row.score.is_some();
        let at = self.rows.iter().position(leads);
        let leader = at.map(|at| self.rows[at].clone());
        for (position, row) in self.rows.iter_mut().enumerate() {
            row.is_leader = Some(position) == at;
            let rival = leader.as_ref().filter(|_| !row.is_leader);
            row.versus_leader = rival.and_then(|leader| row.outcomes.versus(&leader.outcomes));
        }

        self.order = order;
        self.sort(order);
        let (mut count, mut previous) = (0, None);
        for row in &mut self.rows {
            row.rank = order.figure(row).filter(|_| row.kind.competes()).map(|figure| {
                count += 1;
                let tied = previous.filter(|&(other, _)| other == figure);
                previous.insert(tied.unwrap_or((figure, count))).1
            });
        }
        self
    }

    /// Rows with no figure come last, and failed ones last of all. Ties go by name.
    fn sort(&mut self, order: Order) {
        let key = |row: &Row| {
            let figure = order.figure(row);
            (
                figure,
                figure.is_some() || row.failure.is_none(),
                Order::Score.figure(row),
                row.weight,
            )
        };
        self.rows.sort_by(|a, b| {
            let by_figure = key(b).partial_cmp(&key(a));
            by_figure.unwrap_or(std::cmp::Ordering::Equal).then_with(|| a.name.cmp(&b.name))
        });
    }
}
