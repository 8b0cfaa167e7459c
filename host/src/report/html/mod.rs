//! `report.html`.

mod classes;
mod paper;
mod words;
mod wsd;

use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;
use serde::Serialize;

use super::{page, plot, sweep};
use crate::runs::{Content, Finished, TaskResults};
use crate::tasks::Run;
use crate::tasks::wsd::Errors;

/// A headline figure.
#[derive(Serialize)]
pub(super) struct Tile {
    label: String,
    figure: String,
    note: String,
}

impl Tile {
    pub(super) fn new(label: &str, figure: String, note: impl Into<String>) -> Self {
        Self { label: label.to_owned(), figure, note: note.into() }
    }
}

/// All that a run's report draws.
pub(super) fn charts(results: &TaskResults) -> Vec<plot::Chart> {
    match results {
        TaskResults::Wsd(results) => {
            let of_paper = results.paper.iter().flat_map(paper::charts);
            of_paper.chain([wsd::reliability_chart(&results.reliability)]).collect()
        }
        TaskResults::Classes(results) => classes::charts(results),
        TaskResults::Sweep(results) => sweep::charts(results).into_iter().collect(),
    }
}

pub fn report(run: &Finished, errors: Errors) -> Result<String> {
    let about =
        context! { name => run.name.as_str(), experiment => format!("{:#}", run.experiment) };
    match &run.content {
        Content::Single(Run::Wsd(run)) => wsd::page(about, run, errors),
        Content::Single(Run::Classes(run)) => classes::page(about, run),
        Content::Sweep(figures) => page::render(
            include_str!("../templates/sweep.html"),
            context! {
                about,
                plots => Serde(plot::draw(sweep::charts(figures))?),
                sections => Serde(sweep::sections(figures, usize::MAX)),
                failures => Serde(&figures.failures),
            },
        ),
    }
}
