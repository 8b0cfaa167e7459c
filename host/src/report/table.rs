//! A table of text, which a terminal and a page both show.

use comfy_table::CellAlignment;
use serde::Serialize;

use crate::text::one_line;

const WIDEST_TERMINAL_CELL: usize = 100;
/// The style of the best figure in a column.
pub const BEST: &str = "best";

#[derive(Serialize)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Line>,
}

#[derive(Clone, Serialize)]
pub struct Column {
    pub name: String,
    /// What it means, for a page.
    pub help: &'static str,
    pub is_text: bool,
}

#[derive(Serialize)]
pub struct Line {
    /// A page's style for it.
    pub style: &'static str,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Default, Serialize)]
pub struct Cell {
    pub text: String,
    /// Follows the text, in smaller type.
    pub aside: String,
    /// What a page shows when it is pointed at.
    pub hint: String,
    /// What a page sorts by, in place of the text.
    pub order: Option<f64>,
    pub style: &'static str,
    /// A page draws a range and a point in it: low, point and high, each from 0 to 100.
    pub range: Option<[u8; 3]>,
}

impl Column {
    pub fn text(name: impl Into<String>, help: &'static str) -> Self {
        Self { name: name.into(), help, is_text: true }
    }

    pub fn number(name: impl Into<String>, help: &'static str) -> Self {
        Self { is_text: false, ..Self::text(name, help) }
    }
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// A number as `show` writes it, or an empty cell.
    pub fn number(value: impl Into<Option<f64>>, show: impl Fn(f64) -> String) -> Self {
        let order = value.into();
        Self { order, ..Self::text(order.map_or(String::new(), show)) }
    }

    pub fn count(count: usize) -> Self {
        Self::number(count as f64, |count| count.to_string())
    }

    pub fn percent(share: impl Into<Option<f64>>) -> Self {
        Self::number(share, percent)
    }

    pub fn styled(self, style: &'static str) -> Self {
        Self { style, ..self }
    }

    pub fn with_aside(self, aside: impl Into<String>) -> Self {
        Self { aside: aside.into(), ..self }
    }
}

/// A share from 0 to 1 as a percentage, without the sign.
pub fn percent(share: f64) -> String {
    format!("{:.1}", 100.0 * share)
}

pub fn thousandths(value: f64) -> String {
    format!("{value:.3}")
}

/// The result of a paired test.
pub fn p_value(p: f64) -> String {
    if p < 0.001 { "p<0.001".to_owned() } else { format!("p={p:.3}") }
}

impl From<Vec<Cell>> for Line {
    fn from(cells: Vec<Cell>) -> Self {
        Self { style: "", cells }
    }
}

impl Table {
    /// A table without those of its columns that are empty.
    pub fn new(columns: Vec<Column>, rows: impl IntoIterator<Item = impl Into<Line>>) -> Self {
        Self { columns, rows: rows.into_iter().map(Into::into).collect() }.without_empty_columns()
    }

    fn without_empty_columns(self) -> Self {
        let is_used = |at: usize| self.rows.iter().any(|row| !row.cells[at].text.is_empty());
        let used: Vec<bool> = (0..self.columns.len()).map(is_used).collect();
        self.keeping(&used)
    }

    pub fn without(self, names: &[&str]) -> Self {
        let is_kept = |column: &Column| !names.contains(&column.name.as_str());
        let kept: Vec<bool> = self.columns.iter().map(is_kept).collect();
        self.keeping(&kept)
    }

    /// Narrows a column to its main figures.
    pub fn drop_asides(&mut self, name: &str) {
        if let Some(at) = self.columns.iter().position(|column| column.name == name) {
            self.rows.iter_mut().for_each(|row| row.cells[at].aside.clear());
        }
    }

    fn keeping(mut self, kept: &[bool]) -> Self {
        fn keep<T>(items: &mut Vec<T>, kept: &[bool]) {
            let mut kept = kept.iter();
            items.retain(|_| kept.next() == Some(&true));
        }
        keep(&mut self.columns, kept);
        self.rows.iter_mut().for_each(|row| keep(&mut row.cells, kept));
        self
    }

    /// Aligned columns, free of escape codes. The last line ends too.
    pub fn to_terminal(&self) -> String {
        let plain = |text: &str| one_line(text, WIDEST_TERMINAL_CELL);
        let mut table = comfy_table::Table::new();
        table.load_style(comfy_table::presets::NOTHING);
        table.set_header(self.columns.iter().map(|column| plain(&column.name)));
        for row in &self.rows {
            table.add_row(
                row.cells.iter().map(|cell| plain(&format!("{} {}", cell.text, cell.aside))),
            );
        }
        for (shown, column) in table.column_iter_mut().zip(&self.columns) {
            shown.set_padding((0, 2));
            if !column.is_text {
                shown.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.trim_fmt() + "\n"
    }
}
