//! Measures how much a root has to do with a lexelt.
//!
//! `river` comes near `bank` far more often than near other words, so it probably bears on the
//! sense of `bank`. No label is needed to see that.

use rustc_hash::FxHashMap;
use sensemble_api::{Instance, TrainingText, Word};

use super::Lexicon;
use crate::math::ln;

/// How many tokens on each side count as near.
const WINDOW: usize = 10;
/// Added to both counts, so that one chance meeting proves little.
const SMOOTHING: f32 = 0.5;

/// For each lexelt, the number of its training instances in which each root is near the target.
pub struct Affinity {
    lexicon: Lexicon,
    by_lexelt: FxHashMap<String, Near>,
    /// Each root's count over all lexelts.
    counts: Vec<u32>,
}

#[derive(Default)]
struct Near {
    counts: FxHashMap<Word, f32>,
    /// The lexelt's share of all lexelts' counts.
    share: f32,
}

impl Affinity {
    /// Reads the training instances of all lexelts.
    pub fn new(text: &TrainingText, lexicon: &Lexicon) -> Self {
        let mut by_lexelt: FxHashMap<String, Near> = FxHashMap::default();
        let mut counts = vec![0_u32; text.vocabulary_size()];
        for instance in text.instances() {
            let roots = near_roots(&instance, lexicon);
            let own = by_lexelt.entry(instance.lexelt().to_owned()).or_default();
            own.share += roots.len() as f32;
            for root in roots {
                *own.counts.entry(root).or_default() += 1.0;
                counts[root.index()] += 1;
            }
        }
        let total = counts.iter().map(|&count| u64::from(count)).sum::<u64>().max(1) as f32;
        by_lexelt.values_mut().for_each(|own| own.share /= total);
        Self { lexicon: lexicon.clone(), by_lexelt, counts }
    }

    /// A weight for each root: `ln(1 + observed / expected)`, where the expected count is what the
    /// instance's lexelt would have if roots fell evenly among lexelts.
    ///
    /// A held-out instance is among those counted, so a new one counts itself too.
    pub fn with(&self, instance: &Instance) -> impl Fn(Word) -> f32 + use<'_> {
        let own = self.by_lexelt.get(instance.lexelt());
        let share = own.map_or(0.0, |own| own.share);
        let is_new = !instance.is_in_training_text();
        let uncounted = if is_new { near_roots(instance, &self.lexicon) } else { Vec::new() };
        move |root| {
            let itself = f32::from(uncounted.binary_search(&root).is_ok());
            let observed = own.and_then(|own| own.counts.get(&root)).unwrap_or(&0.0) + itself;
            let expected = share * (*self.counts.get(root.index()).unwrap_or(&0) as f32 + itself);
            ln(1.0 + (observed + SMOOTHING) / (expected + SMOOTHING))
        }
    }
}

/// The roots near the target, once each.
fn near_roots(instance: &Instance, lexicon: &Lexicon) -> Vec<Word> {
    let mut roots = Vec::with_capacity(2 * WINDOW);
    roots.extend(instance.window(WINDOW).map(|(_, token)| lexicon.root_in(instance, token)));
    roots.sort_unstable();
    roots.dedup();
    roots
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::sync::Arc;

    use sensemble_api::testing::{instances, pack};
    use sensemble_api::text::packed::Group;

    use super::*;

    #[test]
    fn a_root_weighs_more_with_the_lexelt_that_it_favours() {
        let (mut text, _) =
            instances(&["river [[bank]]", "river [[bank]]", "wall [[cell]]", "wall [[cell]]"]);
        let word = |spelling| text.words().find(|&word| text.spell(word) == spelling).unwrap();
        let [bank, cell, river] = ["bank", "cell", "river"].map(word);
        let groups =
            [(bank, 0), (cell, 2)].map(|(name, start)| Group { name, start, end: start + 2 });
        Arc::get_mut(&mut text.0).unwrap().lexelts = groups.to_vec().into();

        let affinity = Affinity::new(&text, &Lexicon::new(&text));
        let weights: Vec<f32> =
            text.instances().map(|instance| affinity.with(&instance)(river)).collect();
        // Each lexelt expects `river` once. They see it twice and never.
        assert!((weights[0] - (1.0_f32 + 2.5 / 1.5).ln()).abs() < 1e-4);
        assert!((weights[2] - (1.0_f32 + 0.5 / 1.5).ln()).abs() < 1e-4);
    }

    #[test]
    fn a_new_instance_counts_itself_as_a_held_out_one_does() {
        let mut words = HashMap::new();
        let mut text = pack(&mut words, &["river [[bank]]", "wall [[cell]]"]);
        let groups = [("bank", 0), ("cell", 1)];
        let group = |(name, start)| Group { name: words[name], start, end: start + 1 };
        text.lexelts = groups.map(group).to_vec().into();
        let text = TrainingText(Arc::new(text));
        let mut batch = pack(&mut words, &["river [[bank]]"]).extending(&text.0);
        batch.lexelts = text.0.lexelts[..1].to_vec().into();

        let affinity = Affinity::new(&text, &Lexicon::new(&text));
        let weight = affinity.with(&Arc::new(batch).instances_of(0)[0])(words["river"]);
        // `river` is seen twice in all, and half of that is expected.
        assert!((weight - (1.0_f32 + 2.5 / 1.5).ln()).abs() < 1e-4);
    }
}
