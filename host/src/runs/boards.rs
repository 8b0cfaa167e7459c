//! Gathers runs and answer files into boards, one for each set of data and folds.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use indexmap::IndexMap;
use rayon::prelude::*;

use super::finished::REPORT_FILE;
use super::results::{Results, TaskResults};
use crate::evaluation::{Board, Order};
use crate::store::RESULTS_FILE;
use crate::tasks::classes;
use crate::tasks::wsd::StoredRun;
use crate::tasks::wsd::scoring::AnswerFile;

/// The run folder that a path names: itself, or the folder of a `results.json` or a report.
pub fn run_folder(path: &Path) -> Option<&Path> {
    let is_in_run = path.is_file() && (path.ends_with(RESULTS_FILE) || path.ends_with(REPORT_FILE));
    if is_in_run { path.parent() } else { path.is_dir().then_some(path) }
}

/// With `short_titles`, a title names its runs only if another board is on data of the same name.
pub fn boards(paths: &[PathBuf], order: Order, short_titles: bool) -> Result<Vec<Board>> {
    if let Some(missing) = paths.iter().find(|path| !path.exists()) {
        bail!("{} does not exist; give run folders, and any answer files", missing.display());
    }
    let mut folders: Vec<&Path> = paths.iter().filter_map(|path| run_folder(path)).collect();
    folders.sort();
    folders.dedup();
    let results: Vec<Result<Results>> =
        folders.par_iter().map(|folder| Results::read(folder)).collect();

    let mut wsd: IndexMap<_, Vec<StoredRun>> = IndexMap::new();
    let mut classes: IndexMap<_, Vec<(String, Board)>> = IndexMap::new();
    for (&folder, results) in folders.iter().zip(results) {
        match results?.task {
            TaskResults::Wsd(results) => {
                let data = (results.data.hash.clone(), results.data.folds_hash.clone());
                wsd.entry(data).or_default().push(StoredRun::read(folder, *results)?);
            }
            TaskResults::Classes(results) => {
                let board = classes::board(&results);
                let group = classes.entry((results.corpus.hash, board.measure as u8)).or_default();
                group.push((folder.display().to_string(), board));
            }
            TaskResults::Sweep(_) => {
                tracing::warn!("{:?} is a sweep, which has no board; see its sweep.csv", folder)
            }
        }
    }
    ensure!(
        !wsd.is_empty() || !classes.is_empty(),
        "there is no single run to rank; give a run folder, on whose test set any answer files are scored"
    );
    for file in paths.iter().filter(|path| run_folder(path).is_none()) {
        if wsd.is_empty() || (!classes.is_empty() && classes::is_file_of_classes(file)) {
            any(classes.values_mut().map(|runs| {
                let (folder, board) = &mut runs[0];
                classes::row_of_file(file, folder.as_ref()).map(|row| board.rows.push(row))
            }))?;
        } else {
            let (name, answers) = (file.display().to_string(), AnswerFile::read(file)?);
            any(wsd.values_mut().map(|runs| runs[0].join(&name, &answers).map(drop)))?;
        }
    }

    let aligned = |runs: &Vec<StoredRun>| {
        let board = |run: &StoredRun| {
            Ok((run.folder.display().to_string(), run.board_in_order_of(&runs[0])?))
        };
        runs.par_iter().map(board).collect()
    };
    let mut groups = wsd.values().map(aligned).collect::<Result<Vec<_>>>()?;
    groups.extend(classes.into_values());
    let titles = Vec::from_iter(groups.iter().map(|group| group[0].1.title.clone()));
    let merge = |group: Vec<(String, Board)>| {
        let rivals = titles.iter().filter(|&title| !short_titles || *title == group[0].1.title);
        let is_one_of_several = rivals.count() > 1;
        Some(Board::merge(group, is_one_of_several)?.ranked(order))
    };
    Ok(groups.into_iter().filter_map(merge).collect())
}

/// A file joins each board that it fits. It is an error if it fits none.
fn any(attempts: impl Iterator<Item = Result<()>>) -> Result<()> {
    attempts.reduce(Result::or).unwrap_or(Ok(()))
}
