//! Reads a roster: a course site's own grade book, or any table of students.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::late::HandedIn;
use super::names::{folded, plain, squashed};
use super::sites::Site;
use crate::input::Decoder;
use crate::input::table::{Row, Table};
use crate::plugins::RESERVED_NAMES;
use crate::text::one_line;

// The headings of each field, in order of preference. Case, spaces and `_` do not count.
const SUBMISSION: &str = "submission folder file studentrepositoryname";
const LOGIN: &str =
    "login username sisloginid loginid githubusername github netid email emailaddress";
const ID: &str = "id identifier canvasuserid userid studentid sisuserid idnumber studentnumber";
const NAME: &str = "name student fullname studentname rosteridentifier";
const FIRST_NAME: &str = "firstname givenname";
const LAST_NAME: &str = "lastname surname familyname";
const TEAM: &str = "team teamname groupname";
const IDENTIFYING: [&str; 6] = [SUBMISSION, LOGIN, ID, NAME, FIRST_NAME, LAST_NAME];

pub struct Roster {
    /// The site whose own grade book this is.
    pub site: Option<Site>,
    pub header: Vec<String>,
    /// Canvas's row of what each assignment is out of.
    pub points_possible: Option<Row>,
    pub entries: Vec<Entry>,
}

/// One student.
pub struct Entry {
    pub row: Row,
    /// A file's name, an id, a login or a name.
    pub submission: Option<String>,
    pub logins: Vec<String>,
    /// A site's own comes first.
    pub ids: Vec<String>,
    pub name: Option<String>,
    pub alias: Option<String>,
    pub team: Option<String>,
    pub handed_in: Option<HandedIn>,
}

impl Entry {
    /// What to call somebody who has no upload to be named after.
    pub fn label(&self) -> String {
        let known = self.submission.as_ref().or(self.logins.first()).cloned();
        known.unwrap_or_else(|| {
            Vec::from_iter(self.name.iter().chain(self.ids.first()).cloned()).join(" ")
        })
    }
}

/// Whether a column tells who a student is.
pub fn is_identifying(heading: &str) -> bool {
    IDENTIFYING.iter().any(|headings| headings.split(' ').any(|known| known == squashed(heading)))
}

impl Roster {
    pub fn read(path: &Path, notes: &mut Vec<String>) -> Result<Self> {
        let decoder = Decoder::default();
        let text = decoder.read(path)?;
        notes.extend(decoder.notes());
        let roster = Self::parse(&text)
            .with_context(|| format!("cannot read the roster {}", path.display()))?;
        if roster.site != Some(Site::Moodle) && roster.column("group").is_some() {
            notes.push(
                "The roster's `group` was not used; call it `team` if each shares a mark.".into(),
            );
        }
        Ok(roster)
    }

    /// The column under the first of some headings.
    pub fn column(&self, headings: &str) -> Option<usize> {
        self.columns(headings).next()
    }

    fn columns(&self, headings: &str) -> impl Iterator<Item = usize> {
        headings
            .split(' ')
            .filter_map(|known| self.header.iter().position(|it| squashed(it) == known))
    }

    fn parse(text: &str) -> Result<Self> {
        let Table { header, mut rows } = match Table::of_names(text, |row| row.has("alias"))? {
            Table { header: None, .. } => {
                Table::of_names(text, |row| row.cells().any(is_identifying))?
            }
            table => table,
        };
        let header = match (header, rows.iter().map(Row::width).max()) {
            (Some(header), _) => {
                ["submission", "alias"].iter().try_for_each(|it| header.column(it).map(drop))?;
                ensure!(
                    header.cells().any(is_identifying),
                    "line {} has no heading `submission` for each student's file, id, login or name",
                    header.line
                );
                header.cells().map(str::to_owned).collect()
            }
            (None, Some(1)) if rows[0].cells().any(is_identifying) => {
                rows.remove(0).cells().map(str::to_owned).collect()
            }
            (None, Some(1)) => vec!["submission".into()],
            (None, _) => {
                if let Some(Row { line, .. }) = rows.iter().find(|row| row.width() > 2) {
                    // The second of many columns may well be a real name.
                    bail!(
                        "line {line} has over two columns; head the right ones `submission` and `alias`"
                    );
                }
                vec!["submission".into(), "alias".into()]
            }
        };

        let mut roster = Self { site: None, header, points_possible: None, entries: Vec::new() };
        // An instructor's own table may well have `student`, `id` and `section` too.
        let has = |heading: &str| roster.header.iter().any(|it| it == heading);
        let is_canvas = (has("Student") || has("LastName")) && has("ID") && has("Section");
        let is_numbered = roster.header.iter().any(|it| it.contains('|'));
        let sites = [
            (Site::Canvas, is_canvas || rows.iter().any(|row| row.has("points possible"))),
            (Site::Moodle, has("Identifier") && has("Grade")),
            (Site::Blackboard, has("Username") && (has("Availability") || is_numbered)),
        ];
        roster.site = sites.into_iter().find_map(|(site, is_it)| is_it.then_some(site));
        for row in rows {
            let entry = roster.entry(&row)?;
            if roster.site == Some(Site::Canvas) && entry.ids.is_empty() {
                roster.points_possible =
                    row.has("points possible").then_some(row).or(roster.points_possible);
                continue;
            }
            let line = row.line;
            ensure!(
                !entry.label().is_empty(),
                "line {line} names nobody; give an id, login or name"
            );
            roster.entries.push(entry);
        }
        ensure!(!roster.entries.is_empty(), "it lists nobody; give each student a line");
        roster.check_distinct()?;
        Ok(roster)
    }

