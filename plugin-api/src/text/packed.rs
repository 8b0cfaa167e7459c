//! The flat layout in which the host shares text with workers, which read it without copying.
//!
//! Training text is packed once. Each batch of queries is packed apart and extends its vocabulary,
//! so a worker that only answers for folds is sent nothing of the test set.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::{ID_MASK, Instance, Token, Word};

/// Where one instance, or one line of unlabelled text, lies among the tokens.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    /// Counted from `start`.
    pub target: u32,
}

impl Span {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A lexelt's name and its run of spans.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Group {
    pub name: Word,
    pub start: u32,
    pub end: u32,
}

type Column<T> = Cow<'static, [T]>;

/// A vector for each context, which the instances in it share.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Topics {
    pub size: u32,
    /// For each instance.
    pub rows: Column<u32>,
    pub values: Column<f32>,
}

impl Topics {
    pub fn to_bytes(&self) -> Vec<u8> {
        use bytemuck::cast_slice as bytes;
        let mut packed = Vec::new();
        push_columns(&mut packed, &[bytes(&[self.size]), bytes(&self.rows), bytes(&self.values)]);
        packed
    }
}

/// Text in columns.
#[derive(Default)]
pub struct Packed {
    /// The training text, when this is a batch of queries.
    base: Option<Arc<Packed>>,
    first_word: usize,
    /// For each word of this text's own: its forms, and where its spelling ends.
    entries: Column<Token>,
    spelling_ends: Column<u32>,
    spellings: Column<u8>,
    pub language: Column<u8>,
    /// For each word: the number of training instances that hold it as a stem.
    pub document_frequencies: Column<u32>,
    /// Words, with the `GLUED` and `SATELLITE` bits.
    pub tokens: Column<u32>,
    /// One for each token of an instance, or none.
    pub tags: Column<Word>,
    pub instances: Column<Span>,
    pub lexelts: Column<Group>,
    pub unlabelled: Column<Span>,
    /// One row for each instance. It is shared as an input of its own.
    pub vectors: Column<f32>,
    /// In a run with a dictionary and an encoder. They too are an input of their own.
    pub topics: Topics,
    /// Any further columns. A plugin looks up those that it knows, and passes over the rest.
    pub named: BTreeMap<String, Column<u8>>,
}

/// The columns that every plugin reads. They come first, and need no names.
const COLUMNS: usize = 10;

impl Packed {
    /// Empty text whose words are numbered from `first_word`.
    pub fn starting_at(first_word: usize) -> Self {
        Self { first_word, ..Self::default() }
    }

    /// Adds the next word, given the words for its lower case and its stem.
    pub fn push_word(&mut self, spelling: &str, lower: Word, stem: Word) {
        let written = Word(self.vocabulary_size() as u32);
        let shape = Token::shape_of(spelling);
        self.entries.to_mut().push(Token { written, lower, stem, shape });
        self.spellings.to_mut().extend(spelling.as_bytes());
        self.spelling_ends.to_mut().push(self.spellings.len() as u32);
    }

    /// Whether this is training text, and not a batch of queries.
    pub fn is_training(&self) -> bool {
        self.first_word == 0
    }

    /// Fills in the document frequencies of finished training text.
    pub fn count_documents(&mut self) {
        // For each stem: its count, and the last context that held it.
        let mut seen = vec![(0, u32::MAX); self.vocabulary_size()];
        let mut contexts = Vec::from_iter(self.instances.iter().map(|span| span.range()));
        contexts.sort_unstable_by_key(|range| (range.start, range.end));
        for (context, sharing) in (0..).zip(contexts.chunk_by(|a, b| a == b)) {
            for &token in &self.tokens[sharing[0].clone()] {
                let (count, last) = &mut seen[self.token(token).stem.index()];
                *count += u32::from(*last != context) * sharing.len() as u32;
                *last = context;
            }
        }
        self.document_frequencies = seen.into_iter().map(|(count, _)| count).collect();
    }

