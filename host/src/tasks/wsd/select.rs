//! Chooses the instances that are most worth labelling next, by margin sampling.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::{Result, ensure};

use super::data::LexicalSample;
use super::predict::{Prediction, Predictor};
use crate::datasets::unlabelled::Reader;
use crate::store::csv::Csv;

/// Reads `input`, and gives a table of the `count` instances of each lexelt on which the two best
/// senses are closest. `sample` is the run's. Copies of its labelled instances are left out, and so
/// are those of its test instances, which would flatter the next run.
pub fn select(
    predictor: &mut Predictor,
    mut sample: LexicalSample,
    (reader, input): (&mut Reader, &Path),
    count: usize,
) -> Result<Vec<u8>> {
    let first_new = sample.instances.len();
    let mut by_lexelt: BTreeMap<String, Vec<(f32, usize)>> = BTreeMap::new();
    reader.read(input, &mut |_, batch| {
        let predictions = predictor.predict(batch.instances.clone(), &batch.locations)?;
        let added = sample.add(batch.instances, &predictor.language);
        for (index, prediction) in added.zip(predictions).filter(|(_, it)| it.sense.is_some()) {
            let margin = margin(&prediction);
            by_lexelt.entry(prediction.lexelt).or_default().push((margin, index));
        }
        Ok(())
    })?;
    let words = Vec::from_iter(predictor.lexelts().take(8)).join(", ");
    ensure!(!by_lexelt.is_empty(), "the input holds none of the run's words, such as {words}");

    let keys = sample.copy_keys();
    let mut taken = HashSet::new();
    for (index, instance) in sample.instances[..first_new].iter().enumerate() {
        if !instance.senses.is_empty() {
            taken.extend(keys[index].map(|key| (instance.lexelt.as_str(), key)));
        }
    }
    let mut csv = Csv::new(["word", "sense", "text"]);
    for (lexelt, candidates) in &by_lexelt {
        // Ties go by a hash of the text, so a word with one known sense gets a random draw.
        let mut ranked = candidates.clone();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0).then(keys[a.1].cmp(&keys[b.1])));
        let is_new = |&(_, index): &(f32, usize)| {
            let own = keys[index].map(|key| (lexelt.as_str(), key));
            let is_new = !own.iter().any(|key| taken.contains(key));
            taken.extend(own);
            is_new
        };
        for (_, index) in ranked.into_iter().filter(is_new).take(count) {
            let [before, target, after] = sample.context(index, usize::MAX);
            csv.row([lexelt, "", &format!("{before}[[{target}]]{after}")]);
        }
    }
    Ok(csv.into_bytes())
}

/// How much likelier the best sense is than the second.
fn margin(prediction: &Prediction) -> f32 {
    let mut chances = Vec::from_iter(prediction.scores.iter().map(|&(_, chance)| chance));
    chances.sort_by(|a, b| b.total_cmp(a));
    chances[0] - chances.get(1).unwrap_or(&0.0)
}
