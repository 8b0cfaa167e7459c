//! Asks the classifiers of a finished run about new text.

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::engine::Session;
use crate::tasks::wsd::first_tier::{LAST_PASS, Question, ScoreTable, ask};

/// A stock plugin is asked about this many lexelts in one message.
const LEXELTS_AT_ONCE: usize = 64;

pub struct Voter {
    /// Its place in the panel.
    pub position: usize,
    pub session: Session,
    /// What it took in the run.
    pub seconds: f64,
}

/// A voter's table for each question that it was asked.
type Tables = Vec<Option<ScoreTable>>;

/// Each voter's tables. `is_asked` is given a voter and the place of a question.
pub fn ask_all(
    voters: &mut [Voter],
    questions: &[Question],
    is_asked: &(dyn Fn(&Voter, usize) -> bool + Sync),
) -> Result<Vec<Tables>> {
    let mut tables = Vec::from_iter(voters.iter().map(|_| Ok(Tables::new())));
    // The slowest go first, so that no core waits long for the last.
    let mut queue = Vec::from_iter(voters.iter_mut().zip(&mut tables));
    queue.sort_by(|a, b| b.0.seconds.total_cmp(&a.0.seconds));
    queue.into_iter().par_bridge().for_each(|(voter, tables)| {
        let places = Vec::from_iter((0..questions.len()).filter(|&at| is_asked(voter, at)));
        *tables = answer(&mut voter.session, questions, &places);
    });
    tables.into_iter().collect()
}

fn answer(session: &mut Session, questions: &[Question], places: &[usize]) -> Result<Tables> {
    // The run's time limit applies to each batch.
    session.job.budget.renew();
    let mut tables = vec![None; questions.len()];
    let at_once = if session.job.member.plugin.stock { LEXELTS_AT_ONCE } else { 1 };
    for places in places.chunks(at_once) {
        let asked = Vec::from_iter(places.iter().map(|&at| &questions[at]));
        let opinions = ask(session, &asked, LAST_PASS, true);
        let failed = || format!("{} failed on {}", session.job.member.name, asked[0].lexelt.name);
        for (&at, opinion) in places.iter().zip(opinions.with_context(failed)?) {
            tables[at] = Some(opinion.test);
        }
    }
    Ok(tables)
}
