//! Binary context vectors, as sets of bits.
//!
//! The dot product of two binary vectors is the size of their intersection, which a processor
//! counts for 64 words in one step. And merging words is a union, so nothing is ever recounted.

use multiversion::multiversion;
use sensemble_api::Word;
use sensemble_api::metric::{Corpus, Merges, Triangle};

/// One candidate's context words.
pub struct Set(Vec<u64>);

impl Set {
    pub fn insert(&mut self, word: Word) {
        let (block, bit) = locate(word);
        self.0[block] |= 1 << bit;
    }
}

fn locate(word: Word) -> (usize, usize) {
    (word.index() / 64, word.index() % 64)
}

/// The sets of all candidates, and the size of each pair's intersection.
pub struct Sets {
    /// For each block of 64 context words, every candidate's bits.
    blocks: Vec<Vec<u64>>,
    shared: Triangle<u32>,
    /// One over the square root of each set's size.
    scales: Vec<f64>,
}

impl Sets {
    /// Has `fill` write the set of each candidate.
    pub fn new(corpus: &Corpus, fill: impl Fn(Word, &mut Set)) -> Self {
        let size = corpus.candidates().len();
        let mut set = Set(vec![0; corpus.words().len().div_ceil(64)]);
        let mut blocks = vec![vec![0; size]; set.0.len()];
        for (row, &word) in corpus.candidates().iter().enumerate() {
            fill(word, &mut set);
            for (block, bits) in blocks.iter_mut().zip(&mut set.0).filter(|(_, bits)| **bits != 0) {
                block[row] = std::mem::take(bits);
            }
        }
        let mut shared = Triangle::new(size, |_, _| ());
        // A few blocks at a time stay in the processor's cache while every row reads them.
        for few in blocks.chunks(16) {
            shared.change(|row, out| count_shared(few, &[], row, out));
        }
        Self { blocks, scales: scales(&shared), shared }
    }

    pub fn fill_row(&self, row: usize, out: &mut [f64]) {
        self.shared.cosines(row, &self.scales, out);
    }

    pub fn update(&mut self, merges: &Merges) {
        for block in &mut self.blocks {
            for rows in &merges.class_rows {
                block[rows[0]] = rows.iter().fold(0, |union, &row| union | block[row]);
            }
            merges.retain(block);
        }
        self.shared.shrink(merges);
        // As context words, the members stop counting and their classes start to.
        let members = self.gather(&merges.classes.concat());
        merges.classes.iter().for_each(|class| self.merge_contexts(class));
        let classes = self.gather(&merges.classes.iter().map(|class| class[0]).collect::<Vec<_>>());
        self.shared.change(|row, out| count_shared(&classes, &members, row, out));
        for row in merges.new_rows() {
            let mut whole = vec![0; self.blocks[0].len()];
            count_shared(&self.blocks, &[], row, &mut whole);
            self.shared.set(row, &whole);
        }
        self.scales = scales(&self.shared);
    }

    /// Copies the bits of some context words into blocks of their own.
    fn gather(&self, words: &[Word]) -> Vec<Vec<u64>> {
        let gather_block = |words: &[Word]| {
            let mut gathered = vec![0; self.blocks[0].len()];
            for (to, (block, from)) in words.iter().copied().map(locate).enumerate() {
                copy_bit(&self.blocks[block], from, &mut gathered, to);
            }
            gathered
        };
        words.chunks(64).map(gather_block).collect()
    }

    /// Puts the class's first member in place of the others, in every set.
    fn merge_contexts(&mut self, class: &[Word]) {
        let (home, to) = locate(class[0]);
        for (block, from) in class[1..].iter().copied().map(locate) {
            let source = self.blocks[block].clone();
            self.blocks[block].iter_mut().for_each(|bits| *bits &= !(1 << from));
            copy_bit(&source, from, &mut self.blocks[home], to);
        }
    }
}

/// Sets bit `to` of each target whose source has bit `from`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn copy_bit(sources: &[u64], from: usize, targets: &mut [u64], to: usize) {
    targets.iter_mut().zip(sources).for_each(|(target, bits)| *target |= (bits >> from & 1) << to);
}

fn scales(shared: &Triangle<u32>) -> Vec<f64> {
    shared.diagonal().map(|size| f64::from(size.max(1)).sqrt().recip()).collect()
}

/// For each of the last `out.len()` candidates, adds the bits that it shares with `row` in the
/// `gained` blocks, and takes away those in the `lost` ones.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512vpopcntdq", "x86_64+avx2+popcnt"))]
fn count_shared(gained: &[Vec<u64>], lost: &[Vec<u64>], row: usize, out: &mut [u32]) {
    // Several blocks at a time save loading and storing each count.
    let gained = Vec::from_iter(gained.iter().filter(|block| block[row] != 0));
    let (fours, rest) = gained.as_chunks::<4>();
    fours.iter().for_each(|four| count_in(four, row, out, u32::wrapping_add));
    rest.iter().for_each(|&block| count_in(&[block], row, out, u32::wrapping_add));
    // A new class's row may wrap below zero here. It is counted afresh afterwards.
    for block in lost.iter().filter(|block| block[row] != 0) {
        count_in(&[block], row, out, u32::wrapping_sub);
    }
}

#[inline(always)]
fn count_in<const N: usize>(
    blocks: &[&Vec<u64>; N],
    row: usize,
    out: &mut [u32],
    change: impl Fn(u32, u32) -> u32,
) {
    let blocks = blocks.map(|block| (block[row], &block[block.len() - out.len()..][..out.len()]));
    for (at, count) in out.iter_mut().enumerate() {
        let shared = blocks.iter().map(|(own, others)| u64::from((own & others[at]).count_ones()));
        *count = change(*count, shared.sum::<u64>() as u32);
    }
}
