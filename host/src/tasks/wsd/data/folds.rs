//! Deals a lexelt's training instances into stratified folds.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::sample::LexicalSample;
use super::senses::TrainingSense;

pub const FOLDS: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fold(u8);

impl Fold {
    pub const ALL: [Self; FOLDS] = [Self(0), Self(1), Self(2), Self(3), Self(4)];

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The rows of `train` that must stay together: a group, or a set of copies.
pub fn bundles(sample: &LexicalSample, train: &[usize]) -> Vec<Vec<usize>> {
    #[derive(PartialEq, Eq, Hash)]
    enum Bond<'a> {
        Text(u64),
        Group(&'a str),
    }
    fn root(parents: &mut [usize], mut row: usize) -> usize {
        while parents[row] != row {
            parents[row] = parents[parents[row]];
            row = parents[row];
        }
        row
    }

    let mut parents: Vec<usize> = (0..train.len()).collect();
    let mut first_with = FxHashMap::default();
    for (row, &index) in train.iter().enumerate() {
        let group = sample.instances[index].group.as_deref().map(Bond::Group);
        for bond in group.into_iter().chain(sample.copy_keys()[index].map(Bond::Text)) {
            let other = root(&mut parents, *first_with.entry(bond).or_insert(row));
            let own = root(&mut parents, row);
            parents[own.max(other)] = own.min(other);
        }
    }
    let mut bundles = vec![Vec::new(); train.len()];
    (0..train.len()).for_each(|row| bundles[root(&mut parents, row)].push(row));
    bundles.retain(|bundle| !bundle.is_empty());
    bundles
}

/// The fold of each labelled instance of an all-words corpus, whose documents stay whole for all
/// words at once. With too few documents to fill the folds, passages do.
pub fn deal_documents(
    sample: &LexicalSample,
    train: &[usize],
    seed: u64,
) -> FxHashMap<usize, Fold> {
    let grouped = |by_passage: bool| {
        let mut groups = FxHashMap::<_, Vec<usize>>::default();
        for &index in train {
            let passage = by_passage.then_some(sample.fingerprints[index]);
            groups.entry((&sample.instances[index].group, passage)).or_default().push(index);
        }
        Vec::from_iter(groups.into_values())
    };
    let mut groups =
        Some(grouped(false)).filter(|it| it.len() >= FOLDS).unwrap_or_else(|| grouped(true));
    groups.sort_by_cached_key(|group| {
        xxh3_64_with_seed(&sample.hash_of(group.iter().copied()).to_le_bytes(), seed)
    });
    let (mut sizes, mut folds) = ([0; FOLDS], FxHashMap::default());
    for group in groups {
        let emptiest = (0..FOLDS).min_by_key(|&fold| sizes[fold]).unwrap_or(0);
        sizes[emptiest] += group.len();
        folds.extend(group.into_iter().map(|index| (index, Fold::ALL[emptiest])));
    }
    folds
}

/// Deals each bundle to the fold that has fewest of its senses, and of those to the emptiest.
pub fn deal(
    sample: &LexicalSample,
    train: &[usize],
    labels: &[Vec<TrainingSense>],
    seed: u64,
) -> Vec<Fold> {
    let mut bundles = bundles(sample, train);
    // In an order that a worker could work out, the gaps among a sense's examples would show
    // which held-out instances have it. This order depends on the labels that are held out.
    let secret = sample.hash_of(train.iter().copied()) as u64;
    fastrand::Rng::with_seed(secret ^ seed).shuffle(&mut bundles);
    bundles.sort_by_key(|bundle| (Reverse(bundle.len()), &labels[bundle[0]]));

    let senses = labels.iter().flatten().max().map_or(0, |last| last.index() + 1);
    let (mut counts, mut sizes) = (vec![[0_usize; FOLDS]; senses], [0; FOLDS]);
    let mut folds = vec![Fold::default(); train.len()];
    for bundle in bundles {
        let senses = || bundle.iter().map(|&row| labels[row][0].index());
        let load =
            |&fold: &usize| (senses().map(|sense| counts[sense][fold]).sum::<usize>(), sizes[fold]);
        let fold = (0..FOLDS).min_by_key(load).unwrap_or(0);
        senses().for_each(|sense| counts[sense][fold] += 1);
        sizes[fold] += bundle.len();
        bundle.iter().for_each(|&row| folds[row] = Fold::ALL[fold]);
    }
    folds
}
