//! Tells whose each upload is. A doubtful match is an error, since it could misdirect a mark.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::export::Upload;
use super::names::{folded, plain, squashed};
use super::roster::{Entry, Roster};
use super::sites::{Owner, Site};

/// For each entry of the roster, its upload. A team's upload may be that of all its members.
pub fn assign(roster: &Roster, uploads: &[Upload]) -> Result<Vec<Option<usize>>> {
    let (index, entries) = (Index::new(roster), &roster.entries);
    let mut assigned: Vec<Option<usize>> = vec![None; entries.len()];
    for (at, upload) in uploads.iter().enumerate() {
        let owners = index.owners(upload, uploads);
        for &owner in &owners {
            let (first, entry) = (&entries[owners[0]], &entries[owner]);
            if owner != owners[0] && (entry.team.is_none() || entry.team != first.team) {
                bail!(
                    "{} could belong to line {} or line {} of the roster; add a column `submission` \
                     with each one's id, or a column `team` if they are partners",
                    upload.label().trim(),
                    first.row.line,
                    entry.row.line
                );
            }
            let Some(other) = assigned[owner].replace(at) else { continue };
            // A student whose name has changed keeps their id.
            let earlier = &uploads[other];
            if upload.owner.id.is_empty() || earlier.owner.id != upload.owner.id {
                bail!(
                    "line {} of the roster matches both {} and {}; list each by its id under \
                     `submission`, or remove the upload that does not count",
                    entry.row.line,
                    earlier.label().trim(),
                    upload.label().trim()
                );
            }
            let order = |upload: &Upload| upload.parts.last().map(|part| part.order);
            assigned[owner] = Some(if order(earlier) > order(upload) { other } else { at });
        }
    }
    Ok(assigned)
}

/// The entries under each spelling of one field.
#[derive(Default)]
struct Field([BTreeMap<String, Vec<usize>>; 2]);

impl Field {
    /// As it is, and as it would be in a file's name.
    fn spellings(text: &str) -> [String; 2] {
        [folded(text), folded(&plain(text))]
    }

    fn of(roster: &Roster, values: &dyn Fn(&Entry) -> Vec<String>) -> Self {
        let mut field = Self::default();
        for (at, entry) in roster.entries.iter().enumerate() {
            for value in values(entry) {
                for (map, spelling) in field.0.iter_mut().zip(Self::spellings(&value)) {
                    let found = map.entry(spelling).or_default();
                    found.extend((!found.contains(&at)).then_some(at));
                }
            }
        }
        field
    }

    fn get(&self, text: &str) -> Option<Vec<usize>> {
        let mut maps = self.0.iter().zip(Self::spellings(text));
        maps.find_map(|(map, spelling)| map.get(&spelling).filter(|_| !spelling.is_empty()))
            .cloned()
    }
}

struct Index<'a> {
    roster: &'a Roster,
    submissions: Field,
    /// What the roster's own site calls each student.
    site_ids: Field,
    /// Ids and logins.
    ids: Field,
    names: Field,
    teams: Field,
}

impl<'a> Index<'a> {
    fn new(roster: &'a Roster) -> Self {
        let names = |entry: &Entry| {
            Vec::from_iter(entry.name.iter().chain(&entry.submission).flat_map(|it| orders(it)))
        };
        Self {
            roster,
            submissions: Field::of(roster, &|entry| Vec::from_iter(entry.submission.clone())),
            site_ids: Field::of(roster, &|entry| match roster.site {
                Some(Site::Blackboard) => Vec::from_iter(entry.logins.first().cloned()),
                _ => Vec::from_iter(entry.ids.first().cloned()),
            }),
            ids: Field::of(roster, &|entry| {
                [&entry.ids[..], &entry.logins, entry.submission.as_slice()].concat()
            }),
            names: Field::of(roster, &names),
            teams: Field::of(roster, &|entry| Vec::from_iter(entry.team.as_deref().map(squashed))),
        }
    }

    fn owners(&self, upload: &Upload, all: &[Upload]) -> Vec<usize> {
        let Owner { site, id, name } = &upload.owner;
        let bare = squashed(&plain(name));
        let team = self.teams.get(&bare);
        let found = match site {
            // A group's number may be any participant's too.
            Some(Site::Moodle) if team.is_some() => team,
            Some(_) if *site == self.roster.site => self.site_ids.get(id),
            Some(_) => {
                self.submissions.get(&upload.label()).or_else(|| self.by_id_and_name(upload))
            }
            None => self.submissions.get(name).or(self.ids.get(name)).or(self.names.get(&bare)),
        };
        let found = found.or_else(|| self.teams.get(&bare)).or_else(|| {
            let ends = endings(upload, all);
            ends.iter().find_map(|end| self.ids.get(end).or(self.teams.get(&squashed(end))))
        });
        found.unwrap_or_default()
    }

    fn by_id_and_name(&self, Upload { owner, .. }: &Upload) -> Option<Vec<usize>> {
        let [by_id, by_name] = [self.ids.get(&owner.id), self.names.get(&squashed(&owner.name))];
        let (mut by_id, mut by_name) = (by_id.unwrap_or_default(), by_name.unwrap_or_default());
        let entry = |at: &usize| &self.roster.entries[*at];
        let by_both = Vec::from_iter(by_id.iter().copied().filter(|at| by_name.contains(at)));
        match owner.site {
            _ if !by_both.is_empty() => return Some(by_both),
            // Moodle's number is for one assignment, so a student's own id can equal it by chance.
            Some(Site::Moodle) => by_id.retain(|at| by_name.is_empty() && entry(at).name.is_none()),
            // One who has another login is a namesake.
            Some(Site::Blackboard) => by_name.retain(|at| entry(at).logins.is_empty()),
            _ => {}
        }
        Some([by_id, by_name].concat()).filter(|found| !found.is_empty())
    }
}

/// A name from each of its words on, since sites put the family name first or last.
fn orders(name: &str) -> Vec<String> {
    let words = Vec::from_iter(name.split(|c: char| c.is_whitespace() || c == ',').map(squashed));
    (0..words.len()).map(|at| [&words[at..], &words[..at]].concat().concat()).collect()
}

/// What is left of a label without the assignment's title, as in `ASSIGNMENT-LOGIN`, longest first.
/// A title is any start that most of the class shares.
fn endings(upload: &Upload, all: &[Upload]) -> Vec<String> {
    if !matches!(upload.owner.site, None | Some(Site::Blackboard)) {
        return Vec::new();
    }
    let (label, labels) = (upload.label(), Vec::from_iter(all.iter().map(Upload::label)));
    let cuts = label.match_indices(['-', '_']).map(|(at, _)| label.split_at(at + 1));
    let is_title =
        |start: &str| 2 * labels.iter().filter(|it| it.starts_with(start)).count() > all.len();
    cuts.filter(|(start, _)| is_title(start)).map(|(_, end)| end.to_owned()).collect()
}
