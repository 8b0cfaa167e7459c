//! A line of plain text: its tokens, its `[[marks]]`, and where an expression's words stand.

use std::ops::Range;

use super::expression::Satellites;
use super::morphology::Folded;
use crate::text::instances::{GLUED, ID_MASK, Instance, running_text};
use crate::text::tokeniser::Tokeniser;
use crate::text::words::normalise;

/// How many tokens may part the words of a separable expression, unless training shows more.
const USUAL_GAP: usize = 4;
/// English particles that move behind an object, as prepositions (`look after`) do not.
pub const PARTICLES: [&str; 7] = ["off", "up", "out", "down", "away", "back", "apart"];
/// Words that start another clause, which an expression does not reach into.
const CONJUNCTIONS: [&str; 12] =
    ["and", "but", "or", "because", "when", "while", "who", "which", "to", "und", "aber", "oder"];

pub struct Line<'a> {
    pub tokens: &'a [u32],
    /// The positions of the tokens in each mark.
    pub marks: &'a [Range<usize>],
    pub spellings: &'a [String],
    /// For each spelling.
    pub readings: &'a [Vec<Folded>],
}

impl<'a> Line<'a> {
    pub fn spell(&self, token: u32) -> &'a str {
        &self.spellings[(token & ID_MASK) as usize]
    }

    pub fn readings(&self, at: usize) -> &'a [Folded] {
        &self.readings[(self.tokens[at] & ID_MASK) as usize]
    }

    /// Whether the words round a token are all in capitals, as in a headline.
    pub fn is_in_capitals(&self, at: usize) -> bool {
        let near = &self.tokens[at.saturating_sub(3)..self.tokens.len().min(at + 4)];
        let has =
            |case: fn(char) -> bool| near.iter().filter(move |&&t| self.spell(t).contains(case));
        has(char::is_lowercase).count() == 0 && has(char::is_uppercase).count() > 2
    }

    /// The positions of a head's satellites, if they are all there. `gap` is training's widest.
    pub fn satellites(
        &self,
        head: &Range<usize>,
        Satellites { before, after, .. }: &Satellites,
        gap: usize,
        are_needed: bool,
    ) -> Option<Vec<usize>> {
        let is_separable =
            gap > 0 || after.first().is_some_and(|word| PARTICLES.contains(&&**word));
        let gap = if are_needed && is_separable { gap.max(USUAL_GAP) } else { gap };
        let mut places = self.follow(before, (0..head.start).rev(), gap)?;
        places.extend(self.follow(after, head.end..self.tokens.len(), gap)?);
        Some(places)
    }

    /// Finds each word in turn along `path`: in the same clause, or else where the line marks it.
    fn follow(
        &self,
        words: &[String],
        mut path: impl Iterator<Item = usize> + Clone,
        gap: usize,
    ) -> Option<Vec<usize>> {
        let text = |at: usize| self.readings(at)[0].text.as_str();
        let ends_clause =
            |at| !is_word(text(at)) && text(at) != "-" || CONJUNCTIONS.contains(&text(at));
        let find = |word: &String| {
            let near = path.clone().take(gap + 1).find(|&at| text(at) == word || ends_clause(at));
            let is_marked =
                |at: usize| self.marks.binary_search_by_key(&at, |mark| mark.start).is_ok();
            let reach = if self.marks.is_empty() { 0 } else { 10 * USUAL_GAP };
            let marked = || path.clone().take(reach).find(|&at| text(at) == word && is_marked(at));
            let place = near.filter(|&at| text(at) == word).or_else(marked)?;
            path.find(|&at| at == place)
        };
        words.iter().map(find).collect()
    }
}

/// The tokens of a line without its brackets, and the positions of those in each mark.
pub fn tokenise(mut line: &str, tokeniser: &mut Tokeniser) -> (Vec<u32>, Vec<Range<usize>>) {
    // Tokens lose nothing but space, so a place is a count of the bytes that are not space.
    let length = |text: &str| normalise(text).split_whitespace().map(str::len).sum::<usize>();
    let (mut text, mut marks, mut end) = (String::new(), Vec::new(), 0);
    while let Some((before, (marked, after))) =
        line.split_once("[[").and_then(|(before, rest)| Some((before, rest.split_once("]]")?)))
    {
        // In `[[[bank]]]`, the outer brackets are the author's.
        let word = marked.trim_start_matches('[');
        let start = end + length(before) + marked.len() - word.len();
        end = start + length(word);
        marks.push(start..end);
        text.extend([before, marked]);
        line = after;
    }
    let mut tokens = Vec::new();
    tokeniser.push(&(text + line), &mut tokens);
    if !marks.is_empty() {
        let starts = Vec::from_iter(tokens.iter().scan(0, |end, token| {
            let length = tokeniser.spellings()[(token & ID_MASK) as usize].len();
            Some(std::mem::replace(end, *end + length))
        }));
        marks.retain(|mark| !mark.is_empty() && !starts.is_empty());
        for mark in &mut marks {
            let first = starts.partition_point(|&start| start <= mark.start) - 1;
            *mark = first..starts.partition_point(|&start| start < mark.end);
        }
    }
    (tokens, marks)
}

pub fn is_word(token: &str) -> bool {
    token.contains(char::is_alphanumeric)
}

/// Joins the tokens in `range` into one, and makes that the target.
pub fn set_target(instance: &mut Instance, range: Range<usize>, tokeniser: &mut Tokeniser) {
    instance.target = range.start;
    if range.len() > 1 {
        let text = running_text(tokeniser.spellings(), &instance.tokens[range.clone()]);
        let joined =
            tokeniser.intern(&text.replace(' ', "_")) | instance.tokens[range.start] & GLUED;
        instance.tokens.splice(range, [joined]);
    }
}
