//! Reads a cell of senses, as people type it and as other tools export it.

use anyhow::{Result, bail, ensure};

/// How R, pandas, Excel and databases write a missing value. Any of them could also be a sense.
const MISSING: [&str; 9] = ["NA", "<NA>", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "\\N"];
/// The ends of a list in JSON, Python, NumPy, PostgreSQL and R.
const BRACKETS: [(&str, &str); 4] = [("[", "]"), ("(", ")"), ("{", "}"), ("c(", ")")];

/// The senses of one instance.
pub struct Labels {
    pub senses: Vec<String>,
    /// The items of a list are senses as they stand, whatever they hold.
    pub is_list: bool,
}

/// `marks_missing` says that the file has another way to write a missing value than the text `NA`.
pub fn parse(cell: &str, marks_missing: bool) -> Result<Labels> {
    if let Some(senses) = list(cell)? {
        return Ok(Labels { senses, is_list: true });
    }
    ensure!(
        !MISSING.contains(&cell) || (marks_missing && cell == "NA"),
        "{cell} may be a sense or a missing label; leave the cell blank for no label, \
         or write [\"{cell}\"] for a sense of that name"
    );
    Ok(Labels { senses: cell.split('|').map(str::to_owned).collect(), is_list: false })
}

/// The items of a list of strings or of numbers, or `None` if the cell is no such list.
fn list(cell: &str) -> Result<Option<Vec<String>>> {
    if matches!(cell, "character(0)" | "set()") {
        return Ok(Some(Vec::new()));
    }
    let Some(inside) = in_brackets(cell) else {
        return Ok(None);
    };
    let items = || inside.split([',', ' ']).filter(|item| !item.is_empty());
    // `(1)` is how a dictionary numbers a sense.
    if cell.starts_with(['[', 'c']) && items().all(|item| item.parse::<f64>().is_ok()) {
        return Ok(Some(items().map(str::to_owned).collect()));
    }
    let has_quotes = inside.starts_with(['"', '\'']) || inside.ends_with(['"', '\'']);
    let is_nested = inside.starts_with(['[', '{', '(']) && inside.contains([',', ':']);
    match quoted_list(cell) {
        None if has_quotes || is_nested => bail!(
            "its sense is a span or another structure, not a name or a list of names; \
             put only the sense in this column, and mark the target in the text [[like this]]"
        ),
        senses => Ok(senses),
    }
}

fn in_brackets(cell: &str) -> Option<&str> {
    let inside = |(open, close)| cell.strip_prefix(open)?.strip_suffix(close);
    BRACKETS.into_iter().find_map(inside).map(str::trim)
}

/// The items of a list of strings.
pub fn quoted_list(cell: &str) -> Option<Vec<String>> {
    let inside = in_brackets(cell)?;
    serde_json::from_str(cell).ok().or_else(|| strings(inside))
}

/// Reads `'a', "b"`, with or without the commas.
fn strings(mut rest: &str) -> Option<Vec<String>> {
    let mut strings = Vec::new();
    while !rest.is_empty() {
        let mut letters = rest.chars();
        let quote = letters.next().filter(|c| matches!(c, '"' | '\''))?;
        let mut string = String::new();
        loop {
            match letters.next()? {
                '\\' => string.push(escaped(&mut letters)?),
                letter if letter == quote => break,
                letter => string.push(letter),
            }
        }
        strings.push(string);
        rest = letters.as_str().trim_start_matches([',', ' ', '\r', '\n']);
    }
    Some(strings)
}

/// What follows a backslash. Python writes a no-break space as `\xa0`.
fn escaped(letters: &mut std::str::Chars) -> Option<char> {
    let digits = match letters.next()? {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        'n' | 'r' | 't' => return Some(' '),
        letter => return Some(letter),
    };
    char::from_u32(u32::from_str_radix(&String::from_iter(letters.take(digits)), 16).ok()?)
}
