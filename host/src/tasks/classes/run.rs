//! A finished `classes` run, and the files that it writes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;

use super::board::board;
use super::gold::divide_gold;
use super::grow::StoredGraph;
use super::metrics::Findings;
use super::neighbours::NeighbourTable;
use super::results::ClassResults;
use super::scoring::Scorer;
use super::{outside, sentences};
use crate::datasets::corpus::Corpus;
use crate::engine::Participants;
use crate::evaluation::Board;
use crate::experiment::classes::Settings;
use crate::plugins::{Failure, FailureKind};
use crate::store::cache::Key;
use crate::store::csv::{Csv, cell, for_excel};
use crate::store::{Staging, record};
use crate::tasks::feedback::Feedback;
use crate::tasks::scored::{Answers, Scored};

const SHOWN_SENTENCES: usize = 3;
const SHOWN_WORDS: usize = 60;
const SHOWN_NEIGHBOURS: usize = 8;
/// Two metrics are compared on this many neighbours of each word.
const COMPARED_NEIGHBOURS: usize = 3;
const NO_NEIGHBOUR: u32 = u32::MAX;

pub struct Run {
    pub results: ClassResults,
    pub(super) settings: Settings,
    pub(super) participants: Participants,
    pub(super) corpus: Corpus,
    pub(super) corpus_hash: Key,
    pub(super) found: Findings,
    pub(super) neighbours: NeighbourTable,
    /// If so, whatever a metric says could tell which words are tested.
    pub(super) has_gold_candidates: bool,
}

impl Run {
    /// A few uses of each word that is in a class: the text before it, and the text after it.
    pub fn examples(&self) -> BTreeMap<&str, Vec<[String; 2]>> {
        let chosen = sentences::choose(&self.corpus, SHOWN_SENTENCES);
        let uses = |&row: &usize| {
            let shown = chosen[row].iter().take(SHOWN_SENTENCES);
            (self.corpus.spelling(row), shown.map(|it| it.sides(&self.corpus)).collect())
        };
        self.found.ensemble.classes().iter().flatten().map(uses).collect()
    }
}

impl Scored for Run {
    fn settings(&self) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(&self.settings)
    }

    fn board(&self) -> Board {
        board(&self.results)
    }

    fn divided_boards(&self, share: f64) -> [Board; 2] {
        // `split` has divided the words by the seed itself.
        divide_gold(&self.corpus, share, !self.settings.seed).map(|gold| {
            let scorer = Scorer::new(&self.corpus, &gold);
            board(&scorer.results(
                self.settings.method,
                &self.participants,
                &self.found,
                self.corpus_hash,
            ))
        })
    }

    fn feedback(&self, name: &str) -> Feedback {
        let Participants { members, rejected, .. } = &self.participants;
        let Some(at) = members.iter().position(|member| member.name == name) else {
            let file = rejected.iter().find(|file| file.name == name);
            let failure = file.map(|file| Failure::verbatim(FailureKind::Load, file.to_string()));
            return Feedback { failure, ..Feedback::default() };
        };
        let (outcome, table) = (&self.found.metrics[at].outcome, &self.neighbours);
        let failure = outcome.faults.first().map(|fault| fault.failure.clone());
        if self.has_gold_candidates {
            return Feedback { failed_on_test: failure.is_some(), ..Feedback::default() };
        }
        let mut common = Vec::from_iter(0..table.words.len());
        common.sort_by_key(|&word| Reverse(table.words[word].1));
        // Evenly spaced, since the very commonest are all function words.
        let shown = common.iter().step_by((common.len() / 4 / SHOWN_WORDS).max(1));
        let spell = |word: usize| table.words[word].0.clone();
        let own = table.metrics.iter().find(|(other, _)| other == name);
        let neighbours = own.into_iter().flat_map(|(_, lists)| {
            shown.clone().take(SHOWN_WORDS).map(|&word| {
                let nearest = lists[word].iter().take(SHOWN_NEIGHBOURS);
                (spell(word), nearest.map(|&(near, _)| spell(near as usize)).collect())
            })
        });
        Feedback {
            failure,
            cost: Some(outcome.cost),
            log: outcome.log.clone(),
            neighbours: neighbours.collect(),
            ..Feedback::default()
        }
    }

    fn answers(&self) -> Answers<'_> {
        let by_plugin = self.neighbours.metrics.iter().map(|(name, lists)| {
            let nearest = lists.iter().flat_map(|list| {
                (0..COMPARED_NEIGHBOURS)
                    .map(|at| list.get(at).map_or(NO_NEIGHBOUR, |&(near, _)| near))
            });
            (name.as_str(), nearest.collect())
        });
        let obvious = vec![NO_NEIGHBOUR; self.neighbours.words.len() * COMPARED_NEIGHBOURS];
        Answers { by_plugin: by_plugin.collect(), obvious }
    }

    fn write(&self, folder: &Staging) -> Result<()> {
        let mut table = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
        let mut members = Csv::new(["class", "word", "count", "fit"]);
        for class in &self.results.classes {
            for ((word, count), fit) in class.members.iter().zip(&class.counts).zip(&class.fits) {
                table.write_record([cell(&class.name).as_ref(), cell(word).as_ref()])?;
                members.row([&class.name, word, &count.to_string(), &format!("{fit:.3}")]);
            }
        }
        folder.write("classes.tsv", table.into_inner()?)?;
        folder.write("members.csv", for_excel(members.into_bytes()))?;
        if let Some(gold) = &self.corpus.gold {
            record::write(folder, outside::GOLD, &Scorer::new(&self.corpus, gold).gold_words())?;
        }
        StoredGraph::write(&self.corpus, &self.found.graph, folder)?;
        for (member, found) in self.participants.members.iter().zip(&self.found.metrics) {
            folder.write_log(&member.name, &found.outcome.log)?;
        }
        self.neighbours.write(folder)
    }
}
