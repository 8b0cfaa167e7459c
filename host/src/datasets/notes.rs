//! Sentences about what a data set lacks, or what looks like a slip in it.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::text::instances::Instance;
use crate::text::note;

/// Notes on the instances that cannot be trained on, scored or answered.
pub(super) fn gaps(train: &[Instance], test: &[Instance], has_dictionary: bool) -> Vec<String> {
    fn unlabelled(instances: &[Instance]) -> impl Iterator<Item = &str> {
        instances.iter().filter(|item| item.senses.is_empty()).map(|item| item.id.as_str())
    }
    let senses: FxHashSet<(&str, &str)> = train.iter().flat_map(word_senses).collect();
    let words: FxHashSet<&str> = senses.iter().map(|&(word, _)| word).collect();
    let (known, unknown): (Vec<_>, Vec<_>) =
        test.iter().partition(|item| words.contains(&*item.lexelt));
    let unknown_words: BTreeSet<&str> = unknown.iter().map(|item| item.lexelt.as_str()).collect();

    let mut notes = Vec::new();
    notes.extend(note("Training instances with no label, left out of training", unlabelled(train)));
    if unlabelled(test).count() < test.len() {
        notes
            .extend(note("Test instances with no label, left out of the scores", unlabelled(test)));
    }
    if has_dictionary {
        return notes;
    }
    let title = format!(
        "Test words that never occur in training, whose instances ({}) go unanswered without an `inventory`",
        unknown.len()
    );
    notes.extend(note(&title, unknown_words.into_iter()));
    let is_new = |item: &&&Instance| {
        !item.senses.is_empty() && !word_senses(item).any(|pair| senses.contains(&pair))
    };
    if known.iter().filter(is_new).count() * 2 > known.len() {
        notes.push(
            "Most test senses never occur in training, so scores will be low. \
             Check that both use the same labels, and whether a `train_key` is missing."
                .to_owned(),
        );
    }
    if senses.len() == words.len() && words.len() > 1 {
        notes.push(
            "Every word has only one sense in training, so there is nothing to learn. \
             Check whether the columns of words and senses are swapped."
                .to_owned(),
        );
    }
    notes.extend(case_twins(senses));
    notes
}

/// `Bank` may be a slip for `bank`, but German's `Essen` is not `essen`, so neither is merged.
fn case_twins(senses: FxHashSet<(&str, &str)>) -> Option<String> {
    let words = senses.iter().map(|(word, _)| (*word).to_owned());
    let senses = senses.iter().map(|(word, sense)| format!("{word} {sense}"));
    let names: BTreeSet<String> = words.chain(senses).collect();
    let mut seen = FxHashSet::default();
    let twins = names.iter().filter(|name| !seen.insert(name.to_lowercase()));
    note(
        "Words or senses that differ from another only in letter case, and are kept apart",
        twins.map(String::as_str),
    )
}

fn word_senses(instance: &Instance) -> impl Iterator<Item = (&str, &str)> {
    instance.senses.iter().map(|sense| (instance.lexelt.as_str(), sense.as_str()))
}
