//! Tests of the readers through their public functions, on small files.

mod benchmarks;
mod containers;
mod properties;
mod scoring;
mod senseval;
mod tables;
mod targets;
mod tokens;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use flate2::{Compression, write::GzEncoder};
use tempfile::TempDir;

use super::*;
use crate::input::*;
use crate::text::instances::{running_text, spelling};
use crate::text::*;

struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    /// A source whose training file is `input.txt`, a name that says nothing of its format.
    fn source(&self, content: impl AsRef<[u8]>) -> Source {
        Source { train: self.write("input.txt", content), ..Source::default() }
    }
}

fn read(content: impl AsRef<[u8]>, language: &str) -> Result<Dataset> {
    load(&Scratch::new().source(content), Some(language))
}

/// The instances of a text that needs no labels, or `None` if it is in no known format.
fn parse(text: &str) -> Result<Option<Instances>> {
    let columns = Columns::new(&Headings::new())?;
    let contents = formats::recognise::instances(text, &draft::Place::of("input"), &columns)?;
    let Some(contents) = contents else { return Ok(None) };
    let read = tokenised::Tokenised::new(contents.finish().drafts).finish(&Language::parse("en")?);
    Unclear::Error.check(&read.faults)?;
    Ok(Some(read.instances))
}

/// Each instance's tokens with spaces between them, the target in `<>` and satellites in `{}`.
fn contexts(instances: &Instances) -> Vec<String> {
    let context = |item: &Instance| {
        let shown = item.tokens.iter().enumerate().map(|(at, &token)| {
            match spelling(&instances.spellings, token) {
                word if at == item.target => format!("<{word}>"),
                word if token & SATELLITE != 0 => format!("{{{word}}}"),
                word => word.to_owned(),
            }
        });
        shown.collect::<Vec<_>>().join(" ")
    };
    instances.items.iter().map(context).collect()
}

fn senses(instances: &Instances) -> Vec<String> {
    instances.items.iter().map(|item| item.senses.join("+")).collect()
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, parts: &[&str]) {
    let message = format!("{:#}", result.err().expect("this should have been an error"));
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in: {message}");
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// An instance on one line. Each of its `senses` gets an answer element.
fn instance(id: &str, senses: &[&str], context: &str) -> String {
    let answers: String =
        senses.iter().map(|sense| format!("<answer senseid=\"{sense}\"/>")).collect();
    format!("<instance id=\"{id}\">{answers}<context>{context}</context></instance>\n")
}

/// A lexelt with no root element around it. Its first instance is on line 2.
fn lexelt(name: &str, instances: &[String]) -> String {
    format!("<lexelt item=\"{name}\">\n{}</lexelt>\n", instances.concat())
}
