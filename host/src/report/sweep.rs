//! A sweep's figures as one table, and as curves.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::plot::{Chart, MOST_SERIES, Series};
use super::table::{BEST, Cell, Column, Table, percent, thousandths};
use crate::plugins::RESERVED_NAMES;
use crate::sweep::{HELD_OUT, SweepResults, SweepRow, best, label, settings};
use crate::text::one_line;

/// The most charts that one set of curves is spread over. The table has them all.
const MOST_GROUPS: usize = 5;
const WIDEST_TICK: usize = 14;

/// How a measure is named, and whether it is written as a percentage.
fn wording(measure: &str) -> (&str, bool) {
    match measure {
        "accuracy" => ("accuracy (%)", true),
        HELD_OUT => ("held-out accuracy (%)", true),
        "macro_f1" => ("macro-F1 (%)", true),
        "class_f1" => ("class F1", false),
        "ari" => ("adjusted Rand index", false),
        other => (other, false),
    }
}

/// A table with a sentence on what it holds.
#[derive(Serialize)]
pub struct Section {
    pub basis: String,
    pub table: Table,
}

/// The figures to choose by, and then any that are only to be reported. A table has the `most`
/// systems that fit across it, and names the others.
pub fn sections(figures: &SweepResults, most: usize) -> Vec<Section> {
    let section = |subject: String, table| {
        let basis = match figures.seeds.len() {
            ..2 => subject,
            seeds => format!("{subject} They are means ± standard deviations over {seeds} seeds."),
        };
        Section { basis, table }
    };
    if figures.axes.is_empty() {
        return vec![section("Each system's figures.".to_owned(), over_seeds(figures))];
    }
    let of_measure = |subject: String, measure: usize| {
        let mut systems = systems(figures, measure);
        let others = Vec::from_iter(systems.split_off(most.min(systems.len())).into_keys());
        let mut own = section(subject, table(figures, &systems, measure));
        if !others.is_empty() {
            own.basis += &format!("\nThe report also has {}.", one_line(&others.join(", "), 400));
        }
        own
    };
    let mut sections = Vec::from_iter(figures.chosen_by().map(|measure| {
        let caution = match figures.measures[measure].as_str() {
            "class_f1" | "ari" => " It is measured on the gold classes, so report a starred setting on other gold words.",
            _ => "",
        };
        let name = wording(&figures.measures[measure]).0;
        let subject = format!("Each system's {name} at each point; * marks its highest.{caution}");
        of_measure(subject, measure)
    }));
    if figures.has_test_set && figures.measures.first().is_some_and(|first| first != HELD_OUT) {
        let subject = "Accuracy (%) on the test set, which is for reporting and not for choosing. \
            To choose by an ensemble, set data.cross_validate=true.";
        sections.push(of_measure(subject.to_owned(), 0));
    }
    sections
}

/// Each system's rows.
type Systems<'a> = IndexMap<&'a str, Vec<&'a SweepRow>>;

/// The ensembles, the user's plugins and any that failed, and then those that the sweep moves most.
fn all_systems(figures: &SweepResults) -> Systems<'_> {
    let mut systems = Systems::new();
    figures.rows.iter().for_each(|row| systems.entry(&row.system).or_default().push(row));
    let interest = |name: &str, rows: &[&SweepRow]| {
        let means = || rows.iter().filter_map(|row| row.mean(figures.chosen_by()?));
        match RESERVED_NAMES.contains(&name)
            || rows.iter().any(|it| it.is_own || it.failure.is_some())
        {
            true => f64::INFINITY,
            false => means().fold(f64::MIN, f64::max) - means().fold(f64::MAX, f64::min),
        }
    };
    systems.sort_by(|a, a_rows, b, b_rows| interest(b, b_rows).total_cmp(&interest(a, a_rows)));
    systems
}

/// Those that have a measure.
fn systems(figures: &SweepResults, measure: usize) -> Systems<'_> {
    let mut systems = all_systems(figures);
    systems.retain(|_, rows| rows.iter().any(|row| row.mean(measure).is_some()));
    // The ensemble of one plugin is that plugin.
    let values =
        |rows: &Vec<&SweepRow>| Vec::from_iter(rows.iter().map(|row| row.values[measure].clone()));
    let plugins = Vec::from_iter(systems.iter().filter(|(name, _)| !RESERVED_NAMES.contains(name)));
    if let [(_, only)] = plugins[..] {
        let only = values(only);
        systems.retain(|name, rows| !RESERVED_NAMES.contains(name) || values(rows) != only);
    }
    systems
}

fn cell(figures: &SweepResults, row: &SweepRow, measure: usize) -> Cell {
    if row.failure.is_some() {
        return Cell::text("failed").styled("worse");
    }
    let show = if wording(&figures.measures[measure]).1 { percent } else { thousandths };
    let deviation = row.deviation(measure).map(|deviation| format!("±{}", show(deviation)));
    Cell::number(row.mean(measure), show).with_aside(deviation.unwrap_or_default())
}

