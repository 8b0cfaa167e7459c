//! Writes a board for a terminal, a spreadsheet, a script or a browser.

use anyhow::Result;
use indexmap::IndexMap;
use minijinja::value::Serde;
use minijinja::{Value, context};
use serde::Serialize;

use crate::evaluation::{Board, Measure, Row};
use crate::report::page;
use crate::report::table::Table;
use crate::store::csv::Csv;
use crate::text::{one_line, plain_text};

/// How many of the best competitors a run's summary shows.
const BRIEF_ROWS: usize = 10;

/// Each is a field of a row's JSON or, with a dot, a part of one.
const CSV_COLUMNS: &str = "rank name kind run authors held_out held_out.low held_out.high score \
    score.low score.high is_leader versus_leader p contribution contribution_margin selected \
    independence macro_f1 mean_over_words precision recall weight seconds memory_mb failure \
    without_copies ari";

#[derive(Serialize)]
struct Failed<'a> {
    name: &'a str,
    cause: String,
}

impl Board {
    pub fn to_terminal(&self) -> String {
        let table = self.table();
        let heading = format!("{}. {} Ranked by {}.", self.title, self.basis, self.ranked_by());
        let heading = one_line(&heading, 400);
        format!("{heading}\n\n{}{}", table.to_terminal(), self.failures_to_terminal())
    }

    /// Its caption, and the columns that belong in a paper.
    pub fn for_paper(&self) -> (String, Table) {
        let own = ["selected", "independence", "seconds", "MB", "authors"];
        (format!("{}. {}", self.title, self.basis), self.table().without(&own))
    }

    pub fn all_to_terminal(boards: &[Board]) -> String {
        let mut parts = Vec::from_iter(boards.iter().map(Board::to_terminal));
        if boards.len() > 1 {
            parts.push(format!(
                "These runs differ in data or folds, so they make {} boards.\n",
                boards.len()
            ));
        }
        parts.join("\n")
    }

    /// A narrow table of the best rows, the marked and failed ones, and any others that are wanted.
    pub fn to_brief(&self, is_wanted: impl Fn(&Row) -> bool) -> String {
        let mut brief = self.clone();
        let mut competitors = 0;
        brief.rows.retain(|row| {
            competitors += usize::from(row.kind.competes());
            competitors <= BRIEF_ROWS
                || !row.kind.competes()
                || row.failure.is_some()
                || is_wanted(row)
        });
        let mut table = brief.table().without(&["macro-F1", "word mean", "authors"]);
        table.drop_asides("vs leader");
        table.drop_asides("contribution");
        if self.measure != Measure::HeldOutAccuracy {
            table.drop_asides("held-out");
        }
        let left_out = self.rows.len() - brief.rows.len();
        let note = (left_out > 0).then(|| format!("… and {left_out} more.\n"));
        table.to_terminal() + &note.unwrap_or_default()
    }

    /// A paragraph for each row that failed.
    pub fn failures_to_terminal(&self) -> String {
        let paragraph = |Failed { name, cause }| {
            format!("\n{} failed: {}\n", one_line(name, 100), cause.trim_end())
        };
        self.failures().map(paragraph).collect()
    }

    fn failures(&self) -> impl Iterator<Item = Failed<'_>> {
        self.rows.iter().filter_map(|row| {
            Some(Failed { name: &row.name, cause: plain_text(row.failure.as_ref()?) })
        })
    }

    pub fn to_csv(&self) -> Vec<u8> {
        Self::all_to_csv(std::slice::from_ref(self))
    }

    /// One table, whose first column numbers the boards.
    pub fn all_to_csv(boards: &[Board]) -> Vec<u8> {
        let header = format!("board data measure {CSV_COLUMNS}").replace('.', "_");
        let mut csv = Csv::new(header.split(' '));
        for (number, board) in (1..).zip(boards) {
            let measure = csv_field(&serde_json::json!(board.measure));
            let start = [format!("{number}"), board.title.clone(), measure];
            for row in &board.rows {
                csv.row(start.iter().cloned().chain(csv_fields(row)));
            }
        }
        csv.into_bytes()
    }

    pub fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }

    pub fn all_to_html(boards: &[Board]) -> Result<String> {
        let boards: Vec<Value> = boards.iter().map(Board::view).collect();
        page::render(include_str!("../templates/boards.html"), context! { boards })
    }

    /// What the template macro `parts.board` takes.
    pub fn view(&self) -> Value {
        let marked = self.rows.iter().filter(|row| !row.kind.competes() && !row.summary.is_empty());
        context! {
            title => self.title.as_str(),
            basis => self.basis.as_str(),
            ranked_by => self.ranked_by(),
            marked => Serde(IndexMap::<_, _>::from_iter(marked.map(|row| (&row.name, &row.summary)))
                .into_iter().collect::<Vec<_>>()),
            table => Serde(self.table()),
            failures => Serde(Vec::from_iter(self.failures())),
        }
    }
}

fn csv_fields(row: &Row) -> impl Iterator<Item = String> {
    let mut json = serde_json::json!(row);
    json["p"] = json["versus_leader"]["p"].clone();
    CSV_COLUMNS.split(' ').map(move |column| {
        let field = column.split('.').fold(&json, |whole, part| &whole[part]);
        csv_field(field.get("value").unwrap_or(field))
    })
}

fn csv_field(value: &serde_json::Value) -> String {
    use serde_json::Value::{Array, Null, String as Text};
    match value {
        Null => String::new(),
        Text(text) => plain_text(text),
        Array(items) => Vec::from_iter(items.iter().map(csv_field)).join(", "),
        other => other.to_string(),
    }
}
