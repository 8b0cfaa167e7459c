//! Runs a class's submissions together, and ranks them.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::builds::{Builder, failed_check};
use super::class::{Class, Reader};
use super::copies::{self, Pair};
use super::folder::Folder;
use super::history::{Entry, History};
use super::known_keys::known_key;
use super::marks::gradebook::Column;
use super::marks::{Mark, Marker, Scheme};
use super::public;
use crate::engine::Engine;
use crate::evaluation::{Board, Kind, Order, Row};
use crate::experiment::{Document, Sweep};
use crate::plugins::enforced;
use crate::runs::Finished;
use crate::tasks::{Feedback, Options, Plan};

/// What the instructor asks for.
#[derive(clap::Args)]
pub struct Request {
    /// A course site's export, zipped or not, or a folder with a .py or .rs file, folder or zip for each student
    pub submissions: PathBuf,
    /// The folder for the results. Grading into it again does only what changed
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The site's grade book, or a table of ids, logins or names, with any aliases and teams
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// The grade book's column for this assignment
    #[arg(long, value_name = "TITLE")]
    pub column: Option<String>,
    /// How results become marks. Without it, 20 are for running and 80 for beating the scaffold
    #[arg(long, value_name = "FILE.yaml")]
    pub scheme: Option<PathBuf>,
    /// The share of the test set that submitters see their score on
    #[arg(long, value_name = "SHARE", default_value_t = 0.5, value_parser = share)]
    pub public_share: f64,
    /// Show students their scores on the whole test set, and make the marks final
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
    /// Whether that is on the whole test set, so that the marks are final.
    pub is_released: bool,
    /// One for each submission, as are the marks.
    pub feedback: Vec<Feedback>,
    pub marks: Vec<Mark>,
    /// What the course site imports.
    pub gradebook: Option<Vec<u8>>,
    pub alike: Vec<Pair>,
    pub history: History,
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
    let (scheme, mut history) = (Scheme::read(request.scheme.as_deref())?, History::read(folder)?);
    let mut plan = Plan::new(document, &Options { is_grading: true, ..options.clone() }, engine)?;
    let (assignment, participants) = plan.assignment()?;
    let stock = &engine.installation.sources;
    let reader = Reader { assignment: &assignment, stock, folder, due: scheme.late.due };
    let mut class = reader.read(
        &request.submissions,
        request.roster.as_deref(),
        request.gradescope.is_some(),
    )?;
    let column = Column::choose(&mut class, request.column.as_deref())?;
    Builder { assignment: &assignment, engine }.add_all(&class.submissions, participants)?;
    let checked = class.submissions.par_iter().map(|one| match scheme.check > 0.0 {
        true => failed_check(&one.name, &participants.members, engine),
        false => Ok(None),
    });
    let failed_checks: Vec<_> = checked.collect::<Result<_>>()?;
    class.notes.extend(column.note(scheme.total()));
    class.notes.extend(assignment.notes);
    class.notes.extend(known_key(&assignment.labels, stock));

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

    let marker = Marker::new(&scheme, &public, assignment.kind == sensemble_api::Kind::Combiner)?;
    let (mut marks, mut entries) = (Vec::new(), Vec::new());
    for (one, failed_check) in submissions.iter().zip(failed_checks) {
        let mark =
            marker.mark(row_of(&public, one.public_name()), failed_check.as_deref(), one.days_late);
        let [score, public_score] =
            [&whole, &parts[0]].map(|it| row_of(it, &one.name).score.map(|it| it.value));
        let data = format!("{}. {}", whole.title, parts[0].basis);
        entries.push(Entry {
            submission: one.name.clone(),
            data,
            score,
            public_score,
            mark: mark.points,
        });
        marks.push(mark);
    }
    history.add(entries);
    let points = Vec::from_iter(marks.iter().map(|mark| mark.points));
    Ok(Grading {
        gradebook: column.fill(&class, &points, scheme.total())?,
        alike: copies::pairs(submissions, scored.answers(), stock),
        whole: whole.ranked(request.by),
        public: public.ranked(request.by),
        run: Finished::single(document, run)?,
        parts,
        is_released,
        feedback,
        marks,
        history,
        class,
    })
}

pub fn row_of<'a>(board: &'a Board, name: &str) -> &'a Row {
    board.competitor(name).expect("each submission has a row")
}
