//! What finds the targets of running text.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::text::content_words::ContentWords;
use crate::text::{Forms, Instances, PartOfSpeech};

pub enum Finder {
    /// The trained words, and those of a glossary.
    Forms(Box<Forms>),
    /// Every content word. `bare` are the run's lexelts that have no part of speech.
    ContentWords { words: Box<ContentWords>, bare: BTreeSet<String> },
}

impl Finder {
    /// The instances in some numbered lines, and for each line the bytes that their targets are.
    pub(super) fn find<'a>(
        &mut self,
        lines: impl IntoIterator<Item = (usize, &'a str)>,
    ) -> (Instances, Vec<Vec<Range<usize>>>) {
        match self {
            Self::Forms(forms) => forms.find(lines),
            Self::ContentWords { words, .. } => words.find(lines),
        }
    }

    /// A table's `bank` becomes `bank.n` or `bank.v`, whose training examples then serve it.
    pub(super) fn complete(&self, instances: Instances) -> Instances {
        let Self::ContentWords { words, bare } = self else { return instances };
        let is_open = |name: &str| PartOfSpeech::split(name).1.is_none() && !bare.contains(name);
        match instances.items.iter().any(|item| is_open(&item.lexelt)) {
            true => words.add_parts_of_speech(instances, is_open),
            false => instances,
        }
    }

    pub(super) fn notes(&self) -> Vec<String> {
        match self {
            Self::Forms(forms) => forms.notes(),
            Self::ContentWords { words, .. } => words.notes(),
        }
    }
}
