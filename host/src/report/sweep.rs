//! A sweep's figures as one table, and as curves.

use indexmap::IndexMap;
use serde_json::Value;

use super::plot::{Chart, MOST_SERIES, Series};
use super::table::{Cell, Column, Table, percent, thousandths};
use crate::plugins::one_line;
use crate::runs::members::RESERVED_NAMES;
use crate::runs::sweep::{Figures, Row, label};

/// As many as fit across a terminal. `sweep.csv` has them all.
const MOST_SYSTEMS: usize = 6;
const WIDEST_TICK: usize = 14;

/// How a measure is named, and whether it is written as a percentage.
fn wording(measure: &str) -> (&str, bool) {
    match measure {
        "accuracy" => ("accuracy (%)", true),
        "held_out" => ("held-out accuracy (%)", true),
        "macro_f1" => ("macro-F1 (%)", true),
        "ari" => ("adjusted Rand index", false),
        other => (other, false),
    }
}

pub fn basis(figures: &Figures) -> String {
    let subject = match (figures.axes.is_empty(), figures.measures.first()) {
        (false, Some(measure)) => {
            format!("Each system's {} at each point; * marks its highest", wording(measure).0)
        }
        _ => "Each system's figures".to_owned(),
    };
    match figures.seeds.len() {
        ..2 => format!("{subject}."),
        seeds => format!("{subject}. They are means ± standard deviations over {seeds} seeds."),
    }
}

/// The run's own systems, then the plugins that the sweep moves most, each with its rows.
fn systems(figures: &Figures) -> IndexMap<&str, Vec<&Row>> {
    let mut systems: IndexMap<&str, Vec<&Row>> = IndexMap::new();
    for row in figures.rows.iter().filter(|row| row.mean(0).is_some()) {
        systems.entry(&row.system).or_default().push(row);
    }
    // The ensemble of one plugin is that plugin.
    let values = |rows: &Vec<&Row>| Vec::from_iter(rows.iter().map(|row| row.values[0].clone()));
    let plugins = Vec::from_iter(systems.iter().filter(|(name, _)| !RESERVED_NAMES.contains(name)));
    if let [(_, only)] = plugins[..] {
        let only = values(only);
        systems.retain(|name, rows| !RESERVED_NAMES.contains(name) || values(rows) != only);
    }
    let interest = |name: &str, rows: &[&Row]| {
        let means = || rows.iter().filter_map(|row| row.mean(0));
        match RESERVED_NAMES.contains(&name) {
            true => f64::INFINITY,
            false => means().fold(f64::MIN, f64::max) - means().fold(f64::MAX, f64::min),
        }
    };
    systems.sort_by(|a, a_rows, b, b_rows| interest(b, b_rows).total_cmp(&interest(a, a_rows)));
    systems.truncate(MOST_SYSTEMS);
    systems
}

fn cell(figures: &Figures, row: &Row, measure: usize) -> Cell {
    let show = if wording(&figures.measures[measure]).1 { percent } else { thousandths };
    let deviation = row.deviation(measure).map(|deviation| format!("±{}", show(deviation)));
    Cell::number(row.mean(measure), show).with_aside(deviation.unwrap_or_default())
}

/// A system's highest figure, unless it is the same at every point.
fn best(rows: &[&Row]) -> Option<f64> {
    let means = || rows.iter().filter_map(|row| row.mean(0));
    means().reduce(f64::max).filter(|&highest| means().any(|mean| mean < highest))
}

