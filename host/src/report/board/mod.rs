//! The leaderboard: a row for each system that was measured on the same data.

mod classes;
mod columns;
mod formats;
mod published;
mod wsd;

use serde::Serialize;

pub use self::wsd::Scope;
use crate::runs::members::PluginRecord;
use crate::wsd::statistics::{Difference, Duel, Estimate};

#[derive(Clone, Debug, Serialize)]
pub struct Board {
    pub title: String,
    pub measure: Measure,
    /// A sentence on what the scores were measured on.
    pub basis: String,
    pub order: Order,
    pub rows: Vec<Row>,
}

/// What [`Row::score`] is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    TestAccuracy,
    /// Accuracy in an outer cross-validation.
    CrossValidatedAccuracy,
    /// There are no test labels to use, so held-out accuracy stands in.
    HeldOutAccuracy,
    /// The adjusted Rand index of induced classes.
    Ari,
}

/// What a board is ranked by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    /// Test accuracy, or a metric's adjusted Rand index
    #[default]
    #[value(alias = "test", alias = "accuracy", alias = "ari")]
    Score,
    /// Accuracy on held-out training data
    HeldOut,
    /// The gain from adding the plugin to the reference ensemble
    Contribution,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    #[default]
    Plugin,
    /// Another program's answers or score table.
    Outside,
    Ensemble,
    Baseline,
    /// A figure from the literature.
    Published,
    /// A stock plugin that is shown only for comparison.
    Stock,
}

impl Kind {
    /// The other kinds are marked, and have no rank.
    pub fn competes(self) -> bool {
        matches!(self, Kind::Plugin | Kind::Outside)
    }
}

/// Shares are from 0 to 1. A figure that does not apply is missing.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Row {
    /// Rows that tie share it.
    pub rank: Option<usize>,
    pub name: String,
    pub kind: Kind,
    /// The run that it comes from, on a board over several.
    pub run: Option<String>,
    pub summary: String,
    pub authors: Vec<String>,
    /// Whether it is the user's own, and not part of sensemble.
    pub is_own: bool,
    pub held_out: Option<Estimate>,
    /// A published figure's interval is that of any such accuracy on as many items.
    pub score: Option<Estimate>,
    /// Accuracy on the test instances that are not copies of training instances, if any are.
    pub without_copies: Option<f64>,
    /// The leader is the ranked row with the best score, whatever the board's order.
    pub is_leader: bool,
    pub versus_leader: Option<Difference>,
    pub macro_f1: Option<f64>,
    pub mean_over_words: Option<f64>,
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub contribution: Option<f64>,
    /// Half the width of a classifier's 95% interval for it.
    pub contribution_margin: Option<f64>,
    /// Whether it is in the ensemble that contributions are measured from.
    pub is_reference: bool,
    pub selected: Option<f64>,
    pub independence: Option<f64>,
    pub weight: Option<f64>,
    pub seconds: Option<f64>,
    pub memory_mb: Option<f64>,
    /// It may have several lines, as a compiler's message does.
    pub failure: Option<String>,
    #[serde(skip)]
    pub outcomes: Outcomes,
}

/// What a paired test needs, item by item. All rows of a board have their items in one order.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Outcomes {
    #[default]
    Unknown,
    /// Whether each labelled instance was answered rightly.
    Hits(Vec<bool>),
    /// The score with each gold word left out.
    Jackknife(Vec<f64>),
}

impl Row {
    fn of_plugin(name: &str, plugin: Option<&PluginRecord>) -> Self {
        Self {
            name: name.to_owned(),
            kind: match plugin.is_some_and(PluginRecord::is_reference) {
                true => Kind::Stock,
                false => Kind::Plugin,
            },
            summary: plugin.map_or(String::new(), |plugin| plugin.summary.clone()),
            authors: plugin.map_or(Vec::new(), |plugin| plugin.authors.clone()),
            is_own: plugin.is_none_or(|plugin| !plugin.stock),
            ..Self::default()
        }
    }

    fn marked(name: &str, kind: Kind, summary: impl Into<String>) -> Self {
        Self { name: name.to_owned(), kind, summary: summary.into(), ..Self::default() }
    }

    /// A paired test of this row's score against another's.
    pub fn versus(&self, other: &Row) -> Option<Difference> {
        let gain = self.score?.value - other.score?.value;
        match (&self.outcomes, &other.outcomes) {
            (Outcomes::Hits(own), Outcomes::Hits(others)) if own.len() == others.len() => {
                Some(Duel::of(own, others).difference())
            }
            (Outcomes::Jackknife(own), Outcomes::Jackknife(others))
                if own.len() == others.len() =>
            {
                let gains: Vec<f64> = own.iter().zip(others).map(|(a, b)| a - b).collect();
                Some(Difference::jackknife(gain, &gains))
            }
            _ => None,
        }
    }

    fn merit(&self, order: Order) -> Option<f64> {
        match order {
            Order::Score => self.score.map(|score| score.value),
            Order::HeldOut => self.held_out.map(|score| score.value),
            Order::Contribution => self.contribution,
        }
    }
}

impl Board {
    /// Sorts and ranks the rows, and tests each against the leader. Call it after changing them.
    pub fn rank(&mut self, order: Order) {
        self.sort(Order::Score);
        let leads = |row: &Row| row.kind.competes() && row.score.is_some();
        let at = self.rows.iter().position(leads);
        let leader = at.map(|at| self.rows[at].clone());
        for (position, row) in self.rows.iter_mut().enumerate() {
            row.is_leader = Some(position) == at;
            let rival = leader.as_ref().filter(|_| !row.is_leader);
            row.versus_leader = rival.and_then(|leader| row.versus(leader));
        }

        self.order = order;
        self.sort(order);
        let (mut count, mut previous) = (0, None);
        for row in &mut self.rows {
            row.rank = row.merit(order).filter(|_| row.kind.competes()).map(|merit| {
                count += 1;
                let tied = previous.filter(|&(other, _)| other == merit);
                previous.insert(tied.unwrap_or((merit, count))).1
            });
        }
    }

    /// Rows with no figure come last, and failed ones last of all. Ties go by name.
    fn sort(&mut self, order: Order) {
        let key = |row: &Row| {
            let merit = row.merit(order);
            (merit, merit.is_some() || row.failure.is_none(), row.merit(Order::Score), row.weight)
        };
        self.rows.sort_by(|a, b| {
            let by_merit = key(b).partial_cmp(&key(a));
            by_merit.unwrap_or(std::cmp::Ordering::Equal).then_with(|| a.name.cmp(&b.name))
        });
    }

    fn ranked(title: &str, measure: Measure, basis: String, rows: Vec<Row>) -> Self {
        let mut board = Self { title: title.to_owned(), measure, basis, order: Order::Score, rows };
        board.rank(Order::Score);
        board
    }
}
