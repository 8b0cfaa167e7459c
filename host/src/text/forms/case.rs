//! Letter case, which tells `IT` from `it`.

use super::line::is_word;
use crate::text::{Instance, citation_form};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Case {
    Lower,
    Title,
    Capitals,
}

impl Case {
    pub fn of(text: &str) -> Self {
        // The plural of `CD` is `CDs`.
        let singular = text.strip_suffix('s').filter(|rest| rest.chars().count() > 1);
        match text.chars().find(|c| c.is_alphabetic()) {
            Some(first) if first.is_uppercase() => {
                let has_lower = singular.unwrap_or(text).contains(char::is_lowercase);
                if has_lower { Self::Title } else { Self::Capitals }
            }
            _ => Self::Lower,
        }
    }

    /// The least that a lexelt's targets have in training.
    pub fn needed<'a>(
        name: &str,
        instances: &[&Instance],
        spell: &impl Fn(u32) -> &'a str,
    ) -> Self {
        let named = Self::of(citation_form(name));
        let shown = instances.iter().filter_map(|Instance { tokens, target, .. }| {
            // The start of a sentence, and a text in capitals, say nothing of a word's own case.
            let is_first = !tokens[..*target].last().is_some_and(|&last| is_word(spell(last)));
            let has_lower = || tokens.iter().any(|&t| spell(t).contains(char::is_lowercase));
            match Self::of(spell(tokens[*target])) {
                Self::Title if is_first => None,
                Self::Capitals if !has_lower() => Some(named),
                case => Some(case),
            }
        });
        let unshown =
            if instances.is_empty() && named == Self::Capitals { named } else { Self::Lower };
        match shown.min().unwrap_or(unshown) {
            // Most words are written with a capital at times, so the name has to agree.
            Self::Title => named.min(Self::Title),
            case => case,
        }
    }
}
