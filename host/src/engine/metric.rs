//! Asks a metric's worker for similarities, and checks each answer before the host relies on it.

use rustc_hash::FxHashSet;
use sensemble_api::metric::protocol::{LARGEST, Neighbour, Reply, Request, Survey};

use crate::plugins::{Failure, Worker};

/// What the host needs to know to talk to a metric: how many candidates it has by now.
pub struct MetricClient {
    pub candidates: usize,
}

fn in_range(value: f64) -> bool {
    (-LARGEST..=LARGEST).contains(&value)
}

/// The API's own code never sends such an answer, but a plugin shares its process with that code.
fn malformed() -> Failure {
    Failure::contract("sent similarities of the wrong shape, or that are not finite")
}

impl MetricClient {
    /// Up to `keep` nearest neighbours of each candidate, best first.
    pub fn neighbours(
        &self,
        worker: &mut Worker,
        keep: usize,
    ) -> Result<Vec<Vec<Neighbour>>, Failure> {
        let are_sound = |(row, list): (usize, &Vec<Neighbour>)| {
            let mut seen = FxHashSet::from_iter([row as u32]);
            let is_sound = |near: &Neighbour| {
                let is_new = (near.row as usize) < self.candidates && seen.insert(near.row);
                is_new && near.similarity.is_finite() && near.standing >= 0.0
            };
            list.len() <= keep && list.iter().all(is_sound)
        };
        match worker.call(&Request::Neighbours(keep))? {
            Reply::Neighbours(lists) if lists.len() == self.candidates => {
                let sound = lists.iter().enumerate().all(are_sound);
                sound.then_some(lists).ok_or_else(malformed)
            }
            _ => Err(malformed()),
        }
    }

    /// Re-parses the corpus with the `merged` classes, and surveys the new rows.
    pub fn survey(
        &mut self,
        worker: &mut Worker,
        merged: &[Vec<usize>],
    ) -> Result<Survey, Failure> {
        self.candidates -= merged.iter().map(|class| class.len() - 1).sum::<usize>();
        let is_sound = |survey: &Survey| {
            let mut values = survey.row_best.iter().chain([&survey.least]);
            survey.row_best.len() + 1 == self.candidates && values.all(|&value| in_range(value))
        };
        match worker.call(&Request::Survey(merged.to_vec()))? {
            Reply::Survey(survey) if is_sound(&survey) => Ok(survey),
            _ => Err(malformed()),
        }
    }

    /// For each of these rows in turn, its similarities to all later candidates.
    pub fn later(&self, worker: &mut Worker, rows: &[usize]) -> Result<Vec<f64>, Failure> {
        let count = rows.iter().map(|row| self.candidates - 1 - row).sum();
        values(worker, &Request::Later(rows.to_vec()), count)
    }

    /// The square matrix of similarities among these rows.
    pub fn among(&self, worker: &mut Worker, rows: &[usize]) -> Result<Vec<f64>, Failure> {
        values(worker, &Request::Among(rows.to_vec()), rows.len() * rows.len())
    }
}

fn values(worker: &mut Worker, request: &Request, count: usize) -> Result<Vec<f64>, Failure> {
    match worker.call(request)? {
        Reply::Values(block)
            if block.0.len() == count && block.0.iter().all(|&value| in_range(value)) =>
        {
            Ok(block.0)
        }
        _ => Err(malformed()),
    }
}
