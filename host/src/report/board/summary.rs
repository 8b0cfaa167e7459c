//! Several boards as one table of systems by data sets.

use indexmap::IndexMap;

use crate::evaluation::{Board, Row};
use crate::report::table::{BEST, Cell, Column, Table};
use crate::store::csv::Csv;

/// Each system's score on each board.
pub struct Summary<'a> {
    boards: &'a [Board],
    scores: IndexMap<String, Vec<Option<f64>>>,
}

impl<'a> Summary<'a> {
    /// Systems come in the order of the first board that has them.
    pub fn new(boards: &'a [Board]) -> Self {
        let mut scores = IndexMap::new();
        for (column, board) in boards.iter().enumerate() {
            let has_namesake =
                |row: &Row| board.rows.iter().filter(|other| other.name == row.name).count() > 1;
            for row in &board.rows {
                let name = match &row.run {
                    Some(run) if has_namesake(row) => format!("{} ({run})", row.name),
                    _ => row.name.clone(),
                };
                let line = scores.entry(name).or_insert_with(|| vec![None; boards.len()]);
                line[column] = row.score.map(|score| score.value);
            }
        }
        Self { boards, scores }
    }

    pub fn caption(&self) -> String {
        let sentences = self.boards.iter().map(|board| format!("{}: {}", board.title, board.basis));
        Vec::from_iter(sentences).join(" ")
    }

    pub fn table(&self) -> Table {
        let titles = self.boards.iter().map(|board| Column::number(&board.title, ""));
        let columns = [Column::text("system", "")].into_iter().chain(titles).collect();
        let cell = |(column, &score): (usize, &Option<f64>)| {
            let show = |score| self.boards[column].measure.show(score);
            let is_best = self.scores.values().all(|line| line[column] <= score);
            Cell::number(score, show).styled(if is_best && score.is_some() { BEST } else { "" })
        };
        let line = |(name, scores): (&String, &Vec<Option<f64>>)| {
            Vec::from_iter(
                [Cell::text(name)].into_iter().chain(scores.iter().enumerate().map(cell)),
            )
        };
        Table::new(columns, self.scores.iter().map(line))
    }

    /// With shares from 0 to 1, as a board's has.
    pub fn to_csv(&self) -> Vec<u8> {
        let titles = self.boards.iter().map(|board| board.title.as_str());
        let mut csv = Csv::new(["system"].into_iter().chain(titles));
        for (name, scores) in &self.scores {
            let cells =
                scores.iter().map(|score| score.map_or(String::new(), |score| score.to_string()));
            csv.row([name.clone()].into_iter().chain(cells));
        }
        csv.into_bytes()
    }
}
