//! A finished `wsd` run, and the files that it writes.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;
use sensemble_api::wire::Block;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::combiners::Tables;
use super::data::{InventorySense, LexicalSample, Split};
use super::feedback::feedback;
use super::first_tier::HeldOutVotes;
use super::predict::write_tagger;
use super::scoring::{Item, Probabilities, Role, Votes, WsdResults, board};
use crate::datasets::{answer_field, answer_line};
use crate::evaluation::Board;
use crate::experiment::wsd::{Graded, Settings};
use crate::store::{Staging, record};
use crate::tasks::feedback::Feedback;
use crate::tasks::scored::{Answers, Scored, lowest_share};

pub struct Run {
    pub settings: Settings,
    pub results: WsdResults,
    pub sample: LexicalSample,
    pub scores: Scores,
    pub votes: Votes,
    pub probabilities: Probabilities,
    /// What each plugin printed.
    pub logs: Vec<(String, String)>,
    /// For each submission, when a class is graded.
    pub before_test: BTreeMap<String, HeldOutVotes>,
    pub stored: Stored,
}

/// What each classifier wants to be given back in `predict`.
pub type Stored = BTreeMap<String, Block<u8>>;

/// The first tier, trained on all training data.
#[derive(Serialize, Deserialize)]
pub struct Scores {
    pub split: Split,
    /// For each system that [`Role::is_member`], in their order.
    pub tables: Tables,
}

impl Scored for Run {
    fn settings(&self) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(&self.settings)
    }

    fn board(&self) -> Board {
        board(&self.results, &self.votes, None)
    }

    fn divided_boards(&self, share: f64) -> [Board; 2] {
        // The seed depends on the test labels, so a plugin cannot tell which instances are public.
        let seed = xxh3_64_with_seed(self.results.data.hash.as_bytes(), 0);
        let rank = |item: &Item| {
            xxh3_64_with_seed(&self.sample.fingerprints[item.instance].to_le_bytes(), seed)
        };
        let is_public =
            lowest_share(&Vec::from_iter(self.votes.test.items.iter().map(rank)), share);
        let is_private = Vec::from_iter(is_public.iter().map(|is_public| !is_public));
        [is_public, is_private].map(|is_kept| board(&self.results, &self.votes, Some(&is_kept)))
    }

    fn feedback(&self, name: &str) -> Feedback {
        let system = self.results.systems.iter().find(|system| system.name == name);
        let system = system.expect("each submission has a row");
        feedback(system, self.before_test.get(name), &self.scores.split.lexelts, &self.sample)
    }

    fn answers(&self) -> Answers<'_> {
        let mut answers = Answers { by_plugin: Vec::new(), obvious: Vec::new() };
        let (rival, obvious) = match self.results.graded {
            Graded::Classifiers => (Role::Classifier, Role::Baseline),
            Graded::Combiners => (Role::Combiner, Role::Ensemble),
        };
        for (column, system) in self.results.systems.iter().enumerate() {
            let tables = [&self.votes.held_out, &self.votes.test];
            let votes = tables.iter().flat_map(|table| &table.votes[column]).map(|sense| sense.0);
            let score = system.held_out.or(system.test);
            if system.role == obvious {
                answers.obvious = votes.collect();
            } else if system.role == rival && score.is_some_and(|it| 2 * it.attempted > it.total) {
                answers.by_plugin.push((&system.name, votes.collect()));
            }
        }
        answers
    }

    fn write(&self, folder: &Staging) -> Result<()> {
        let writers: [&(dyn Fn() -> Result<()> + Sync); 7] = [
            &|| write_tagger(&self.sample, folder),
            &|| {
                let Some(glosses) = &self.sample.glosses else { return Ok(()) };
                record::write(folder, "dictionary", &**glosses)?;
                record::write(folder, "stored", &self.stored)
            },
            &|| record::write(folder, "corpus", &self.sample),
            &|| record::write(folder, "votes", &self.votes),
            &|| record::write(folder, "scores", &self.scores),
            &|| record::write(folder, "ensemble", &self.probabilities),
            &|| self.write_answers(folder),
        ];
        writers.par_iter().try_for_each(|write| write())?;
        self.logs.iter().try_for_each(|(name, log)| folder.write_log(name, log))
    }
}

impl Run {
    fn write_answers(&self, folder: &Staging) -> Result<()> {
        let Votes { inventories, test, .. } = &self.votes;
        let start = |item: &Item| answer_line(&inventories[item.lexelt].lexelt, &item.id, "");
        let starts: Vec<String> = test.items.iter().map(start).collect();
        let senses: Vec<Vec<_>> = inventories
            .iter()
            .map(|lexelt| lexelt.senses.iter().map(|sense| answer_field(sense)).collect())
            .collect();
        let systems = self
            .results
            .systems
            .par_iter()
            .zip(&test.votes)
            .filter(|(system, _)| system.role != Role::Rejected);
        systems.try_for_each(|(system, votes)| {
            let mut text = String::new();
            for ((item, start), &vote) in test
                .items
                .iter()
                .zip(&starts)
                .zip(votes)
                .filter(|&(_, &vote)| vote != InventorySense::NONE)
            {
                text.extend([start, &*senses[item.lexelt][vote.index()], "\n"]);
            }
            folder.write(&format!("answers/{}.txt", system.name), text)
        })
    }
}
