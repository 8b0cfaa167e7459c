//! What finds the targets of running text.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::text::content_words::{ContentWords, Found};
use crate::text::forms::Tally;
use crate::text::{Forms, Instances, PartOfSpeech};

pub enum Finder {
    /// The trained words, and those of a glossary.
    Forms(Box<Forms>),
    /// Every content word. `bare` are the run's lexelts that have no part of speech.
    ContentWords { words: Arc<ContentWords>, bare: BTreeSet<String>, stray_marks: Tally },
}

impl Finder {
    /// Searches some numbered lines.
    pub(super) fn find<'a>(&mut self, lines: impl IntoIterator<Item = (usize, &'a str)>) -> Found {
        match self {
            Self::Forms(forms) => {
                let (instances, targets) = forms.find(lines);
                Found { instances, targets, ..Found::default() }
            }
            Self::ContentWords { words, stray_marks, .. } => words.find(lines, stray_marks),
        }
    }

    /// A table's `bank` becomes `bank.n` or `bank.v`, whose training examples then serve it.
    pub(super) fn complete(&self, instances: Instances) -> Instances {
        let Self::ContentWords { words, bare, .. } = self else { return instances };
        let is_open = |name: &str| PartOfSpeech::split(name).1.is_none() && !bare.contains(name);
        match instances.items.iter().any(|item| is_open(&item.lexelt)) {
            true => words.add_parts_of_speech(instances, is_open),
            false => instances,
        }
    }

    pub(super) fn notes(&self) -> Vec<String> {
        match self {
            Self::Forms(forms) => forms.notes(),
            Self::ContentWords { stray_marks, .. } => {
                Vec::from_iter(stray_marks.list().map(|list| {
                    format!("Marks on no word of the dictionary, which were ignored: {list}.")
                }))
            }
        }
    }
}
