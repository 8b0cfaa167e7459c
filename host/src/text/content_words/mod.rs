//! Finds the content words of raw English text, each with its lemma and part of speech.
//!
//! A line is cut into words and sentences, the words are tagged, expressions are joined, and
//! auxiliaries and names are passed over. What is left are the targets.

mod auxiliaries;
mod expressions;
mod function_words;
mod headwords;
mod names;
mod sentence;
mod tagger;
mod training;
mod vocabulary;

use std::ops::Range;

use rustc_hash::FxHashSet;

use self::function_words::Tag;
pub use self::headwords::{Headwords, Sense};
use self::sentence::{Token, Words, sentences};
pub use self::training::{ENOUGH_TAGS, Learnt, Text};
use self::vocabulary::Vocabulary;
use super::alignment::places;
use super::forms::{Tally, Unbracketed};
use super::instances::running_text;
use super::sentences::passages;
use super::{Instance, Instances, PartOfSpeech, Tokeniser, Tokens};

pub struct ContentWords {
    vocabulary: Vocabulary,
    pub learnt: Learnt,
    /// Whether the training text has tags, which classifiers then expect of new text too.
    gives_tags: bool,
}

/// What is found in some lines.
#[derive(Default)]
pub struct Found {
    pub instances: Instances,
    /// For each line, the bytes that its instances' targets are.
    pub targets: Vec<Vec<Range<usize>>>,
    /// For each instance, whether it is written as a name, as `Turkey` is and `turkey` is not.
    pub are_names: Vec<Option<bool>>,
}