    /// The columns' lengths, then the columns, each padded to whole numbers. Each named column
    /// follows in the same form, as a pair of its name and its bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        use bytemuck::cast_slice as bytes;
        let columns: [&[u8]; COLUMNS] = [
            bytes(&self.entries),
            bytes(&self.spelling_ends),
            &self.spellings,
            &self.language,
            bytes(&self.document_frequencies),
            bytes(&self.tokens),
            bytes(&self.tags),
            bytes(&self.instances),
            bytes(&self.lexelts),
            bytes(&self.unlabelled),
        ];
        let mut packed = Vec::with_capacity(columns.iter().map(|column| column.len() + 12).sum());
        push_columns(&mut packed, &columns);
        for (name, column) in &self.named {
            push_columns(&mut packed, &[name.as_bytes(), column]);
        }
        packed
    }

    /// Reads training text in place.
    pub fn mapped(bytes: &'static [u8], vectors: &'static [u8]) -> Arc<Self> {
        Arc::new(Self::in_place(bytes, borrow(vectors)))
    }

    pub fn in_place(bytes: &'static [u8], vectors: &'static [f32]) -> Self {
        fn column<T: Pod>(bytes: &'static [u8]) -> Column<T> {
            Cow::Borrowed(borrow(bytes))
        }
        Self { vectors: vectors.into(), ..read_columns!(bytes, column) }
    }

    /// Reads [`Topics::to_bytes`] in place, if there are any.
    pub fn read_topics(&mut self, mut bytes: &'static [u8]) {
        if !bytes.is_empty() {
            let [size, rows, values] = take_columns(&mut bytes);
            let (rows, values) = (borrow(rows).into(), borrow(values).into());
            self.topics = Topics { size: bytemuck::pod_read_unaligned(size), rows, values };
        }
    }

    /// Copies a batch of queries that extends `base`.
    pub fn queries(base: &Arc<Self>, bytes: &[u8], vectors: Vec<f32>, topics: Topics) -> Arc<Self> {
        fn copy<T: Pod>(bytes: &[u8]) -> Column<T> {
            Cow::Owned(bytemuck::pod_collect_to_vec(bytes))
        }
        let vectors = vectors.into();
        Arc::new(Self { vectors, topics, ..read_columns!(bytes, copy) }.extending(base))
    }

    /// Makes this a batch of queries on the training text `base`.
    pub fn extending(self, base: &Arc<Self>) -> Self {
        Self { first_word: base.vocabulary_size(), base: Some(base.clone()), ..self }
    }

    /// The training text: this, or the one that this extends.
    #[inline]
    pub fn training(&self) -> &Packed {
        self.base.as_deref().unwrap_or(self)
    }

    #[inline]
    pub fn vocabulary_size(&self) -> usize {
        self.first_word + self.entries.len()
    }

    /// The forms of a packed token.
    #[inline]
    pub fn token(&self, packed: u32) -> Token {
        let word = (packed & ID_MASK) as usize;
        match self.training().entries.get(word) {
            Some(&token) => token,
            None => self.entries[word - self.first_word],
        }
    }

    pub fn spell(&self, word: Word) -> &str {
        let Some(own) = word.index().checked_sub(self.first_word) else {
            return self.training().spell(word);
        };
        let start = own.checked_sub(1).map_or(0, |previous| self.spelling_ends[previous]);
        let bytes = &self.spellings[start as usize..self.spelling_ends[own] as usize];
        str::from_utf8(bytes).expect("spellings are packed from strings")
    }

    /// The instances of the lexelt at a position in `lexelts`. Past their end are words that have none.
    pub fn instances_of(self: &Arc<Self>, lexelt: usize) -> Vec<Instance> {
        let Some(group) = self.lexelts.get(lexelt) else { return Vec::new() };
        (group.start..group.end).map(|index| Instance::new(self, group.name, index)).collect()
    }
}

/// Reads the columns of [`Packed::to_bytes`] with a generic function, which no closure can be.
macro_rules! read_columns {
    ($bytes:expr, $read:ident) => {{
        let mut rest = $bytes;
        let mut columns = take_columns::<COLUMNS>(&mut rest).into_iter();
        let mut next = || columns.next().expect("the header lists every column");
        let mut named = BTreeMap::new();
        while !rest.is_empty() {
            let [name, column] = take_columns(&mut rest);
            named.insert(String::from_utf8_lossy(name).into_owned(), $read(column));
        }
        Packed {
            entries: $read(next()),
            spelling_ends: $read(next()),
            spellings: $read(next()),
            language: $read(next()),
            document_frequencies: $read(next()),
            tokens: $read(next()),
            tags: $read(next()),
            instances: $read(next()),
            lexelts: $read(next()),
            unlabelled: $read(next()),
            named,
            ..Packed::default()
        }
    }};
}
use read_columns;

/// A column of mapped bytes.
pub fn borrow<T: Pod>(bytes: &[u8]) -> &[T] {
    // An empty slice need not be aligned.
    if bytes.is_empty() { &[] } else { bytemuck::cast_slice(bytes) }
}

pub fn push_columns(packed: &mut Vec<u8>, columns: &[&[u8]]) {
    packed.extend(columns.iter().flat_map(|column| (column.len() as u64).to_ne_bytes()));
    for column in columns {
        packed.extend(*column);
        packed.resize(packed.len().next_multiple_of(4), 0);
    }
}

pub fn take_columns<'a, const COUNT: usize>(rest: &mut &'a [u8]) -> [&'a [u8]; COUNT] {
    let lengths: [u64; COUNT] =
        std::array::from_fn(|at| bytemuck::pod_read_unaligned(&rest[8 * at..][..8]));
    *rest = &rest[8 * COUNT..];
    lengths.map(|length| {
        let column = &rest[..length as usize];
        *rest = &rest[column.len().next_multiple_of(4)..];
        column
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_column_is_carried_after_the_others_and_leaves_their_bytes_alone() {
        let mut text = Packed::default();
        text.push_word("bank", Word(0), Word(0));
        let before = text.to_bytes();
        text.named.insert("documents".into(), vec![1, 2, 3].into());
        assert!(text.to_bytes().starts_with(&before));
        let read = Packed::mapped(text.to_bytes().leak(), &[]);
        assert_eq!((read.spell(Word(0)), &read.named), ("bank", &text.named));
    }
}