/// A line for each point, and a column for each system.
pub fn table(figures: &Figures) -> Table {
    if figures.axes.is_empty() {
        return over_seeds(figures);
    }
    let systems = systems(figures);
    let bests: Vec<Option<f64>> = systems.values().map(|rows| best(rows)).collect();
    let axes = figures.axes.iter().map(|axis| Column::text(&axis.key, ""));
    let columns = axes.chain(systems.keys().map(|&name| Column::number(name, "")));
    let line = |at_point: &[Row]| {
        let setting = |value: &Value| Cell { order: value.as_f64(), ..Cell::text(label(value)) };
        let figure = |(&name, &best): (&&str, &Option<f64>)| {
            let row = at_point.iter().find(|row| row.system == name);
            let cell = row.map_or(Cell::default(), |row| cell(figures, row, 0));
            match best.is_some() && cell.order == best {
                true => Cell { text: format!("*{}", cell.text), ..cell.styled("best") },
                false => cell,
            }
        };
        let settings = at_point[0].point.iter().map(setting);
        Vec::from_iter(settings.chain(systems.keys().zip(&bests).map(figure)))
    };
    Table::new(columns.collect(), figures.rows.chunk_by(|a, b| a.point == b.point).map(line))
}

/// Where only the seed varies: a line for each system, best first, and a column for each measure.
fn over_seeds(figures: &Figures) -> Table {
    let mut columns = vec![Column::text("system", "")];
    columns.extend(figures.measures.iter().map(|measure| Column::number(wording(measure).0, "")));
    let mut rows: Vec<&Row> = figures.rows.iter().collect();
    rows.sort_by(|a, b| b.mean(0).unwrap_or(f64::MIN).total_cmp(&a.mean(0).unwrap_or(f64::MIN)));
    let line = |row: &Row| {
        let mut cells = vec![Cell::text(&row.system).styled("name")];
        cells.extend((0..figures.measures.len()).map(|measure| cell(figures, row, measure)));
        cells
    };
    Table::new(columns, rows.into_iter().map(line))
}

/// With one axis, a chart for each measure. With more, one for each system, along the longest axis.
pub fn charts(figures: &Figures) -> Vec<Chart> {
    let lengths = 0..figures.axes.len();
    let Some(along) = lengths.rev().max_by_key(|&axis| figures.axes[axis].values.len()) else {
        return Vec::new();
    };
    let axis = &figures.axes[along];
    let chart = |title: &str, measure: usize, lines: &IndexMap<String, Vec<&Row>>| {
        let (name, is_percent) = wording(&figures.measures[measure]);
        let scale = if is_percent { 100.0 } else { 1.0 };
        let curve = |(name, rows): (&String, &Vec<&Row>)| {
            let mean =
                |value: &Value| rows.iter().find(|row| row.point[along] == *value)?.mean(measure);
            Series::curve(name, axis.values.iter().map(|value| Some(scale * mean(value)?)))
        };
        Chart {
            title: title.to_owned(),
            caption: match lines.len() > MOST_SERIES {
                true => format!("The first {MOST_SERIES} of {} curves.", lines.len()),
                false => String::new(),
            },
            x_label: axis.key.clone(),
            y_label: name.to_owned(),
            ticks: axis.values.iter().map(|value| one_line(&label(value), WIDEST_TICK)).collect(),
            series: lines.iter().map(curve).collect(),
            ..Chart::default()
        }
    };
    let systems = systems(figures);
    if figures.axes.len() == 1 {
        let lines = systems.into_iter().map(|(name, rows)| (name.to_owned(), rows)).collect();
        let measures = figures.measures.iter().enumerate();
        return measures.map(|(measure, name)| chart(wording(name).0, measure, &lines)).collect();
    }
    let of_system = |(name, rows): (&str, Vec<&Row>)| {
        let mut lines: IndexMap<String, Vec<&Row>> = IndexMap::new();
        for row in rows {
            lines.entry(other_settings(figures, row, along)).or_default().push(row);
        }
        chart(name, 0, &lines)
    };
    let moved = systems.into_iter().filter(|(_, rows)| best(rows).is_some());
    moved.map(of_system).collect()
}

fn other_settings(figures: &Figures, row: &Row, along: usize) -> String {
    let settings = figures.axes.iter().zip(&row.point).enumerate();
    let others = settings.filter(|&(at, _)| at != along);
    Vec::from_iter(others.map(|(_, (axis, value))| format!("{}={}", axis.key, label(value))))
        .join(", ")
}
