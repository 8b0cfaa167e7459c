//! The report's figures as SVG files, each with its own legend.

use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;

use super::{html, page, plot};
use crate::runs::TaskResults;
use crate::tasks::wsd::StoredRun;
use crate::tasks::wsd::scoring::overlap::heat_map;

/// Each chart's file name and content.
pub fn charts(results: &TaskResults) -> Result<Vec<(String, String)>> {
    let file = |(number, plot): (usize, plot::Plot)| {
        let words =
            plot.title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let name = Vec::from_iter(words.take(8)).join("-").to_lowercase();
        let svg =
            page::render(include_str!("templates/plot.svg"), context! { plot => Serde(plot) })?;
        Ok((format!("{number}-{name}.svg"), svg))
    };
    (1..).zip(plot::draw(html::charts(results))?).map(file).collect()
}

pub fn error_overlap(run: &StoredRun) -> Result<Option<(String, String)>> {
    let Some(overlap) = heat_map(&run.results, &run.votes.held_out) else { return Ok(None) };
    let svg = page::render(
        include_str!("templates/overlap.svg"),
        context! { overlap => Serde(overlap) },
    )?;
    Ok(Some(("error-overlap.svg".to_owned(), svg)))
}
