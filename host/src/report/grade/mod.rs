//! What grading writes: the instructor's board, a page for each submitter, and a folder to publish.

mod feedback;
mod gradescope;
mod public;

use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;
use rayon::prelude::*;

use super::board::{Board, Kind, Order, Row, Scope};
use super::page;
use super::table::{Cell, Column, Table, counted};
use crate::plugins::one_line;
use crate::runs::grade::{Feedback, Grading, Pair, Parts, Submission};
use crate::runs::spreadsheet::{Sheet, for_excel};
use crate::runs::{Details, Figures, Run, Staging};

/// The terminal lists this many near-identical pairs, and the page this many. The CSV has all.
const PAIRS_IN_TERMINAL: usize = 10;
const PAIRS_ON_PAGE: usize = 500;

pub struct Pages<'a> {
    grading: &'a Grading,
    /// On the whole test set, under real names.
    whole: Board,
    /// All that the class may see.
    public: Board,
    /// On the public part and on the private one, whichever the class sees.
    parts: [Board; 2],
}

/// One submitter's share of the results.
struct Handout<'a> {
    submission: &'a Submission,
    feedback: &'a Feedback,
    board: &'a Board,
    row: &'a Row,
}

impl<'a> Pages<'a> {
    pub fn new(grading: &'a Grading, order: Order, is_released: bool) -> Self {
        let mut whole = board_of(&grading.run, Scope::Whole);
        let parts = match &grading.parts {
            Parts::Instances(is_public) => [true, false].map(|side| {
                let is_kept = Vec::from_iter(is_public.iter().map(|&is_public| is_public == side));
                board_of(&grading.run, Scope::Part(&is_kept))
            }),
            Parts::GoldWords(figures) => figures.each_ref().map(Board::of_classes),
        };
        let mut public =
            public::board(if is_released { &whole } else { &parts[0] }.clone(), grading);
        if !is_released {
            public.basis += " The rest is kept back.";
        }
        for row in &mut whole.rows {
            let submissions = &grading.class.submissions;
            if row.kind.competes() && !submissions.iter().any(|one| one.name == row.name) {
                row.kind = Kind::Stock;
            }
        }
        whole.rank(order);
        public.rank(order);
        Self { grading, whole, public, parts }
    }

    fn handout(&self, index: usize) -> Handout<'_> {
        let submission = &self.grading.class.submissions[index];
        Handout {
            submission,
            feedback: &self.grading.feedback[index],
            board: &self.public,
            row: row_of(&self.public, submission.public_name()),
        }
    }

    pub fn write(&self, folder: &Staging) -> Result<()> {
        folder.write("board.html", self.instructors_page()?)?;
        folder.write("grades.csv", self.grades())?;
        folder.write("alike.csv", self.alike())?;
        folder.write("publish/index.html", self.public.to_html()?)?;
        for (board, stem) in [(&self.whole, "board"), (&self.public, "publish/board")] {
            folder.write(&format!("{stem}.csv"), for_excel(board.to_csv()))?;
            folder.write(&format!("{stem}.json"), board.to_json())?;
        }
        (0..self.grading.feedback.len()).into_par_iter().try_for_each(|index| {
            let handout = self.handout(index);
            folder.write(&format!("feedback/{}.html", handout.submission.name), handout.to_html()?)
        })
    }

    /// Gradescope's `results.json`, for the first submission.
    pub fn gradescope(&self) -> String {
        format!("{:#}\n", gradescope::results(&self.handout(0)))
    }

    pub fn to_terminal(&self) -> String {
        // Twenty compilers' messages would bury the board.
        let mut board = self.whole.clone();
        for cause in board.rows.iter_mut().filter_map(|row| row.failure.as_mut()) {
            *cause = one_line(cause, 160);
        }
        let mut text = board.to_terminal();
        let alike = &self.grading.alike;
        if !alike.is_empty() {
            text += &format!(
                "\nNear-identical answers, {} in alike.csv:\n{}",
                counted(alike.len(), "pair"),
                pair_table(alike, PAIRS_IN_TERMINAL).to_terminal()
            );
        }
        text.extend(self.grading.class.notes.iter().map(|note| format!("\n{note}\n")));
        text
    }

    fn instructors_page(&self) -> Result<String> {
        let Grading { class, alike, .. } = self.grading;
        let values = context! {
            name => self.grading.run.results.name.as_str(),
            count => counted(class.submissions.len(), "submission"),
            notes => Serde(&class.notes),
            board => self.whole.view(),
            alike => Serde(pair_table(alike, PAIRS_ON_PAGE)),
        };
        page::render(include_str!("../templates/grades.html"), values)
    }

    /// A line for each submitter and each absent one, by name, for a grade book.
    fn grades(&self) -> Vec<u8> {
        let Grading { class, alike, .. } = self.grading;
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
        let mut sheet = Sheet::new(header);
        for submission in &class.submissions {
            let name = &submission.name;
            let row = row_of(&self.whole, name);
            let partners = alike.iter().filter_map(|Pair { first, second, .. }| {
                (first == name).then_some(second).or((second == name).then_some(first))
            });
            sheet.row([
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
            sheet.row(header.map(|column| match column {
                "submission" => name,
                "failure" => "not handed in",
                _ => "",
            }));
        }
        for_excel(sheet.into_bytes())
    }

    fn alike(&self) -> Vec<u8> {
        let mut sheet = Sheet::new(["first", "second", "agreement"]);
        for pair in &self.grading.alike {
            sheet.row([&pair.first, &pair.second, &format!("{:.4}", pair.agreement)]);
        }
        for_excel(sheet.into_bytes())
    }
}

fn board_of(run: &Run, scope: Scope) -> Board {
    match (&run.results.figures, &run.details) {
        (Figures::Wsd(figures), Details::Wsd(record)) => {
            Board::of_wsd(figures, &record.votes, scope)
        }
        (Figures::Classes(figures), _) => Board::of_classes(figures),
        _ => unreachable!("a class is graded on a single run"),
    }
}

fn row_of<'a>(board: &'a Board, name: &str) -> &'a Row {
    let mut rows = board.rows.iter();
    let row = rows.find(|row| row.kind.competes() && row.name == name);
    row.expect("each submission has a row")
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
