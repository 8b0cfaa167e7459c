//! Compares what comes before two words, and what comes after: equations 2 to 4 of Iosif et al.
//!
//! Each side is the cosine of two rows of a bigram model, with Witten-Bell discounting and back-off.
//! A word seen n times with t different neighbours gives a neighbour seen c times the probability
//! c / (n + t). The remaining t / (n + t) is shared among unseen neighbours by their frequency.
//!
//! Such a row has no zeros. But it is a sparse vector plus a multiple of the unigram row,
//! `s + b·u`, so the dot product of two rows needs only their sparse parts and two numbers each.

use sensemble_api::metric::{Merges, Products, Sparse};
use sensemble_api::prelude::*;
use sensemble_toolkit::cooccurrences::Cooccurrences;

#[derive(Default, Deserialize, Serialize)]
struct Bigram;

/// The model's rows on one side of the candidates, each scaled to length 1.
#[derive(Default)]
struct Side {
    sparse: Vec<Sparse>,
    /// The `b` of each row.
    backoff: Vec<f64>,
    /// `s·u + b·(u·u)/2`. Two rows' dot product is `s·s' + b·cross' + b'·cross`.
    cross: Vec<f64>,
}

impl Side {
    fn new(corpus: &Corpus, counts: &Cooccurrences, unigram: &[f64]) -> Self {
        let unigram_square: f64 = unigram.iter().map(|chance| chance * chance).sum();
        let mut side = Self::default();
        for &word in corpus.candidates() {
            let mut row = counts.of(word).clone();
            let types = row.len() as f64;
            let events = corpus.count(word) as f64 + types;
            let unseen = 1.0 - row.iter().map(|&(next, _)| unigram[next as usize]).sum::<f64>();
            let backoff = if unseen > 1e-12 { types / events / unseen } else { 0.0 };
            let (mut square, mut cross) = (0.0, backoff * unigram_square / 2.0);
            for (next, value) in &mut row {
                *value = *value / events - backoff * unigram[*next as usize];
                square += *value * *value;
                cross += *value * unigram[*next as usize];
            }
            let scale = (square + 2.0 * backoff * cross).sqrt().recip();
            row.iter_mut().for_each(|(_, value)| *value *= scale);
            side.sparse.push(row);
            side.backoff.push(backoff * scale);
            side.cross.push(cross * scale);
        }
        side
    }
}

/// Each candidate as two vectors, so that the first of one times the second of another is the sum
/// of both sides' cosines.
struct Model {
    first: Vec<Sparse>,
    second: Products,
}

impl Model {
    fn new(corpus: &Corpus, counts: &[Cooccurrences; 2]) -> Self {
        let total: usize = corpus.words().map(|word| corpus.count(word)).sum();
        let unigram: Vec<f64> =
            corpus.words().map(|word| corpus.count(word) as f64 / total as f64).collect();
        let sides = counts.each_ref().map(|counts| Side::new(corpus, counts, &unigram));
        let vector = |row: usize, swap: u32| {
            let mut vector = Sparse::new();
            for (number, side) in (0..).zip(&sides) {
                // Features 0 to 3 hold the two numbers of each side, and the words follow.
                vector.extend([
                    (2 * number + swap, side.backoff[row]),
                    (2 * number + 1 - swap, side.cross[row]),
                ]);
                vector.extend(
                    side.sparse[row].iter().map(|&(next, value)| (4 + 2 * next + number, value)),
                );
            }
            vector
        };
        let vectors =
            |swap| (0..corpus.candidates().len()).map(|row| vector(row, swap)).collect::<Vec<_>>();
        Self { first: vectors(0), second: Products::new(&vectors(1)) }
    }
}

impl RowMetric for Bigram {
    /// The counts on the left and on the right, and the model made from them.
    type Table = ([Cooccurrences; 2], Model);

    fn prepare(&self, corpus: &Corpus) -> Self::Table {
        let counts = [-1, 1].map(|offset| {
            Cooccurrences::new(corpus, |at, tally| tally.add(at.word_at(offset).index()))
        });
        let model = Model::new(corpus, &counts);
        (counts, model)
    }

    fn fill_row(&self, (_, model): &Self::Table, row: usize, out: &mut [f64]) {
        model.second.add_to(&model.first[row], out);
    }

    fn update(&self, (counts, model): &mut Self::Table, corpus: &Corpus, merges: &Merges) {
        counts.iter_mut().for_each(|side| side.merge(merges));
        *model = Model::new(corpus, counts);
    }
}

export_metric!("bigram", Bigram);

#[test]
fn the_sum_of_cosines_matches_full_rows_worked_by_hand() {
    use sensemble_api::testing::similarity;
    // The unigram counts of (line end, a, b, x, y) are (2, 1, 1, 1, 1). Each word keeps 1/2 for its
    // one neighbour. On the left both have the same row. On the right, in tenths, a has
    // (2, 1, 1, 5, 1) and b has (2, 1, 1, 1, 5), whose cosine is 16/32.
    assert!((similarity(&Bigram, "a x\nb y", "a", "b") - 1.5).abs() < 1e-12);
}
