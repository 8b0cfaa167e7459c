//! Reduces Rust or Python to the tokens that survive new names, constants, comments and layout.

use std::sync::LazyLock;

use regex_lite::Regex;
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::text::pattern;

const KEYWORDS: &str = "and as break class const continue def elif else enum except fn for if impl in \
    is lambda let loop match not or return self static struct trait try type while with yield";
/// The word after one of these is a name that the author chose.
const DECLARING: [&str; 8] = ["class", "def", "enum", "fn", "mod", "struct", "trait", "type"];
/// These come and go without changing what code does.
const OPTIONAL: [&str; 5] = [",", ";", "pub", "mut", "&"];

pub struct Token {
    pub hash: u64,
    /// From 0.
    pub line: usize,
}

/// Names from libraries stay, since they tell one algorithm from another.
pub fn normalised(text: &str, is_python: bool) -> Vec<Token> {
    let words = without_boilerplate(&lex(text, is_python), is_python);
    let declared = words.windows(2).filter(|pair| DECLARING.contains(&pair[0].0));
    let declared = FxHashSet::from_iter(declared.map(|pair| pair[1].0));
    let keywords = FxHashSet::from_iter(KEYWORDS.split_whitespace());
    let word = |at: usize| words.get(at).map_or("", |&(word, _)| word);
    let token = |(at, &(own, line)): (usize, &(&str, usize))| {
        let (before, after) = (word(at.wrapping_sub(1)), word(at + 1));
        let is_type = own.starts_with(char::is_uppercase) && own.contains(char::is_lowercase);
        let is_call = before == "::" || (before == "." && matches!(after, "(" | "::"));
        let is_value = |c: char| c.is_alphanumeric() || "_\"'".contains(c);
        let is_kept = !own.starts_with(is_value)
            || keywords.contains(own)
            || ((is_type || is_call) && !declared.contains(own));
        // A constant may be given a name, so names and literals are all one.
        Token { hash: if is_kept { xxh3_64(own.as_bytes()) } else { 0 }, line }
    };
    words.iter().enumerate().filter(|(_, (word, _))| !OPTIONAL.contains(word)).map(token).collect()
}

/// Each token and its line, without comments.
fn lex(text: &str, is_python: bool) -> Vec<(&str, usize)> {
    const STRING: &str = r#""(?:\\.|[^\\"])*""#;
    const REST: &str = r"\d\w*(?:\.\d\w*)?(?:e-\d+)?|[\w\x{80}-\x{10ffff}]+|::|\S";
    static RUST: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(r##"(?s)//[^\n]*|/\*.*?\*/|r#".*?"#|{STRING}|'(?:\\.[^']*|.)'|{REST}"##))
    });
    static PYTHON: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(r#"(?s)#[^\n]*|""".*?"""|'''.*?'''|{STRING}|'(?:\\.|[^\\'])*'|{REST}"#))
    });
    let (lexer, comments) = match is_python {
        true => (&PYTHON, &["#", "\"\"\"", "'''"][..]),
        false => (&RUST, &["//", "/*"][..]),
    };
    let (mut words, mut line, mut end) = (Vec::new(), 0, 0);
    for found in lexer.find_iter(text.trim_start_matches('\u{feff}')) {
        let word = found.as_str();
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut end, start)..start].matches('\n').count();
        if !comments.iter().any(|mark| word.starts_with(mark)) {
            words.push((word, line));
        }
    }
    words
}

/// Leaves out imports, attributes, tests and the line that exports the plugin.
fn without_boilerplate<'a>(
    mut rest: &[(&'a str, usize)],
    is_python: bool,
) -> Vec<(&'a str, usize)> {
    let mut kept = Vec::new();
    while let Some(&(word, line)) = rest.first() {
        let starts = |start: &[&str]| rest.iter().map(|it| &it.0).take(start.len()).eq(start);
        let skipped = match word {
            "import" | "from" if is_python => rest.iter().take_while(|it| it.1 == line).count(),
            _ if is_python => 0,
            "#" if starts(&["#", "[", "test"]) || starts(&["#", "[", "cfg", "(", "test"]) => {
                length_to(rest, &[";", "}"])
            }
            "#" => length_to(rest, &["]"]),
            "use" => length_to(rest, &[";"]),
            _ if word.starts_with("export_") && starts(&[word, "!"]) => {
                length_to(rest, &[")", "}"])
            }
            _ => 0,
        };
        kept.extend((skipped == 0).then_some((word, line)));
        rest = &rest[skipped.max(1)..];
    }
    kept
}

/// How many tokens there are up to one of `ends` that is outside all brackets.
fn length_to(words: &[(&str, usize)], ends: &[&str]) -> usize {
    let mut depth = 0;
    let last = words.iter().position(|(word, _)| {
        depth += i32::from(matches!(*word, "(" | "[" | "{"))
            - i32::from(matches!(*word, ")" | "]" | "}"));
        depth <= 0 && ends.contains(word)
    });
    last.map_or(words.len(), |last| last + 1)
}
