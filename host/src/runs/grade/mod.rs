//! Grades a class: one run of all its submissions, and the part of it that submitters may see.

mod alike;
mod archive;
mod builds;
mod classes;
mod feedback;
mod folder;
pub mod kit;
mod roster;
mod submissions;
mod wsd;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

pub use self::alike::Pair;
pub use self::feedback::{Feedback, Mistake, WordScore};
pub use self::folder::Folder;
pub use self::submissions::Submission;
use super::{Options, Plan, Run};
use crate::data::named;
use crate::experiment::{Document, Sweep};
use crate::plugins::{embedded, enforced};

/// What the instructor asks for.
pub struct Request {
    pub submissions: PathBuf,
    /// The folder is one person's, and not the class's.
    pub is_single: bool,
    pub roster: Option<PathBuf>,
    /// The share of the test set that submitters are told their score on.
    pub public_share: f64,
}

/// Those who were to hand something in.
pub struct Class {
    pub submissions: Vec<Submission>,
    /// The roster's names that have no submission.
    pub absent: Vec<String>,
    /// What the instructor should know.
    pub notes: Vec<String>,
}

pub struct Grading {
    pub class: Class,
    /// Everything, which is for the instructor alone.
    pub run: Run,
    pub parts: Parts,
    /// One for each submission.
    pub feedback: Vec<Feedback>,
    pub alike: Vec<Pair>,
}

/// How the test set is divided into a public part and a private one.
pub enum Parts {
    /// Whether each of the run's test items is public.
    Instances(Vec<bool>),
    /// The figures of the same run on the public gold words, and on the private ones.
    GoldWords(Box<[super::classes::Figures; 2]>),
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
) -> Result<Grading> {
    ensure!(
        Sweep::of(document)?.is_none(),
        document.error(&["sweep"], "a class is graded on one run; remove `sweep`")
    );
    let options = Options {
        cache: options.cache.clone().keeping_failures_in(folder.failures()),
        is_grading: true,
        ..options.clone()
    };
    let mut class = submissions::find(&request.submissions, request.is_single)?;
    if let Some(path) = &request.roster {
        roster::apply(path, &mut class)?;
    }
    let share = request.public_share;
    match Plan::new(document, &options)? {
        Plan::Wsd(plan) => wsd::grade(*plan, class, share, &options, folder),
        Plan::Classes(plan) => classes::grade(*plan, document, class, share, &options, folder),
    }
}

/// A warning, if anyone can get the labels in this file.
fn known_key(labels: &Path) -> Option<String> {
    let is_sample = || {
        let bytes = fs::read(labels).ok()?;
        embedded::under(&["experiments/"]).find(|&(_, sample)| sample == bytes)
    };
    let name = match named::owner_of(labels) {
        Some(set) => format!("{} is a public benchmark", set.name),
        None => is_sample().map(|_| "The sample comes with sensemble".to_owned())?,
    };
    Some(format!(
        "{name}, so students can get its key and build the answers into a plugin. For marks that \
         count, divide your own data with `sensemble split`."
    ))
}

/// Which of some items make up `share` of them. The choice depends on their ranks alone, and
/// items of one rank stay together.
fn lowest_share(ranks: &[u64], share: f64) -> Vec<bool> {
    let mut sorted = ranks.to_vec();
    sorted.sort_unstable();
    let cut = sorted.get((ranks.len() as f64 * share).round() as usize);
    let is_below = |rank| cut.is_none_or(|cut| rank < cut);
    ranks.iter().map(is_below).collect()
}

#[cfg(test)]
mod tests {
    use super::lowest_share;

    #[test]
    fn a_share_takes_the_lowest_ranks_and_keeps_duplicates_together() {
        assert_eq!(lowest_share(&[7, 1, 9, 3], 0.5), [false, true, false, true]);
        assert_eq!(lowest_share(&[3, 1, 9, 3], 0.5), [false, true, false, false]);
        assert_eq!(lowest_share(&[3, 1], 0.0), [false, false]);
        assert_eq!(lowest_share(&[3, 1], 1.0), [true, true]);
    }
}
