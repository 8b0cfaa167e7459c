//! From what was handed in, and the roster, to one submission for each student or team.

mod code;
mod export;
mod files;
mod late;
mod matching;
mod names;
mod restore;
mod roster;
mod sites;
mod students;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;

pub use self::code::{Code, STARTER};
use self::export::Upload;
use self::files::has_extension;
pub use self::late::Due;
use self::late::HandedIn;
pub use self::names::squashed;
pub use self::roster::{Roster, is_identifying};
pub use self::sites::Site;
pub use self::students::Student;
use self::students::{Person, people, students};
use super::folder::Folder;
use crate::plugins::{self, Sources};
use crate::store::cache;
use crate::tasks::Assignment;
use crate::text::one_line;

/// A later upload of one of these makes no code late.
const WRITE_UPS: [&str; 6] = ["pdf", "doc", "docx", "odt", "md", "html"];

pub struct Class {
    pub submissions: Vec<Submission>,
    /// Those of the roster in its order, and then the others.
    pub students: Vec<Student>,
    pub roster: Option<Roster>,
    /// What the instructor should know.
    pub notes: Vec<String>,
}

/// The work of one student or team, which has one row on the board.
pub struct Submission {
    /// Unique in any case of letters, and safe as a file's name.
    pub name: String,
    /// What the class sees in place of the name.
    pub alias: Option<String>,
    /// The latest file or folder, as the export has it.
    pub file: String,
    /// Where its files are now.
    pub root: PathBuf,
    /// An error completes a sentence that starts with the name.
    pub code: Result<Code, String>,
    pub days_late: u32,
}

impl Submission {
    pub fn public_name(&self) -> &str {
        self.alias.as_ref().unwrap_or(&self.name)
    }

    /// Which of several plugins was graded.
    pub fn remark(&self) -> Option<&str> {
        self.code.as_ref().ok()?.remark.as_deref()
    }
}

/// A system for comparison gives way to a student who has its name or alias.
pub fn stock_name(name: &str, submissions: &[Submission]) -> String {
    let mut names = submissions.iter().flat_map(|one| [&one.name, one.public_name()]);
    match names.any(|taken| taken.eq_ignore_ascii_case(name)) {
        true => stock_name(&format!("{name}-stock"), submissions),
        false => name.to_owned(),
    }
}

pub struct Reader<'a> {
    pub assignment: &'a Assignment,
    pub stock: &'a Sources,
    pub folder: &'a Folder,
    pub due: Option<Due>,
}

impl Reader<'_> {
    /// With `is_single`, the folder is one person's and not the class's.
    pub fn read(&self, given: &Path, roster: Option<&Path>, is_single: bool) -> Result<Class> {
        let mut notes = Vec::new();
        let uploads = match is_single {
            false => export::read(given, &self.folder.work("unpacked/export"), &mut notes)?,
            true => {
                let path = fs::canonicalize(given)?;
                let handed_in = HandedIn::from_gradescope(&path).unwrap_or_default();
                vec![Upload::plain(path, handed_in)]
            }
        };
        let roster = roster.map(|path| Roster::read(path, &mut notes)).transpose()?;
        let people = people(roster.as_ref(), &uploads)?;
        let (mut students, teams) = students(&people)?;

        // Without the private labels and the roster, nobody can work out whose an alias is.
        let mut secret = fs::read(&self.assignment.labels).unwrap_or_default();
        secret
            .extend(people.iter().filter_map(|it| it.entry).flat_map(|it| it.label().into_bytes()));
        let secret = cache::key(&[&secret]);
        let is_anonymous = roster.is_some() || uploads.iter().any(|it| it.owner.site.is_some());
        let gathered = teams.par_iter().map(|(name, members)| {
            let members = Vec::from_iter(members.iter().map(|&at| &people[at]));
            let listed = members.iter().find_map(|member| member.entry?.alias.clone());
            let hash = blake3::keyed_hash(secret.as_bytes(), name.as_bytes()).to_hex();
            let alias = listed.or(is_anonymous.then(|| format!("anonymous-{}", &hash[..8])));
            self.submission(name, alias, &members)
        });
        let mut submissions = Vec::new();
        for (found, (name, members)) in
            gathered.collect::<Result<Vec<_>>>()?.into_iter().zip(&teams)
        {
            let Some((submission, count)) = found else { continue };
            members.iter().for_each(|&at| students[at].submission = Some(submissions.len()));
            notes.extend(submission.remark().map(|remark| format!("{name}: {remark}")));
            if count > 1 {
                notes.push(format!(
                    "{name}: Of {count} partners' uploads, {} counts.",
                    submission.file
                ));
            }
            submissions.push(submission);
        }

        let mut list = |title: &str, is_listed: &dyn Fn(&Student, &Person) -> bool| {
            let listed = students.iter().zip(&people).filter(|(it, person)| is_listed(it, person));
            let names = Vec::from_iter(listed.map(|(it, _)| it.name.as_str()));
            notes.extend((!names.is_empty()).then(|| format!("{title}: {}.", names.join(", "))));
        };
        let is_unlisted = |_: &Student, person: &Person| roster.is_some() && person.entry.is_none();
        list("Not on the roster, and so published as anonymous", &is_unlisted);
        list("On the roster, with no submission", &|student, _| student.submission.is_none());
        let is_timed = |upload: &Upload| matches!(upload.parts[0].handed_in, HandedIn::Local(_));
        if self.due.is_none() && uploads.iter().any(is_timed) {
            notes.push("Nobody counts as late, since no scheme gives `late: {due: TIME}`.".into());
        }
        Ok(Class { submissions, students, roster, notes })
    }

    /// The upload that counts for some partners, and how many they made. It is the latest that has
    /// code, or where the site keeps no order, that of the first on the roster.
    fn submission(
        &self,
        name: &str,
        alias: Option<String>,
        members: &[&Person],
    ) -> Result<Option<(Submission, usize)>> {
        let mut found = BTreeMap::new();
        for (at, member) in members.iter().enumerate() {
            let Some(upload) = member.upload.filter(|it| !found.contains_key(&it.owner)) else {
                continue;
            };
            let mut root = self.folder.work(&format!("unpacked/{at}")).join(name);
            let code = restore::restore(upload, &root).and_then(|restored| {
                root.clone_from(&restored.root);
                code::find(&restored, self.assignment.kind, self.stock)
            });
            let code = plugins::apportion(code)?;
            let is_code = |part: &&sites::Part| {
                !part.name.is_empty() && !has_extension(part.name.as_ref(), &WRITE_UPS)
            };
            let latest = upload.parts.iter().rfind(is_code);
            let latest = latest.unwrap_or(&upload.parts[0]);
            let listed = [member].into_iter().chain(members).find_map(|it| it.entry?.handed_in);
            let submission = Submission {
                name: name.to_owned(),
                alias: alias.clone(),
                file: one_line(&files::file_name(&latest.path), 200),
                days_late: listed.unwrap_or(latest.handed_in).days_late(self.due)?,
                root,
                code,
            };
            let rank = (submission.code.is_ok(), latest.order, std::cmp::Reverse(at));
            found.insert(&upload.owner, (rank, submission));
        }
        let count = found.len();
        Ok(found.into_values().max_by_key(|&(rank, _)| rank).map(|(_, best)| (best, count)))
    }
}
