//! Cuts a line's tokens into words and sentences.

use std::ops::Range;
use std::rc::Rc;

use super::function_words::{ABBREVIATIONS, PREFIXES, Tag};
use super::vocabulary::{Vocabulary, Word};
use crate::text::forms::Case;
use crate::text::instances::running_text;
use crate::text::{GLUED, ID_MASK, PartOfSpeech, Tokeniser};

/// A word in its sentence.
#[derive(Clone)]
pub struct Token {
    pub word: Rc<Word>,
    pub case: Case,
    /// Its positions among the line's tokens.
    pub span: Range<usize>,
    /// Whether it is known to be a content word, as one that the user marks is.
    pub is_marked: bool,
    /// Whether it is a name that the dictionary has, as `Turkey` is.
    pub is_name: bool,
    pub tag: Tag,
    /// It has none if it is to get no sense.
    pub headword: Option<u32>,
}

impl Token {
    pub fn is(&self, part: PartOfSpeech) -> bool {
        self.tag == Tag::Open(part)
    }

    pub fn text(&self) -> &str {
        &self.word.text
    }
}

/// Looks each spelling up once.
pub struct Words<'a> {
    vocabulary: &'a Vocabulary,
    by_id: Vec<Option<(Rc<Word>, Case)>>,
    /// Stands for a token that is no word.
    blank: Rc<Word>,
}

impl<'a> Words<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        let blank = Rc::new(Word { closed: Some(Tag::Other), ..Word::default() });
        Self { vocabulary, by_id: Vec::new(), blank }
    }

    pub fn token<'b>(
        &mut self,
        id: u32,
        spell: impl Fn(u32) -> &'b str,
        span: Range<usize>,
    ) -> Token {
        let id = id & ID_MASK;
        self.by_id.resize(self.by_id.len().max(id as usize + 1), None);
        let look_up = || (Rc::new(self.vocabulary.word(spell(id))), Case::of(spell(id)));
        let (word, case) = self.by_id[id as usize].get_or_insert_with(look_up).clone();
        let tag = word.closed.unwrap_or(Tag::Other);
        Token { word, case, span, is_marked: false, is_name: false, tag, headword: None }
    }

    /// The words of raw text. An abbreviation takes its full stop, and a compound that the
    /// dictionary has takes its hyphens. Other hyphens inside words are left out.
    pub fn of_line(
        &mut self,
        (tokens, marks): (&[u32], &[Range<usize>]),
        tokeniser: &mut Tokeniser,
    ) -> Vec<Token> {
        let mut is_code = Vec::new();
        for chunk in tokens.chunk_by(|_, next| next & GLUED != 0) {
            let is =
                chunk.len() > 1 && looks_like_code(&running_text(tokeniser.spellings(), chunk));
            is_code.extend(chunk.iter().map(|_| is));
        }
        let (mut words, mut at) = (Vec::<Token>::new(), 0);
        while at < tokens.len() {
            let mark = marks.binary_search_by_key(&at, |mark| mark.start).ok().map(|it| &marks[it]);
            let next_mark = marks.get(marks.partition_point(|mark| mark.start <= at));
            let free = &tokens[..next_mark.map_or(tokens.len(), |mark| mark.start)];
            let marked = mark.map(|mark| self.joined(tokens, mark.clone(), tokeniser));
            let mut token = match marked.filter(|token| token.word.is_listed()) {
                Some(token) => Token { is_marked: true, ..token },
                None => self.longest(free, at, tokeniser),
            };
            at = token.span.end;
            let has_hyphen = is_inner_hyphen(tokens, at, tokeniser);
            let is_no_word = is_code[at - 1] && token.tag != Tag::Punctuation
                || has_hyphen && PREFIXES.contains(&token.text());
            if is_no_word && !token.is_marked {
                (token.word, token.case) = (self.blank.clone(), Case::Lower);
            }
            at += usize::from(has_hyphen);
            words.push(token);
        }
        words
    }

    fn longest(&mut self, tokens: &[u32], at: usize, tokeniser: &mut Tokeniser) -> Token {
        let hyphens = (0..4).take_while(|n| is_inner_hyphen(tokens, at + 2 * n + 1, tokeniser));
        for hyphens in (1..=hyphens.count()).rev() {
            let compound = self.joined(tokens, at..at + 2 * hyphens + 1, tokeniser);
            if compound.word.is_listed() {
                return compound;
            }
        }
        let token = self.joined(tokens, at..at + 1, tokeniser);
        let is_initial =
            token.case != Case::Lower && token.tag == Tag::Other && token.text().len() == 1;
        match glued(tokens, at + 1, tokeniser) {
            "." if is_initial || ABBREVIATIONS.contains(&token.text()) => {
                let whole = self.joined(tokens, at..at + 2, tokeniser);
                if whole.word.is_listed() { whole } else { Token { span: whole.span, ..token } }
            }
            _ => token,
        }
    }

    fn joined(&mut self, tokens: &[u32], span: Range<usize>, tokeniser: &mut Tokeniser) -> Token {
        let id = tokeniser.join(&tokens[span.clone()]);
        self.token(id, |id| tokeniser.spelling(id), span)
    }
}

/// A token's spelling, if no space is before it.
fn glued<'a>(tokens: &[u32], at: usize, tokeniser: &'a Tokeniser) -> &'a str {
    let token = tokens.get(at).filter(|&token| token & GLUED != 0);
    token.map_or("", |&token| tokeniser.spelling(token))
}

fn is_inner_hyphen(tokens: &[u32], at: usize, tokeniser: &Tokeniser) -> bool {
    matches!(glued(tokens, at, tokeniser), "-" | "\u{2010}" | "\u{2011}")
        && glued(tokens, at + 1, tokeniser).starts_with(char::is_alphanumeric)
}

/// Whether some characters between spaces are an address, a path, an option or the like.
fn looks_like_code(chunk: &str) -> bool {
    let count = |mark| chunk.matches(mark).count();
    chunk.contains(['@', '\\', '=', '<'])
        || chunk.contains("::")
        || chunk.contains("()")
        || count('/') > 1
        || count('/') == 1 && chunk.trim_end_matches(|c: char| !c.is_alphanumeric()).contains('.')
        || chunk.strip_prefix("--").is_some_and(|rest| rest.starts_with(char::is_lowercase))
        || count('`') > 0 && !chunk.starts_with("``") && !chunk.ends_with('\'')
}

/// The words of each sentence. Closing marks stay with the full stop that they follow.
pub fn sentences(words: &[Token], tokens: &[u32]) -> Vec<Range<usize>> {
    let (mut sentences, mut start, mut has_ended) = (Vec::new(), 0, false);
    for (at, word) in words.iter().enumerate() {
        let is_closing = tokens[word.span.start] & GLUED != 0 && word.tag == Tag::Punctuation;
        if has_ended && !is_closing {
            sentences.push(start..at);
            (start, has_ended) = (at, false);
        }
        has_ended |= matches!(word.text(), "." | "!" | "?" | "..." | "…");
    }
    sentences.extend((start < words.len()).then_some(start..words.len()));
    sentences
}
