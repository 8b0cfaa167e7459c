//! Reads another program's answer file as one more system's votes.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};

use super::vote_table::{Inventory, Item, VoteTable};
use super::votes::Votes;
use crate::datasets::{Key, answer_field};
use crate::evaluation::scorer::{Answer, parse_answers};
use crate::input::read_text;
use crate::tasks::wsd::data::InventorySense;
use crate::text::Instance;

pub struct AnswerFile {
    path: String,
    answers: Vec<Answer>,
}

impl AnswerFile {
    pub fn read(path: &Path) -> Result<Self> {
        let shown = path.display().to_string();
        let answers = parse_answers(&read_text(path)?, &shown)?;
        ensure!(
            !answers.is_empty(),
            "{shown} holds no answers; each line should be `word id sense`"
        );
        Ok(Self { path: shown, answers })
    }

    /// Its vote on each test item, which is the first of the line's heaviest senses.
    /// A sense that the data lacks joins its word's inventory.
    pub fn votes_on(&self, votes: &mut Votes) -> Result<Vec<InventorySense>> {
        let Votes { inventories, test, .. } = votes;
        let rows: Vec<usize> = test.labelled_rows().collect();
        let instance = |&row: &usize| Instance {
            lexelt: inventories[test.items[row].lexelt].lexelt.clone(),
            id: test.items[row].id.clone(),
            // A key needs a label to keep an instance, but only its position is looked up.
            senses: vec![String::new()],
            ..Instance::default()
        };
        let key = Key::from_instances(&Vec::from_iter(rows.iter().map(instance)));

        let (mut column, mut fits) = (test.blank_column(), false);
        // Going backwards lets the first line for an instance win, as it does in the scorer.
        for answer in self.answers.iter().rev() {
            let Some(at) = key.position(&answer.lexelt, &answer.id) else {
                continue;
            };
            let item = &test.items[rows[at]];
            let heaviest = answer.senses.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1));
            let senses = &mut inventories[item.lexelt].senses;
            column[rows[at]] =
                heaviest.map_or(InventorySense::NONE, |(sense, _)| number(sense, item, senses));
            fits |= item.accepts(column[rows[at]]);
        }
        let first = &self.answers[0];
        ensure!(
            fits,
            "{} answers none of the labelled test instances rightly, so it seems to be for other data; it starts with `{} {}`",
            self.path,
            first.lexelt,
            first.id
        );
        Ok(column)
    }
}

/// An answer file writes `river bank` as `river_bank`, and the data may have both.
fn number(sense: &str, item: &Item, senses: &mut Vec<String>) -> InventorySense {
    let mut known = item.gold.iter().copied().chain((0..senses.len() as u32).map(InventorySense));
    known.find(|&at| answer_field(&senses[at.index()]) == sense).unwrap_or_else(|| {
        senses.push(sense.to_owned());
        InventorySense(senses.len() as u32 - 1)
    })
}

impl Votes {
    /// A test table with no votes yet, for answer files that belong to no run.
    pub fn of_key(key: &Key) -> Self {
        let (mut inventories, mut lexelts) = (Vec::new(), BTreeMap::new());
        let mut test = VoteTable::default();
        for (instance, entry) in key.entries().iter().enumerate() {
            let lexelt = *lexelts.entry(&entry.lexelt).or_insert_with(|| {
                inventories.push(Inventory { lexelt: entry.lexelt.clone(), senses: Vec::new() });
                inventories.len() - 1
            });
            let mut item = Item { instance, id: entry.id.clone(), lexelt, gold: Vec::new() };
            for sense in &entry.senses {
                let sense = number(&answer_field(sense), &item, &mut inventories[lexelt].senses);
                item.gold.push(sense);
            }
            test.items.push(item);
        }
        Self { inventories, held_out: VoteTable::default(), test }
    }
}