/// A line for each point, and a column for each system.
fn table(figures: &SweepResults, systems: &Systems, measure: usize) -> Table {
    let is_starred = figures.chosen_by() == Some(measure);
    let bests =
        Vec::from_iter(systems.values().map(|rows| best(rows, measure).filter(|_| is_starred)));
    let axes = figures.axes.iter().map(|axis| Column::text(&axis.key, ""));
    let columns = axes.chain(systems.keys().map(|&name| Column::number(name, "")));
    let line = |at_point: &[SweepRow]| {
        let setting = |value: &Value| Cell { order: value.as_f64(), ..Cell::text(label(value)) };
        let figure = |(&name, &best): (&&str, &Option<f64>)| {
            // A point that failed as a whole has only the ensemble's row.
            let whole = at_point.first().filter(|row| row.failure.is_some() && at_point.len() == 1);
            let row = at_point.iter().find(|row| row.system == name).or(whole);
            let cell = row.map_or(Cell::default(), |row| cell(figures, row, measure));
            match best.is_some() && cell.order == best {
                true => Cell { text: format!("*{}", cell.text), ..cell.styled(BEST) },
                false => cell,
            }
        };
        let settings = at_point[0].point.iter().map(setting);
        Vec::from_iter(settings.chain(systems.keys().zip(&bests).map(figure)))
    };
    Table::new(columns.collect(), figures.rows.chunk_by(|a, b| a.point == b.point).map(line))
}

/// The places of the measures, starting with the one to choose by.
fn in_order(figures: &SweepResults) -> Vec<usize> {
    let mut measures = Vec::from_iter(0..figures.measures.len());
    measures.sort_by_key(|&measure| Some(measure) != figures.chosen_by());
    measures
}

/// Where only the seed varies: a line for each system, best first, and a column for each measure.
fn over_seeds(figures: &SweepResults) -> Table {
    let mut columns = vec![Column::text("system", "")];
    let measures = in_order(figures);
    columns.extend(measures.iter().map(|&at| Column::number(wording(&figures.measures[at]).0, "")));
    let mut rows: Vec<&SweepRow> = figures.rows.iter().collect();
    // The ensembles, which have no held-out figure, come first.
    let merit =
        |row: &SweepRow| measures.first().and_then(|&first| row.mean(first)).unwrap_or(f64::MAX);
    rows.sort_by(|a, b| {
        a.failure.is_some().cmp(&b.failure.is_some()).then(merit(b).total_cmp(&merit(a)))
    });
    let line = |row: &SweepRow| {
        let mut cells = vec![Cell::text(&row.system).styled("name")];
        cells.extend(measures.iter().map(|&measure| cell(figures, row, measure)));
        cells
    };
    Table::new(columns, rows.into_iter().map(line))
}

/// With one axis, a chart for each measure. With more, one for each system, along the longest axis.
pub fn charts(figures: &SweepResults) -> Vec<Chart> {
    let lengths = 0..figures.axes.len();
    let Some(along) = lengths.rev().max_by_key(|&axis| figures.axes[axis].values.len()) else {
        return Vec::new();
    };
    let axis = &figures.axes[along];
    let chart = |title: &str, measure: usize, lines: &[(String, Vec<&SweepRow>)]| {
        let (name, is_percent) = wording(&figures.measures[measure]);
        let scale = if is_percent { 100.0 } else { 1.0 };
        let curve = |(name, rows): &(String, Vec<&SweepRow>)| {
            let mean =
                |value: &Value| rows.iter().find(|row| row.point[along] == *value)?.mean(measure);
            Series::curve(name, axis.values.iter().map(|value| Some(scale * mean(value)?)))
        };
        Chart {
            title: title.to_owned(),
            x_label: axis.key.clone(),
            y_label: name.to_owned(),
            ticks: axis.values.iter().map(|value| one_line(&label(value), WIDEST_TICK)).collect(),
            series: lines.iter().map(curve).collect(),
            ..Chart::default()
        }
    };
    // Each curve is in the same group, at the same place, in every chart.
    let in_groups = |title: &str, measure: usize, lines: Vec<(String, Vec<&SweepRow>)>| {
        let groups = lines.chunks(MOST_SERIES).take(MOST_GROUPS).enumerate();
        let caption = |start: usize, shown: usize| match lines.len() > MOST_SERIES {
            true => format!("Curves {} to {} of {}.", start + 1, start + shown, lines.len()),
            false => String::new(),
        };
        Vec::from_iter(groups.map(|(at, group)| Chart {
            caption: caption(at * MOST_SERIES, group.len()),
            ..chart(title, measure, group)
        }))
    };
    let Some(&first) = in_order(figures).first() else { return Vec::new() };
    if figures.axes.len() == 1 {
        let of_measure = |measure: usize| {
            let shown = systems(figures, measure);
            let line = |name: &str| (name.to_owned(), shown.get(name).cloned().unwrap_or_default());
            let lines = all_systems(figures).into_keys().map(line).collect();
            in_groups(wording(&figures.measures[measure]).0, measure, lines)
        };
        return in_order(figures).into_iter().flat_map(of_measure).collect();
    }
    let of_system = |(name, rows): (&str, Vec<&SweepRow>)| {
        let mut lines: IndexMap<String, Vec<&SweepRow>> = IndexMap::new();
        for row in rows {
            lines.entry(other_settings(figures, row, along)).or_default().push(row);
        }
        in_groups(name, first, lines.into_iter().collect())
    };
    let moved = systems(figures, first).into_iter().filter(|(_, rows)| best(rows, first).is_some());
    moved.flat_map(of_system).collect()
}

fn other_settings(figures: &SweepResults, row: &SweepRow, along: usize) -> String {
    let values = figures.axes.iter().zip(&row.point).enumerate();
    settings(values.filter(|&(at, _)| at != along).map(|(_, value)| value))
}
