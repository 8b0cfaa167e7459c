//! The vectors of a run with a dictionary: its training text and glosses are set up once, and cached whole.

use anyhow::Result;
use rayon::prelude::*;
use sensemble_api::encoder::Passage;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::passages;
use super::whitening::{Rows, Whitening};
use crate::engine::Engine;
use crate::engine::encoder::{Encoder, VectorCache};
use crate::store::cache::{self, Key};
use crate::tasks::wsd::data::{Glosses, LexicalSample};
use crate::text::{ID_MASK, counted};

/// The size of a target's vector, and its shrinkage. On SemCor's folds, more numbers gain nothing.
const TARGETS: (usize, f32) = (384, 0.1);
/// The same for a topic. Its model was trained for cosines, so it needs less correction.
const TOPICS: (usize, f32) = (192, 1.0);

#[derive(Default, Serialize, Deserialize)]
pub struct Whitened {
    /// For targets and for topics.
    whitenings: [Whitening; 2],
    /// A row for each instance.
    pub targets: Rows,
    /// The topics of the instances' contexts, and each instance's row among them.
    pub contexts: Rows,
    pub context_of: Vec<usize>,
    /// A row for each of the dictionary's examples, and a topic for each of its synsets.
    pub examples: Rows,
    pub definitions: Rows,
}

impl Whitened {
    /// For the dictionary and the `train` instances, on whose vectors the whitening is fitted.
    pub fn new(
        encoders: [&Encoder; 2],
        sample: &LexicalSample,
        train: &[usize],
        engine: &Engine,
    ) -> Result<Self> {
        let glosses = sample.glosses.as_ref().expect("topics are encoded for a dictionary");
        let key = key(encoders, sample, glosses, train);
        if let Some(known) = engine.cache.get(&key) {
            return Ok(known);
        }
        engine.progress.say(&format!(
            "Encoding {} and {}. This is done once, and goes on where it stopped if it is interrupted.",
            counted(train.len() + glosses.examples.len(), "example"),
            counted(glosses.definitions.len(), "definition"),
        ));
        let mut own = Self::default();
        let mut texts: Vec<_> =
            train.par_iter().map(|&index| passages::target(sample, index)).collect();
        texts.extend(passages::examples(sample, glosses));
        // A glossary with no examples, and no training data, leaves only definitions to fit on.
        let is_bare = texts.is_empty();
        let encoded = encode(
            encoders[0],
            if is_bare { passages::definitions(glosses) } else { texts },
            0,
            engine,
        )?;
        let vectors = Vec::from_iter(encoded.vectors());
        let (instances, examples) = vectors.split_at(train.len());
        let typical = if instances.len() > 4 * vectors[0].len() { instances } else { &vectors };
        own.whitenings[0] = Whitening::fit(typical.to_vec(), TARGETS.0, TARGETS.1);
        own.examples = own.whitenings[0].apply(if is_bare { &[] } else { examples });
        own.add_targets(own.whitenings[0].apply(instances), train, sample.train_count);
        drop(encoded);

        let encoded = encode(encoders[1], passages::definitions(glosses), 0, engine)?;
        let vectors = Vec::from_iter(encoded.vectors());
        own.whitenings[1] = Whitening::fit(vectors.clone(), TOPICS.0, TOPICS.1);
        own.definitions = own.whitenings[1].apply(&vectors);
        own.contexts = own.whitenings[1].apply(&[&vec![0.0; vectors[0].len()]]);
        own.add_topics(encoders[1], sample, (train, sample.train_count), engine)?;
        engine.cache.put(&key, &own);
        Ok(own)
    }

    pub fn extend(
        &mut self,
        encoders: [&Encoder; 2],
        sample: &LexicalSample,
        wanted: &[usize],
        engine: &Engine,
    ) -> Result<()> {
        let texts = wanted.par_iter().map(|&index| passages::target(sample, index)).collect();
        let encoded = encode(encoders[0], texts, self.whitenings[0].width(), engine)?;
        let rows = self.whitenings[0].apply(&Vec::from_iter(encoded.vectors()));
        self.add_targets(rows, wanted, sample.instances.len());
        self.add_topics(encoders[1], sample, (wanted, sample.instances.len()), engine)
    }

