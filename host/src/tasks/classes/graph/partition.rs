//! Mean similarities within classes and to them.

use rayon::prelude::*;
use sensemble_api::metric::Sparse;

use super::sparse::summed;
use crate::tasks::classes::tree::{Class, homes};

/// Classes, with the similarities of all words.
pub struct Partition<'a> {
    alike: &'a [Sparse],
    pub classes: &'a [Class],
    /// The class of each word.
    pub home_of: Vec<Option<usize>>,
    /// For each word, its mean similarity to the other members of each class that it is at all like.
    pub fits: Vec<Sparse>,
    /// For each class, the mean similarity of two of its members.
    pub cohesion: Vec<f64>,
}

impl<'a> Partition<'a> {
    pub fn new(alike: &'a [Sparse], classes: &'a [Class]) -> Self {
        let home_of = homes(classes, alike.len());
        let mut this = Self { alike, classes, home_of, fits: Vec::new(), cohesion: Vec::new() };
        let fits = |row: usize| {
            let mut fits = this.totals(&[row]);
            fits.iter_mut().for_each(|(home, it)| *it /= this.others(*home as usize, row) as f64);
            fits
        };
        this.fits = (0..alike.len()).into_par_iter().map(fits).collect();
        let cohesion = |(home, class): (usize, &Class)| {
            class.iter().map(|&row| this.fit(row, home)).sum::<f64>() / class.len() as f64
        };
        this.cohesion = classes.iter().enumerate().map(cohesion).collect();
        this
    }

    /// The sum of some words' similarities to each class.
    fn totals(&self, rows: &[usize]) -> Sparse {
        let none = self.classes.len();
        let pairs = rows.iter().flat_map(|&row| &self.alike[row]);
        let pairs =
            pairs.map(|&(it, alike)| (self.home_of[it as usize].unwrap_or(none) as u32, alike));
        let mut totals = summed(none + 1, pairs);
        totals.retain(|&(home, _)| home as usize != none);
        totals
    }

    /// How many members a class has besides a word.
    pub fn others(&self, home: usize, row: usize) -> usize {
        self.classes[home].len() - usize::from(self.home_of[row] == Some(home))
    }

    pub fn fit(&self, row: usize, home: usize) -> f64 {
        self.fits[row].iter().find(|it| it.0 as usize == home).map_or(0.0, |it| it.1)
    }

    /// How well each word fits its own class, from 0 to 1.
    pub fn own_fits(&self) -> Vec<f64> {
        let fit = |row: usize| self.home_of[row].map_or(0.0, |home| self.fit(row, home).min(1.0));
        (0..self.alike.len()).map(fit).collect()
    }

    /// The sum of the similarities between a class's members and those of each other class.
    pub fn between(&self, home: usize) -> Sparse {
        let mut totals = self.totals(&self.classes[home]);
        totals.retain(|&(other, _)| other as usize != home);
        totals
    }
}
