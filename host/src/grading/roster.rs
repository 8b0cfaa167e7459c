//! Reads the roster, which gives each submitter an alias for the published board.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use unicode_normalization::UnicodeNormalization;

use super::submissions::{Class, name_of};
use crate::input::Decoder;
use crate::input::table::{Row, Table};
use crate::plugins::RESERVED_NAMES;
use crate::store::cache;
use crate::text::one_line;

/// Headings for the column of file and folder names, in order of preference.
const NAME_HEADINGS: [&str; 5] = ["submission", "folder", "file", "name", "id"];

/// Gives every submission an alias, and notes who is missing on either side.
pub fn apply(path: &Path, class: &mut Class) -> Result<()> {
    let decoder = Decoder::default();
    let (text, file) = (decoder.read(path)?, path.display());
    class.notes.extend(decoder.notes());
    let mut entries = entries(&text).with_context(|| format!("cannot read the roster {file}"))?;
    let mut unlisted = Vec::new();
    for submission in &mut class.submissions {
        let listed = entries.remove(&folded(&submission.name));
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

/// A file name from macOS has its accents apart from their letters, and a spreadsheet does not.
fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// Each name and alias, under the folded name.
fn entries(text: &str) -> Result<BTreeMap<String, (String, String)>> {
    let Table { header, rows } = Table::of_names(text, |row| row.has("alias"))?;
    let (mut name_at, mut alias_at) = (0, 1);
    if let Some(header) = header {
        let names = NAME_HEADINGS.iter().find_map(|heading| header.column(heading).transpose());
        (name_at, alias_at) =
            names.transpose()?.zip(header.column("alias")?).with_context(|| {
                format!(
                    "line {} has no heading `submission` for the file and folder names",
                    header.line
                )
            })?;
    } else if let Some(Row { line, .. }) = rows.iter().find(|row| row.width() > 2) {
        // The second of many columns may well be a real name.
        bail!("line {line} has over two columns; head the right ones `submission` and `alias`");
    }
    let (mut entries, mut aliases) =
        (BTreeMap::new(), BTreeSet::from(RESERVED_NAMES.map(String::from)));
    for row @ Row { line, .. } in &rows {
        let (Some(name), Some(alias)) = (row.cell(name_at), row.cell(alias_at)) else {
            bail!("line {line} needs a submission's name, a comma and an alias");
        };
        let (name, alias) = (name_of(name), one_line(alias, 64));
        ensure!(
            aliases.insert(folded(&alias)),
            "line {line} has the alias {alias:?}, which is taken; choose another"
        );
        ensure!(
            entries.insert(folded(&name), (name.clone(), alias)).is_none(),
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
