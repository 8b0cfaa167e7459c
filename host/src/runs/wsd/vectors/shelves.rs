//! Keeps vectors in the cache, each under a hash of its passage.
//!
//! A file for each vector would be slow, and one for a whole data set would be lost to any change
//! or interruption. So each lexelt has a few *shelves*, to which any run may add.

use std::collections::BTreeMap;

use rayon::prelude::*;
use sensemble_api::encoder::Passage;
use sensemble_api::wire::{self, Block};

use crate::runs::cache::{self, Cache, Key};

const SHELVES_PER_LEXELT: u8 = 8;

type Hash = [u8; blake3::OUT_LEN];
type Shelf = BTreeMap<Hash, Block<f32>>;

/// Where one passage's vector belongs. Their order says nothing of the data file's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    shelf: Hash,
    passage: Hash,
}

/// The shelves that some passages belong on.
pub struct Shelves<'a> {
    cache: &'a Cache,
    shelves: BTreeMap<Hash, Shelf>,
    slots: Vec<Slot>,
    missing: BTreeMap<Slot, Passage>,
}

impl<'a> Shelves<'a> {
    /// Reads what the cache has from this `encoder` for some lexelts' passages.
    pub fn open<'b>(
        cache: &'a Cache,
        encoder: Key,
        passages: impl Iterator<Item = (&'b str, Passage)>,
    ) -> Self {
        let (mut slots, mut missing, mut shelves) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        for (lexelt, passage) in passages {
            let hash = Hash::from(cache::key(&[&wire::encode(&passage)]));
            let shelf = cache::key(&[
                encoder.as_bytes(),
                lexelt.as_bytes(),
                &[hash[0] % SHELVES_PER_LEXELT],
            ]);
            let slot = Slot { shelf: shelf.into(), passage: hash };
            slots.push(slot);
            missing.insert(slot, passage);
            shelves.insert(slot.shelf, Shelf::new());
        }
        shelves
            .par_iter_mut()
            .for_each(|(&key, shelf)| *shelf = cache.get(&key.into()).unwrap_or_default());
        missing.retain(|slot, _| !shelves[&slot.shelf].contains_key(&slot.passage));
        Self { cache, shelves, slots, missing }
    }

    /// The number of distinct passages that have no vector yet.
    pub fn missing(&self) -> usize {
        self.missing.len()
    }

    /// Has those passages encoded, `batch` at a time, and saves each shelf as soon as it is full.
    pub fn fill<Error>(
        &mut self,
        batch: usize,
        mut encode: impl FnMut(&[Passage]) -> Result<Vec<Vec<f32>>, Error>,
    ) -> Result<(), Error> {
        let (slots, passages): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.missing).into_iter().unzip();
        let mut slots = slots.into_iter().peekable();
        for passages in passages.chunks(batch) {
            for vector in encode(passages)? {
                let slot = slots.next().expect("there is a vector for each passage");
                let shelf = self.shelves.entry(slot.shelf).or_default();
                shelf.insert(slot.passage, Block(vector));
                if slots.peek().is_none_or(|next| next.shelf != slot.shelf) {
                    self.cache.put(&slot.shelf.into(), shelf);
                }
            }
        }
        Ok(())
    }

    /// The vectors, in the order in which the passages were given. None may be missing.
    pub fn vectors(&self) -> impl Iterator<Item = &[f32]> {
        self.slots.iter().map(|slot| &*self.shelves[&slot.shelf][&slot.passage].0)
    }
}
