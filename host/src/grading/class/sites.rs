//! Reads the names that course sites give to the files of an export.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex_lite::Regex;

use super::files::file_name;
use super::late::HandedIn;
use crate::text::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    Canvas,
    Moodle,
    Blackboard,
}

/// Whose a file is.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub site: Option<Site>,
    /// Canvas's number for the user, Moodle's for the participant or group, or Blackboard's login.
    pub id: String,
    /// The student's or team's name, as the site spells it. Without a site, the file's name.
    pub name: String,
}

/// A file or folder that somebody handed in.
#[derive(Default)]
pub struct Part {
    pub path: PathBuf,
    /// What its author called it. A folder has no name, and nor has what the site wrote itself.
    pub name: String,
    /// A later upload has a higher number.
    pub order: i64,
    pub handed_in: HandedIn,
}

pub fn parse(path: &Path) -> Option<(Owner, Part)> {
    let name = file_name(path);
    let (owner, part) = blackboard(path, &name).or_else(|| moodle(&name)).or_else(|| {
        // Canvas makes no folders.
        canvas(&name).filter(|_| !path.is_dir())
    })?;
    Some((owner, Part { path: path.to_owned(), ..part }))
}

/// `NAME[_LATE]_USERID_FILEID_FILE`, or `[LATE_]anon_ID_FILEID_FILE` under anonymous grading.
fn canvas(name: &str) -> Option<(Owner, Part)> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?x)^ (?: (?<anon_late>LATE_)? anon_ (?<anon>[[:alnum:]]+)
                      | (?<name>[^.]*?) _ (?<late>LATE_|late_)? (?<id>[1-9]\d*) )
              _ (?: (?<order>\d+) _ (?<file>.+) | (?:text|link)\.html ) $",
        )
    });
    let found = NAME.captures(name)?;
    let field = |name| found.name(name).map_or("", |field| field.as_str()).to_owned();
    let is_late = found.name("late").or(found.name("anon_late")).is_some();
    let part = Part {
        name: field("file"),
        order: field("order").parse().unwrap_or(0),
        handed_in: HandedIn::DaysLate(is_late.into()),
        ..Part::default()
    };
    let id = field("id") + &field("anon");
    Some((Owner { site: Some(Site::Canvas), id, name: field("name") }, part))
}

/// A folder `NAME_ID_assignsubmission_PLUGIN[_]`, or a file with that before its name.
fn moodle(name: &str) -> Option<(Owner, Part)> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(.*?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)$"));
    let found = NAME.captures(name)?;
    let [name, id, file] = [1, 2, 3].map(|at| found.get(at).map_or("", |it| it.as_str()).into());
    Some((Owner { site: Some(Site::Moodle), id, name }, Part { name: file, ..Part::default() }))
}

/// `TITLE_LOGIN_attempt_TIME_FILE`, beside a receipt `TITLE_LOGIN_attempt_TIME.txt`.
fn blackboard(path: &Path, name: &str) -> Option<(Owner, Part)> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^((.+?)_attempt_(\d{4}(?:-\d\d){5}))(?:_(.+)|\.txt)$"));
    static STUDENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[^:\n]*: *(.*) \((.+)\)"));
    let found = NAME.captures(name)?;
    let (title_and_login, file) = (&found[2], found.get(4).map_or("", |file| file.as_str()));
    let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", &found[3]).ok()?;

    // A title and a login may both hold `_`, and only the receipt tells where one ends.
    let receipt = fs::read(path.with_file_name(format!("{}.txt", &found[1]))).unwrap_or_default();
    let receipt = String::from_utf8_lossy(&receipt);
    let student = STUDENT.captures(&receipt).filter(|it| title_and_login.ends_with(&it[2]));
    let (student, login) = match &student {
        Some(student) => (&student[1], &student[2]),
        None => ("", title_and_login.split_once('_').map_or(title_and_login, |(_, rest)| rest)),
    };
    // It lists each file's own name on the line before the name that it has here.
    let values = Vec::from_iter(receipt.lines().filter_map(|line| Some(line.split_once(": ")?.1)));
    let listed = values.windows(2).find(|pair| pair[1] == name).map(|pair| pair[0]);
    let part = Part {
        name: file_name(Path::new(listed.unwrap_or(file))),
        order: time.duration_since(DateTime::MIN).as_secs(),
        handed_in: HandedIn::Local(time),
        ..Part::default()
    };
    Some((Owner { site: Some(Site::Blackboard), id: login.into(), name: student.into() }, part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sites_names_give_the_owner_and_the_files_own_name() {
        for (given, expected) in [
            ("owl_12_340_a_1_2_b.rs", ["owl", "12", "a_1_2_b.rs"]),
            ("red_owl7_LATE_12_340_x.rs", ["red_owl7", "12", "x.rs"]),
            ("2027_12_340_x.rs", ["2027", "12", "x.rs"]),
            ("梟_12_text.html", ["梟", "12", ""]),
            ("LATE_anon_7Ab2c_340_x.rs", ["", "7Ab2c", "x.rs"]),
            ("Red Owl_12_assignsubmission_file_", ["Red Owl", "12", ""]),
            ("Red Owl_12_assignsubmission_onlinetext", ["Red Owl", "12", ""]),
            ("Red Owl_12_assignsubmission_file_a_1_2_b.rs", ["Red Owl", "12", "a_1_2_b.rs"]),
            ("Lab 2_red_owl_attempt_2027-01-09-23-10-00_x.rs", ["", "red_owl", "x.rs"]),
        ] {
            let (owner, part) = parse(Path::new(given)).unwrap();
            assert_eq!([owner.name, owner.id, part.name], expected, "{given}");
        }
        for plain in ["owl.rs", "team_1.rs", "lab_2_owl.rs", "lab_02_7_owl.rs"] {
            assert!(parse(Path::new(plain)).is_none(), "{plain}");
        }
    }
}
