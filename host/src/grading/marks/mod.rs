//! Makes each submission's mark, from nothing but what its author may see.
//!
//! No classmate's result has a bearing on it, so it is the same when the work is graded alone.

pub mod gradebook;
mod scale;
mod scheme;

use anyhow::{Result, anyhow};
use serde::Serialize;

use self::scale::{Level, Scale};
pub use self::scheme::Scheme;
use self::scheme::{BEST, Between, Levels, most};
use super::scaffold;
use crate::evaluation::{Board, Kind, Row};
use crate::experiment::suggestion;
use crate::text::counted;

/// With no system above the scaffold, [`BEST`] is this share of the way from it to a perfect score.
const ERROR_REDUCTION: f64 = 0.25;

#[derive(Serialize)]
pub struct Mark {
    pub items: Vec<Item>,
    /// The sum of the items.
    pub points: f64,
    pub out_of: f64,
}

#[derive(Serialize)]
pub struct Item {
    pub name: &'static str,
    /// In whole hundredths, so that what a student reads adds up.
    pub points: f64,
    pub out_of: f64,
    pub reason: String,
}

pub fn show_points(points: f64) -> String {
    rounded(points).to_string()
}

fn rounded(points: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (points * 100.0).round() / 100.0 + 0.0
}

/// A scheme, with its levels as they are on one board.
pub struct Marker<'a> {
    scheme: &'a Scheme,
    board: &'a Board,
    score: Scale,
    contribution: Scale,
}

impl<'a> Marker<'a> {
    /// An ensemble can be a level only if `is_ensemble_fixed`, and so not made of the class's work.
    pub fn new(scheme: &'a Scheme, board: &'a Board, is_ensemble_fixed: bool) -> Result<Self> {
        let is_fixed =
            |row: &&Row| !row.kind.competes() && (row.kind != Kind::Ensemble || is_ensemble_fixed);
        let fixed = Vec::from_iter(board.rows.iter().filter(is_fixed));
        let scale = |key, levels: &Levels, figure: fn(&Row) -> Option<f64>| {
            let mut found = Vec::new();
            // With none of the test set public, there is nothing to give points for yet.
            let has_scores = board.rows.iter().any(|row| row.score.is_some());
            for (name, &points) in levels.iter().filter(|_| has_scores) {
                let level = level(name, &fixed, figure).map_err(|why| match &scheme.document {
                    Some(document) => document.error(&[key, name], why),
                    None => anyhow!("{why}"),
                })?;
                found.push(Level { system: level.0, figure: level.1, points });
            }
            anyhow::Ok(found)
        };
        let score = |row: &Row| row.score.map(|score| score.value);
        let mut levels = scale("score", &scheme.score, score)?;
        if scheme.document.is_none()
            && let Ok((system, figure)) = level("baseline", &fixed, score)
            && levels.iter().all(|level| level.points > 0.0 || level.figure < figure)
        {
            // Always giving the most frequent sense is no achievement either.
            levels.retain(|level| level.points > 0.0);
            levels.push(Level { system, figure, points: 0.0 });
        }
        let contribution = scale("contribution", &scheme.contribution, |row| row.contribution)?;
        Ok(Self {
            scheme,
            board,
            score: Scale::new(levels),
            contribution: Scale::new(contribution),
        })
    }

    /// `failed_check` is the first check that it failed, or that it does not load.
    pub fn mark(&self, row: &Row, failed_check: Option<&str>, days_late: u32) -> Mark {
        let scheme = self.scheme;
        let all_or_none = |name, out_of, fault: Option<String>, success: &str| Item {
            name,
            points: if fault.is_none() { rounded(out_of) } else { 0.0 },
            out_of,
            reason: fault.unwrap_or(success.to_owned()),
        };
        let failure = row.failure.as_ref().map(|cause| format!("No, {cause}."));
        let failed_check = failed_check.map(|check| format!("No, it fails \"{check}\"."));
        let score = row.score.map(|score| score.value);
        let mut items = vec![
            all_or_none("Builds and runs", scheme.runs, failure, "Yes, with no failure."),
            all_or_none("Passes the checks", scheme.check, failed_check, "Yes, all of them."),
            self.scaled("Score", score, &self.score, &scheme.score),
            self.scaled("Contribution", row.contribution, &self.contribution, &scheme.contribution),
        ];
        items.retain(|item| item.out_of > 0.0);
        let sum = |items: &[Item]| rounded(items.iter().map(|item| item.points).sum());
        if days_late > 0 {
            let share =
                (scheme.late.penalty + scheme.late.per_day * f64::from(days_late)).min(100.0);
            let delay = match scheme.late.per_day > 0.0 {
                true => format!("It counts as {} late", counted(days_late as usize, "day")),
                false => "It was late".to_owned(),
            };
            items.push(Item {
                name: "Lateness",
                points: rounded(-sum(&items) * share / 100.0),
                out_of: 0.0,
                reason: format!("{delay}, which costs {share}% of the points above."),
            });
        }
        Mark { points: sum(&items), out_of: scheme.total(), items }
    }

    fn scaled(
        &self,
        name: &'static str,
        figure: Option<f64>,
        scale: &Scale,
        levels: &Levels,
    ) -> Item {
        let (show, between) = (|figure| self.board.measure.show(figure), self.scheme.between);
        let step = |Level { system, figure, points }: &Level| {
            let system = system.as_ref().map_or(String::new(), |name| format!(" ({name})"));
            format!("{} at {}{system}", show_points(*points), show(*figure))
        };
        let steps = Vec::from_iter(scale.0.iter().map(step)).join(", ");
        let rule = if between == Between::Linear { ", and in proportion between" } else { "" };
        Item {
            name,
            points: rounded(figure.map_or(0.0, |figure| scale.points(figure, between))),
            out_of: most(levels),
            reason: match figure {
                Some(figure) => format!("Yours is {}. The points are {steps}{rule}.", show(figure)),
                None => "It has none.".to_owned(),
            },
        }
    }
}

/// The system and the figure that a level's name stands for.
fn level(
    name: &str,
    fixed: &[&Row],
    figure: fn(&Row) -> Option<f64>,
) -> Result<(Option<String>, f64), String> {
    if let Ok(figure) = name.parse() {
        return Ok((None, figure));
    }
    if name == BEST {
        let floor = level(scaffold::NAME, fixed, figure)?.1;
        let floor = level("baseline", fixed, figure).map_or(floor, |(_, other)| other.max(floor));
        let rivals = fixed.iter().filter(|row| matches!(row.kind, Kind::Stock | Kind::Ensemble));
        let rivals = rivals.filter_map(|row| Some((Some(row.name.clone()), figure(row)?)));
        let best = rivals.filter(|it| it.1 > floor).max_by(|a, b| a.1.total_cmp(&b.1));
        return Ok(best.unwrap_or((None, floor + ERROR_REDUCTION * (1.0 - floor))));
    }
    // A stock plugin gives way to a student of its name.
    let named = |name: &str| fixed.iter().find(|row| row.name == name);
    let row = named(name).or(named(&format!("{name}-stock"))).ok_or_else(|| {
        let hint = suggestion(name, fixed.iter().map(|row| row.name.as_str()).chain([BEST]));
        format!("`{name}` is none of the experiment's systems for comparison; {hint}")
    })?;
    let missing = || {
        format!("marks need a figure for `{name}`, which has none; if it failed, raise `limits`")
    };
    Ok((Some(row.name.clone()), figure(row).ok_or_else(missing)?))
}
