//! Locates the targets of a table or an XML file that has an instance for each.

use anyhow::Result;

use super::location::{Cursor, Location, offsets};
use crate::datasets::draft::{Anchor, Draft};
use crate::datasets::faults::{Unclear, skipped};
use crate::datasets::formats::Contents;
use crate::datasets::tokenised::{Target, Targeted, Tokenised};
use crate::text::alignment::{is_blank, source_ranges, trimmed};
use crate::text::{Instances, Language};

/// `rows` has the line and the cells of each draft, and `xml` the text that they came from, if
/// that is no table. It gives the instances, their locations and notes.
pub fn locate(
    contents: Contents,
    rows: Vec<Location>,
    xml: Option<&str>,
    language: &Language,
    unclear: Unclear,
) -> Result<(Instances, Vec<Location>, Vec<String>)> {
    let Contents { drafts, mut notes, .. } = contents.finish();
    let described = |(draft, row): (&Draft, Location)| {
        (Location { text: draft.text.as_str().into(), ..row }, draft.head(), draft.anchor)
    };
    let rows = Vec::from_iter(drafts.iter().zip(rows).map(described));
    let Targeted { instances, guesses, faults, targets } = Tokenised::new(drafts).finish(language);
    unclear.check(&faults)?;
    notes.extend(skipped("Rows", &faults).into_iter().chain(guesses.notes()));
    let (mut cursor, mut locations) = (Cursor::new(xml.unwrap_or_default()), Vec::new());
    for ((mut location, head, anchor), target) in rows.into_iter().zip(targets) {
        let text = &location.text;
        let head = match (target, head) {
            (Target::Marked, Some(head)) => head,
            (Target::Found(places), _) => source_ranges(text, Some(places)).remove(0),
            _ => continue,
        };
        location.target = trimmed(text, head.clone(), is_blank);
        let (start, form) = (location.target.start, location.form());
        location.offsets = match (anchor, xml) {
            (Anchor::Text, None) => offsets(text[..start].chars().count(), form),
            (Anchor::Cell(at), _) => offsets(at + text[head.start..start].chars().count(), form),
            (Anchor::File(at), Some(xml)) => {
                cursor.advance_to(at);
                let is_verbatim = xml[at..].starts_with(form) && !form.contains(['\r', '\n']);
                let offsets = offsets(cursor.column, form).filter(|_| is_verbatim);
                location.line = cursor.lines + 1;
                offsets
            }
            _ => None,
        };
        locations.push(location);
    }
    Ok((instances, locations, notes))
}
