//! Definitions and contexts as bags of stems.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use sensemble_api::prelude::*;

/// A word that is in more than about a fifth of all texts says nothing.
const LEAST_IDF: f32 = 1.5;
/// How fast a word's worth falls with its distance from the target.
const DECAY: f32 = 0.35;
/// Words further from the target than this are left out.
const REACH: usize = 60;

/// Each meaning's words, definition and examples as a tf-idf vector of length 1.
pub struct Bags {
    idfs: Vec<f32>,
    nearness: Vec<f32>,
    bags: Vec<(Word, f32)>,
    /// Where each synset's bag starts, and where the last one ends.
    bounds: Vec<usize>,
}

impl Bags {
    /// They are made once, for all words and folds.
    pub fn of<Row>(examples: &Examples<Row>) -> Rc<Self> {
        examples.across_folds(Self::new)
    }

    fn new(dictionary: &Dictionary, text: &TrainingText) -> Self {
        let (mut bags, mut bounds) = (Vec::<(Word, f32)>::new(), vec![0]);
        let mut counts = vec![0.0_f32; text.vocabulary_size()];
        for entry in dictionary.synsets() {
            let start = bags.len();
            let mut add = |token: Token, weight: f32| match bags[start..]
                .iter_mut()
                .find(|it| it.0 == token.stem)
            {
                Some((_, sum)) => *sum += weight,
                None => bags.extend(token.is_word().then_some((token.stem, weight))),
            };
            let words = entry.synonyms().map(|synonym| synonym.word()).chain([entry.word()]);
            words.chain(entry.definition()).for_each(|token| add(token, 1.0));
            entry.examples().for_each(|example| example.tokens().for_each(|token| add(token, 0.5)));
            bags[start..].iter().for_each(|(stem, _)| counts[stem.index()] += 1.0);
            bounds.push(bags.len());
        }
        // Definitions seldom hold `he` or `said`, so running text has a say in what is common.
        let (synsets, instances) =
            (dictionary.synsets().len() as f32, 1.0 + text.instance_count() as f32);
        let least = LEAST_IDF.min(synsets.ln() / 4.0);
        let idf = |(stem, count): (Word, f32)| {
            let share = count / synsets + text.document_frequency(stem) as f32 / instances / 6.0;
            (-(share + 1e-5).ln() - least).max(0.0)
        };
        let idfs = Vec::from_iter(text.words().zip(counts).map(idf));
        for ends in bounds.windows(2) {
            let bag = &mut bags[ends[0]..ends[1]];
            bag.iter_mut().for_each(|(stem, weight)| *weight *= idfs[stem.index()]);
            let length =
                bag.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt().max(1e-9);
            bag.iter_mut().for_each(|(_, weight)| *weight /= length);
        }
        let nearness = (0..=REACH).map(|distance| (1.0 + distance as f32).powf(-DECAY)).collect();
        Self { idfs, nearness, bags, bounds }
    }

    /// The bag of the [synset](SenseEntry::synset) with this number.
    pub fn bag(&self, synset: usize) -> &[(Word, f32)] {
        &self.bags[self.bounds[synset]..self.bounds[synset + 1]]
    }

    /// How telling a token is. One that neither the dictionary nor training has is worth nothing.
    pub fn idf(&self, token: Token) -> f32 {
        self.idfs.get(token.stem.index()).copied().filter(|_| token.is_word()).unwrap_or(0.0)
    }

    /// The telling stems around a target, the nearest worth most, as a vector of length about 1.
    pub fn context(&self, instance: &Instance) -> Vec<(Word, f32)> {
        let (target, mut context) = (instance.target().stem, Vec::with_capacity(REACH));
        for (offset, token) in instance.window(REACH).filter(|(_, token)| token.stem != target) {
            // One rare word tells the subject better than many common ones.
            let idf = self.idf(token);
            let weight = idf * idf * idf.sqrt() * self.nearness[offset.unsigned_abs()];
            context.extend((idf > 0.3).then_some((token.stem, weight)));
        }
        let length = context.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        context.iter_mut().for_each(|(_, weight)| *weight /= length);
        context
    }
}

/// A bag of length 1 for each of a word's senses.
pub struct Signatures(Vec<FxHashMap<Word, f32>>);

impl<Bag: IntoIterator<Item = (Word, f32)>> FromIterator<Bag> for Signatures {
    /// Adds up each stem's weights, and takes the root, so that many clues outweigh one strong one.
    fn from_iter<Bags: IntoIterator<Item = Bag>>(bags: Bags) -> Self {
        let signature = |bag: Bag| {
            let (mut sums, mut total) =
                (FxHashMap::with_capacity_and_hasher(100, <_>::default()), 1e-9);
            for (stem, weight) in bag {
                *sums.entry(stem).or_default() += weight;
                total += weight;
            }
            sums.values_mut().for_each(|sum: &mut f32| *sum = (*sum / total).sqrt());
            sums
        };
        Self(bags.into_iter().map(signature).collect())
    }
}

impl Signatures {
    /// Each one's dot product with a context, times `scale`.
    pub fn overlaps(&self, context: &[(Word, f32)], scale: f32) -> Scores {
        let overlap = |signature: &FxHashMap<Word, f32>| {
            context
                .iter()
                .filter_map(|(stem, weight)| Some(weight * signature.get(stem)?))
                .sum::<f32>()
        };
        self.0.iter().map(|signature| scale * overlap(signature)).collect()
    }
}
