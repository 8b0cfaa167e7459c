//! The files of a run beyond `results.json`: the classes, the logs, and neighbours for `similar`.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Figures;
use crate::classes::graph::Neighbours;
use crate::data::corpus::Corpus;
use crate::runs::members::Member;
use crate::runs::spreadsheet::cell;
use crate::runs::{Staging, record};

const NAME: &str = "neighbours";

/// Each candidate's nearest neighbours under each metric, before any re-parsing.
#[derive(Serialize, Deserialize)]
pub struct Record {
    /// The candidates in lexical order, each with its count.
    pub words: Vec<(String, usize)>,
    pub metrics: Vec<(String, Vec<Nearby>)>,
}

/// One word's neighbours, best first, as their places in [`Record::words`] and their similarities.
pub type Nearby = Vec<(u32, f32)>;

impl Record {
    /// How many neighbours of each word are kept.
    pub const KEPT: usize = 20;

    pub(super) fn new(
        corpus: &Corpus,
        members: &[Member],
        neighbours: &[Option<Neighbours>],
    ) -> Self {
        let word = |row| (corpus.spelling(row).to_owned(), corpus.count(row));
        let metric = |(member, lists): (&Member, &Option<Neighbours>)| {
            let lists = lists.as_ref()?.iter();
            let nearest = lists.map(|list| {
                list.iter().take(Self::KEPT).map(|near| (near.row, near.similarity)).collect()
            });
            Some((member.name.clone(), nearest.collect()))
        };
        Self {
            words: (0..corpus.text.candidates.len()).map(word).collect(),
            metrics: members.iter().zip(neighbours).filter_map(metric).collect(),
        }
    }

    pub fn read(run: &Path) -> Result<Self> {
        record::read(run, NAME)
    }

    pub fn write(&self, figures: &Figures, folder: &Staging) -> Result<()> {
        let mut table = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
        for class in &figures.classes {
            for word in &class.members {
                table.write_record([cell(&class.name).as_ref(), cell(word).as_ref()])?;
            }
        }
        folder.write("classes.tsv", table.into_inner()?)?;
        // A file that did not load may have any name, so only members' logs become files.
        for row in figures.metrics.iter().filter(|row| row.plugin.is_some() && !row.log.is_empty())
        {
            folder.write(&format!("logs/{}.txt", row.name), &row.log)?;
        }
        record::write(folder, NAME, self)
    }
}
