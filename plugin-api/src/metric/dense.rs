//! Cosines of dense vectors, such as an encoder's.

use multiversion::multiversion;

use super::{Corpus, Merges, Triangle};
use crate::Word;

/// This many rows are multiplied together, so that each other vector is fetched once for them all.
const ROWS: usize = 32;
/// And they meet this many other vectors at once, which is as many sums as the registers hold.
const OTHERS: usize = 3;

type Lookup = fn(&Corpus, Word) -> &[f32];

/// The cosine of each pair of candidates' vectors, worked out once.
pub struct DenseCosines {
    vector: Option<Lookup>,
    dots: Triangle<f32>,
    scales: Vec<f64>,
}

impl DenseCosines {
    /// Compares the `vector` of each candidate, such as [`Corpus::vector_alone`], with every other.
    pub fn new(corpus: &Corpus, vector: fn(&Corpus, Word) -> &[f32]) -> Self {
        let vectors = Vec::from_iter(corpus.candidates().iter().map(|&word| vector(corpus, word)));
        Self { vector: Some(vector), ..Self::of_vectors(&vectors) }
    }

    /// Compares vectors of your own, one for each candidate. These cannot be [updated](Self::update).
    pub fn of_vectors(vectors: &[impl AsRef<[f32]>]) -> Self {
        let vectors = Vec::from_iter(vectors.iter().map(AsRef::as_ref));
        let mut block = Vec::new();
        let dots = Triangle::new(vectors.len(), |row, out| {
            if row % ROWS == 0 {
                block = products(&vectors[row..], &vectors[row..]);
            }
            for (out, dots) in out.iter_mut().zip(&block[row % ROWS..]) {
                *out = dots[row % ROWS];
            }
        });
        Self { vector: None, scales: scales(&dots), dots }
    }

    /// Writes a candidate's cosines with the last `out.len()` candidates.
    pub fn fill_row(&self, row: usize, out: &mut [f64]) {
        self.dots.cosines(row, &self.scales, out);
    }

    /// Like [`fill_row`](Self::fill_row), with negative cosines as 0. Dense vectors are all somewhat
    /// alike, and a `power` makes the nearest stand out.
    #[inline]
    pub fn fill_row_to_power(&self, power: i32, row: usize, out: &mut [f64]) {
        self.fill_row(row, out);
        out.iter_mut().for_each(|cosine| *cosine = cosine.max(0.0).powi(power));
    }

    /// Follows a re-parsing, which changes only the new classes' vectors.
    ///
    /// # Panics
    /// If the cosines came from [`of_vectors`](Self::of_vectors).
    pub fn update(&mut self, corpus: &Corpus, merges: &Merges) {
        let vector = self.vector.expect("cosines from `of_vectors` must be prepared again");
        let vectors = Vec::from_iter(corpus.candidates().iter().map(|&word| vector(corpus, word)));
        self.dots.shrink(merges);
        for rows in merges.new_rows().chunks(ROWS) {
            let block = products(&Vec::from_iter(rows.iter().map(|&row| vectors[row])), &vectors);
            for (at, &row) in rows.iter().enumerate() {
                self.dots.set(row, &Vec::from_iter(block.iter().map(|dots| dots[at])));
            }
        }
        self.scales = scales(&self.dots);
    }
}

fn scales(dots: &Triangle<f32>) -> Vec<f64> {
    let scale = |square: f32| if square > 0.0 { f64::from(square).sqrt().recip() } else { 0.0 };
    dots.diagonal().map(scale).collect()
}

/// For each of `others`, its dot products with the first [`ROWS`] of `rows`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn products(rows: &[&[f32]], others: &[&[f32]]) -> Vec<[f32; ROWS]> {
    let column = |at: usize| std::array::from_fn(|row| rows.get(row).map_or(0.0, |row| row[at]));
    let columns: Vec<[f32; ROWS]> = (0..rows[0].len()).map(column).collect();
    let mut dots = Vec::with_capacity(others.len());
    for few in others.chunks(OTHERS) {
        let [x, y, z]: [_; OTHERS] = std::array::from_fn(|at| few[at % few.len()]);
        let mut sums = [[0.0; ROWS]; OTHERS];
        for (((column, x), y), z) in columns.iter().zip(x).zip(y).zip(z) {
            for (row, own) in column.iter().enumerate() {
                sums[0][row] += own * x;
                sums[1][row] += own * y;
                sums[2][row] += own * z;
            }
        }
        dots.extend(&sums[..few.len()]);
    }
    dots
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::metric::protocol::{Text, WordVectors};
    use crate::wire::Block;

    #[test]
    fn cosines_are_those_of_the_angles_before_and_after_a_merge() {
        const WORDS: usize = 2 * ROWS + 9;
        let text = Vec::from_iter((0..WORDS).map(|row| format!("{row:03}"))).join(" ");
        let mut corpus = Corpus::new(Text::from_spaced(&text), true);
        let mut angles = Vec::from_iter((0..WORDS).map(|row| row as f32 / 50.0));
        let alone = Vec::from_iter(angles.iter().map(|it| Block(vec![it.cos(), it.sin()])));
        corpus.set_vectors(WordVectors {
            in_context: alone.clone(),
            hypernym: alone.clone(),
            alone,
        });
        let check = |cosines: &DenseCosines, angles: &[f32]| {
            for (row, own) in angles.iter().enumerate() {
                let mut out = vec![0.0; angles.len()];
                cosines.fill_row(row, &mut out);
                let mut pairs = out.iter().zip(angles);
                assert!(pairs.all(|(it, other)| (*it as f32 - (own - other).cos()).abs() < 1e-5));
            }
        };
        let mut cosines = DenseCosines::new(&corpus, Corpus::vector_alone);
        check(&cosines, &angles);
        let merges = corpus.merge(vec![vec![3, 70]]);
        cosines.update(&corpus, &merges);
        angles[3] = (angles[3] + angles.remove(70)) / 2.0;
        check(&cosines, &angles);
    }
}
