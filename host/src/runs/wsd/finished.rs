//! A `wsd` run read back from its folder, to be set beside other runs and answer files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, ensure};

use super::{AnswerFile, Evaluation, Figures, Role, System, Votes, read_corpus};
use crate::wsd::{Corpus, Item, NO_ANSWER, Sheet};

pub struct Finished {
    pub folder: PathBuf,
    pub figures: Figures,
    pub votes: Votes,
    corpus: OnceLock<Corpus>,
}

/// One of a run's two sheets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    HeldOut,
    Test,
}

impl Votes {
    pub fn sheet(&self, part: Part) -> &Sheet {
        match part {
            Part::HeldOut => &self.held_out,
            Part::Test => &self.test,
        }
    }
}

impl Finished {
    pub fn read(folder: &Path, figures: Figures) -> Result<Self> {
        let votes = Votes::read(folder)?;
        let fits = |sheet: &Sheet| sheet.votes.len() == figures.systems.len();
        ensure!(
            fits(&votes.test) && fits(&votes.held_out),
            "the files in {} come from different runs; run the experiment again",
            folder.display()
        );
        Ok(Self { folder: folder.to_owned(), figures, votes, corpus: OnceLock::new() })
    }

    /// The text is large, so it is read only when it is needed.
    pub fn corpus(&self) -> Result<&Corpus> {
        match self.corpus.get() {
            Some(corpus) => Ok(corpus),
            None => read_corpus(&self.folder).map(|corpus| self.corpus.get_or_init(|| corpus)),
        }
    }

    /// The sheet that its systems are ranked on.
    pub fn scored_part(&self) -> Part {
        match self.figures.evaluation {
            Evaluation::Unscored => Part::HeldOut,
            _ => Part::Test,
        }
    }

    /// Adds a system for an answer file, and gives its column.
    pub fn join(&mut self, name: &str, answers: &AnswerFile) -> Result<usize> {
        ensure!(
            self.figures.evaluation != Evaluation::Unscored,
            "{} has no test labels to score an answer file with",
            self.folder.display()
        );
        let column = answers.votes_on(&mut self.votes)?;
        let Votes { inventories, held_out, test } = &mut self.votes;
        self.figures.systems.push(System {
            test: test.score(&column, inventories),
            ..System::new(name, Role::Outside)
        });
        test.votes.push(column);
        held_out.votes.push(vec![NO_ANSWER; held_out.items.len()]);
        Ok(test.votes.len() - 1)
    }

    /// The rows, here and in another run, of the labelled instances that both have.
    pub fn rows_shared_with(&self, other: &Self, part: Part) -> Result<Vec<(usize, usize)>> {
        let (own, others) = (self.votes.sheet(part), other.votes.sheet(part));
        if self.figures.data.hash == other.figures.data.hash && own.items == others.items {
            return Ok(own.labelled_rows().map(|row| (row, row)).collect());
        }
        // The files have another order or format. Ids may be mere line numbers, so content decides.
        let content = |corpus: &Corpus, item: &Item| corpus.hash_of([item.instance]);
        let (own_corpus, other_corpus) = (self.corpus()?, other.corpus()?);
        let mut waiting: HashMap<u128, Vec<usize>> = HashMap::new();
        for row in others.labelled_rows().rev() {
            waiting.entry(content(other_corpus, &others.items[row])).or_default().push(row);
        }
        let partner = |row: usize| {
            Some((row, waiting.get_mut(&content(own_corpus, &own.items[row]))?.pop()?))
        };
        Ok(own.labelled_rows().filter_map(partner).collect())
    }
}
