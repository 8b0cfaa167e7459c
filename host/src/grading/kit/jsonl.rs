//! Writes instances as JSON Lines that read back as the same tokens.

use serde_json::{Value, json};

use crate::datasets::Piece;
use crate::tasks::wsd::data::LexicalSample;
use crate::text::{GLUED, ID_MASK, SATELLITE};

pub fn json_lines(corpus: &LexicalSample, instances: &[usize]) -> String {
    let mut lines = String::new();
    for &index in instances {
        let instance = &corpus.instances[index];
        let mut row = json!({
            "word": instance.lexelt,
            "id": instance.id,
            "sense": instance.senses,
            "text": context(corpus, index),
        });
        if let Some(group) = &instance.group {
            row["group"] = json!(group);
        }
        lines += &format!("{row}\n");
    }
    lines
}

/// Text with `[[marks]]`, or its pieces if there is more to say than marks can.
fn context(corpus: &LexicalSample, index: usize) -> Value {
    let pieces = pieces(corpus, index);
    let mut before_target = pieces.iter().take_while(|piece| !piece.target);
    if before_target.any(|piece| piece.satellite)
        || pieces.iter().any(|piece| piece.pos.is_some() || piece.text.contains(['[', ']']))
    {
        return json!(pieces);
    }
    let marked = pieces.iter().flat_map(|piece| {
        let [open, close] = if piece.target || piece.satellite { ["[[", "]]"] } else { ["", ""] };
        [if piece.glued { "" } else { " " }, open, &piece.text, close]
    });
    json!(String::from_iter(marked).trim_start())
}

/// A piece for the target and for each tagged token, and one for each run of the others.
fn pieces(corpus: &LexicalSample, index: usize) -> Vec<Piece> {
    let (instance, mut pieces) = (&corpus.instances[index], Vec::<Piece>::new());
    let spell = |token: &u32| corpus.lexicon.spell(token & ID_MASK).to_owned();
    for (position, token) in instance.tokens.iter().enumerate() {
        let piece = Piece {
            text: spell(token),
            pos: instance.tags.get(position).map(spell).filter(|tag| !tag.is_empty()),
            target: position == instance.target,
            satellite: token & SATELLITE != 0,
            glued: token & GLUED != 0,
        };
        let runs_on = |piece: &Piece| piece.pos.is_none() && !piece.target;
        match pieces.last_mut() {
            Some(last) if runs_on(last) && runs_on(&piece) && last.satellite == piece.satellite => {
                last.text.extend([if piece.glued { "" } else { " " }, &piece.text]);
            }
            _ => pieces.push(piece),
        }
    }
    pieces
}
