//! Mean similarities within classes and to them, from the sums of their members' vectors.

use rayon::prelude::*;
use sensemble_api::metric::{Products, Sparse};

use super::pool::summed;
use crate::tasks::classes::tree::Class;

pub struct Centroids<'a> {
    vectors: &'a [Sparse],
    pub classes: &'a [Class],
    /// The class of each word.
    pub home_of: Vec<Option<usize>>,
    /// For each class, the mean similarity of two of its members.
    pub cohesion: Vec<f64>,
    sums: Vec<Sparse>,
    products: Products,
}

fn squared_length(vector: &Sparse) -> f64 {
    vector.iter().map(|(_, value)| value * value).sum()
}

impl<'a> Centroids<'a> {
    pub fn new(vectors: &'a [Sparse], classes: &'a [Class]) -> Self {
        let sum = |class: &Class| {
            summed(vectors.len(), class.iter().flat_map(|&row| &vectors[row]).copied())
        };
        let sums: Vec<Sparse> = classes.par_iter().map(sum).collect();
        let cohesion = |(class, sum): (&Class, &Sparse)| {
            let with_themselves: f64 = class.iter().map(|&row| squared_length(&vectors[row])).sum();
            (squared_length(sum) - with_themselves)
                / (class.len() * (class.len() - 1)).max(1) as f64
        };
        let cohesion = classes.iter().zip(&sums).map(cohesion).collect();
        let mut home_of = vec![None; vectors.len()];
        for (home, class) in classes.iter().enumerate() {
            class.iter().for_each(|&row| home_of[row] = Some(home));
        }
        Self { vectors, classes, home_of, cohesion, products: Products::new(&sums), sums }
    }

    /// How many members a class has besides a word.
    pub fn others(&self, home: usize, row: usize) -> usize {
        self.classes[home].len() - usize::from(self.home_of[row] == Some(home))
    }

    /// A word's mean similarity to the other members of each class.
    pub fn fits(&self, row: usize) -> Vec<f64> {
        let mut fits = vec![0.0; self.classes.len()];
        self.products.add_to(&self.vectors[row], &mut fits);
        if let Some(home) = self.home_of[row] {
            fits[home] -= squared_length(&self.vectors[row]);
        }
        for (home, fit) in fits.iter_mut().enumerate().filter(|(_, fit)| **fit != 0.0) {
            *fit /= self.others(home, row).max(1) as f64;
        }
        fits
    }

    /// How well each word fits its own class, from 0 to 1.
    pub fn own_fits(&self) -> Vec<f64> {
        let fit =
            |row: usize| self.home_of[row].map_or(0.0, |home| self.fits(row)[home].clamp(0.0, 1.0));
        (0..self.vectors.len()).into_par_iter().map(fit).collect()
    }

    /// The mean similarity between a class's members and those of each other class. Its own is 0.
    pub fn between(&self, home: usize) -> Vec<f64> {
        let mut means = vec![0.0; self.classes.len()];
        self.products.add_to(&self.sums[home], &mut means);
        for (mean, other) in means.iter_mut().zip(self.classes) {
            *mean /= (self.classes[home].len() * other.len()) as f64;
        }
        means[home] = 0.0;
        means
    }
}
