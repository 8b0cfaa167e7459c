//! Reads the roster, which gives each submitter an alias for the published board.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Class;
use super::submissions::name_of;
use crate::data::{corpus, read_text};
use crate::plugins::one_line;
use crate::runs::cache;
use crate::runs::members::RESERVED_NAMES;

/// Headings for the column of file and folder names, in order of preference.
const NAME_HEADINGS: [&str; 5] = ["submission", "folder", "file", "name", "id"];

/// Gives every submission an alias, and notes who is missing on either side.
pub fn apply(path: &Path, class: &mut Class) -> Result<()> {
    let (text, file) = (read_text(path)?, path.display());
    let mut entries = entries(&text).with_context(|| format!("cannot read the roster {file}"))?;
    let mut unlisted = Vec::new();
    for submission in &mut class.submissions {
        let listed = entries.remove(&submission.name.to_lowercase());
        submission.alias = Some(listed.map_or_else(
            || {
                unlisted.push(submission.name.as_str());
                // Without the roster, nobody can work out whose this is.
                let hash = cache::key(&[text.as_bytes(), submission.name.as_bytes()]);
                format!("anonymous-{}", &hash.to_hex()[..8])
            },
            |(_, alias)| alias,
        ));
    }
    if !unlisted.is_empty() {
        let names = unlisted.join(", ");
        class.notes.push(format!("Not on the roster, and so published as anonymous: {names}."));
    }
    class.absent = entries.into_values().map(|(name, _)| name).collect();
    if !class.absent.is_empty() {
        let names = class.absent.join(", ");
        class.notes.push(format!("On the roster, with no submission: {names}."));
    }
    Ok(())
}

/// Each name and alias, under the name in lower case.
fn entries(text: &str) -> Result<BTreeMap<String, (String, String)>> {
    let mut rows = corpus::rows(text)?;
    let column = |cells: &[String], heading: &str| {
        cells.iter().position(|cell| cell.eq_ignore_ascii_case(heading))
    };
    let (mut name_at, mut alias_at) = (0, 1);
    if let Some(at) = rows.iter().position(|(_, cells)| column(cells, "alias").is_some()) {
        let (line, header) = &rows[at];
        let names = NAME_HEADINGS.iter().find_map(|heading| column(header, heading));
        (name_at, alias_at) = names.zip(column(header, "alias")).with_context(|| {
            format!("line {line} has no heading `submission` for the file and folder names")
        })?;
        rows.drain(..=at);
    } else if let Some((line, _)) = rows.iter().find(|(_, cells)| cells.len() > 2) {
        // The second of many columns may well be a real name.
        bail!("line {line} has over two columns; head the right ones `submission` and `alias`");
    }
    let (mut entries, mut aliases) =
        (BTreeMap::new(), BTreeSet::from(RESERVED_NAMES.map(String::from)));
    for (line, cells) in &rows {
        let cell = |at: usize| cells.get(at).filter(|cell| !cell.is_empty());
        let (Some(name), Some(alias)) = (cell(name_at), cell(alias_at)) else {
            bail!("line {line} needs a submission's name, a comma and an alias");
        };
        let (name, alias) = (name_of(name), one_line(alias, 64));
        ensure!(
            aliases.insert(alias.to_lowercase()),
            "line {line} has the alias {alias:?}, which is taken; choose another"
        );
        ensure!(
            entries.insert(name.to_lowercase(), (name.clone(), alias)).is_none(),
            "line {line} lists {name} again; keep one of its lines"
        );
    }
    ensure!(!entries.is_empty(), "it lists nobody; each line is a submission's name and an alias");
    Ok(entries)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roster_reads_the_same_however_a_spreadsheet_saved_it() {
        let plain = entries("team 1,red fox\nteam-2.rs,owl\n").unwrap();
        assert_eq!(plain["team-1"], ("team-1".to_owned(), "red fox".to_owned()));
        for text in [
            "submission\talias\r\nteam 1\tred fox\r\n\r\nteam-2\towl",
            "Autumn term;;\nAlias;Name;Submission\n\"red fox\";x;team 1\nowl;y;team-2\n",
        ] {
            assert_eq!(entries(text).unwrap(), plain);
        }
    }

    #[test]
    fn a_doubtful_roster_is_refused_with_its_line() {
        for text in ["a,owl\nb,Owl\n", "a,owl\nA.rs,fox\n", "a,owl\nb,\n", "a,owl\nb,x,fox\n"] {
            assert!(entries(text).unwrap_err().to_string().contains("line 2"), "{text}");
        }
    }
}
