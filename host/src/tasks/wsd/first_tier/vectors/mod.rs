//! An encoder's vectors for the instances of a sample, and for its dictionary.

mod passages;
mod whitened;
mod whitening;

use anyhow::Result;
use rustc_hash::FxHashMap;
use sensemble_api::encoder::Purpose;
use sensemble_api::text::packed::Topics;

use self::whitened::Whitened;
use crate::engine::encoder::{Encoder, for_purpose};
use crate::engine::{Engine, Member};
use crate::experiment::Limits;
use crate::tasks::wsd::data::LexicalSample;

/// The experiment's encoder, as it is set up for targets and, with a dictionary, for topics.
pub struct Encoders {
    pub targets: Encoder,
    pub topics: Option<Encoder>,
}

impl Encoders {
    /// A stored run has a member for topics, whose model is pinned.
    pub fn open(
        (targets, topics): (&Member, Option<&Member>),
        sample: &LexicalSample,
        limits: Limits,
        engine: &Engine,
    ) -> Result<Self> {
        let open = |member| Encoder::open(member, &sample.language, limits, engine);
        if sample.glosses.is_none() {
            return Ok(Self { targets: open(targets.clone())?, topics: None });
        }
        let (targets, topics) = rayon::join(
            || open(for_purpose(targets, Purpose::AllWords)),
            || open(for_purpose(topics.unwrap_or(targets), Purpose::WordsAlone)),
        );
        Ok(Self { targets: targets?, topics: Some(topics?) })
    }

    /// Has their workers load the models now, and not at the first new text. `engine` must not cache.
    pub fn load(&self, engine: &Engine) -> Result<()> {
        let passage = || ("", passages::joined(["", "a", ""].map(String::from)));
        let mut both = [&self.targets].into_iter().chain(&self.topics);
        both.try_for_each(|it| it.encode([passage()].into_iter(), &mut 0, engine).map(drop))
    }
}

/// A row for each instance. Without an encoder, rows are empty.
pub enum Vectors {
    /// As the encoder gave them.
    Plain { size: usize, values: Vec<f32> },
    /// With a dictionary, vectors of different words have to compare.
    Whitened(Box<Whitened>),
}

impl Default for Vectors {
    fn default() -> Self {
        Self::Plain { size: 0, values: Vec::new() }
    }
}

impl Vectors {
    /// Encodes the sample's `wanted` instances, which are sorted. The others get zeros.
    pub fn new(
        encoders: &Encoders,
        sample: &LexicalSample,
        wanted: &[usize],
        engine: &Engine,
    ) -> Result<Self> {
        let (train, test) = wanted.split_at(wanted.partition_point(|&it| it < sample.train_count));
        let (mut vectors, rest) = match &encoders.topics {
            Some(topics) => {
                let whitened = Whitened::new([&encoders.targets, topics], sample, train, engine)?;
                (Self::Whitened(Box::new(whitened)), test)
            }
            None => (Self::default(), wanted),
        };
        vectors.extend(encoders, sample, rest, engine)?;
        Ok(vectors)
    }

    /// Adds a row for each instance that has none yet. Those that are not `wanted` get zeros.
    pub fn extend(
        &mut self,
        encoders: &Encoders,
        sample: &LexicalSample,
        wanted: &[usize],
        engine: &Engine,
    ) -> Result<()> {
        match (self, &encoders.topics) {
            (Self::Whitened(own), Some(topics)) => {
                own.extend([&encoders.targets, topics], sample, wanted, engine)
            }
            (Self::Plain { size, values }, _) => {
                let passage = |&index: &usize| {
                    (
                        sample.instances[index].lexelt.as_str(),
                        passages::joined(sample.context(index, usize::MAX)),
                    )
                };
                let encoded = encoders.targets.encode(wanted.iter().map(passage), size, engine)?;
                values.resize(sample.instances.len() * *size, 0.0);
                for (index, vector) in wanted.iter().zip(encoded.vectors()) {
                    values[index * *size..][..*size].copy_from_slice(vector);
                }
                Ok(())
            }
            _ => unreachable!("whitened vectors were made with an encoder for topics"),
        }
    }

    pub fn truncate(&mut self, instances: usize) {
        match self {
            Self::Plain { size, values } => values.truncate(instances * *size),
            Self::Whitened(own) => own.truncate(instances),
        }
    }

    pub(super) fn of(&self, instances: &[usize]) -> Vec<f32> {
        match self {
            Self::Plain { size, values } => {
                Vec::from_iter(instances.iter().map(|index| &values[index * size..][..*size]))
                    .concat()
            }
            Self::Whitened(own) => own.targets.values(instances),
        }
    }

    pub(super) fn topics_of(&self, instances: &[usize]) -> Topics {
        let Self::Whitened(own) = self else { return Topics::default() };
        let (mut places, mut contexts) = (FxHashMap::default(), Vec::new());
        let row = |&index: &usize| {
            *places.entry(own.context_of[index]).or_insert_with_key(|&context| {
                contexts.push(context);
                contexts.len() as u32 - 1
            })
        };
        let rows = instances.iter().map(row).collect();
        Topics {
            size: own.contexts.size as u32,
            rows,
            values: own.contexts.values(&contexts).into(),
        }
    }

    /// The input that holds the vectors of the dictionary's examples and definitions.
    pub(super) fn of_dictionary(&self) -> Vec<u8> {
        let Self::Whitened(own) = self else { return Vec::new() };
        let tables =
            [&own.examples, &own.definitions].map(|it| it.values(&Vec::from_iter(0..it.count())));
        let mut packed = Vec::new();
        let columns = tables.each_ref().map(|table| bytemuck::cast_slice(table));
        sensemble_api::text::packed::push_columns(&mut packed, &columns);
        packed
    }
}