    fn entry(&self, row: &Row) -> Result<Entry> {
        let all =
            |headings| self.columns(headings).filter_map(|at| row.cell(at)).map(str::to_owned);
        let (first, line) = (|headings| all(headings).next(), row.line);
        let is_moodle = self.site == Some(Site::Moodle);
        // A spreadsheet or pandas may have taken an id for a number.
        let mut ids = Vec::from_iter(all(ID).map(|id| id.trim_end_matches(".0").to_owned()));
        if is_moodle {
            // It is written as `Participant 123`.
            let number =
                |id: String| id.trim_start_matches(|c: char| !c.is_ascii_digit()).to_owned();
            ids = first("identifier").map(number).into_iter().chain(ids).collect();
        }
        let in_parts = Vec::from_iter([FIRST_NAME, LAST_NAME].into_iter().filter_map(first));
        let before_at = |login: String| Some(login.split_once('@')?.0.to_owned());
        let team = first(TEAM).or(first("group").filter(|it| is_moodle && it != "Default group"));
        let alias = first("alias").map(|alias| one_line(&alias, 64));
        ensure!(
            alias.is_some() || self.header.len() > 2 || self.column("alias").is_none(),
            "line {line} needs a submission's name, a comma and an alias"
        );
        let late = first("late dayslate").map(|cell| {
            HandedIn::from_cell(&cell).with_context(|| {
                format!("line {line} has {cell:?} under `late`; give a number of days")
            })
        });
        let time = first("submissiontimestamp").and_then(|it| it.replace(" UTC", "Z").parse().ok());
        let status = first("status").filter(|_| is_moodle);
        let recorded =
            status.and_then(|it| HandedIn::from_status(&it)).or(time.map(HandedIn::Universal));
        Ok(Entry {
            row: row.clone(),
            submission: first(SUBMISSION),
            logins: all(LOGIN)
                .flat_map(|it| before_at(it.clone()).into_iter().chain([it]))
                .collect(),
            ids,
            name: first(NAME).or((!in_parts.is_empty()).then(|| in_parts.join(" "))),
            handed_in: late.transpose()?.or(recorded),
            alias,
            team,
        })
    }

    /// Only partners may share an alias or a submission.
    fn check_distinct(&self) -> Result<()> {
        let mut aliases = BTreeMap::from(RESERVED_NAMES.map(|name| (name.to_owned(), &None)));
        let mut students = BTreeMap::new();
        for entry @ Entry { row: Row { line, .. }, team, .. } in &self.entries {
            let is_free =
                |earlier: Option<&Option<_>>| earlier.is_none_or(|it| team.is_some() && it == team);
            if let Some(alias) = &entry.alias {
                ensure!(
                    is_free(aliases.insert(folded(alias), team)),
                    "line {line} has the alias {alias:?}, which is taken; choose another"
                );
            }
            let submission = entry.submission.as_deref().map(|it| folded(&plain(it)));
            let student = (submission, &entry.ids, &entry.logins, &entry.name);
            ensure!(
                students.insert(student, line).is_none(),
                "line {line} lists {} again; keep one of its lines, or add a column of ids",
                entry.label()
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roster_reads_the_same_however_a_spreadsheet_saved_it() {
        for text in [
            "team 1,red fox\nteam-2,owl\n",
            "submission\talias\r\nteam 1\tred fox\r\n\r\nteam-2\towl",
            "Autumn term;;\nAlias;Name;Submission\n\"red fox\";x;team 1\nowl;y;team-2\n",
        ] {
            let entries = Roster::parse(text).unwrap().entries;
            let found = entries.iter().map(|it| [it.label(), it.alias.clone().unwrap()]);
            assert_eq!(Vec::from_iter(found), [["team 1", "red fox"], ["team-2", "owl"]]);
        }
    }

    #[test]
    fn a_doubtful_roster_is_refused_with_its_line() {
        for text in [
            "a,owl\nb,Owl\n",
            "a,owl\nA.rs,fox\n",
            "a,owl\nb,\n",
            "a,owl\nb,x,fox\n",
            "login,late\na,soon\n",
        ] {
            let error = Roster::parse(text).err().unwrap();
            assert!(error.to_string().contains("line 2"), "{text}");
        }
    }
}
