//! Runs a class's submissions together, and ranks them.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::alike::{self, Pair};
use super::builds::Builder;
use super::folder::Folder;
use super::known_keys::known_key;
use super::submissions::{self, Class};
use super::{public, roster};
use crate::engine::Engine;
use crate::evaluation::{Board, Kind, Order};
use crate::experiment::{Document, Sweep};
use crate::plugins::enforced;
use crate::runs::Finished;
use crate::tasks::{Feedback, Options, Plan};

/// What the instructor asks for.
#[derive(clap::Args)]
pub struct Request {
    /// A folder with a .rs file, a folder or a zip for each submitter
    pub submissions: PathBuf,
    /// The folder for the results. Grading into it again does only what changed
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// A table with the columns `submission` and `alias`; only aliases are published
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// The share of the test set that submitters see their score on
    #[arg(long, value_name = "SHARE", default_value_t = 0.5, value_parser = share)]
    pub public_share: f64,
    /// Show submitters their scores on the whole test set
    #[arg(long)]
    pub release: bool,
    /// What to rank by
    #[arg(long, value_enum, default_value_t)]
    pub by: Order,
    /// Try again the submissions that failed and have not changed
    #[arg(long)]
    pub retry: bool,
    /// Take SUBMISSIONS as one submission, and write Gradescope's results.json here
    #[arg(long, value_name = "FILE", conflicts_with = "roster")]
    pub gradescope: Option<PathBuf>,
}

pub fn share(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok();
    let share = number.filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("expected a share from 0 to 1, such as 0.3")
}

pub struct Grading {
    pub class: Class,
    /// Everything, which is for the instructor alone.
    pub run: Finished,
    /// On the whole test set, under real names.
    pub whole: Board,
    /// The same on the public part, and on the private one.
    pub parts: [Board; 2],
    /// All that the class may see.
    pub public: Board,
    /// One for each submission.
    pub feedback: Vec<Feedback>,
    pub alike: Vec<Pair>,
}

/// Fails where a submission could read the key or another's work.
pub fn require_containment() -> Result<()> {
    ensure!(
        enforced().is_complete(),
        "`grade` runs other people's code, and cannot contain it on this system. {} \
         Grade on Linux 5.13 or later with Landlock and seccomp, and with SENSEMBLE_PORTABLE \
         and SENSEMBLE_DEBUG unset",
        enforced()
    );
    Ok(())
}

pub fn grade(
    document: &Document,
    options: &Options,
    request: &Request,
    folder: &Folder,
    engine: &Engine,
) -> Result<Grading> {
    ensure!(
        Sweep::of(document)?.is_none(),
        document.error(&["sweep"], "a class is graded on one run; remove `sweep`")
    );
    let engine = &Engine {
        cache: engine.cache.clone().keeping_failures_in(folder.work("failures")),
        ..engine.clone()
    };
    let mut class = submissions::find(&request.submissions, request.gradescope.is_some())?;
    if let Some(path) = &request.roster {
        roster::apply(path, &mut class)?;
    }
    let mut plan = Plan::new(document, &Options { is_grading: true, ..options.clone() }, engine)?;
    let (assignment, participants) = plan.assignment()?;
    Builder { assignment: &assignment, engine, folder }
        .add_all(&class.submissions, participants)?;
    class.notes.extend(assignment.notes);
    class.notes.extend(known_key(&assignment.labels, &engine.installation.sources));

    let run = plan.run(engine)?;
    let (scored, submissions) = (run.scored(), &class.submissions);
    let is_submission = |name: &str| submissions.iter().any(|one| one.name == name);
    let feedback: Vec<_> = submissions.par_iter().map(|one| scored.feedback(&one.name)).collect();
    let (mut whole, parts) = (scored.board(), scored.divided_boards(request.public_share));
    let is_released = request.release || request.public_share >= 1.0;
    let mut public =
        public::board(if is_released { &whole } else { &parts[0] }, submissions, &feedback);
    if !is_released {
        public.basis += " The rest is kept back.";
    }
    for row in whole.rows.iter_mut().filter(|row| row.kind.competes() && !is_submission(&row.name))
    {
        row.kind = Kind::Stock;
    }
    Ok(Grading {
        alike: alike::pairs(scored.answers(), is_submission),
        whole: whole.ranked(request.by),
        public: public.ranked(request.by),
        run: Finished::single(document, run)?,
        parts,
        feedback,
        class,
    })
}
