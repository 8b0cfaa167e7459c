//! One system's figures, in the form that every task hands over.

use serde::Serialize;

use super::statistics::{Contingency, Difference, Estimate};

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
#[derive(Clone, Default, Serialize)]
pub struct Row {
    /// Rows that tie share it.
    pub rank: Option<usize>,
    pub name: String,
    pub kind: Kind,
    /// The runs that it comes from, on a board over several.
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
    /// The adjusted Rand index, where it is not the score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ari: Option<f64>,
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
    /// How many classes it induced.
    pub classes: Option<usize>,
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
    /// A score up to 1, the least that it could be, and its value with each gold word left out.
    Jackknife(f64, f64, Vec<f64>),
}

impl Outcomes {
    pub fn score(&self) -> Option<Estimate> {
        match self {
            Self::Unknown => None,
            Self::Hits(hits) => {
                Some(Estimate::proportion(hits.iter().filter(|&&hit| hit).count(), hits.len()))
            }
            Self::Jackknife(score, least, without_each) => {
                Some(Estimate::jackknife(*score, without_each).within(*least, 1.0))
            }
        }
    }

    /// A paired test of this score against another on the same items.
    pub fn versus(&self, other: &Self) -> Option<Difference> {
        match (self, other) {
            (Self::Hits(own), Self::Hits(others)) if own.len() == others.len() => {
                Some(Contingency::of(own, others).difference())
            }
            (Self::Jackknife(score, _, own), Self::Jackknife(other, _, others))
                if own.len() == others.len() =>
            {
                let gains: Vec<f64> = own.iter().zip(others).map(|(a, b)| a - b).collect();
                Some(Difference::jackknife(score - other, &gains))
            }
            _ => None,
        }
    }
}

impl Row {
    /// A row that is there for comparison, and has no rank.
    pub fn marked(name: &str, kind: Kind, summary: impl Into<String>) -> Self {
        Self { name: name.to_owned(), kind, summary: summary.into(), ..Self::default() }
    }

    pub fn scored(self, outcomes: Outcomes) -> Self {
        Self { score: outcomes.score(), outcomes, ..self }
    }

    /// Whether the same system did just the same in another run.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        (self.kind, &self.authors, self.held_out, self.score, &self.failure, &self.outcomes)
            == (
                other.kind,
                &other.authors,
                other.held_out,
                other.score,
                &other.failure,
                &other.outcomes,
            )
    }

    /// A row that stands for several runs shows only what is true of each.
    pub(super) fn keep_shared_figures(&mut self, other: &Self) {
        let figures = [
            (&mut self.selected, other.selected),
            (&mut self.weight, other.weight),
            (&mut self.contribution, other.contribution),
            (&mut self.contribution_margin, other.contribution_margin),
            (&mut self.independence, other.independence),
            (&mut self.macro_f1, other.macro_f1),
            (&mut self.ari, other.ari),
            (&mut self.precision, other.precision),
            (&mut self.recall, other.recall),
            (&mut self.seconds, other.seconds),
            (&mut self.memory_mb, other.memory_mb),
        ];
        for (figure, others) in figures {
            figure.take_if(|figure| Some(*figure) != others);
        }
        self.is_reference &= other.is_reference;
        if self.summary != other.summary {
            self.summary.clear();
        }
    }
}
