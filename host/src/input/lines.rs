//! Numbers the lines of a text.

/// The lines of a text with their numbers, whichever line ends it has.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// The same, without the blank ones.
pub fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text).filter(|(_, line)| !line.trim().is_empty())
}

/// Gives line numbers for rising byte offsets, in one pass over the text.
pub struct LineCounter<'a> {
    text: &'a [u8],
    line_end: u8,
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        let line_end = if text.contains('\n') { b'\n' } else { b'\r' };
        Self { text: text.as_bytes(), line_end, offset: 0, line: 1 }
    }

    pub fn line_at(&mut self, offset: usize) -> usize {
        let offset = offset.clamp(self.offset, self.text.len());
        self.line += memchr::memchr_iter(self.line_end, &self.text[self.offset..offset]).count();
        self.offset = offset;
        self.line
    }
}
