//! Loads a corpus for class induction, with its candidates and any gold classes.

mod lists;
mod phrases;
mod reader;
mod slots;
mod source;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use anyhow::{Result, ensure};
use sensemble_api::Word;
use sensemble_api::metric::protocol::Text;

pub use self::lists::WordList;
pub use self::lists::read_gold;
use self::phrases::Phrases;
use self::reader::{LINE_END, Reader};
pub use self::source::{Candidates, Source};
use crate::input::Decoder;

/// A corpus, ready for the metrics.
pub struct Corpus {
    /// Its candidates are in lexical order.
    pub text: Text,
    /// How often each word occurs.
    pub counts: Vec<usize>,
    /// The gold words that the corpus has, each with the name of its class.
    pub gold: Option<Vec<(Word, String)>>,
    /// How many gold words the corpus lacks.
    pub gold_missing: usize,
    /// What the user should know about how the input was read.
    pub notes: Vec<String>,
}

impl Corpus {
    pub fn spelling(&self, row: usize) -> &str {
        &self.text.spellings[self.text.candidates[row].index()]
    }

    /// The row of the candidate that is spelt exactly so.
    pub fn row(&self, spelling: &str) -> Option<usize> {
        let text = &self.text;
        text.candidates.binary_search_by_key(&spelling, |word| &text.spellings[word.index()]).ok()
    }

    pub fn count(&self, row: usize) -> usize {
        self.counts[self.text.candidates[row].index()]
    }
}

pub fn load(source: &Source) -> Result<Corpus> {
    let decoder = Decoder::new(source.encoding.as_deref())?;
    let mut reader = Reader::read(source, &decoder)?;
    let mut notes = std::mem::take(&mut reader.notes);
    let gold = match &source.gold {
        Some(path) => Some(read_gold(path, &decoder)?),
        None => Some(reader.slots.classes()).filter(|classes| !classes.is_empty()),
    };
    let wanted = match (&source.candidates, &gold) {
        (Candidates::All, _) => None,
        (Candidates::Listed(list), _) => Some(list.read(&decoder)?),
        (Candidates::Gold, Some(gold)) => Some(gold.iter().map(|(word, _)| word.clone()).collect()),
        (Candidates::Gold, None) => {
            anyhow::bail!("`candidates: gold` needs gold classes; add `gold` under `data`")
        }
    };
    // Gold words shape the tokens only where they are the candidates, and so are known anyway.
    let listed = source.phrases.as_ref().map(|list| list.read(&decoder)).transpose()?;
    notes.extend(decoder.notes());
    let mut phrases = Phrases::default();
    for entry in listed.iter().chain(&wanted).flatten() {
        phrases.add(reader.pieces(entry), reader.whole(entry));
    }
    phrases.join(&mut reader.tokens);

    let mut ids = |words: &mut dyn Iterator<Item = &String>| {
        words.map(|word| reader.whole(word)).collect::<Vec<_>>()
    };
    let wanted = wanted.map(|words| ids(&mut words.iter()));
    let gold_ids = ids(&mut gold.iter().flatten().map(|(word, _)| word));
    let (mut corpus, word_of) = renumber(reader);
    let name = source.corpus[0].display();
    ensure!(
        corpus.counts.len() > 1,
        "the corpus {name} has no words; give `corpus` a text file or a folder of them"
    );

    if let Some(gold) = gold {
        let total = gold.len();
        let found = gold_ids
            .into_iter()
            .zip(gold)
            .filter_map(|(id, (_, class))| Some((word_of[id as usize]?, class)));
        let mut found: Vec<(Word, String)> = found.collect();
        corpus.gold_missing = total - found.len();
        found.sort();
        found.dedup();
        if let Some(pair) = found.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let (word, first, second) =
                (&corpus.text.spellings[pair[0].0.index()], &pair[0].1, &pair[1].1);
            notes.push(format!("{word:?} is in the gold classes {first:?} and {second:?} under different spellings; such a word counts in the first"));
        }
        found.dedup_by_key(|(word, _)| *word);
        ensure!(
            found.len() > 1,
            "only {} of the {total} gold words are in the corpus {name}; each line of the gold file \
             must be a class, a tab and a word, in that order and spelt as in the corpus",
            found.len()
        );
        if corpus.gold_missing > 0 {
            notes.push(format!(
                "{} of {total} gold words are not in the corpus, and are not scored",
                corpus.gold_missing
            ));
        }
        corpus.gold = Some(found);
    }
    let wanted = wanted.map(|ids| ids.into_iter().map(|id| word_of[id as usize]).collect());
    corpus.text.candidates = choose(&corpus, wanted, source, &mut notes);
    let count = corpus.text.candidates.len();
    ensure!(
        count > 1,
        "classes need at least two candidates, and the corpus {name} has {count}; add text or candidates"
    );
    Ok(Corpus { notes, ..corpus })
}

