//! Clusters the core words, and cuts the tree into classes.

use rayon::prelude::*;
use sensemble_api::metric::Sparse;

use super::link::average_link;
use super::words::Words;
use crate::tasks::classes::tree::{Class, grouped};

/// How far from the mean pair towards the mean nearest neighbour the members of a class must be.
/// A walk reaches only a part of a large class, so less is asked of one.
const OF_SMALL_CLASS: f64 = 0.6;
const OF_LARGE_CLASS: f64 = 0.18;
/// In formulaic text, a class is large from this many words on.
const LARGE: f64 = 60.0;

/// How alike words must be to form a class, on the scale of this corpus's similarities.
pub struct Threshold {
    mean: f64,
    nearest: f64,
    large: f64,
}

impl Threshold {
    pub fn at(&self, size: usize) -> f64 {
        let largeness = (size as f64 / self.large).min(1.0);
        let share = OF_SMALL_CLASS + (OF_LARGE_CLASS - OF_SMALL_CLASS) * largeness;
        self.mean + share * (self.nearest - self.mean)
    }
}

/// The largest clusters of core words that were joined above the threshold for their size.
pub fn classes(alike: &[Sparse], words: &Words) -> (Vec<Class>, Threshold) {
    let among_core = |(links, &is_core): (&Sparse, &bool)| {
        links
            .iter()
            .copied()
            .filter(|&(other, _)| is_core && words.is_core[other as usize])
            .collect()
    };
    let alike: Vec<Sparse> = alike.par_iter().zip(&words.is_core).map(among_core).collect();
    let core = words.core_size() as f64;
    let of_row = |links: &Sparse| {
        links.iter().fold((0.0, 0.0), |(sum, most), it| (sum + it.1, it.1.max(most)))
    };
    let (sums, nearest): (Vec<f64>, Vec<f64>) = alike.par_iter().map(of_row).unzip();
    let mean = sums.iter().sum::<f64>() / (core * (core - 1.0));
    let nearest = nearest.iter().sum::<f64>() / core;
    // In freer text, a large loose cluster is only a part of speech.
    let threshold = Threshold { mean, nearest, large: LARGE * words.novelty.max(1.0).powf(1.5) };
    let size = alike.len();
    let joins = average_link(alike, vec![1; size], threshold.at(usize::MAX));
    let mut home_of = vec![None; size];
    for join in joins.iter().rev() {
        let is_class = join.similarity >= threshold.at(join.size);
        let home = home_of[join.kept].or(is_class.then_some(join.kept));
        (home_of[join.kept], home_of[join.absorbed]) = (home, home);
    }
    let mut classes = grouped(&home_of, size);
    classes.retain(|class| !class.is_empty());
    (classes, threshold)
}
