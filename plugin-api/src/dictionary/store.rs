//! Slow results that a run folder keeps, so that `predict` starts without working them out again.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::wire::{self, Block};

/// Each result is kept under a hash of its inputs, so a stale one is never found.
#[derive(Default)]
pub(crate) struct Store {
    inputs: Vec<&'static [u8]>,
    hash: OnceCell<u64>,
    given: BTreeMap<u64, &'static [u8]>,
    made: RefCell<BTreeMap<u64, Block<u8>>>,
}

impl Store {
    /// `given` is what an earlier worker's [`take`](Self::take) gave, or nothing.
    pub fn new(inputs: Vec<&'static [u8]>, given: &'static [u8]) -> Self {
        Self { inputs, given: wire::decode(given).unwrap_or_default(), ..Self::default() }
    }

    pub fn get<T: Serialize + DeserializeOwned>(
        &self,
        (name, labels): (&str, &[[u32; 3]]),
        work_out: impl FnOnce() -> T,
    ) -> T {
        let inputs = self.hash.get_or_init(|| FxBuildHasher.hash_one(&self.inputs));
        let key = FxBuildHasher.hash_one((inputs, name, labels.as_flattened()));
        self.given.get(&key).and_then(|bytes| wire::decode(bytes).ok()).unwrap_or_else(|| {
            let value = work_out();
            self.made.borrow_mut().insert(key, Block(wire::encode(&value)));
            value
        })
    }

    /// All that was worked out. It is empty if nothing was.
    pub fn take(&self) -> Vec<u8> {
        let made = self.made.take();
        if made.is_empty() { Vec::new() } else { wire::encode(&made) }
    }
}
