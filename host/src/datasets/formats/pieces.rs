//! A context as a list of pieces, which can say more than `[[marks]]` can.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::datasets::draft::{Draft, Role, Span};

/// Some running text, or one token if it is the target or has a part of speech.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pos: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub target: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub satellite: bool,
    /// No space stands before it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub glued: bool,
}

pub fn is_list(json: &str) -> bool {
    json.strip_prefix('[').is_some_and(|items| items.trim_start().starts_with('{'))
}

pub fn draft(json: &str) -> Result<Draft> {
    let pieces: Vec<Piece> = serde_json::from_str(json).context("a piece of its text is faulty")?;
    ensure!(
        pieces.iter().filter(|piece| piece.target).count() < 2,
        "several pieces of its text are the target; make the others satellites"
    );
    let mut draft = Draft::default();
    for Piece { text, pos, target, satellite, glued } in pieces {
        if !glued && !draft.text.is_empty() {
            draft.text.push(' ');
        }
        let role = match (target, satellite) {
            (true, _) => Role::Head,
            (false, true) => Role::Satellite,
            (false, false) => Role::Context,
        };
        let range = draft.text.len()..draft.text.len() + text.len();
        draft.text.push_str(&text);
        draft.spans.push(Span { range, role, tag: pos.map(Into::into) });
    }
    Ok(draft)
}
