//! Writes marks as the table that a course site imports: its own grade book, with one column filled.

use anyhow::{Result, bail, ensure};
use csv::{QuoteStyle, WriterBuilder};

use super::show_points;
use crate::grading::class::{Class, Roster, Site, Student, is_identifying, squashed};
use crate::input::table::Row;
use crate::store::csv::{cell, for_excel};
use crate::text::pattern;

const NEW_COLUMN: &str = "Mark";
/// Canvas and Moodle refuse a table without these.
const REQUIRED: [&str; 4] = ["integrationid", "rootaccount", "section", "lastmodifiedgrade"];

/// Where marks go.
pub struct Column {
    heading: String,
    /// Its place in the roster, unless it is new.
    at: Option<usize>,
    /// What the site has it out of.
    maximum: Option<f64>,
}

impl Column {
    /// The one that was `asked` for, or Moodle's only one, or an assignment that is alone and blank.
    pub fn choose(class: &mut Class, asked: Option<&str>) -> Result<Self> {
        let new = Self { heading: asked.unwrap_or(NEW_COLUMN).to_owned(), at: None, maximum: None };
        let Some(roster) = &class.roster else { return Ok(new) };
        // Canvas writes `Lab 1 (123)`, and Blackboard `Lab 1 [Total Pts: 100 Score] |123`.
        let numbered = pattern(r"^(.*?) *(?:\(\d+\)|(?:\[.*\])? *\|\d+)$");
        let headings = roster.header.iter().enumerate();
        let titles =
            headings.filter_map(|(at, it)| Some((at, numbered.captures(it)?[1].to_owned())));
        let titles = Vec::from_iter(titles);
        let list =
            Vec::from_iter(titles.iter().map(|(at, _)| roster.header[*at].as_str())).join(", ");
        let is_blank = |at| roster.entries.iter().all(|it| number(&it.row, at).is_none());
        let at = match (asked, &titles[..]) {
            _ if roster.site == Some(Site::Moodle) => roster.column("grade"),
            (Some(asked), _) => {
                let whole = roster.header.iter().position(|it| it.eq_ignore_ascii_case(asked));
                let mut found = titles.iter().filter(|(_, it)| it.eq_ignore_ascii_case(asked));
                let at = whole.or(found.next().filter(|_| found.next().is_none()).map(|it| it.0));
                ensure!(
                    at.is_some() || titles.is_empty(),
                    "the grade book has no one column `{asked}`; give --column one of: {list}"
                );
                at
            }
            (None, &[(at, _)]) if is_blank(at) => Some(at),
            (None, []) => None,
            (None, _) => {
                class.notes.push(format!(
                    "gradebook.csv has a new column, `{NEW_COLUMN}`. To fill one of the site's, \
                     give --column one of: {list}."
                ));
                None
            }
        };
        let Some(at) = at else { return Ok(new) };
        let heading = roster.header[at].clone();
        if is_identifying(&heading) {
            bail!("the column `{heading}` tells who a student is; give --column another");
        }
        Ok(Self { maximum: maximum(roster, at), at: Some(at), heading })
    }

    /// Says how marks were scaled, if they were.
    pub fn note(&self, out_of: f64) -> Option<String> {
        let (maximum, heading) = (self.maximum.filter(|&it| it != out_of)?, &self.heading);
        Some(format!(
            "In gradebook.csv, marks are scaled from {out_of} to the {maximum} points of `{heading}`."
        ))
    }

    /// `marks` has one for each submission. There is no table if nothing tells the site who is who.
    pub fn fill(&self, class: &Class, marks: &[f64], out_of: f64) -> Result<Option<Vec<u8>>> {
        let maximum = self.maximum.unwrap_or(out_of);
        let mark =
            |student: &Student| Some(show_points(marks[student.submission?] * maximum / out_of));
        let (mut rows, site) = match &class.roster {
            Some(roster) => (self.of_roster(roster, &class.students, mark), roster.site),
            None => {
                let site = class.students.iter().find_map(|student| student.identity.site);
                let mut rows = vec![match site {
                    Some(Site::Canvas) => vec!["Student".into(), "ID".into(), "Section".into()],
                    Some(Site::Blackboard) => vec!["Username".into()],
                    // Moodle's number may be a group's, which would give the mark to a stranger.
                    _ => return Ok(None),
                }];
                rows[0].push(self.heading.clone());
                for student in class.students.iter().filter(|it| it.identity.site == site) {
                    let (id, mark) =
                        (student.identity.id.clone(), mark(student).unwrap_or_default());
                    rows.push(match site {
                        Some(Site::Canvas) => {
                            vec![student.identity.name.clone(), id, String::new(), mark]
                        }
                        _ => vec![id, mark],
                    });
                }
                (rows, site)
            }
        };
        if site == Some(Site::Canvas) {
            let mut points = vec![String::new(); rows[0].len() - 1];
            points[0] = "    Points Possible".into();
            points.push(show_points(maximum));
            rows.insert(1, points);
        }
        let quotes =
            if site == Some(Site::Blackboard) { QuoteStyle::Always } else { QuoteStyle::Necessary };
        let mut table = WriterBuilder::new().quote_style(quotes).from_writer(Vec::new());
        for row in &rows {
            table.write_record(row.iter().map(|text| cell(text).into_owned()))?;
        }
        Ok(Some(for_excel(table.into_inner()?)))
    }

    /// Other assignments' columns are left out, since importing them would undo newer marks.
    fn of_roster(
        &self,
        roster: &Roster,
        students: &[Student],
        mark: impl Fn(&Student) -> Option<String>,
    ) -> Vec<Vec<String>> {
        let is_kept =
            |heading: &str| is_identifying(heading) || REQUIRED.contains(&&*squashed(heading));
        let kept =
            Vec::from_iter((0..roster.header.len()).filter(|&at| is_kept(&roster.header[at])));
        let header = kept.iter().map(|&at| &roster.header[at]).chain([&self.heading]);
        let mut rows = vec![Vec::from_iter(header.cloned())];
        for (entry, student) in roster.entries.iter().zip(students) {
            // One who seems absent may be excused, or have a partner or an upload that is not listed.
            let absent = self.at.and_then(|at| entry.row.cell(at)).unwrap_or_default();
            let cells = kept.iter().map(|&at| entry.row.cell(at).unwrap_or_default().to_owned());
            rows.push(cells.chain([mark(student).unwrap_or(absent.to_owned())]).collect());
        }
        rows
    }
}

fn number(row: &Row, at: usize) -> Option<f64> {
    row.cell(at)?.replace(',', ".").parse().ok()
}

fn maximum(roster: &Roster, at: usize) -> Option<f64> {
    let found = match roster.site? {
        Site::Canvas => number(roster.points_possible.as_ref()?, at),
        Site::Moodle => number(&roster.entries[0].row, roster.column("maximumgrade")?),
        Site::Blackboard => pattern(r"\[\D*([\d.]+)").captures(&roster.header[at])?[1].parse().ok(),
    };
    found.filter(|&points| points > 0.0)
}
