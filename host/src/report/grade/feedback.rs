//! The page that one submitter gets back.

use std::borrow::Cow;

use crate::report::board::contribution;
use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;

use crate::evaluation::{Board, Kind, Row};
use crate::grading::{Mark, SCAFFOLD, Student, Submission, show_points};
use crate::report::html::Tile;
use crate::report::page;
use crate::report::table::{Cell, Column, Table, percent};
use crate::tasks::{Feedback, WordScore};
use crate::text::plain_text;

const FAILED_ON_TEST: &str = "It failed on the test data, and the answers that it could not give count \
    as wrong. The details stay with the instructor, since they could reveal that data. `sensemble check` \
    tries the usual causes, such as an empty context or a word that training never showed.";

const PROVISIONAL: &str = "This mark is provisional: it rests on the public part of the test set, and \
    the final one will rest on all of it.";

/// One submitter's share of the results.
pub struct StudentPage<'a> {
    pub submission: &'a Submission,
    pub feedback: &'a Feedback,
    pub board: &'a Board,
    pub row: &'a Row,
    pub mark: &'a Mark,
    pub is_final: bool,
    /// Its score after each change, with the date.
    pub progress: Vec<(&'a str, Option<f64>)>,
}

impl StudentPage<'_> {
    /// The main figures, of those that there are.
    fn tiles(&self) -> Vec<Tile> {
        let (row, measure) = (self.row, self.board.measure);
        let ranked = self.board.rows.iter().filter(|row| row.rank.is_some()).count();
        let interval = format!("95% interval {}", measure.cell(row.score).aside);
        let out_of =
            format!("of {}{}", self.mark.out_of, if self.is_final { "" } else { ", so far" });
        let tiles = [
            Some(Tile::new("mark", show_points(self.mark.points), out_of)),
            row.score.map(|score| {
                Tile::new(&measure.column().name, measure.show(score.value), interval)
            }),
            row.rank.map(|rank| {
                Tile::new(
                    "rank",
                    rank.to_string(),
                    format!("of {ranked}, by {}", self.board.ranked_by()),
                )
            }),
            row.held_out
                .map(|score| Tile::new("held-out", percent(score.value), "on the training data")),
            row.contribution.map(|_| {
                let Cell { text, aside, .. } = contribution(row, measure);
                Tile::new(
                    "contribution",
                    text,
                    format!("{aside} to a small reference ensemble").trim(),
                )
            }),
        ];
        tiles.into_iter().flatten().collect()
    }

    /// What went wrong, in paragraphs.
    pub fn problems(&self) -> Vec<String> {
        let own = self.feedback.failure.iter().map(|failure| self.shorten(&failure.message));
        own.chain(self.feedback.failed_on_test.then(|| FAILED_ON_TEST.to_owned())).collect()
    }

    /// What the mark rests on, in sentences.
    pub fn remarks(&self) -> Vec<&str> {
        self.submission
            .remark()
            .into_iter()
            .chain((!self.is_final).then_some(PROVISIONAL))
            .collect()
    }

    fn mark_table(&self) -> Table {
        let columns = vec![
            Column::text("for", ""),
            Column::number("points", ""),
            Column::number("out of", ""),
            Column::text("why", ""),
        ];
        let rows = self.mark.items.iter().map(|item| {
            vec![
                Cell::text(item.name),
                Cell::number(item.points, show_points),
                Cell::number(Some(item.out_of).filter(|&it| it > 0.0), show_points),
                Cell::text(&item.reason),
            ]
        });
        Table::new(columns, rows)
    }

    pub fn log(&self) -> String {
        self.shorten(&self.feedback.log)
    }

    /// Leaves out where the instructor keeps the submission.
    fn shorten(&self, text: &str) -> String {
        let root = &self.submission.root;
        let (real, name) = (root.canonicalize().unwrap_or_default(), root.file_name());
        let places = [&real, root].map(|place| place.to_string_lossy());
        let name = name.unwrap_or_default().to_string_lossy();
        let hide = |text: String, place: &Cow<str>| text.replace(&**place, &name);
        plain_text(&places.iter().filter(|place| !place.is_empty()).fold(text.to_owned(), hide))
    }

    /// Its own row, beside the first, the best score and the rows that are for comparison.
    pub fn excerpt(&self) -> Board {
        let is_own = |row: &Row| std::ptr::eq(row, self.row);
        let first = self.board.rows.iter().position(|row| row.rank.is_some());
        let best_stock = self.board.rows.iter().position(|row| row.kind == Kind::Stock);
        let rows = self.board.rows.iter().enumerate().filter(|&(at, row)| match row.kind {
            Kind::Plugin | Kind::Outside => is_own(row) || row.is_leader || Some(at) == first,
            Kind::Stock => Some(at) == best_stock || row.name.starts_with(SCAFFOLD),
            Kind::Ensemble | Kind::Baseline | Kind::Published => true,
        });
        let shown = |(_, row): (usize, &Row)| Row {
            is_own: is_own(row),
            failure: None,
            authors: Vec::new(),
            ..row.clone()
        };
        Board {
            rows: rows.map(shown).collect(),
            title: self.board.title.clone(),
            basis: self.board.basis.clone(),
            ..*self.board
        }
    }

    pub fn to_html(&self, student: &Student) -> Result<String> {
        let measure = self.board.measure;
        let progress =
            self.progress.iter().map(|&(date, score)| (date, measure.show_or_none(score)));
        let values = context! {
            name => student.name.as_str(),
            team => Serde(&student.team),
            file => self.submission.file.as_str(),
            mark => Serde(self.mark_table()),
            remarks => Serde(self.remarks()),
            progress => Serde(Vec::from_iter(progress)),
            alias => Serde(&self.submission.alias),
            tiles => Serde(self.tiles()),
            problems => Serde(self.problems()),
            board => self.excerpt().view(),
            words => Serde(word_table(&self.feedback.words)),
            mistakes => Serde(&self.feedback.mistakes),
            neighbours => Serde(&self.feedback.neighbours),
            log => self.log(),
        };
        page::render(include_str!("../templates/feedback.html"), values)
    }
}

pub fn absent_page(student: &Student) -> Result<String> {
    page::render(
        include_str!("../templates/absent.html"),
        context! { name => student.name.as_str() },
    )
}

fn word_table(words: &[WordScore]) -> Table {
    let columns = vec![
        Column::text("word", ""),
        Column::number("instances", ""),
        Column::number("yours", "Accuracy on held-out training instances"),
        Column::number("baseline", "The accuracy of the most frequent sense"),
        Column::number("gain", ""),
    ];
    let cells = |word: &WordScore| {
        let share = |correct: usize| correct as f64 / word.instances as f64;
        let (own, baseline) = (word.correct.map(share), share(word.baseline));
        vec![
            Cell::text(&word.lexelt),
            Cell::count(word.instances),
            own.map_or(Cell::text("failed"), Cell::percent),
            Cell::percent(baseline),
            Cell::percent(own.map(|own| own - baseline)),
        ]
    };
    Table::new(columns, words.iter().map(cells))
}
