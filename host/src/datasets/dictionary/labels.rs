//! Makes the data's labels and the dictionary's senses agree.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use rustc_hash::FxHashMap;

use super::wordnet::plain_key;
use super::{Dictionary, Synset};
use crate::datasets::key::{answer_field, is_sense_key};
use crate::text::{Instance, PartOfSpeech, note};

impl Dictionary {
    /// Spells each label as the dictionary does, and gives notes on those that it lacks.
    ///
    /// A sense of the user's own that it lacks is added, with no definition, so that no label is
    /// lost. A sense key that it lacks is another WordNet's, and its instance is not trained on.
    pub fn reconcile(
        &mut self,
        train: &mut Vec<Instance>,
        test: &mut [Instance],
    ) -> Result<Vec<String>> {
        let (mut added, mut stale) = (BTreeSet::new(), Vec::new());
        let lacking = self.respell(train)?;
        let mut is_dropped = vec![false; train.len()];
        for (at, sense) in lacking {
            if is_sense_key(&sense) {
                train[at].senses.retain(|own| *own != sense);
                is_dropped[at] = train[at].senses.is_empty();
                stale.push(sense);
            } else {
                added.insert((train[at].lexelt.clone(), sense));
            }
        }
        let mut is_dropped = is_dropped.into_iter();
        train.retain(|_| is_dropped.next() == Some(false));
        for (lexelt, sense) in &added {
            let ((word, part), synset) = (PartOfSpeech::split(lexelt), self.synsets.len());
            self.synsets.push(Synset::default());
            self.add(word, part, sense.clone(), synset, u32::MAX as usize);
        }
        if !added.is_empty() {
            self.sort();
        }
        let added = Vec::from_iter(added.iter().map(|(lexelt, sense)| format!("{lexelt} {sense}")));
        let unknown = Vec::from_iter(self.respell(test)?.into_iter().map(|(_, sense)| sense));
        let words = test.iter().map(|instance| &instance.lexelt);
        let words = BTreeSet::from_iter(words.filter(|lexelt| self.senses_of(lexelt).is_empty()));
        let notes = [
            ("Training labels that are another WordNet's sense keys, left out", stale),
            ("Training senses that the inventory lacks, which have no definition", added),
            ("Test labels that the inventory lacks, which no system can give", unknown),
            (
                "Test words that the inventory lacks, which go unanswered",
                words.into_iter().cloned().collect(),
            ),
        ];
        Ok(notes
            .iter()
            .filter_map(|(title, names)| note(title, names.iter().map(|it| &**it)))
            .collect())
    }

    /// Gives the position of each instance that has a label which is not here, and that label.
    fn respell(&self, instances: &mut [Instance]) -> Result<Vec<(usize, String)>> {
        let (mut senses, mut lacking) = (FxHashMap::default(), Vec::new());
        let (mut agreeing, mut clashing) = (0, Vec::new());
        for (at, Instance { lexelt, senses: labels, .. }) in instances.iter_mut().enumerate() {
            let own = &*senses.entry(&**lexelt).or_insert_with(|| self.senses_of(lexelt));
            for label in labels.iter_mut() {
                if own.iter().any(|&sense| self.sense(sense).name == *label) {
                    agreeing += 1;
                } else if let Some(sense) = self.meant_by(label, own) {
                    agreeing += 1;
                    label.clone_from(&self.sense(sense).name);
                } else {
                    clashing.extend(own.first().map(|&sense| (&**lexelt, label.clone(), sense)));
                    lacking.push((at, label.clone()));
                }
            }
        }
        if let Some((lexelt, label, sense)) = clashing.first().filter(|_| clashing.len() > agreeing)
        {
            bail!(
                "most labels are not the inventory's senses: the data gives {lexelt} the sense {label:?}, \
                 where the inventory has such as {:?}; use the same names in both, or remove `inventory`",
                self.sense(*sense).name
            );
        }
        Ok(lacking)
    }

    /// The only one of these senses that a label can stand for. It may be a synset's name, as NLTK gives.
    fn meant_by(&self, label: &str, senses: &[u32]) -> Option<u32> {
        let label = answer_field(&plain_key(label)).to_lowercase();
        let mut meant = senses.iter().copied().filter(|&sense| {
            answer_field(&self.sense(sense).name).to_lowercase() == label
                || self.synset_of(sense).name.as_ref() == Some(&label)
        });
        meant.next().filter(|_| meant.next().is_none())
    }
}
