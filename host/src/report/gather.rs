//! Gathers runs and answer files into boards, one for each set of data and folds.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use indexmap::IndexMap;
use rayon::prelude::*;

use super::board::{Board, Order, Outcomes, Row, Scope};
use crate::runs::wsd::{AnswerFile, Finished};
use crate::runs::{Figures, Results, results};

/// The run folder that a path names: itself, or the folder of a `results.json` or a report.
pub fn run_folder(path: &Path) -> Option<&Path> {
    let is_in_run =
        path.is_file() && (path.ends_with(results::FILE) || path.ends_with(super::html::FILE));
    if is_in_run { path.parent() } else { path.is_dir().then_some(path) }
}

pub fn boards(paths: &[PathBuf], order: Order) -> Result<Vec<Board>> {
    if let Some(missing) = paths.iter().find(|path| !path.exists()) {
        bail!("{} does not exist; give run folders, and any answer files", missing.display());
    }
    let mut folders: Vec<&Path> = paths.iter().filter_map(|path| run_folder(path)).collect();
    folders.sort();
    folders.dedup();
    let results: Vec<Result<Results>> =
        folders.par_iter().map(|folder| Results::read(folder)).collect();

    let mut wsd: IndexMap<_, Vec<Finished>> = IndexMap::new();
    let mut classes: IndexMap<_, Vec<(&Path, Board)>> = IndexMap::new();
    for (&folder, results) in folders.iter().zip(results) {
        match results?.figures {
            Figures::Wsd(figures) => {
                let data = (figures.data.hash.clone(), figures.data.folds_hash.clone());
                wsd.entry(data).or_default().push(Finished::read(folder, *figures)?);
            }
            Figures::Classes(figures) => {
                let group = classes.entry(figures.corpus.hash.clone()).or_default();
                group.push((folder, Board::of_classes(&figures)));
            }
            Figures::Sweep(_) => {
                tracing::warn!("{:?} is a sweep, which has no board; see its sweep.csv", folder)
            }
        }
    }
    ensure!(
        !wsd.is_empty() || !classes.is_empty(),
        "there is no single run to rank; give a run folder, on whose test set any answer files are scored"
    );
    for file in paths.iter().filter(|path| run_folder(path).is_none()) {
        join(file, wsd.values_mut().map(|runs| &mut runs[0]))?;
    }

    let mut groups = wsd.values().map(|runs| aligned_boards(runs)).collect::<Result<Vec<_>>>()?;
    groups.extend(classes.into_values());
    let has_several = groups.len() > 1;
    Ok(groups.into_iter().filter_map(|group| merge(group, order, has_several)).collect())
}

/// Adds an answer file to each run that it fits. It is an error if it fits none.
fn join<'a>(file: &Path, runs: impl Iterator<Item = &'a mut Finished>) -> Result<()> {
    let (name, answers) = (file.display().to_string(), AnswerFile::read(file)?);
    let outcomes: Vec<Result<usize>> = runs.map(|run| run.join(&name, &answers)).collect();
    match outcomes.into_iter().reduce(Result::or) {
        Some(outcome) => outcome.map(drop),
        None => bail!("{name} is an answer file, which can join only a run of `task: wsd`"),
    }
}

/// Each run's board, with its instances in the order of the first run's.
fn aligned_boards(runs: &[Finished]) -> Result<Vec<(&Path, Board)>> {
    let part = runs[0].scored_part();
    let boards = runs.par_iter().map(|run| {
        let shared = runs[0].rows_shared_with(run, part)?;
        let labelled: Vec<usize> = run.votes.sheet(part).labelled_rows().collect();
        let places: Vec<usize> =
            shared.iter().map(|&(_, row)| labelled.partition_point(|&other| other < row)).collect();
        let mut board = Board::of_wsd(&run.figures, &run.votes, Scope::Whole);
        for row in &mut board.rows {
            if let Outcomes::Hits(hits) = &mut row.outcomes {
                *hits = places.iter().map(|&place| hits[place]).collect();
            }
        }
        Ok((run.folder.as_path(), board))
    });
    boards.collect()
}

/// One board for a group. A system that did just the same in several runs has one row.
fn merge(group: Vec<(&Path, Board)>, order: Order, names_runs: bool) -> Option<Board> {
    let (first, count) = (group.first()?.0, group.len());
    let mut merged = Board { rows: Vec::new(), ..group[0].1.clone() };
    let mut by_name: IndexMap<String, Vec<(Row, usize)>> = IndexMap::new();
    for (folder, board) in group {
        for row in board.rows {
            let namesakes = by_name.entry(row.name.clone()).or_default();
            match namesakes.iter_mut().find(|(other, _)| is_repeat(&row, other)) {
                Some((other, runs)) => {
                    keep_shared_figures(other, &row);
                    *runs += 1;
                }
                None => {
                    let run = (count > 1).then(|| folder.display().to_string());
                    namesakes.push((Row { run, ..row }, 1));
                }
            }
        }
    }
    for (mut row, runs) in by_name.into_values().flatten() {
        row.run = row.run.map(|run| and_more(&run, runs));
        merged.rows.push(row);
    }
    if names_runs {
        merged.title += &format!(" ({})", and_more(&first.display().to_string(), count));
    }
    merged.rank(order);
    Some(merged)
}

fn is_repeat(row: &Row, other: &Row) -> bool {
    (row.kind, &row.authors, row.held_out, row.score, &row.failure, &row.outcomes)
        == (
            other.kind,
            &other.authors,
            other.held_out,
            other.score,
            &other.failure,
            &other.outcomes,
        )
}

/// A row that stands for several runs shows only what is true of each.
fn keep_shared_figures(row: &mut Row, other: &Row) {
    let figures = [
        (&mut row.selected, other.selected),
        (&mut row.weight, other.weight),
        (&mut row.contribution, other.contribution),
        (&mut row.contribution_margin, other.contribution_margin),
        (&mut row.independence, other.independence),
        (&mut row.macro_f1, other.macro_f1),
        (&mut row.precision, other.precision),
        (&mut row.recall, other.recall),
        (&mut row.seconds, other.seconds),
        (&mut row.memory_mb, other.memory_mb),
    ];
    for (figure, others) in figures {
        figure.take_if(|figure| Some(*figure) != others);
    }
    row.is_reference &= other.is_reference;
    if row.summary != other.summary {
        row.summary.clear();
    }
}

fn and_more(first: &str, count: usize) -> String {
    if count > 1 { format!("{first} +{}", count - 1) } else { first.to_owned() }
}
