//! A `wsd` run read back from its folder, to be set beside other runs and answer files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::data::{Evaluation, LexicalSample};
use super::run::{Scores, Stored};
use super::scoring::{AnswerFile, Item, Part, Role, System, VoteTable, Votes, WsdResults, board};
use crate::evaluation::{Board, Outcomes};
use crate::store::record;

pub struct StoredRun {
    pub folder: PathBuf,
    pub results: WsdResults,
    pub votes: Votes,
    sample: OnceLock<LexicalSample>,
}

impl StoredRun {
    pub fn read(folder: &Path, results: WsdResults) -> Result<Self> {
        let votes: Votes = record::read(folder, "votes")?;
        let fits = |table: &VoteTable| table.votes.len() == results.systems.len();
        ensure!(
            fits(&votes.test) && fits(&votes.held_out),
            "the files in {} come from different runs; run the experiment again",
            folder.display()
        );
        Ok(Self { folder: folder.to_owned(), results, votes, sample: OnceLock::new() })
    }

    /// The text is large, so it is read only when it is needed.
    pub fn sample(&self) -> Result<&LexicalSample> {
        match self.sample.get() {
            Some(sample) => Ok(sample),
            None => self.read_sample().map(|sample| self.sample.get_or_init(|| sample)),
        }
    }

    fn read_sample(&self) -> Result<LexicalSample> {
        let glosses = || record::read(&self.folder, "dictionary").map(Arc::new);
        let (sample, glosses) = rayon::join(
            || record::read::<LexicalSample>(&self.folder, "corpus"),
            || self.results.data.inventory.as_ref().map(|_| glosses()).transpose(),
        );
        let mut sample = sample?;
        sample.glosses = glosses?;
        Ok(sample)
    }

    /// The text and the score tables, from which the run can be trained again.
    pub fn training(&self) -> Result<(LexicalSample, Scores)> {
        self.read_training(&|| record::read(&self.folder, "scores"))
    }

    /// The same, without the tables if the second tier is stored and has no need of them.
    pub fn for_predicting(&self) -> Result<(LexicalSample, Scores)> {
        if self.results.bands.is_none() {
            return self.training();
        }
        let split = || record::read(&self.folder, "scores");
        self.read_training(&|| Ok(Scores { split: split()?, tables: <_>::default() }))
    }

    /// It only saves time, so a run can do without.
    pub fn stored_by_classifiers(&self) -> Stored {
        record::read(&self.folder, "stored").unwrap_or_default()
    }

    fn read_training(
        &self,
        scores: &(dyn Fn() -> Result<Scores> + Sync),
    ) -> Result<(LexicalSample, Scores)> {
        let (sample, scores) = rayon::join(|| self.read_sample(), scores);
        let (sample, mut scores): (_, Scores) = (sample?, scores?);
        let lexelts = scores.split.lexelts.par_iter_mut().chain(&mut scores.split.excluded);
        lexelts.for_each(|it| it.look_up(&sample));
        Ok((sample, scores))
    }

    /// Its board, with the instances in the order of another run on the same data.
    pub fn board_in_order_of(&self, other: &Self) -> Result<Board> {
        let part = self.scored_part();
        let labelled = Vec::from_iter(self.votes.table(part).labelled_rows());
        let place = |(_, row)| labelled.partition_point(|&other| other < row);
        let places = Vec::from_iter(other.rows_shared_with(self, part)?.into_iter().map(place));
        let mut board = board(&self.results, &self.votes, None);
        for row in &mut board.rows {
            if let Outcomes::Hits(hits) = &mut row.outcomes {
                *hits = places.iter().map(|&place| hits[place]).collect();
            }
        }
        Ok(board)
    }

    /// The table that its systems are ranked on.
    pub fn scored_part(&self) -> Part {
        match self.results.evaluation {
            Evaluation::Unscored => Part::HeldOut,
            _ => Part::Test,
        }
    }

    /// Adds a system for an answer file, and gives its column.
    pub fn join(&mut self, name: &str, answers: &AnswerFile) -> Result<usize> {
        ensure!(
            self.results.evaluation != Evaluation::Unscored,
            "{} has no test labels to score an answer file with",
            self.folder.display()
        );
        let column = answers.votes_on(&mut self.votes)?;
        let Votes { inventories, held_out, test } = &mut self.votes;
        self.results.systems.push(System {
            test: test.score(&column, inventories),
            ..System::new(name, Role::Outside)
        });
        test.votes.push(column);
        held_out.votes.push(held_out.blank_column());
        Ok(test.votes.len() - 1)
    }

    /// The rows, here and in another run, of the labelled instances that both have.
    pub fn rows_shared_with(&self, other: &Self, part: Part) -> Result<Vec<(usize, usize)>> {
        let (own, others) = (self.votes.table(part), other.votes.table(part));
        if self.results.data.hash == other.results.data.hash && own.items == others.items {
            return Ok(own.labelled_rows().map(|row| (row, row)).collect());
        }
        // The files have another order or format. Ids may be mere line numbers, so content decides.
        let content = |sample: &LexicalSample, item: &Item| sample.hash_of([item.instance]);
        let (own_sample, other_sample) = (self.sample()?, other.sample()?);
        let mut waiting: HashMap<u128, Vec<usize>> = HashMap::new();
        for row in others.labelled_rows().rev() {
            waiting.entry(content(other_sample, &others.items[row])).or_default().push(row);
        }
        let partner = |row: usize| {
            Some((row, waiting.get_mut(&content(own_sample, &own.items[row]))?.pop()?))
        };
        Ok(own.labelled_rows().filter_map(partner).collect())
    }
}
