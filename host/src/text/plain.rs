//! Text for messages: safe to show in a terminal, whoever wrote it.

/// Removes escape codes and control characters, but keeps lines and tabs.
pub fn plain_text(text: &str) -> String {
    anstream::adapter::strip_str(text)
        .flat_map(str::chars)
        .filter(|&c| !c.is_control() || c == '\n' || c == '\t')
        .collect()
}

/// Plain text on one line, cut with `…` after `most` characters.
pub fn one_line(text: &str, most: usize) -> String {
    let line = plain_text(text).split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// `1 word`, `2 words`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural = match (count, noun.ends_with('s')) {
        (1, _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{count} {noun}{plural}")
}

/// A sentence that counts some things and names the first, if there are any.
pub fn note<'a>(title: &str, mut names: impl Iterator<Item = &'a str>) -> Option<String> {
    let first = names.next()?;
    Some(match names.count() {
        0 => format!("{title}: 1 ({first:?})."),
        others => format!("{title}: {} (the first is {first:?}).", others + 1),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_and_controls_are_removed() {
        let text = "\x1b[31mred\x1b[0m\r\u{9b} \x1b]0;title\x07é\n";
        assert_eq!(plain_text(text), "red é\n");
    }

    #[test]
    fn a_long_line_is_cut_between_characters() {
        assert_eq!(one_line("éé\n éé", 4), "éé é…");
        assert_eq!(one_line("éé\n éé", 5), "éé éé");
    }
}
