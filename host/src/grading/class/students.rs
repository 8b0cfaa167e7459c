//! Lists the students, from the roster and the uploads, and groups them into teams.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};

use super::export::Upload;
use super::roster::{Entry, Roster};
use super::sites::Owner;
use super::{matching, names};

/// Under the name of each team or lone student, the places of its members.
type Teams = BTreeMap<String, Vec<usize>>;

/// Somebody who gets a mark and a page.
pub struct Student {
    /// Like a submission's name, and the same as theirs unless they are in a team.
    pub name: String,
    /// As the roster or the site has them.
    pub identity: Owner,
    pub team: Option<String>,
    /// Its place among the class's submissions.
    pub submission: Option<usize>,
}

/// A student, with their line of the roster and their own upload.
pub struct Person<'a> {
    pub entry: Option<&'a Entry>,
    pub upload: Option<&'a Upload>,
}

impl Person<'_> {
    fn team(&self) -> Option<&String> {
        self.entry?.team.as_ref()
    }

    /// A partner is named by the roster, since their upload or its folder may be the whole team's.
    fn label(&self) -> String {
        let Some(entry) = self.entry else {
            return self.upload.map(Upload::label).unwrap_or_default();
        };
        let own = entry.logins.first().or(entry.ids.first()).or(entry.name.as_ref());
        match (&entry.team, self.upload) {
            (None, Some(upload)) => upload.label(),
            (Some(_), _) if entry.submission.is_some() => own.cloned().unwrap_or(entry.label()),
            _ => entry.label(),
        }
    }
}

pub fn people<'a>(roster: Option<&'a Roster>, uploads: &'a [Upload]) -> Result<Vec<Person<'a>>> {
    let mut people = Vec::new();
    if let Some(roster) = roster {
        for (entry, upload) in roster.entries.iter().zip(matching::assign(roster, uploads)?) {
            people.push(Person { entry: Some(entry), upload: upload.map(|at| &uploads[at]) });
        }
    }
    for upload in uploads {
        if !people.iter().any(|person| person.upload.is_some_and(|it| it.owner == upload.owner)) {
            people.push(Person { entry: None, upload: Some(upload) });
        }
    }
    Ok(people)
}

pub fn students(people: &[Person]) -> Result<(Vec<Student>, Teams)> {
    let mut labels = Vec::from_iter(people.iter().map(Person::label));
    let mut teams = BTreeMap::new();
    for team in people.iter().filter_map(Person::team) {
        teams.entry(names::folded(team)).or_insert_with(|| {
            // The space keeps it apart from a student of the same name.
            labels.push(format!("{team} "));
            labels.len() - 1
        });
    }
    let (names, mut members) = (names::unique(&labels), BTreeMap::<_, Vec<_>>::new());
    let student = |(at, person): (usize, &Person)| {
        let team = person.team().map(|team| names[teams[&names::folded(team)]].clone());
        members.entry(team.clone().unwrap_or(names[at].clone())).or_default().push(at);
        let identity = match (person.entry, person.upload) {
            (Some(entry), _) => Owner {
                site: None,
                id: entry.logins.first().or(entry.ids.first()).cloned().unwrap_or_default(),
                name: entry.name.clone().unwrap_or_default(),
            },
            (_, Some(upload)) if upload.owner.site.is_some() => upload.owner.clone(),
            _ => Owner::default(),
        };
        Student { name: names[at].clone(), identity, team, submission: None }
    };
    let students = Vec::from_iter(people.iter().enumerate().map(student));
    let mut names = BTreeSet::new();
    if let Some(Student { name, .. }) = students.iter().find(|it| !names.insert(&it.name)) {
        bail!(
            "two students are both known as {name}; give each an id or login of their own in the roster"
        );
    }
    Ok((students, members))
}
