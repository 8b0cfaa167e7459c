//! What SENSEVAL's text holds besides words: entities, and the BNC's markup in square brackets.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

/// Bytes that one entity may stand for.
const MAX_ENTITY: usize = 64;

/// The BNC's elements, which SENSEVAL wrote as `[p]` and `[/p]`. Other brackets are the author's.
const BNC_ELEMENTS: [&str; 38] = [
    "align", "bibl", "body", "caption", "corr", "div", "div1", "div2", "div3", "div4", "event",
    "gap", "head", "hi", "item", "l", "label", "lb", "list", "loc", "note", "p", "pause", "pb",
    "poem", "ptr", "quote", "reg", "salute", "shift", "sic", "sp", "spkr", "stage", "trunc", "u",
    "unclear", "vocal",
];

/// Appends `text` to `out`, with a space for each piece of BNC markup.
pub fn push_without_markup(mut text: &str, out: &mut String) {
    while let Some(open) = memchr::memchr(b'[', text.as_bytes()) {
        out.push_str(&text[..open]);
        text = &text[open + 1..];
        let inside = text.strip_prefix('/').unwrap_or(text);
        let (name, rest) =
            inside.split_at(inside.bytes().take_while(u8::is_ascii_alphanumeric).count());
        match rest.strip_prefix(']') {
            Some(rest) if BNC_ELEMENTS.contains(&name) => {
                out.push(' ');
                text = rest;
            }
            _ => out.push('['),
        }
    }
    out.push_str(text);
}

/// The entities that a document declares itself. No outside DTD is ever opened.
#[derive(Default)]
pub struct Entities(FxHashMap<String, String>);

impl Entities {
    /// Takes the declarations of a `DOCTYPE`. Entities may not nest, which rules out bombs.
    pub fn declare(&mut self, doctype: &str) -> Result<()> {
        for declaration in doctype.split("<!ENTITY").skip(1) {
            let Some((name, value)) = name_and_value(declaration) else {
                continue;
            };
            let value = html_escape::decode_html_entities(value);
            ensure!(
                value.len() <= MAX_ENTITY && !(value.contains('&') && value.contains(';')),
                "the entity {name:?} holds another entity, or is over the limit of {MAX_ENTITY} bytes; \
                 write its text out instead"
            );
            self.0.insert(name.to_owned(), value.into_owned());
        }
        Ok(())
    }

    /// The text for whatever stood between a `&` and the next `;`.
    pub fn resolve(&self, reference: &str) -> Cow<'_, str> {
        // Some releases were tokenised carelessly, and have `& amp ;`.
        let name = reference.trim();
        if let Some(text) = self.0.get(name).map(String::as_str).or(bnc_entity(name)) {
            return Cow::Borrowed(text);
        }
        let entity = format!("&{name};");
        Cow::Owned(match html_escape::decode_html_entities(&entity) {
            decoded if decoded != entity => decoded.into_owned(),
            // A control character, or a symbol that only the missing DTD knows.
            _ if name.starts_with('#') && !name.contains(' ') => " ".to_owned(),
            _ if reference.bytes().all(|byte| byte.is_ascii_lowercase()) => format!(" {name} "),
            // It was a bare `&`, as in `R&D is costly;`.
            _ => format!("&{reference};"),
        })
    }
}

fn name_and_value(declaration: &str) -> Option<(&str, &str)> {
    let (name, rest) = declaration.trim_start().split_once(char::is_whitespace)?;
    let rest = rest.trim_start();
    let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    Some((name, rest[1..].split_once(quote)?.0))
}

/// The BNC's common entities that HTML lacks.
fn bnc_entity(name: &str) -> Option<&'static str> {
    Some(match name {
        "bquo" => "“",
        "equo" => "”",
        "rehy" => "-",
        "ft" => "′",
        "ins" => "″",
        _ => return None,
    })
}