impl ContentWords {
    /// `spell` gives the spelling of a token or tag of the `texts`. They need not be `learnt` again.
    pub fn new<'a>(
        headwords: Headwords,
        texts: &[Text],
        spell: impl Fn(u32) -> &'a str,
        learnt: Option<Learnt>,
    ) -> Self {
        let mut vocabulary = Vocabulary::new(headwords);
        training::count_words(texts, &spell, &mut vocabulary);
        let learnt = learnt.unwrap_or_else(|| training::learn(texts, &spell, &vocabulary));
        let all = &mut vocabulary.headwords.all;
        learnt.joined.iter().for_each(|&at| all[at as usize].joined += 1);
        learnt.apart.iter().for_each(|&at| all[at as usize].apart += 1);
        let gives_tags = texts.iter().flat_map(|text| text.tags).any(|&tag| spell(tag) == "NOUN");
        Self { vocabulary, learnt, gives_tags }
    }

    /// As [`Forms::find`](super::Forms::find), but a long line gives several contexts, as a
    /// document of an all-words corpus does.
    pub fn find<'a>(
        &self,
        lines: impl IntoIterator<Item = (usize, &'a str)>,
        stray_marks: &mut Tally,
    ) -> Found {
        let (mut tokeniser, mut known) = (Tokeniser::default(), Words::new(&self.vocabulary));
        let (mut items, mut targets, mut are_names) = (Vec::new(), Vec::new(), Vec::new());
        for (number, text) in lines {
            let (has_capitals, text) = (text.contains(char::is_uppercase), Unbracketed::new(text));
            let (tokens, marks) = text.tokenise(&mut tokeniser);
            let mut words = known.of_line((&tokens, &marks), &mut tokeniser);
            for mark in &marks {
                let at = words.binary_search_by_key(&mark.start, |word| word.span.start);
                if !at.is_ok_and(|at| words[at].is_marked) {
                    let marked = running_text(tokeniser.spellings(), &tokens[mark.clone()]);
                    stray_marks.add(format!("[[{marked}]] on line {number}"));
                }
            }
            let has_marks = words.iter().any(|word| word.is_marked);
            let names = names::in_text(&words);
            let sentences = sentences(&words, &tokens).into_iter();
            let mut sentences =
                Vec::from_iter(sentences.map(|it| self.analyse(&mut words[it], &names)));
            let unmarked = sentences.iter_mut().flatten().filter(|it| has_marks && !it.is_marked);
            unmarked.for_each(|word| word.headword = None);
            items.extend(self.instances(&sentences, &tokens, &mut tokeniser));
            let places = places(&tokens, tokeniser.spellings());
            let found = sentences.iter().flatten().filter(|word| word.headword.is_some());
            are_names.extend(found.clone().map(|word| {
                let written = tokeniser.spelling(tokens[word.span.start]);
                let is_plain = has_capitals && written.starts_with(char::is_lowercase);
                (word.is_name || is_plain).then_some(word.is_name)
            }));
            targets.push(
                text.source_ranges(found.map(|it| places[it.span.start]..places[it.span.end])),
            );
        }
        Found {
            instances: Instances { spellings: tokeniser.into_spellings(), items },
            targets,
            are_names,
        }
    }

    fn analyse(&self, sentence: &mut [Token], names: &FxHashSet<u64>) -> Vec<Token> {
        let headwords = &self.vocabulary.headwords;
        names::restore_case(sentence, names, headwords);
        self.learnt.tagger.tag(sentence);
        let mut sentence = expressions::join(sentence, headwords);
        auxiliaries::pass_over(&mut sentence);
        names::pass_over(&mut sentence, headwords);
        sentence
    }

    /// An instance for each of a line's words that has a headword. Those of one passage share it.
    fn instances(
        &self,
        sentences: &[Vec<Token>],
        line: &[u32],
        tokeniser: &mut Tokeniser,
    ) -> Vec<Instance> {
        let (mut tokens, mut lengths, mut end) = (Vec::new(), Vec::new(), 0);
        for sentence in sentences {
            let start = tokens.len();
            for Token { span, tag, headword, .. } in sentence {
                tokens.extend(line[end..span.start].iter().map(|&it| (it, Tag::Punctuation, None)));
                tokens.push((tokeniser.join(&line[span.clone()]), *tag, *headword));
                end = span.end;
            }
            lengths.push(tokens.len() - start);
        }
        let mut instances = Vec::new();
        for passage in passages(&lengths).into_iter().map(|passage| &tokens[passage]) {
            let tags = self.tags(passage.iter().map(|it| it.1), tokeniser);
            let tokens = Tokens::from(Vec::from_iter(passage.iter().map(|it| it.0)));
            for (target, &(.., headword)) in passage.iter().enumerate() {
                let Some(headword) = headword.map(|at| self.vocabulary.headwords.get(at)) else {
                    continue;
                };
                let (lexelt, tokens, tags) =
                    (headword.part.lexelt(&headword.lemma), tokens.clone(), tags.clone());
                instances.push(Instance { lexelt, tokens, tags, target, ..Instance::default() });
            }
        }
        instances
    }

    fn tags(&self, tags: impl Iterator<Item = Tag>, tokeniser: &mut Tokeniser) -> Tokens {
        let tags = tags.filter(|_| self.gives_tags).map(|tag| tokeniser.intern(tag.universal()));
        Vec::from_iter(tags).into()
    }

    /// Gives a part of speech to each instance whose word has none and `is_open` to one.
    pub fn add_parts_of_speech(
        &self,
        instances: Instances,
        is_open: impl Fn(&str) -> bool,
    ) -> Instances {
        let (mut tokeniser, mut known) = (Tokeniser::default(), Words::new(&self.vocabulary));
        let (mut items, headwords) = (tokeniser.adopt(instances), &self.vocabulary.headwords);
        for item in items.iter_mut().filter(|item| is_open(&item.lexelt)) {
            let lemma = item.lexelt.to_lowercase().replace(' ', "_");
            let spell = |id| tokeniser.spelling(id);
            let tokens = item.tokens.iter().enumerate();
            let mut words =
                Vec::from_iter(tokens.map(|(at, &id)| known.token(id, spell, at..at + 1)));
            let mut word = (*words[item.target].word).clone();
            let is_inflected = word.text != lemma;
            word.headwords =
                PartOfSpeech::ALL.map(|part| Some((headwords.find(&lemma, part)?, is_inflected)));
            if !word.is_listed() {
                continue;
            }
            (words[item.target].word, words[item.target].is_marked) = (word.into(), true);
            for sentence in sentences(&words, &item.tokens) {
                names::restore_case(&mut words[sentence.clone()], &<_>::default(), headwords);
                self.learnt.tagger.tag(&mut words[sentence]);
            }
            if let Some(at) = words[item.target].headword {
                item.lexelt = headwords.get(at).part.lexelt(&lemma);
            }
            if item.tags.is_empty() {
                item.tags = self.tags(words.iter().map(|word| word.tag), &mut tokeniser);
            }
        }
        Instances { spellings: tokeniser.into_spellings(), items }
    }
}
