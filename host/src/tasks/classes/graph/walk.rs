//! Turns the metrics' neighbour lists into one measure of similarity.
//!
//! A single similarity between two rare words is mostly noise. Having the same neighbours, and the
//! same neighbours of neighbours, is far better evidence.

use sensemble_api::metric::{Products, Sparse, unit};

use super::Neighbours;
use super::square::Square;
use super::weights::MetricWeight;

/// A metric can be no surer than this many standard deviations. Otherwise one that is zero nearly
/// everywhere, as spelling is, would outshout all the others once there are many candidates.
const SURE: f32 = 10.0;

/// The similarity of each pair of candidates, from 0 to 1.
pub fn similarities(metrics: &[&Neighbours], weights: &[MetricWeight]) -> Square {
    let size = metrics[0].len();
    let mut sums = Sums::new(size);
    let pool = |row: usize| {
        for (metric, MetricWeight { weight, .. }) in metrics.iter().zip(weights) {
            metric[row]
                .iter()
                .for_each(|near| sums.add(near.row, weight * f64::from(near.standing.min(SURE))));
        }
        sums.take()
    };
    let mut links = both_ways((0..size).map(pool).collect());
    // About log n links a word is the least that keeps a graph of nearest neighbours connected.
    let degree = size.ilog2() as usize;
    for links in &mut links {
        links.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        links.truncate(degree);
    }
    let mut steps = both_ways(links);
    for step in &mut steps {
        let total: f64 = step.iter().map(|(_, strength)| strength).sum();
        step.iter_mut().for_each(|(_, strength)| *strength /= total);
    }
    let reach = |row: usize| {
        for &(next, chance) in &steps[row] {
            sums.add(next, chance);
            steps[next as usize].iter().for_each(|&(last, onward)| sums.add(last, chance * onward));
        }
        // The cosine of square roots is the Bhattacharyya overlap of the two distributions.
        unit(sums.take().into_iter().map(|(word, chance)| (word, chance.sqrt())).collect())
    };
    let reached: Vec<Sparse> = (0..size).map(reach).collect();
    let products = Products::new(&reached);
    Square::symmetric(size, |row, later| products.add_to(&reached[row], later))
}

/// Adds each link's strength to the link back.
fn both_ways(mut links: Vec<Sparse>) -> Vec<Sparse> {
    let own: Vec<usize> = links.iter().map(Vec::len).collect();
    for (row, own) in own.into_iter().enumerate() {
        for at in 0..own {
            let (other, strength) = links[row][at];
            links[other as usize].push((row as u32, strength));
        }
    }
    let mut sums = Sums::new(links.len());
    let combine = |links: Sparse| {
        links.into_iter().for_each(|(other, strength)| sums.add(other, strength));
        sums.take()
    };
    links.into_iter().map(combine).collect()
}

/// Adds up positive amounts by row, in time that does not depend on the number of rows.
struct Sums {
    totals: Vec<f64>,
    touched: Vec<u32>,
}

impl Sums {
    fn new(size: usize) -> Self {
        Self { totals: vec![0.0; size], touched: Vec::new() }
    }

    fn add(&mut self, row: u32, amount: f64) {
        let total = &mut self.totals[row as usize];
        if *total == 0.0 && amount > 0.0 {
            self.touched.push(row);
        }
        *total += amount;
    }

    fn take(&mut self) -> Sparse {
        self.touched
            .drain(..)
            .map(|row| (row, std::mem::take(&mut self.totals[row as usize])))
            .collect()
    }
}
