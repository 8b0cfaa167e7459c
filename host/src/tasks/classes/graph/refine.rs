//! Moves words between classes, into them and out of them.
//!
//! The first classes of each list are those of the `seeds`, which stay where they are.

use rayon::prelude::*;
use sensemble_api::metric::Sparse;

use super::cut::Threshold;
use super::partition::Partition;
use crate::tasks::classes::tree::{Class, grouped};

/// A rare word joins a class only if it fits nearly as well as the average member does.
const CLEARLY_FITS: f64 = 0.9;

/// Gives the seeds classes of their own. A class that holds seeds goes over to them, word by word.
pub fn plant(found: &Partition, planted: &Partition) -> Vec<Class> {
    let seeds = planted.classes;
    let home = |row: usize| {
        let home = found.home_of[row]?;
        let fit = |home: &usize| planted.fit(row, *home);
        let claims = found.classes[home].iter().filter_map(|&member| planted.home_of[member]);
        claims.max_by(|a, b| fit(a).total_cmp(&fit(b))).or(Some(seeds.len() + home))
    };
    regroup(found, seeds, &home)
}

/// Puts each core word where it gains most, which may be in no class.
///
/// It gains, from each member of a class, their similarity less the threshold. A tight class sets
/// a higher one, so that a word which is merely related to the weekdays stays out of them.
pub fn move_words(
    classes: &Partition,
    seeds: &[Class],
    is_core: &[bool],
    threshold: &Threshold,
) -> Vec<Class> {
    let least = |(class, cohesion): (&Class, &f64)| {
        // A pair's cohesion is one similarity, which may be luck.
        threshold.at(class.len()).max(if class.len() > 2 { cohesion.powi(2) } else { 0.0 })
    };
    let least = Vec::from_iter(classes.classes.iter().zip(&classes.cohesion).map(least));
    regroup(classes, seeds, &|row| {
        let fits = is_core[row].then(|| &classes.fits[row])?;
        best(fits, |home, fit| (fit - least[home]) * classes.others(home, row) as f64)
    })
}

/// Admits each rare word to the class that it fits best, if it clearly fits.
pub fn admit(classes: &Partition, seeds: &[Class], is_core: &[bool]) -> Vec<Class> {
    regroup(classes, seeds, &|row| {
        if is_core[row] {
            return classes.home_of[row];
        }
        let home = best(&classes.fits[row], |_, fit| fit)?;
        (classes.fit(row, home) >= CLEARLY_FITS * classes.cohesion[home]).then_some(home)
    })
}

/// The class with the highest positive score.
fn best(fits: &Sparse, score: impl Fn(usize, f64) -> f64) -> Option<usize> {
    let scores = fits.iter().map(|&(home, fit)| (home as usize, score(home as usize, fit)));
    scores
        .filter(|&(_, score)| score > 0.0)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(home, _)| home)
}

/// Groups words by their new home. A word that is alone is in no class, unless it is a seed.
fn regroup(
    old: &Partition,
    seeds: &[Class],
    home: &(dyn Fn(usize) -> Option<usize> + Sync),
) -> Vec<Class> {
    let mut home_of: Vec<_> = (0..old.home_of.len()).into_par_iter().map(home).collect();
    for (home, class) in seeds.iter().enumerate() {
        class.iter().for_each(|&row| home_of[row] = Some(home));
    }
    let mut classes = grouped(&home_of, seeds.len() + old.classes.len());
    let unseeded = classes.split_off(seeds.len());
    classes.extend(unseeded.into_iter().filter(|class| class.len() > 1));
    classes
}
