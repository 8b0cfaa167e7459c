//! The lines that `sensemble predict` writes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::datasets::unlabelled::{Batch, Header, Location};
use crate::store::csv::cell;
use crate::tasks::wsd::{Meaning, Prediction, Predictor};
use crate::text::one_line;

const FIRST: [&str; 5] = ["id", "word", "form", "sense", "confidence"];
/// These follow the members' votes, so that scripts may count the columns before them.
const LOCATION: [&str; 3] = ["line", "start", "end"];

/// And these follow those, in a run with a dictionary.
const MEANING: [&str; 3] = ["synset", "definition", "alternatives"];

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
    has_dictionary: bool,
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
    #[serde(flatten)]
    meaning: Option<MeaningFields<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(flatten)]
    own: IndexMap<&'a str, &'a RawValue>,
}

#[derive(Serialize)]
struct MeaningFields<'a> {
    synset: Option<&'a str>,
    definition: Option<&'a str>,
    /// The next best senses, in order.
    alternatives: Vec<Alternative<'a>>,
}

#[derive(Serialize)]
struct Alternative<'a> {
    sense: &'a str,
    synset: Option<&'a str>,
    definition: &'a str,
    confidence: f64,
}

impl<'a> MeaningFields<'a> {
    fn new(Prediction { ranked, .. }: &'a Prediction) -> Self {
        let alternative =
            |Meaning { sense, synset, definition, confidence }: &'a Meaning| Alternative {
                sense,
                synset: synset.as_deref(),
                definition,
                confidence: rounded(*confidence),
            };
        Self {
            synset: ranked.first().and_then(|best| best.synset.as_deref()),
            definition: ranked.first().map(|best| best.definition.as_str()),
            alternatives: ranked.iter().skip(1).map(alternative).collect(),
        }
    }
}

fn rounded(probability: f32) -> f64 {
    (f64::from(probability) * 1e4).round() / 1e4
}

impl Writer {
    pub fn new(layout: Layout, predictor: &Predictor) -> Self {
        let (members, has_dictionary) = (predictor.members(), predictor.has_dictionary());
        Self { layout, members, has_dictionary, own: None }
    }

    /// A batch's lines, after the header if it is the first.
    pub fn lines(&mut self, header: &Header, batch: &Batch, predictions: &[Prediction]) -> String {
        let mut text = if self.own.is_none() { self.start(header) } else { String::new() };
        let all = predictions.par_iter().zip(&batch.locations).with_min_len(256);
        let mut rows = predictions.iter().zip(&batch.locations).peekable();
        match self.layout {
            Layout::Readable => text.par_extend(all.map(|row| self.readable(row))),
            Layout::Table => text.par_extend(all.map(|row| self.tab_separated(row))),
            Layout::Json => text.par_extend(all.map(|row| json_line(&self.fields(row)))),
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
        let last = LOCATION.into_iter().chain(MEANING.into_iter().filter(|_| self.has_dictionary));
        let ours = Vec::from_iter(FIRST.into_iter().chain(members).chain(last).chain(file));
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
            meaning: self.has_dictionary.then(|| MeaningFields::new(prediction)),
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
        let MeaningFields { synset, definition, alternatives } = MeaningFields::new(prediction);
        let alternatives = Vec::from_iter(alternatives.iter().map(|it| it.sense)).join("|");
        let meaning = [synset.unwrap_or(""), definition.unwrap_or(""), &alternatives];
        let meaning = meaning.into_iter().filter(|_| self.has_dictionary);
        let location = numbers.iter().map(String::as_str).chain(meaning).chain(at.file.as_deref());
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
        let mut lines = Vec::from_iter(lines.into_iter().chain(votes));
        if let Some((best, others)) = prediction.ranked.split_first() {
            // With every word of a text tagged, what it means matters more than who voted for it.
            let meaning = |Meaning { sense, synset, definition, confidence }: &Meaning| {
                let synset = synset.as_ref().map_or(String::new(), |name| format!(" {name}"));
                format!("{sense}{synset} ({:.0}%) {definition}", 100.0 * confidence)
            };
            lines.truncate(1);
            lines.push(format!("{lexelt}: {}", meaning(best)));
            let likely = others.iter().filter(|it| it.confidence >= 0.1);
            lines.extend(likely.map(|other| format!("or {}", meaning(other))));
        }
        let lines = lines.into_iter().map(|line| one_line(&line, usize::MAX));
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
