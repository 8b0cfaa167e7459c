//! A run's two tables of votes, and the senses that they refer to.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::vote_table::{Inventory, Item, VoteTable};
use crate::datasets::answer_field;
use crate::tasks::wsd::data::{InventorySense, Lexelt, LexicalSample, Prepared, by_lexelt};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    HeldOut,
    Test,
}

/// Each table has a column for each of a run's systems.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Votes {
    /// Sorted by lexelt.
    pub inventories: Vec<Inventory>,
    /// The training instances. An ensemble's votes here flatter it, since it was fitted on them.
    pub held_out: VoteTable,
    /// The test instances, which in an outer cross-validation are the training instances.
    pub test: VoteTable,
}

impl Votes {
    /// Tables with no columns yet.
    pub fn blank(Prepared { sample, split, test, .. }: &Prepared) -> Self {
        let mut test = test.clone();
        let mut held_out = Vec::from_iter(split.held_out());
        let train = split.lexelts.iter().flat_map(|lexelt| &lexelt.train);
        let lexelts = by_lexelt(sample, train.chain(&test).copied());
        let inventories = lexelts.into_iter().map(|(lexelt, instances)| {
            let mut senses = BTreeSet::from_iter(
                instances.iter().flat_map(|&index| &sample.instances[index].senses),
            );
            if let Some(dictionary) = sample.dictionary() {
                senses.extend(
                    dictionary.senses_of(lexelt).into_iter().map(|at| &dictionary.sense(at).name),
                );
            }
            Inventory { lexelt: lexelt.to_owned(), senses: senses.into_iter().cloned().collect() }
        });
        let (inventories, empty) = (inventories.collect(), VoteTable::default);
        let mut votes = Self { inventories, held_out: empty(), test: empty() };
        held_out.sort();
        test.sort();
        votes.held_out.items =
            held_out.into_par_iter().map(|index| votes.item(sample, index)).collect();
        votes.test.items = test.into_par_iter().map(|index| votes.item(sample, index)).collect();
        votes
    }

    fn item(&self, sample: &LexicalSample, index: usize) -> Item {
        let instance = &sample.instances[index];
        let lexelt = self.inventory_of(&instance.lexelt);
        let inventory = &self.inventories[lexelt];
        let mut gold = Vec::from_iter(instance.senses.iter().map(|sense| inventory.number(sense)));
        // A key cannot hold a space, so its `river_bank` is the training data's `river bank`.
        let may_differ = |sense: &&String| index >= sample.train_count && sense.contains('_');
        for sense in instance.senses.iter().filter(may_differ) {
            let alike = |other: &&String| {
                other.len() == sense.len() && *other != sense && answer_field(other) == **sense
            };
            gold.extend(inventory.senses.iter().filter(alike).map(|it| inventory.number(it)));
        }
        Item { instance: index, id: instance.id.clone(), lexelt, gold }
    }

    pub fn inventory_of(&self, lexelt: &str) -> usize {
        self.inventories.partition_point(|inventory| inventory.lexelt.as_str() < lexelt)
    }

    /// The name of the sense that was voted for.
    pub fn sense(&self, item: &Item, vote: InventorySense) -> Option<&str> {
        (vote != InventorySense::NONE)
            .then(|| self.inventories[item.lexelt].senses[vote.index()].as_str())
    }

    /// The inventory's number for each of a lexelt's training senses.
    pub fn inventory_senses(&self, lexelt: &Lexelt) -> Vec<InventorySense> {
        let inventory = &self.inventories[self.inventory_of(&lexelt.name)];
        lexelt.senses.iter().map(|sense| inventory.number(sense)).collect()
    }

    pub fn table(&self, part: Part) -> &VoteTable {
        match part {
            Part::HeldOut => &self.held_out,
            Part::Test => &self.test,
        }
    }

    /// Adds columns with no answers, until there are this many.
    pub fn resize(&mut self, systems: usize) {
        for table in [&mut self.held_out, &mut self.test] {
            let blank = table.blank_column();
            table.votes.resize(systems, blank);
        }
    }
}
