//! The lines that `sensemble predict` writes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::datasets::unlabelled::{Batch, Header, Location};
use crate::store::csv::cell;
use crate::tasks::wsd::Prediction;
use crate::text::one_line;

const FIRST: [&str; 5] = ["id", "word", "form", "sense", "confidence"];
/// These follow the members' votes, so that scripts may count the columns before them.
const LOCATION: [&str; 3] = ["line", "start", "end"];

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// For a person at a terminal.
    Readable,
    /// Tab-separated, with a column for each member.
    Table,
    Json,
    /// A JSON array for each line of the input.
    JsonPerLine,
}

pub struct Writer {
    layout: Layout,
    members: Vec<String>,
    /// The heading in the output of each of the input's own columns, once the first batch is in.
    own: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Fields<'a> {
    confidence: Option<f64>,
    form: &'a str,
    id: &'a str,
    sense: Option<&'a str>,
    votes: BTreeMap<&'a str, &'a str>,
    word: &'a str,
    line: usize,
    start: Option<usize>,
    end: Option<usize>,
    scores: BTreeMap<&'a str, f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(flatten)]
    own: IndexMap<&'a str, &'a RawValue>,
}

impl Writer {
    pub fn new(layout: Layout, members: Vec<String>) -> Self {
        Self { layout, members, own: None }
    }

    /// A batch's lines, after the header if it is the first.
    pub fn lines(&mut self, header: &Header, batch: &Batch, predictions: &[Prediction]) -> String {
        let mut text = if self.own.is_none() { self.start(header) } else { String::new() };
        let mut rows = predictions.iter().zip(&batch.locations).peekable();
        match self.layout {
            Layout::Readable => text.extend(rows.map(|row| self.readable(row))),
            Layout::Table => text.extend(rows.map(|row| self.tab_separated(row))),
            Layout::Json => text.extend(rows.map(|row| json_line(&self.fields(row)))),
            Layout::JsonPerLine => text.extend(batch.lines.clone().map(|line| {
                let rows = std::iter::from_fn(|| rows.next_if(|(_, at)| at.line == line));
                json_line(&Vec::from_iter(rows.map(|row| self.fields(row))))
            })),
        }
        text
    }

    /// Names the input's own columns, and gives the header row if the layout has one.
    fn start(&mut self, header: &Header) -> String {
        let members = self.members.iter().map(String::as_str);
        let file = header.has_files.then_some("file");
        let ours = Vec::from_iter(FIRST.into_iter().chain(members).chain(LOCATION).chain(file));
        let mut own: Vec<String> = Vec::new();
        for (at, (heading, _)) in header.columns.iter().enumerate() {
            let mut name =
                if heading.is_empty() { format!("column_{}", at + 1) } else { heading.clone() };
            while ours.contains(&&*name)
                || ["votes", "scores"].contains(&&*name)
                || own.contains(&name)
            {
                name.insert_str(0, "input_");
            }
            own.push(name);
        }
        let row = table_row(ours, own.iter().map(Cow::from));
        self.own = Some(own);
        if self.layout == Layout::Table { row } else { String::new() }
    }

    fn own(&self) -> &[String] {
        self.own.as_deref().unwrap_or_default()
    }

    fn votes<'a>(&'a self, prediction: &'a Prediction) -> impl Iterator<Item = (&'a str, &'a str)> {
        let votes = self.members.iter().zip(&prediction.votes);
        votes.filter_map(|(member, vote)| Some((member.as_str(), vote.as_deref()?)))
    }

    fn fields<'a>(&'a self, (prediction, at): (&'a Prediction, &'a Location)) -> Fields<'a> {
        let rounded = |probability: f32| (f64::from(probability) * 1e4).round() / 1e4;
        let Prediction { id, lexelt, sense, confidence, scores, .. } = prediction;
        Fields {
            confidence: sense.as_ref().map(|_| rounded(*confidence)),
            form: at.form(),
            id,
            sense: sense.as_deref(),
            votes: self.votes(prediction).collect(),
            word: lexelt,
            line: at.line,
            start: at.offsets.as_ref().map(|offsets| offsets.start),
            end: at.offsets.as_ref().map(|offsets| offsets.end),
            scores: scores.iter().map(|(sense, score)| (&**sense, rounded(*score))).collect(),
            file: at.file.as_deref(),
            own: at.cells.iter().map(|(column, json)| (&*self.own()[*column], &**json)).collect(),
        }
    }

    fn tab_separated(&self, (prediction, at): (&Prediction, &Location)) -> String {
        let Prediction { id, lexelt, sense, confidence, votes, .. } = prediction;
        let confidence = sense.as_ref().map_or(String::new(), |_| format!("{confidence:.3}"));
        let first = [id, lexelt, at.form(), sense.as_deref().unwrap_or(""), &confidence];
        let votes = votes.iter().map(|vote| vote.as_deref().unwrap_or(""));
        let (start, end) = at.offsets.as_ref().map(|at| (at.start, at.end)).unzip();
        let numbers =
            [Some(at.line), start, end].map(|n| n.map_or(String::new(), |n| n.to_string()));
        let location = numbers.iter().map(String::as_str).chain(at.file.as_deref());
        let mut own = vec![Cow::from(""); self.own().len()];
        for (column, json) in at.cells.iter() {
            let text = serde_json::from_str::<Option<String>>(json.get());
            own[*column] = text.map_or(json.get().into(), |text| text.unwrap_or_default().into());
        }
        table_row(first.into_iter().chain(votes).chain(location), own)
    }

    fn readable(&self, (prediction, at): (&Prediction, &Location)) -> String {
        let Prediction { id, lexelt, context: [before, form, after], sense, confidence, .. } =
            prediction;
        let verdict = sense.as_ref().map_or("no answer".to_owned(), |sense| {
            format!("{sense} ({:.0}%)", 100.0 * confidence)
        });
        let mut voters: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        self.votes(prediction)
            .for_each(|(member, vote)| voters.entry(vote).or_default().push(member));
        let file = at.file.as_ref().map_or(String::new(), |file| format!("{file}, "));
        let lines =
            [format!("{file}{id}: {before}[[{form}]]{after}"), format!("{lexelt}: {verdict}")];
        let votes = voters
            .iter()
            .map(|(vote, members)| format!("votes for {vote}: {}", members.join(", ")));
        let lines = lines.into_iter().chain(votes).map(|line| one_line(&line, usize::MAX));
        Vec::from_iter(lines).join("\n  ") + "\n"
    }
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("its keys are strings") + "\n"
}

/// Our cells and then the input's own, on one line.
fn table_row<'a>(
    ours: impl IntoIterator<Item = &'a str>,
    own: impl IntoIterator<Item = Cow<'a, str>>,
) -> String {
    let plain = |text: &str| cell(text).replace(char::is_control, " ");
    // A reader of CSV would take a sentence's first quotation mark for the start of a quoted cell.
    let quoted = |text: Cow<str>| match plain(&text) {
        text if text.starts_with('"') => format!("\"{}\"", text.replace('"', "\"\"")),
        text => text,
    };
    Vec::from_iter(ours.into_iter().map(plain).chain(own.into_iter().map(quoted))).join("\t") + "\n"
}
