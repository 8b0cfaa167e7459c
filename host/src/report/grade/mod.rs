//! What grading writes: the instructor's board, a page for each submitter, and a folder to publish.

mod feedback;
mod gradescope;

use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;
use rayon::prelude::*;

use self::feedback::StudentPage;
use super::page;
use super::table::{Cell, Column, Table};
use crate::evaluation::{Board, Row};
use crate::grading::{Grading, Pair};
use crate::store::Staging;
use crate::store::csv::{Csv, for_excel};
use crate::text::{counted, one_line};

/// The terminal lists this many near-identical pairs, and the page this many. The CSV has all.
const PAIRS_IN_TERMINAL: usize = 10;
const PAIRS_ON_PAGE: usize = 500;

impl Grading {
    fn student_page(&self, index: usize) -> StudentPage<'_> {
        let submission = &self.class.submissions[index];
        StudentPage {
            submission,
            feedback: &self.feedback[index],
            board: &self.public,
            row: row_of(&self.public, submission.public_name()),
        }
    }

    pub fn write(&self, folder: &Staging) -> Result<()> {
        folder.write("board.html", self.instructors_page()?)?;
        folder.write("grades.csv", self.grades())?;
        folder.write("alike.csv", self.alike_csv())?;
        folder.write("publish/index.html", self.public.to_html()?)?;
        for (board, stem) in [(&self.whole, "board"), (&self.public, "publish/board")] {
            folder.write(&format!("{stem}.csv"), for_excel(board.to_csv()))?;
            folder.write(&format!("{stem}.json"), board.to_json())?;
        }
        (0..self.feedback.len()).into_par_iter().try_for_each(|index| {
            let student_page = self.student_page(index);
            folder.write(
                &format!("feedback/{}.html", student_page.submission.name),
                student_page.to_html()?,
            )
        })
    }

    /// Gradescope's `results.json`, for the first submission.
    pub fn gradescope(&self) -> String {
        format!("{:#}\n", gradescope::results(&self.student_page(0)))
    }

    pub fn to_terminal(&self) -> String {
        // Twenty compilers' messages would bury the board.
        let mut board = self.whole.clone();
        for cause in board.rows.iter_mut().filter_map(|row| row.failure.as_mut()) {
            *cause = one_line(cause, 160);
        }
        let mut text = board.to_terminal();
        let alike = &self.alike;
        if !alike.is_empty() {
            text += &format!(
                "\nNear-identical answers, {} in alike.csv:\n{}",
                counted(alike.len(), "pair"),
                pair_table(alike, PAIRS_IN_TERMINAL).to_terminal()
            );
        }
        text.extend(self.class.notes.iter().map(|note| format!("\n{note}\n")));
        text
    }

    fn instructors_page(&self) -> Result<String> {
        let Grading { class, alike, .. } = self;
        let values = context! {
            name => self.run.name.as_str(),
            count => counted(class.submissions.len(), "submission"),
            notes => Serde(&class.notes),
            board => self.whole.view(),
            alike => Serde(pair_table(alike, PAIRS_ON_PAGE)),
        };
        page::render(include_str!("../templates/grades.html"), values)
    }

    /// A line for each submitter and each absent one, by name, for a grade book.
    fn grades(&self) -> Vec<u8> {
        let Grading { class, alike, .. } = self;
        let number =
            |value: Option<f64>| value.map_or(String::new(), |value| format!("{value:.4}"));
        let score = |row: &Row| number(row.score.map(|score| score.value));
        let header = [
            "submission",
            "file",
            "alias",
            "rank",
            "score",
            "public_score",
            "private_score",
            "held_out",
            "contribution",
            "alike",
            "failure",
        ];
        let mut csv = Csv::new(header);
        for submission in &class.submissions {
            let name = &submission.name;
            let row = row_of(&self.whole, name);
            let partners = alike.iter().filter_map(|Pair { first, second, .. }| {
                (first == name).then_some(second).or((second == name).then_some(first))
            });
            csv.row([
                name.clone(),
                submission.file_name(),
                submission.alias.clone().unwrap_or_default(),
                row.rank.map_or(String::new(), |rank| rank.to_string()),
                score(row),
                score(row_of(&self.parts[0], name)),
                score(row_of(&self.parts[1], name)),
                number(row.held_out.map(|score| score.value)),
                number(row.contribution),
                Vec::from_iter(partners.map(String::as_str)).join(" "),
                one_line(row.failure.as_deref().unwrap_or_default(), 300),
            ]);
        }
        for name in &class.absent {
            csv.row(header.map(|column| match column {
                "submission" => name,
                "failure" => "not handed in",
                _ => "",
            }));
        }
        for_excel(csv.into_bytes())
    }

    fn alike_csv(&self) -> Vec<u8> {
        let mut csv = Csv::new(["first", "second", "agreement"]);
        for pair in &self.alike {
            csv.row([&pair.first, &pair.second, &format!("{:.4}", pair.agreement)]);
        }
        for_excel(csv.into_bytes())
    }
}

fn row_of<'a>(board: &'a Board, name: &str) -> &'a Row {
    board.competitor(name).expect("each submission has a row")
}

fn pair_table(pairs: &[Pair], most: usize) -> Table {
    let columns = vec![
        Column::text("submission", ""),
        Column::text("is like", ""),
        Column::number("agreement", "Over the answers where either departs from the obvious one"),
    ];
    let cells = |pair: &Pair| {
        vec![Cell::text(&pair.first), Cell::text(&pair.second), Cell::percent(pair.agreement)]
    };
    Table::new(columns, pairs.iter().take(most).map(cells))
}
