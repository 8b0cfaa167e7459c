//! The neighbours that a run keeps for `similar`.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::metrics::MetricFindings;
use crate::datasets::corpus::Corpus;
use crate::engine::Member;
use crate::store::{Staging, record};

pub(super) const NAME: &str = "neighbours";

/// Each candidate's nearest neighbours under each metric, before any re-parsing.
#[derive(Serialize, Deserialize)]
pub struct NeighbourTable {
    /// The candidates in lexical order, each with its count.
    pub words: Vec<(String, usize)>,
    pub metrics: Vec<(String, Vec<Nearby>)>,
}

/// One word's neighbours, best first, as their places in [`NeighbourTable::words`] and their similarities.
pub type Nearby = Vec<(u32, f32)>;

impl NeighbourTable {
    /// How many neighbours of each word are kept.
    pub const KEPT: usize = 20;

    pub(super) fn new(corpus: &Corpus, members: &[Member], found: &[MetricFindings]) -> Self {
        let word = |row| (corpus.spelling(row).to_owned(), corpus.count(row));
        let metric = |(member, found): (&Member, &MetricFindings)| {
            let lists = found.outcome.output.as_ref()?.iter();
            let nearest = lists.map(|list| {
                list.iter().take(Self::KEPT).map(|near| (near.row, near.similarity)).collect()
            });
            Some((member.name.clone(), nearest.collect()))
        };
        Self {
            words: (0..corpus.text.candidates.len()).map(word).collect(),
            metrics: members.iter().zip(found).filter_map(metric).collect(),
        }
    }

    pub fn read(run: &Path) -> Result<Self> {
        record::read(run, NAME)
    }

    pub(super) fn write(&self, folder: &Staging) -> Result<()> {
        record::write(folder, NAME, self)
    }
}
