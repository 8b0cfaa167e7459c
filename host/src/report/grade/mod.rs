//! What grading writes: the instructor's pages, a page for each student, and a folder to publish.

mod feedback;
mod gradescope;
mod sheets;

use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;
use rayon::prelude::*;

use self::feedback::{StudentPage, absent_page};
use super::page;
use super::table::{Cell, Column, Table, percent};
use crate::grading::{Entry, Grading, Pair, Student, Submission, row_of};
use crate::store::Staging;
use crate::store::csv::for_excel;
use crate::text::{counted, one_line};

/// The terminal lists this many suspicious pairs, and the page this many. The CSV has all.
const PAIRS_IN_TERMINAL: usize = 10;
const PAIRS_ON_PAGE: usize = 500;

type Figure = fn(&Entry) -> Option<f64>;

impl Grading {
    /// The score that the class may see.
    fn public_figure(&self) -> Figure {
        if self.is_released { |entry| entry.score } else { |entry| entry.public_score }
    }

    fn student_page(&self, index: usize) -> StudentPage<'_> {
        let submission = &self.class.submissions[index];
        StudentPage {
            submission,
            feedback: &self.feedback[index],
            board: &self.public,
            row: row_of(&self.public, submission.public_name()),
            mark: &self.marks[index],
            is_final: self.is_released,
            progress: self.history.progress(&submission.name, self.public_figure()),
        }
    }

    pub fn write(&self, folder: &Staging) -> Result<()> {
        folder.write("board.html", self.instructors_page()?)?;
        folder.write("alike.html", self.passages_page()?)?;
        folder.write("grades.csv", self.grades_csv())?;
        folder.write("alike.csv", self.alike_csv())?;
        folder.write("history.csv", self.history_csv())?;
        self.gradebook.iter().try_for_each(|table| folder.write("gradebook.csv", table))?;
        folder.write("publish/index.html", self.published_page()?)?;
        for (board, stem) in [(&self.whole, "board"), (&self.public, "publish/board")] {
            folder.write(&format!("{stem}.csv"), for_excel(board.to_csv()))?;
            folder.write(&format!("{stem}.json"), board.to_json())?;
        }
        self.class.students.par_iter().try_for_each(|student| {
            let page = match student.submission {
                Some(index) => self.student_page(index).to_html(student),
                None => absent_page(student),
            };
            folder.write(&format!("feedback/{}.html", student.name), page?)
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
                "\nNear-identical source or answers, {} in alike.csv and alike.html:\n{}",
                counted(alike.len(), "pair"),
                pair_table(alike, PAIRS_IN_TERMINAL).to_terminal()
            );
        }
        text.extend(self.class.notes.iter().map(|note| format!("\n{note}\n")));
        text + &format!("\n{}\n", self.standing())
    }

    fn standing(&self) -> String {
        let out_of = self.marks.first().map_or(0.0, |mark| mark.out_of);
        match self.is_released {
            true => format!("Marks are out of {out_of}, and final."),
            false => format!(
                "Marks are out of {out_of}, and provisional: they rest on the public part of the \
                 test set until you add --release."
            ),
        }
    }

    fn instructors_page(&self) -> Result<String> {
        let Grading { class, alike, .. } = self;
        let headings = ["submission", "student", "team", "mark", "days_late", "alias"];
        let columns = headings.map(|heading| Column::text(heading.replace('_', " "), ""));
        let cells = |student: &Student| {
            let cell = |text: String| Cell { order: text.parse().ok(), ..Cell::text(text) };
            headings.map(|heading| cell(self.grade_cell(student, heading))).to_vec()
        };
        let values = context! {
            name => self.run.name.as_str(),
            count => counted(class.submissions.len(), "submission"),
            notes => Serde(&class.notes),
            standing => self.standing(),
            marks => Serde(Table::new(columns.to_vec(), class.students.iter().map(cells))),
            board => self.whole.view(),
            progress => Serde(self.progress_table(|one| &one.name, |entry| entry.score)),
            alike => Serde(pair_table(alike, PAIRS_ON_PAGE)),
        };
        page::render(include_str!("../templates/grades.html"), values)
    }

    fn published_page(&self) -> Result<String> {
        let progress = self.progress_table(Submission::public_name, self.public_figure());
        let values = context! { board => self.public.view(), progress => Serde(progress) };
        page::render(include_str!("../templates/published.html"), values)
    }

    fn passages_page(&self) -> Result<String> {
        let shown = self.alike.iter().filter(|pair| pair.passages.is_some());
        let pairs = Vec::from_iter(shown.map(|pair| {
            context! {
                first => pair.first.as_str(),
                second => pair.second.as_str(),
                similarity => percent(pair.similarity.unwrap_or_default()),
                passages => Serde(&pair.passages),
            }
        }));
        page::render(include_str!("../templates/alike.html"), context! { pairs })
    }

    /// In order of the names that it shows, since the order of real names would give aliases away.
    fn progress_table(&self, name: fn(&Submission) -> &str, figure: Figure) -> Table {
        let measure = self.whole.measure;
        let show = |score| measure.show_or_none(score);
        let mut rows = Vec::new();
        for submission in &self.class.submissions {
            let steps = self.history.progress(&submission.name, figure);
            let scores = Vec::from_iter(steps.iter().map(|step| step.1));
            if let [_, .., last] = scores[..] {
                let gain =
                    last.zip(scores.iter().flatten().next()).map(|(last, first)| last - first);
                rows.push(vec![
                    Cell::text(name(submission)),
                    Cell::text(Vec::from_iter(scores.into_iter().map(show)).join(" → ")),
                    Cell::number(gain, |gain| measure.show_signed(gain)),
                ]);
            }
        }
        rows.sort_by(|a, b| a[0].text.cmp(&b[0].text));
        let columns =
            [Column::text("name", ""), Column::text("scores", ""), Column::number("gain", "")];
        Table::new(columns.to_vec(), rows)
    }
}

fn pair_table(pairs: &[Pair], most: usize) -> Table {
    let columns = vec![
        Column::text("submission", ""),
        Column::text("is like", ""),
        Column::number("source", "The percentage of the smaller source that is in the other"),
        Column::number("answers", "Agreement where either departs from the obvious answer"),
    ];
    let cells = |pair: &Pair| {
        let names = [&pair.first, &pair.second].map(Cell::text);
        [names, [pair.similarity, pair.agreement].map(Cell::percent)].concat()
    };
    Table::new(columns, pairs.iter().take(most).map(cells))
}
