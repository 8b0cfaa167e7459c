//! Makes text that a plugin wrote safe to show in a terminal.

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
