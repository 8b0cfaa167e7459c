//! The corpus as a metric sees it: words in lines, and the candidates to compare.

use super::protocol::{Text, WordVectors};
use crate::Word;

/// A tokenised corpus. Words are numbered from the commonest down, after [`Word::BOUNDARY`].
///
/// The paper's method re-parses the corpus after each iteration. A class then stands wherever
/// its members stood, under the number and spelling of its first member.
#[derive(Clone)]
pub struct Corpus {
    spellings: Vec<String>,
    tokens: Vec<Word>,
    /// Where in `tokens` each word stands, so that no metric has to scan the whole text.
    places: Vec<Vec<u32>>,
    candidates: Vec<Word>,
    will_merge: bool,
    /// By word number, in context, alone and of the hypernym. Only candidates have any.
    vectors: Vec<[Vec<f32>; 3]>,
}

/// What one re-parsing did to the candidates.
pub struct Merges {
    /// The members of each new class. The first member's number now stands for the class.
    pub classes: Vec<Vec<Word>>,
    /// Where the members stood in the earlier list of candidates.
    pub class_rows: Vec<Vec<usize>>,
    /// For each earlier candidate, whether it is still one.
    pub kept: Vec<bool>,
}

impl Merges {
    /// Drops the items of a list, one for each earlier candidate, whose candidate is gone.
    pub fn retain<T>(&self, items: &mut Vec<T>) {
        let mut kept = self.kept.iter();
        items.retain(|_| kept.next() == Some(&true));
    }

    /// Where each new class stands in the new list of candidates.
    pub fn new_rows(&self) -> Vec<usize> {
        let kept_before = |row: usize| self.kept[..row].iter().filter(|&&kept| kept).count();
        self.class_rows.iter().map(|rows| kept_before(rows[0])).collect()
    }
}

impl Corpus {
    pub(crate) fn new(Text { spellings, tokens, candidates }: Text, will_merge: bool) -> Self {
        let mut counts = vec![0; spellings.len()];
        tokens.iter().for_each(|word| counts[word.index()] += 1);
        let mut places: Vec<Vec<u32>> = counts.into_iter().map(Vec::with_capacity).collect();
        // The opening marker is left out, so that `Word::BOUNDARY` counts lines.
        for (place, word) in tokens.iter().enumerate().skip(1) {
            places[word.index()].push(place as u32);
        }
        Self { spellings, tokens, places, candidates, will_merge, vectors: Vec::new() }
    }

    pub(crate) fn set_vectors(&mut self, WordVectors { in_context, alone, hypernym }: WordVectors) {
        self.vectors = vec![Default::default(); self.spellings.len()];
        for (kind, vectors) in [in_context, alone, hypernym].into_iter().enumerate() {
            for (word, vector) in self.candidates.iter().zip(vectors) {
                self.vectors[word.index()][kind] = vector.0;
            }
        }
    }

    /// The words to compare. Rows and columns of similarities follow this order.
    pub fn candidates(&self) -> &[Word] {
        &self.candidates
    }

    /// Every word, starting with [`Word::BOUNDARY`].
    pub fn words(&self) -> impl ExactSizeIterator<Item = Word> + use<> {
        (0..self.spellings.len() as u32).map(Word)
    }

    /// How a word is written.
    pub fn spelling(&self, word: Word) -> &str {
        &self.spellings[word.index()]
    }

    /// How often a word occurs. For [`Word::BOUNDARY`], the number of lines.
    pub fn count(&self, word: Word) -> usize {
        self.places[word.index()].len()
    }

    /// The mean of the encoder's vectors for a candidate in a few of its sentences. Each dimension
    /// is standardised over the candidates, and then a word and its plural borrow from each other.
    /// A class has the mean of its tokens'.
    ///
    /// # Panics
    /// Unless the metric is exported with `needs_vectors = true`.
    pub fn vector_in_context(&self, word: Word) -> &[f32] {
        &self.vectors_of(word)[0]
    }

    /// Like [`vector_in_context`](Self::vector_in_context), for the candidate with no text around it.
    /// It borrows from no other word.
    pub fn vector_alone(&self, word: Word) -> &[f32] {
        &self.vectors_of(word)[1]
    }

    /// Like [`vector_in_context`](Self::vector_in_context), for the word that the encoder expects
    /// after the candidate and "and other", as `fruit` follows `apples and other`.
    pub fn vector_of_hypernym(&self, word: Word) -> &[f32] {
        &self.vectors_of(word)[2]
    }

    /// Whether the metric was sent an encoder's vectors.
    #[doc(hidden)]
    pub fn has_vectors(&self) -> bool {
        !self.vectors.is_empty()
    }

