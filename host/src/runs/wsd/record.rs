//! What a `wsd` run keeps beyond its figures: text, folds, score tables and votes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, bail};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::first_tier::Rehearsal;
use super::second_tier::Tables;
use super::{Figures, Role};
use crate::data::{answer_field, answer_line};
use crate::runs::{self, Results, Staging, record};
use crate::wsd::{Corpus, Inventory, Item, NO_ANSWER, Sheet, Split, by_lexelt};

pub struct Record {
    pub corpus: Corpus,
    pub scores: Scores,
    pub votes: Votes,
    /// What each plugin printed.
    pub logs: Vec<(String, String)>,
    /// One for each submission, when a class is graded.
    pub rehearsals: BTreeMap<String, Rehearsal>,
}

/// The first tier, trained on all training data.
#[derive(Default, Serialize, Deserialize)]
pub struct Scores {
    pub split: Split,
    /// For each system that [`Role::is_member`], in their order.
    pub tables: Tables,
}

/// Sheets with a column for each of [`Figures::systems`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Votes {
    /// Sorted by lexelt.
    pub inventories: Vec<Inventory>,
    /// The training instances. An ensemble's votes here flatter it, since it was fitted on them.
    pub held_out: Sheet,
    /// The test instances, which in an outer cross-validation are the training instances.
    pub test: Sheet,
}

impl Votes {
    /// Sheets for a split's held-out instances and for these test instances, with no votes yet.
    pub fn blank(corpus: &Corpus, split: &Split, mut test: Vec<usize>) -> Self {
        let mut held_out = Vec::from_iter(split.held_out());
        let train = split.words.iter().flat_map(|word| &word.train);
        let lexelts = by_lexelt(corpus, train.chain(&test).copied());
        let inventories = lexelts.into_iter().map(|(lexelt, instances)| {
            let senses = BTreeSet::from_iter(
                instances.iter().flat_map(|&index| &corpus.instances[index].senses),
            );
            Inventory { lexelt: lexelt.to_owned(), senses: senses.into_iter().cloned().collect() }
        });
        let mut votes = Self {
            inventories: inventories.collect(),
            held_out: Sheet::default(),
            test: Sheet::default(),
        };
        held_out.sort();
        test.sort();
        votes.held_out.items =
            held_out.into_par_iter().map(|index| votes.item(corpus, index)).collect();
        votes.test.items = test.into_par_iter().map(|index| votes.item(corpus, index)).collect();
        votes
    }

    fn item(&self, corpus: &Corpus, index: usize) -> Item {
        let instance = &corpus.instances[index];
        let word = self.inventory_of(&instance.lexelt);
        let senses = &self.inventories[word].senses;
        let number = |sense: &String| senses.partition_point(|other| other < sense) as u32;
        let mut gold: Vec<u32> = instance.senses.iter().map(number).collect();
        // A key cannot hold a space, so its `river_bank` is the training data's `river bank`.
        for sense in instance
            .senses
            .iter()
            .filter(|sense| index >= corpus.train_count && sense.contains('_'))
        {
            let alike = |other: &&String| {
                other.len() == sense.len() && *other != sense && answer_field(other) == **sense
            };
            gold.extend(senses.iter().filter(alike).map(number));
        }
        Item { instance: index, id: instance.id.clone(), word, gold }
    }

    pub fn inventory_of(&self, lexelt: &str) -> usize {
        self.inventories.partition_point(|inventory| inventory.lexelt.as_str() < lexelt)
    }

    /// The name of the sense that was voted for.
    pub fn sense(&self, item: &Item, vote: u32) -> Option<&str> {
        (vote != NO_ANSWER).then(|| self.inventories[item.word].senses[vote as usize].as_str())
    }

    pub fn read(run: &Path) -> Result<Self> {
        record::read(run, "votes")
    }
}

/// The results of a `wsd` run's folder, and the figures in them.
pub fn read_figures(run: &Path) -> Result<(Results, Figures)> {
    let results = Results::read(run)?;
    match &results.figures {
        runs::Figures::Wsd(figures) => Ok((results.clone(), (**figures).clone())),
        _ => bail!("{} is not a single run of `task: wsd`", run.display()),
    }
}

pub fn read_corpus(run: &Path) -> Result<Corpus> {
    record::read(run, "corpus")
}

impl Record {
    /// Reads everything but the logs and rehearsals.
    pub fn read(run: &Path) -> Result<Self> {
        let (corpus, scores) = rayon::join(|| read_corpus(run), || record::read(run, "scores"));
        Ok(Self {
            corpus: corpus?,
            scores: scores?,
            votes: Votes::read(run)?,
            logs: Vec::new(),
            rehearsals: BTreeMap::new(),
        })
    }

    pub fn write(&self, figures: &Figures, folder: &Staging) -> Result<()> {
        let writers: [&(dyn Fn() -> Result<()> + Sync); 4] = [
            &|| record::write(folder, "corpus", &self.corpus),
            &|| record::write(folder, "votes", &self.votes),
            &|| record::write(folder, "scores", &self.scores),
            &|| self.write_answers(figures, folder),
        ];
        writers.par_iter().try_for_each(|write| write())?;
        self.logs.iter().try_for_each(|(name, log)| folder.write(&format!("logs/{name}.txt"), log))
    }

    fn write_answers(&self, figures: &Figures, folder: &Staging) -> Result<()> {
        let Votes { inventories, test, .. } = &self.votes;
        let start = |item: &Item| answer_line(&inventories[item.word].lexelt, &item.id, "");
        let starts: Vec<String> = test.items.iter().map(start).collect();
        let senses: Vec<Vec<_>> = inventories
            .iter()
            .map(|word| word.senses.iter().map(|sense| answer_field(sense)).collect())
            .collect();
        let systems = figures
            .systems
            .par_iter()
            .zip(&test.votes)
            .filter(|(system, _)| system.role != Role::Rejected);
        systems.try_for_each(|(system, votes)| {
            let mut text = String::new();
            for ((item, start), &vote) in
                test.items.iter().zip(&starts).zip(votes).filter(|&(_, &vote)| vote != NO_ANSWER)
            {
                text.extend([start, &*senses[item.word][vote as usize], "\n"]);
            }
            folder.write(&format!("answers/{}.txt", system.name), text)
        })
    }
}
