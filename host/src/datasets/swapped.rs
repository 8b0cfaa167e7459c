//! Notices data whose words and senses have changed places, on which any system scores 100%.

use anyhow::{Result, bail};
use rustc_hash::FxHashSet;

use super::draft::Draft;
use crate::text::citation_form;

const SAMPLE: usize = 200;

/// Fails if, in most instances, the text has the sense where it should have the word.
pub fn check(drafts: &[Draft]) -> Result<()> {
    let sample = drafts.iter().step_by(drafts.len().div_ceil(SAMPLE).max(1));
    let labelled = Vec::from_iter(sample.filter(|draft| !draft.instance.senses.is_empty()));
    let suspects = Vec::from_iter(labelled.iter().filter(|draft| looks_swapped(draft)));
    // Senses such as `bank.river` and `bank.money` also spell the target, but both spell the same.
    let senses: FxHashSet<&str> = suspects.iter().map(|draft| &*draft.instance.senses[0]).collect();
    let spelt: FxHashSet<&str> = senses.iter().map(|sense| citation_form(sense)).collect();
    if 2 * suspects.len() > labelled.len() && 2 * spelt.len() > senses.len() {
        let instance = &suspects[0].instance;
        bail!(
            "{}: the sense {:?} is the target in the text, and the word {:?} is not, so words and \
             senses look swapped; exchange their headings, or name them with `columns` under `data`",
            suspects[0].place,
            instance.senses[0],
            instance.lexelt
        );
    }
    Ok(())
}

fn looks_swapped(draft: &Draft) -> bool {
    let [word, sense] = [&draft.instance.lexelt, &draft.instance.senses[0]]
        .map(|name| citation_form(name).to_lowercase());
    match draft.head().map(|head| &draft.text[head]).or(draft.form.as_deref()) {
        Some(target) => {
            let target = target.trim().to_lowercase();
            let is_sense = target == sense || (sense.len() > 2 && target.starts_with(&sense));
            is_sense && !target.starts_with(&word)
        }
        None => {
            let text = draft.text.to_lowercase();
            let has_sense = text.split(|c: char| !c.is_alphanumeric()).any(|token| token == sense);
            // The text may have the word in another inflection.
            sense.len() > 2 && has_sense && !text.contains(&String::from_iter(word.chars().take(3)))
        }
    }
}
