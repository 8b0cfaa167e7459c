//! An encoder's vectors for the instances of a sample.

use anyhow::Result;
use sensemble_api::encoder::Passage;

use crate::engine::Engine;
use crate::engine::encoder::Encoder;
use crate::tasks::wsd::data::LexicalSample;

/// A row for each instance. Without an encoder, rows are empty.
#[derive(Clone, Debug, Default)]
pub struct Vectors {
    size: usize,
    values: Vec<f32>,
}

impl Vectors {
    /// Adds a row for each instance that has none yet. Those that are not `is_wanted` get zeros.
    pub fn extend(
        &mut self,
        encoder: &Encoder,
        sample: &LexicalSample,
        is_wanted: impl Fn(usize) -> bool,
        engine: &Engine,
    ) -> Result<()> {
        let first = self.values.len() / self.size.max(1);
        let wanted =
            Vec::from_iter((first..sample.instances.len()).filter(|&index| is_wanted(index)));
        let passage = |&index: &usize| {
            let parts = sample.context(index, usize::MAX);
            let target = parts[0].len()..parts[0].len() + parts[1].len();
            (sample.instances[index].lexelt.as_str(), Passage { text: parts.concat(), target })
        };
        let encoded = encoder.encode(wanted.iter().map(passage), &mut self.size, engine)?;
        self.values.resize(sample.instances.len() * self.size, 0.0);
        for (index, vector) in wanted.iter().zip(encoded.vectors()) {
            self.values[index * self.size..][..self.size].copy_from_slice(vector);
        }
        Ok(())
    }

    pub fn truncate(&mut self, instances: usize) {
        self.values.truncate(instances * self.size);
    }

    pub(super) fn of<'a>(&self, instances: impl IntoIterator<Item = &'a usize>) -> Vec<f32> {
        let rows =
            instances.into_iter().map(|index| &self.values[index * self.size..][..self.size]);
        rows.collect::<Vec<_>>().concat()
    }
}