/// Numbers words from the commonest down, so that nothing depends on the order of the files.
/// Also gives the word for each of the reader's ids, if the corpus has it.
fn renumber(reader: Reader) -> (Corpus, Vec<Option<Word>>) {
    let (tokens, mut spellings) = (reader.tokens, reader.tokeniser.into_spellings());
    let mut counts = vec![0; spellings.len()];
    tokens.iter().filter(|&&id| id != LINE_END).for_each(|&id| counts[id as usize] += 1);
    let mut ids: Vec<usize> = (0..spellings.len()).filter(|&id| counts[id] > 0).collect();
    ids.sort_unstable_by_key(|&id| (Reverse(counts[id]), &spellings[id]));
    let mut word_of = vec![None; spellings.len()];
    (1..).zip(&ids).for_each(|(number, &id)| word_of[id] = Some(Word(number)));
    let word = |id: u32| word_of.get(id as usize).copied().flatten().unwrap_or(Word::BOUNDARY);
    let tokens: Vec<Word> = tokens.into_iter().map(word).collect();
    let lines = tokens.len() - counts.iter().sum::<usize>() - 1;
    let spellings = ids.iter().map(|&id| std::mem::take(&mut spellings[id]));
    let spellings = [String::new()].into_iter().chain(spellings).collect();
    let text = Text { spellings, tokens, candidates: Vec::new() };
    let counts = [lines].into_iter().chain(ids.iter().map(|&id| counts[id])).collect();
    let corpus = Corpus { text, counts, gold: None, gold_missing: 0, notes: Vec::new() };
    (corpus, word_of)
}

/// The candidates, in lexical order.
fn choose(
    Corpus { text, counts, .. }: &Corpus,
    wanted: Option<Vec<Option<Word>>>,
    source: &Source,
    notes: &mut Vec<String>,
) -> Vec<Word> {
    let spelling = |word: &Word| &text.spellings[word.index()];
    let mut words: Vec<Word> = match wanted {
        Some(wanted) => {
            let missing = wanted.iter().filter(|word| word.is_none()).count();
            if missing > 0 && matches!(source.candidates, Candidates::Listed(_)) {
                notes.push(format!(
                    "{missing} of {} listed candidates are not in the corpus",
                    wanted.len()
                ));
            }
            wanted.into_iter().flatten().collect()
        }
        // Punctuation is useful context, but it is no word.
        None => (1..text.spellings.len() as u32)
            .map(Word)
            .filter(|word| spelling(word).contains(char::is_alphanumeric))
            .collect(),
    };
    words.retain(|word| counts[word.index()] >= source.min_count);
    words.sort_unstable();
    words.dedup();
    if words.len() > source.max_candidates {
        let (kept, all) = (source.max_candidates, words.len());
        notes.push(format!("the commonest {kept} of {all} words are candidates; `max_candidates` under `data` changes that"));
        words.truncate(kept);
    }
    words.sort_unstable_by_key(|word| spelling(word));
    words
}