    /// Places the `rows` of the `wanted` instances, and fills up with zeros until there are `count`.
    fn add_targets(&mut self, Rows { size, numbers }: Rows, wanted: &[usize], count: usize) {
        self.targets.size = size;
        self.targets.numbers.0.resize(count * size, 0);
        for (index, row) in wanted.iter().zip(numbers.0.chunks(size)) {
            self.targets.numbers.0[index * size..][..size].copy_from_slice(row);
        }
    }

    /// Instances that are not wanted have the first row, which is of no context.
    fn add_topics(
        &mut self,
        encoder: &Encoder,
        sample: &LexicalSample,
        (wanted, count): (&[usize], usize),
        engine: &Engine,
    ) -> Result<()> {
        let share = |&a: &usize, &b: &usize| {
            sample.instances[a].shares_context(&sample.instances[b])
                && passages::is_whole(sample, a)
        };
        self.context_of.resize(count, 0);
        let mut texts = Vec::new();
        for sharing in wanted.chunk_by(share) {
            sharing
                .iter()
                .for_each(|&index| self.context_of[index] = self.contexts.count() + texts.len());
            texts.push(passages::topic(sample, sharing[0]));
        }
        let encoded = encode(encoder, texts, self.whitenings[1].width(), engine)?;
        self.contexts
            .numbers
            .0
            .extend(self.whitenings[1].apply(&Vec::from_iter(encoded.vectors())).numbers.0);
        Ok(())
    }

    pub fn truncate(&mut self, instances: usize) {
        self.targets.numbers.0.truncate(instances * self.targets.size);
        self.context_of.truncate(instances);
        let last = self.context_of.iter().rfind(|&&row| row > 0).unwrap_or(&0);
        self.contexts.numbers.0.truncate((last + 1) * self.contexts.size);
    }
}

/// The vectors must have `size` numbers, unless that is 0.
fn encode<'a>(
    encoder: &Encoder,
    texts: Vec<(String, Passage)>,
    mut size: usize,
    engine: &'a Engine,
) -> Result<VectorCache<'a>> {
    let (groups, passages): (Vec<_>, Vec<_>) = texts.into_iter().unzip();
    encoder.encode(groups.iter().map(String::as_str).zip(passages), &mut size, engine)
}

/// A hash of all that the set-up depends on. Ids depend on the test set, so spellings are hashed.
fn key(encoders: [&Encoder; 2], sample: &LexicalSample, glosses: &Glosses, train: &[usize]) -> Key {
    let mut hasher = Xxh3::new();
    let mut add = |tokens: &[u32], numbers: &[usize]| {
        let spelt = tokens
            .iter()
            .map(|token| sample.lexicon.hash(token & ID_MASK) ^ u64::from(token & !ID_MASK));
        let all =
            Vec::from_iter(spelt.chain(numbers.iter().map(|&it| it as u64)).chain([u64::MAX]));
        hasher.update(bytemuck::cast_slice(&all));
    };
    add(&[], &[sample.train_count, TARGETS.0, TOPICS.0]);
    for sharing in train.chunk_by(|&a, &b| sample.instances[a].shares_context(&sample.instances[b]))
    {
        let places = sharing.iter().flat_map(|&index| [index, sample.instances[index].target]);
        add(&sample.instances[sharing[0]].tokens, &Vec::from_iter(places));
    }
    glosses.examples.iter().for_each(|example| add(&example.tokens, &[example.target]));
    for (synset, definition) in glosses.dictionary.synsets.iter().zip(&glosses.definitions) {
        add(definition, &Vec::from_iter(synset.words.iter().map(|&(_, sense)| sense as usize)));
    }
    add(&glosses.lemmas, &[]);
    let [targets, topics] = encoders.map(|encoder| &encoder.identity.as_bytes()[..]);
    cache::key(&[b"whitened", targets, topics, &hasher.digest128().to_le_bytes()])
}