    fn vectors_of(&self, word: Word) -> &[Vec<f32>; 3] {
        self.vectors.get(word.index()).expect("add `needs_vectors = true` to `export_metric!`")
    }

    /// Every place where a word stands.
    pub fn occurrences(&self, word: Word) -> impl Iterator<Item = Occurrence<'_>> {
        let at = |&place: &u32| Occurrence { tokens: &self.tokens, place: place as usize };
        self.places[word.index()].iter().map(at)
    }

    /// Every place where any word stands, in reading order.
    pub fn all_occurrences(&self) -> impl Iterator<Item = Occurrence<'_>> {
        let places = (0..self.tokens.len()).filter(|&place| self.tokens[place] != Word::BOUNDARY);
        places.map(|place| Occurrence { tokens: &self.tokens, place })
    }

    /// The occurrence that has this [`place`](Occurrence::place).
    #[doc(hidden)]
    pub fn occurrence_at(&self, place: usize) -> Occurrence<'_> {
        Occurrence { tokens: &self.tokens, place }
    }

    /// Whether the corpus is going to be re-parsed, as the paper's method does. Keeping results to
    /// update then pays off, and a metric may leave out what it could not update.
    pub fn will_merge(&self) -> bool {
        self.will_merge
    }

    /// Re-parses the corpus. Each class lists rows of the candidates, in rising order.
    pub(crate) fn merge(&mut self, class_rows: Vec<Vec<usize>>) -> Merges {
        let members = |rows: &Vec<usize>| rows.iter().map(|&row| self.candidates[row]).collect();
        let classes: Vec<Vec<Word>> = class_rows.iter().map(members).collect();
        let mut kept = vec![true; self.candidates.len()];
        for (class, rows) in classes.iter().zip(&class_rows) {
            for (member, &row) in class.iter().zip(rows).skip(1) {
                kept[row] = false;
                self.merge_vectors(class[0], *member);
                let places = std::mem::take(&mut self.places[member.index()]);
                places.iter().for_each(|&place| self.tokens[place as usize] = class[0]);
                self.places[class[0].index()].extend(places);
            }
        }
        let merges = Merges { classes, class_rows, kept };
        merges.retain(&mut self.candidates);
        merges
    }

    fn merge_vectors(&mut self, class: Word, member: Word) {
        let share = self.count(member) as f32 / (self.count(class) + self.count(member)) as f32;
        if let Ok([means, joining]) = self.vectors.get_disjoint_mut([class.index(), member.index()])
        {
            for (mean, value) in means.iter_mut().flatten().zip(joining.iter().flatten()) {
                *mean += share * (value - *mean);
            }
        }
    }
}

/// One place where a word stands.
#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    tokens: &'a [Word],
    place: usize,
}

impl<'a> Occurrence<'a> {
    /// Its position in the whole corpus.
    #[doc(hidden)]
    pub fn place(self) -> usize {
        self.place
    }

    fn leftwards(self) -> impl Iterator<Item = Word> + 'a {
        self.tokens[..self.place].iter().rev().copied()
    }

    fn rightwards(self) -> impl Iterator<Item = Word> + 'a {
        self.tokens[self.place + 1..].iter().copied()
    }

    /// The earlier words of the line, nearest first.
    pub fn before(self) -> impl Iterator<Item = Word> + 'a {
        self.leftwards().take_while(|&word| word != Word::BOUNDARY)
    }

    /// The later words of the line, nearest first.
    pub fn after(self) -> impl Iterator<Item = Word> + 'a {
        self.rightwards().take_while(|&word| word != Word::BOUNDARY)
    }

    /// The word `offset` places away (-1 is the previous word), or [`Word::BOUNDARY`] beyond the line.
    pub fn word_at(self, offset: isize) -> Word {
        let found = match offset {
            0 => Some(self.tokens[self.place]),
            ..0 => self.before().nth(offset.unsigned_abs() - 1),
            1.. => self.after().nth(offset.unsigned_abs() - 1),
        };
        found.unwrap_or(Word::BOUNDARY)
    }

    /// Up to `size` words on each side, within the line.
    pub fn window(self, size: usize) -> impl Iterator<Item = Word> + 'a {
        self.before().take(size).chain(self.after().take(size))
    }

    /// Up to `size` words on each side, reading on into other lines.
    pub fn window_across_lines(self, size: usize) -> impl Iterator<Item = Word> + 'a {
        let is_word = |word: &Word| *word != Word::BOUNDARY;
        self.leftwards()
            .filter(is_word)
            .take(size)
            .chain(self.rightwards().filter(is_word).take(size))
    }
}
