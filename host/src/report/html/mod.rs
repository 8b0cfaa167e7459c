//! `report.html`.

mod classes;
mod overlap;
mod paper;
mod words;
mod wsd;

use anyhow::{Result, bail};
use minijinja::value::Serde;
use minijinja::{Value, context};
use serde::Serialize;

use super::{Errors, page, plot, sweep};
use crate::runs::{Details, Figures, Results, Run};

pub const FILE: &str = "report.html";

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

pub fn report(run: &Run, errors: Errors) -> Result<String> {
    let about = about(&run.results);
    match (&run.results.figures, &run.details) {
        (Figures::Wsd(figures), Details::Wsd(record)) => wsd::page(about, figures, record, errors),
        (Figures::Wsd(_), _) => bail!("the run has no votes to report on"),
        (Figures::Classes(figures), _) => classes::page(about, figures),
        (Figures::Sweep(figures), _) => page::render(
            include_str!("../templates/sweep.html"),
            context! {
                about,
                plots => Serde(plot::draw(sweep::charts(figures))?),
                sections => Serde(sweep::sections(figures)),
                failures => Serde(&figures.failures),
            },
        ),
    }
}

fn about(results: &Results) -> Value {
    context! {
        name => results.name.as_str(),
        experiment => format!("{:#}", results.experiment),
    }
}
