//! Clusters the core words, and cuts the tree into classes.

use sensemble_api::metric::{Products, Sparse};

use super::link::average_link;
use super::square::Square;
use super::words::Words;
use crate::tasks::classes::tree::Class;

/// How far from the mean pair towards the mean nearest neighbour the members of a class must be.
/// A walk reaches only a part of a large class, so less is asked of one.
const OF_SMALL_CLASS: f64 = 0.65;
const OF_LARGE_CLASS: f64 = 0.18;
/// In formulaic text, a class is large from this many words on.
const LARGE: f64 = 80.0;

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
pub fn classes(vectors: &[Sparse], words: &Words) -> (Vec<Class>, Threshold) {
    let core = Vec::from_iter((0..vectors.len()).filter(|&row| words.is_core[row]));
    let own = Vec::from_iter(core.iter().map(|&row| vectors[row].clone()));
    let products = Products::new(&own);
    let alike = Square::symmetric(core.len(), |row, later| products.add_to(&own[row], later));
    let (mean, nearest) = alike.mean_and_nearest();
    // In freer text, a large loose cluster is only a part of speech.
    let threshold = Threshold { mean, nearest, large: LARGE * words.novelty.max(1.0).powi(2) };
    let joins = average_link(alike, vec![1; core.len()], threshold.at(usize::MAX) as f32);
    let mut home_of = vec![None; core.len()];
    for join in joins.iter().rev() {
        let is_class = f64::from(join.similarity) >= threshold.at(join.size);
        let home = home_of[join.kept].or(is_class.then_some(join.kept));
        (home_of[join.kept], home_of[join.absorbed]) = (home, home);
    }
    let mut classes = vec![Class::new(); core.len()];
    for (&row, home) in core.iter().zip(home_of) {
        home.into_iter().for_each(|home| classes[home].push(row));
    }
    classes.retain(|class| !class.is_empty());
    (classes, threshold)
}
