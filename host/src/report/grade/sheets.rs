//! The instructor's spreadsheets.

use crate::evaluation::Board;
use crate::grading::{Grading, Pair, Student, row_of, show_points};
use crate::store::csv::{Csv, for_excel};
use crate::text::one_line;

const GRADES: &str = "submission file alias rank score public_score private_score held_out \
    contribution alike failure late mark days_late team student id";

fn number(value: Option<f64>) -> String {
    value.map_or(String::new(), |value| format!("{value:.4}"))
}

impl Grading {
    /// A line for each student.
    pub(super) fn grades_csv(&self) -> Vec<u8> {
        let mut csv = Csv::new(GRADES.split(' '));
        for student in &self.class.students {
            csv.row(GRADES.split(' ').map(|column| self.grade_cell(student, column)));
        }
        for_excel(csv.into_bytes())
    }

    pub(super) fn grade_cell(&self, student: &Student, column: &str) -> String {
        let at = match (column, student.submission) {
            ("submission", _) => return student.name.clone(),
            ("team", _) => return student.team.clone().unwrap_or_default(),
            ("student", _) => return one_line(&student.identity.name, 200),
            ("id", _) => return one_line(&student.identity.id, 200),
            (_, Some(at)) => at,
            ("failure", None) => return "not handed in".to_owned(),
            ("mark", None) => return "0".to_owned(),
            (_, None) => return String::new(),
        };
        let submission = &self.class.submissions[at];
        let (name, is_late) = (&submission.name, submission.days_late > 0);
        let row = row_of(&self.whole, name);
        let score = |board: &Board| number(row_of(board, name).score.map(|score| score.value));
        match column {
            "file" => submission.file.clone(),
            "alias" => submission.alias.clone().unwrap_or_default(),
            "rank" => row.rank.map_or(String::new(), |rank| rank.to_string()),
            "score" => score(&self.whole),
            "public_score" => score(&self.parts[0]),
            "private_score" => score(&self.parts[1]),
            "held_out" => number(row.held_out.map(|score| score.value)),
            "contribution" => number(row.contribution),
            "alike" => {
                let others = self.alike.iter().filter_map(|Pair { first, second, .. }| {
                    (first == name).then_some(second).or((second == name).then_some(first))
                });
                Vec::from_iter(others.map(String::as_str)).join(" ")
            }
            "failure" => one_line(row.failure.as_deref().unwrap_or_default(), 300),
            "late" if is_late => "yes".to_owned(),
            "days_late" if is_late => submission.days_late.to_string(),
            "mark" => show_points(self.marks[at].points),
            _ => String::new(),
        }
    }

    pub(super) fn alike_csv(&self) -> Vec<u8> {
        let mut csv = Csv::new(["first", "second", "agreement", "similarity"]);
        for pair in &self.alike {
            csv.row([&pair.first, &pair.second, &number(pair.agreement), &number(pair.similarity)]);
        }
        for_excel(csv.into_bytes())
    }

    pub(super) fn history_csv(&self) -> Vec<u8> {
        let mut csv =
            Csv::new(["grading", "date", "submission", "score", "public_score", "mark", "data"]);
        for (at, round) in self.history.0.iter().enumerate() {
            for entry in &round.entries {
                csv.row([
                    &(at + 1).to_string(),
                    &round.date,
                    &entry.submission,
                    &number(entry.score),
                    &number(entry.public_score),
                    &show_points(entry.mark),
                    &entry.data,
                ]);
            }
        }
        for_excel(csv.into_bytes())
    }
}
