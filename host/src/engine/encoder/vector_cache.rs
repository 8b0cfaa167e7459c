//! Keeps vectors in the cache, each under a hash of its passage.
//!
//! A file for each vector would be slow, and one for a whole data set would be lost to any change
//! or interruption. So each group has a few shards, to which any run may add.

use std::collections::BTreeMap;

use rayon::prelude::*;
use sensemble_api::encoder::Passage;
use sensemble_api::wire::{self, Block};

use crate::store::cache::{self, Cache, Key};

const SHARDS_PER_GROUP: u8 = 8;

type Hash = [u8; blake3::OUT_LEN];
type Shard = BTreeMap<Hash, Block<f32>>;

/// Where one passage's vector belongs. Their order says nothing of the data file's, but keeps the
/// targets of one text together, so that an encoder can read it once for them all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    shard: Hash,
    text: Hash,
    passage: Hash,
}

/// The shards that some passages belong in.
pub struct VectorCache<'a> {
    cache: &'a Cache,
    shards: BTreeMap<Hash, Shard>,
    slots: Vec<Slot>,
    missing: BTreeMap<Slot, Passage>,
}

impl<'a> VectorCache<'a> {
    /// Reads what the cache has from this `encoder` for some passages, each with its group.
    pub fn open<'b>(
        cache: &'a Cache,
        encoder: Key,
        passages: impl Iterator<Item = (&'b str, Passage)>,
    ) -> Self {
        let (mut slots, mut missing, mut shards) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        for (group, passage) in passages {
            let hash = Hash::from(cache::key(&[&wire::encode(&passage)]));
            let text = Hash::from(cache::key(&[passage.text.as_bytes()]));
            let shard =
                cache::key(&[encoder.as_bytes(), group.as_bytes(), &[text[0] % SHARDS_PER_GROUP]]);
            let slot = Slot { shard: shard.into(), text, passage: hash };
            slots.push(slot);
            missing.insert(slot, passage);
            shards.insert(slot.shard, Shard::new());
        }
        shards
            .par_iter_mut()
            .for_each(|(&key, shard)| *shard = cache.get(&key.into()).unwrap_or_default());
        missing.retain(|slot, _| !shards[&slot.shard].contains_key(&slot.passage));
        Self { cache, shards, slots, missing }
    }

    /// The number of distinct passages that have no vector yet.
    pub fn missing(&self) -> usize {
        self.missing.len()
    }

    /// Has those passages encoded, `batch` texts at a time, and saves each shard as soon as it is full.
    pub fn fill<Error>(
        &mut self,
        batch: usize,
        mut encode: impl FnMut(&[Passage]) -> Result<Vec<Vec<f32>>, Error>,
    ) -> Result<(), Error> {
        let (slots, passages): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.missing).into_iter().unzip();
        let mut slots = slots.into_iter().peekable();
        let texts = Vec::from_iter(passages.chunk_by(|a, b| a.text == b.text).map(<[_]>::len));
        let mut rest = &passages[..];
        for counts in texts.chunks(batch) {
            let passages = rest.split_off(..counts.iter().sum()).expect("the counts are theirs");
            for vector in encode(passages)? {
                let slot = slots.next().expect("there is a vector for each passage");
                let shard = self.shards.entry(slot.shard).or_default();
                shard.insert(slot.passage, Block(vector));
                if slots.peek().is_none_or(|next| next.shard != slot.shard) {
                    self.cache.put(&slot.shard.into(), shard);
                }
            }
        }
        Ok(())
    }

    /// The vectors, in the order in which the passages were given. None may be missing.
    pub fn vectors(&self) -> impl Iterator<Item = &[f32]> {
        self.slots.iter().map(|slot| &*self.shards[&slot.shard][&slot.passage].0)
    }
}
