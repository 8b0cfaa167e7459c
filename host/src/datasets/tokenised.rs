//! Turns drafts into instances: tokenises them, and finds the targets that were not marked.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::draft::{Draft, Place};
use super::faults::Fault;
use crate::text::forms::{Guesser, Guesses};
use crate::text::instances::{Instance, Instances, running_text, spelling};
use crate::text::{Language, Tokeniser};

/// Instances with tokens. Some may still lack a target, since finding one takes a language.
#[derive(Default)]
pub struct Tokenised {
    tokeniser: Tokeniser,
    items: Vec<Instance>,
    unmarked: Vec<Unmarked>,
}

/// An item with no target.
struct Unmarked {
    index: usize,
    place: Place,
    form: Option<String>,
    fault: Option<Fault>,
}

/// The instances that have a target, and why the others have none.
#[derive(Default)]
pub struct Targeted {
    pub instances: Instances,
    pub guesses: Guesses,
    pub faults: Vec<Fault>,
    /// What became of each draft.
    pub targets: Vec<Target>,
}

#[derive(Clone, PartialEq)]
pub enum Target {
    Marked,
    /// At these [places](crate::text::alignment).
    Found(Range<usize>),
    Missing,
}

impl Tokenised {
    /// Tokenises in parallel. The ids are those that a single pass would give.
    pub fn new(mut drafts: Vec<Draft>) -> Self {
        // Each batch learns the common words anew, so few and large batches are the fastest.
        let texts = drafts.iter().filter(|draft| draft.words.is_none()).count();
        let count = (texts / 3000).clamp(1, rayon::current_num_threads());
        let size = drafts.len().div_ceil(count).max(1);
        let batches: Vec<_> = drafts.par_chunks_mut(size).map(Self::batch).collect();
        let mut batches = batches.into_iter();
        let mut all = batches.next().unwrap_or_default();
        for Self { tokeniser, items, unmarked } in batches {
            let shifted = |unmarked: Unmarked| Unmarked {
                index: unmarked.index + all.items.len(),
                ..unmarked
            };
            all.unmarked.extend(unmarked.into_iter().map(shifted));
            let spellings = tokeniser.into_spellings();
            all.items.extend(all.tokeniser.adopt(Instances { spellings, items }));
        }
        all
    }

    fn batch(drafts: &mut [Draft]) -> Self {
        let (mut batch, mut last_words) = (Self::default(), None);
        for (index, mut draft) in drafts.iter_mut().map(std::mem::take).enumerate() {
            let is_marked = draft.head().is_some();
            let mut fault = draft.fault.take();
            match (&draft.words, &last_words, batch.items.last()) {
                (Some(own), Some(last), Some(Instance { tokens, tags, .. }))
                    if Arc::ptr_eq(own, last) =>
                {
                    (draft.instance.tokens, draft.instance.tags) = (tokens.clone(), tags.clone());
                }
                _ => fault = fault.or_else(|| draft.tokenise(&mut batch.tokeniser).err()),
            }
            let Draft { instance, place, form, words, .. } = draft;
            last_words = words.filter(|_| fault.is_none());
            batch.items.push(instance);
            if !is_marked || fault.is_some() {
                batch.unmarked.push(Unmarked { index, place, form, fault });
            }
        }
        batch
    }

    /// Some text from all over the instances.
    pub fn sample(&self) -> String {
        let items = self.items.iter().step_by(self.items.len().div_ceil(100).max(1));
        let starts = items.map(|item| &item.tokens[..item.tokens.len().min(40)]);
        let texts = starts.map(|tokens| running_text(self.tokeniser.spellings(), tokens));
        texts.collect::<Vec<_>>().join(" ")
    }

    /// Finds the targets that were not marked.
    pub fn finish(mut self, language: &Language) -> Targeted {
        let (mut guesser, mut faults) = (Guesser::new(language), Vec::new());
        let mut targets = vec![Target::Marked; self.items.len()];
        let mut is_given = vec![true; self.items.len()];
        for Unmarked { index, place, form, fault } in self.unmarked {
            let item = &mut self.items[index];
            let found = match fault {
                Some(fault) => Err(fault),
                None => guesser
                    .find_target(item, form.as_deref(), &mut self.tokeniser)
                    .map_err(Fault::unclear),
            };
            (is_given[index], targets[index]) = match found {
                Ok((is_given, places)) => (is_given, Target::Found(places)),
                Err(fault) => {
                    faults.push(fault.at(&place.describe(item)));
                    (false, Target::Missing)
                }
            };
        }
        let (spellings, mut guesses) = (self.tokeniser.into_spellings(), guesser.guesses);
        for (item, _) in self.items.iter().zip(is_given).filter(|(_, is_given)| *is_given) {
            guesses.confirm(&item.lexelt, spelling(&spellings, item.tokens[item.target]));
        }
        let mut fates = targets.iter();
        self.items.retain(|_| fates.next() != Some(&Target::Missing));
        Targeted { instances: Instances { spellings, items: self.items }, guesses, faults, targets }
    }
}
