//! A line of plain text: its tokens, its `[[marks]]`, and where an expression's words stand.

use std::ops::Range;

use super::expression::Satellites;
use super::morphology::Folded;
use crate::text::alignment::{places, source_ranges, token_bytes};
use crate::text::instances::{ID_MASK, Instance, spelling};
use crate::text::tokeniser::Tokeniser;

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
        spelling(self.spellings, token)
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

/// A line without the brackets of its `[[marks]]`.
#[derive(Default)]
pub struct Unbracketed {
    text: String,
    /// Where in the text each pair of brackets stood.
    brackets: Vec<usize>,
    /// The [places](crate::text::alignment) of each mark.
    marks: Vec<Range<usize>>,
}

impl Unbracketed {
    pub fn new(mut line: &str) -> Self {
        let (Self { mut text, mut brackets, mut marks }, mut end) = (Self::default(), 0);
        while let Some((before, rest)) = line.split_once("[[")
            && let Some((marked, after)) = rest.split_once("]]")
        {
            // In `[[[bank]]]`, the outer brackets are the author's.
            let word = marked.trim_start_matches('[');
            let start = end + token_bytes(before) + marked.len() - word.len();
            end = start + token_bytes(word);
            marks.extend((start < end).then_some(start..end));
            for part in [before, marked] {
                text.push_str(part);
                brackets.push(text.len());
            }
            line = after;
        }
        Self { text: text + line, brackets, marks }
    }

    /// Its tokens, and the positions of those in each mark.
    pub fn tokenise(&self, tokeniser: &mut Tokeniser) -> (Vec<u32>, Vec<Range<usize>>) {
        let mut tokens = Vec::new();
        tokeniser.push(&self.text, &mut tokens);
        if self.marks.is_empty() || tokens.is_empty() {
            return (tokens, Vec::new());
        }
        let starts = &places(&tokens, tokeniser.spellings())[..tokens.len()];
        let marks = self.marks.iter().map(|mark| {
            let first = starts.partition_point(|&start| start <= mark.start) - 1;
            first..starts.partition_point(|&start| start < mark.end)
        });
        (tokens, marks.collect())
    }

    /// The bytes of the line itself that each of some rising ranges of places came from.
    pub fn source_ranges(&self, places: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
        let in_line = |Range { start, end }| {
            let before_start = self.brackets.partition_point(|&at| at <= start);
            start + 2 * before_start..end + 2 * self.brackets.partition_point(|&at| at < end)
        };
        source_ranges(&self.text, places).into_iter().map(in_line).collect()
    }
}

pub fn is_word(token: &str) -> bool {
    token.contains(char::is_alphanumeric)
}

/// Joins the tokens in `range` into one, and makes that the target.
pub fn set_target(instance: &mut Instance, range: Range<usize>, tokeniser: &mut Tokeniser) {
    instance.target = range.start;
    if range.len() > 1 {
        let joined = tokeniser.join(&instance.tokens[range.clone()]);
        instance.tokens.splice(range, [joined]);
    }
}
