//! Keeps each submission's results from one grading to the next.

use std::fs;
use std::io::ErrorKind;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::folder::Folder;
use crate::plugins::write_atomically;

const FILE: &str = "history.json";

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub submission: String,
    /// What the scores were measured on. Only those on the same data show progress.
    pub data: String,
    pub score: Option<f64>,
    pub public_score: Option<f64>,
    pub mark: f64,
}

/// A grading that changed something.
#[derive(Serialize, Deserialize)]
pub struct Round {
    pub date: String,
    pub entries: Vec<Entry>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct History(pub Vec<Round>);

impl History {
    pub fn read(folder: &Folder) -> Result<Self> {
        let path = folder.work(FILE);
        let parsed = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            bytes => bytes.and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)),
        };
        parsed.with_context(|| format!("cannot read {}; delete it to start anew", path.display()))
    }

    pub fn save(&self, folder: &Folder) -> Result<()> {
        Ok(write_atomically(&folder.work(FILE), &serde_json::to_vec(self)?)?)
    }

    pub fn add(&mut self, entries: Vec<Entry>) {
        if self.0.last().is_none_or(|last| last.entries != entries) {
            let date = jiff::Timestamp::now().strftime("%F").to_string();
            self.0.push(Round { date, entries });
        }
    }

    /// Each change in a submission's figure on today's data, with its date.
    pub fn progress(
        &self,
        name: &str,
        figure: fn(&Entry) -> Option<f64>,
    ) -> Vec<(&str, Option<f64>)> {
        let own = self.0.iter().filter_map(|round| {
            Some((round.date.as_str(), round.entries.iter().find(|it| it.submission == name)?))
        });
        let data = own.clone().next_back().map(|(_, entry)| &entry.data);
        let comparable = own.filter(|(_, entry)| Some(&entry.data) == data);
        let mut steps = Vec::from_iter(comparable.map(|(date, entry)| (date, figure(entry))));
        steps.dedup_by_key(|step| step.1);
        steps
    }
}
