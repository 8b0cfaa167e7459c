//! The lines that `sensemble predict` writes.

use std::collections::BTreeMap;

use serde_json::json;

use crate::store::csv::cell;
use crate::tasks::wsd::Prediction;
use crate::text::one_line;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// For a person at a terminal.
    Readable,
    /// Tab-separated, with a column for each member.
    Table,
    Json,
}

pub fn header(layout: Layout, members: &[String]) -> String {
    let columns = ["id", "word", "form", "sense", "confidence"]
        .into_iter()
        .chain(members.iter().map(String::as_str));
    if layout == Layout::Table { table_row(columns) } else { String::new() }
}

pub fn line(layout: Layout, members: &[String], prediction: &Prediction) -> String {
    let Prediction { id, lexelt, context: [before, form, after], sense, confidence, votes } =
        prediction;
    let cast = || {
        members
            .iter()
            .zip(votes)
            .filter_map(|(member, vote)| Some((member.as_str(), vote.as_deref()?)))
    };
    match layout {
        Layout::Table => {
            let confidence = sense.as_ref().map_or(String::new(), |_| format!("{confidence:.3}"));
            let own = [id, lexelt, form, sense.as_deref().unwrap_or(""), &confidence];
            table_row(own.into_iter().chain(votes.iter().map(|vote| vote.as_deref().unwrap_or(""))))
        }
        Layout::Json => {
            let confidence = sense.as_ref().map(|_| (f64::from(*confidence) * 1e4).round() / 1e4);
            let votes = BTreeMap::from_iter(cast());
            let fields = json!({"id": id, "word": lexelt, "form": form, "sense": sense, "confidence": confidence, "votes": votes});
            format!("{fields}\n")
        }
        Layout::Readable => {
            let verdict = sense.as_ref().map_or("no answer".to_owned(), |sense| {
                format!("{sense} ({:.0}%)", 100.0 * confidence)
            });
            let mut camps: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
            cast().for_each(|(member, vote)| camps.entry(vote).or_default().push(member));
            let mut lines =
                vec![format!("{id}: {before}[[{form}]]{after}"), format!("{lexelt}: {verdict}")];
            lines.extend(
                camps
                    .iter()
                    .map(|(vote, members)| format!("votes for {vote}: {}", members.join(", "))),
            );
            Vec::from_iter(lines.iter().map(|line| one_line(line, usize::MAX))).join("\n  ") + "\n"
        }
    }
}

fn table_row<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    let mut row = String::new();
    for text in cells {
        row.extend(cell(text).chars().map(
            |character| {
                if character.is_control() { ' ' } else { character }
            },
        ));
        row.push('\t');
    }
    row.pop();
    row + "\n"
}
