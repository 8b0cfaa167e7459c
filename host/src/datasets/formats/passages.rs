//! Turns a document's tagged words into instances, whose contexts are passages of whole sentences.

use std::sync::Arc;

use crate::datasets::draft::{Anchor, Draft, Place, Role, Span};
use crate::datasets::faults::Fault;
use crate::text::Instance;
use crate::text::alignment::is_blank;
use crate::text::sentences::passages;

pub struct Word {
    pub spelling: String,
    pub tag: &'static str,
    pub target: Option<Target>,
}

#[derive(Default)]
pub struct Target {
    pub place: Place,
    /// Where its text starts in the file.
    pub offset: usize,
    pub id: String,
    pub lexelt: String,
    pub senses: Vec<String>,
}

pub fn drafts(document: &str, sentences: Vec<Vec<Word>>) -> Vec<Draft> {
    let lengths = Vec::from_iter(sentences.iter().map(Vec::len));
    let (mut words, mut drafts) = (sentences.into_iter().flatten(), Vec::new());
    for passage in passages(&lengths) {
        let (mut text, mut spans, mut targets) = (String::new(), Vec::new(), Vec::new());
        let mut is_open = true;
        for Word { spelling, tag, target } in words.by_ref().take(passage.len()) {
            let (written, leans_left, leans_right) = as_prose(spelling.trim_matches(is_blank));
            targets.extend(target.map(|it| ((!written.is_empty()).then_some(spans.len()), it)));
            if !written.is_empty() {
                text.extend((!is_open && !leans_left).then_some(' '));
                let range = text.len()..text.len() + written.len();
                spans.push(Span { range, role: Role::Context, tag: Some(tag.into()) });
                text.push_str(written);
                is_open = leans_right;
            }
        }
        let spans = Arc::<[Span]>::from(spans);
        for (position, Target { place, offset, id, lexelt, senses }) in targets {
            let (group, target) = (Some(document.to_owned()), position.unwrap_or(0));
            let head =
                |at: usize| Span { range: spans[at].range.clone(), role: Role::Head, tag: None };
            drafts.push(Draft {
                place,
                instance: Instance { lexelt, id, group, senses, target, ..Instance::default() },
                text: text.clone(),
                spans: Vec::from_iter(position.map(head)),
                words: Some(spans.clone()),
                anchor: Anchor::File(offset),
                fault: position.is_none().then(|| Fault::unclear("it is blank; give its word")),
                ..Draft::default()
            });
        }
    }
    drafts
}

/// A treebank's token as prose has it, which is what an encoder was trained on, and whether it
/// takes no space before it and none after it.
fn as_prose(token: &str) -> (&str, bool, bool) {
    match token {
        "``" => ("\"", false, true),
        "''" => ("\"", true, false),
        "-LRB-" | "-LCB-" => ("(", false, true),
        "-RRB-" | "-RCB-" => (")", true, false),
        "(" | "[" | "$" | "`" | "¿" | "¡" => (token, false, true),
        "," | "." | ";" | ":" | "?" | "!" | ")" | "]" | "%" | "'" => (token, true, false),
        "n't" | "'s" | "'re" | "'ve" | "'ll" | "'d" | "'m" => (token, true, false),
        _ => (token, false, false),
    }
}
