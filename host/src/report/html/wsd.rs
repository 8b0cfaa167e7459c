//! The report of a `wsd` run.

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::{Tile, paper, words};
use crate::evaluation::{Board, Kind, Order, Row};
use crate::report::board::contribution;
use crate::report::plot::{Chart, Series, Shape};
use crate::report::table::{Cell, percent};
use crate::report::{page, plot, wsd_summary};
use crate::tasks::Scored;
use crate::tasks::wsd::scoring::overlap;
use crate::tasks::wsd::scoring::reliability::{Bin, calibration_error};
use crate::tasks::wsd::{Errors, Run};
use crate::text::counted;

pub fn page(about: Value, run: &Run, errors: Errors) -> Result<String> {
    let (figures, board) = (&run.results, run.board().ranked(Order::Score));
    let paper = match &figures.paper {
        Some(figures) => context! {
            plots => Serde(plot::draw(paper::charts(figures))?),
            by_word => Serde(paper::table(&figures.table1, "word")),
            words => figures.table1.len(),
            most_words => words::MOST_WORDS,
            by_part => Serde(paper::table(&figures.table2, "words")),
        },
        None => Value::from(()),
    };
    let data = &figures.data;
    let subtitle = format!(
        "Word-sense disambiguation on {}: {}, {}, {}, {}",
        data.name,
        data.language,
        counted(data.words, "word"),
        counted(data.senses, "sense"),
        counted(data.train, "training instance"),
    );
    let notes = [data.notes.clone(), wsd_summary::notes(figures)].concat();
    page::render(
        include_str!("../templates/wsd.html"),
        context! {
            about,
            subtitle,
            paper,
            breakdown => Serde(wsd_summary::breakdown(figures, &Vec::from_iter(figures.members()))),
            reliability => Serde(plot::draw([reliability_chart(&figures.reliability)])?),
            notes => Serde(notes),
            tiles => Serde(tiles(&board)),
            board => board.view(),
            overlap => Serde(overlap::heat_map(figures, &run.votes.held_out)),
            data => page::script_data(&words::Explorer::new(run, errors))?,
            script => Value::from_safe_string(include_str!("../templates/words.js").to_owned()),
        },
    )
}

pub fn reliability_chart(bins: &[Bin]) -> Chart {
    let points =
        Vec::from_iter(bins.iter().map(|bin| (100.0 * bin.confidence, 100.0 * bin.accuracy)));
    let diagonal = [(0.0, 0.0), (100.0, 100.0)].into_iter().filter(|_| !bins.is_empty()).collect();
    Chart {
        title: "Reliability.".into(),
        caption: format!(
            "Each point has its number of answers. The expected calibration error is {:.3}.",
            calibration_error(bins)
        ),
        x_label: "confidence (%)".into(),
        y_label: "accuracy (%)".into(),
        labels: bins.iter().map(|bin| bin.count.to_string()).zip(points.clone()).collect(),
        series: vec![
            Series { name: "ensemble".into(), shape: Shape::Curve, points },
            Series { name: "perfect calibration".into(), shape: Shape::Dashes, points: diagonal },
        ],
        ..Chart::default()
    }
}

fn tiles(board: &Board) -> Vec<Tile> {
    let tile = |label: &str, row: Option<&Row>, note: fn(&Row) -> String| {
        let row = row?;
        Some(Tile::new(label, percent(row.score?.value) + "%", note(row)))
    };
    let marked =
        |kind, name: &str| board.rows.iter().find(|row| row.kind == kind && row.name == name);
    let interval = |row: &Row| {
        let span =
            row.score.map(|score| format!("{} to {}", percent(score.low), percent(score.high)));
        format!("95% interval {}", span.unwrap_or_default())
    };
    // The best on the test set would be an oracle, which no ensemble should be held to.
    let held_out = |row: &Row| row.held_out.map_or(0.0, |score| score.value);
    let singles = board.rows.iter().filter(|row| row.kind.competes());
    let leader =
        singles.max_by(|a, b| held_out(a).total_cmp(&held_out(b)).then(b.name.cmp(&a.name)));
    let gain = |row: &&Row| row.contribution.unwrap_or(0.0);
    let helpers = board.rows.iter().rev().filter(|row| gain(row) > 0.0);
    let helper = helpers.max_by(|a, b| gain(a).total_cmp(&gain(b)));
    let tiles = [
        tile("Ensemble", marked(Kind::Ensemble, "ensemble"), interval),
        tile("The paper's method", marked(Kind::Ensemble, "paper"), interval),
        tile("Best classifier on held-out data", leader, |row| row.name.clone()),
        tile("Most frequent sense", marked(Kind::Baseline, "baseline"), interval),
        helper.map(|row| {
            let Cell { text, aside, .. } = contribution(row, board.measure);
            Tile::new("Largest contribution", text, format!("{aside} {}", row.name).trim())
        }),
    ];
    tiles.into_iter().flatten().collect()
}
