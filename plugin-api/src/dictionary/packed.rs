//! The flat layout in which the host shares a dictionary. Its words are those of the training text.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::{Dictionary, Relation};
use crate::Word;
use crate::text::packed::{Packed, borrow, push_columns, take_columns};

/// The relations, under the numbers that they are packed as.
pub const RELATIONS: [Relation; 9] = {
    use Relation::*;
    [Hypernym, Hyponym, Holonym, Meronym, Derivation, Similar, Antonym, Domain, Other]
};

/// Some places of a column.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Run {
    pub start: u32,
    pub end: u32,
}

impl Run {
    /// Appends items to a column, and gives their places.
    pub fn of<T>(column: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = column.len() as u32;
        column.extend(items);
        Self { start, end: column.len() as u32 }
    }

    #[inline]
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sense {
    pub name: Run,
    pub word: Word,
    pub synset: u32,
    /// A letter, or 0.
    pub part_of_speech: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Synset {
    pub members: Run,
    /// Among the text's tokens.
    pub definition: Run,
    /// Among the text's instances.
    pub examples: Run,
    pub relatives: Run,
    pub category: u32,
}

/// The columns as the host fills them.
#[derive(Default)]
pub struct Columns {
    pub senses: Vec<Sense>,
    pub names: Vec<u8>,
    pub synsets: Vec<Synset>,
    pub members: Vec<u32>,
    /// A relation's number and a synset.
    pub relatives: Vec<[u32; 2]>,
    /// For each example, the sense of its target.
    pub illustrated: Vec<u32>,
    /// The definitions' tokens, and an instance for each example.
    pub text: Packed,
}

impl Columns {
    pub fn to_bytes(&self) -> Vec<u8> {
        use bytemuck::cast_slice as bytes;
        let (mut packed, text) = (Vec::new(), self.text.to_bytes());
        let columns: [&[u8]; 7] = [
            bytes(&self.senses),
            &self.names,
            bytes(&self.synsets),
            bytes(&self.members),
            bytes(&self.relatives),
            bytes(&self.illustrated),
            &text,
        ];
        push_columns(&mut packed, &columns);
        packed
    }
}

/// The columns as a worker reads them, in place.
pub struct PackedDictionary {
    pub(super) senses: &'static [Sense],
    pub(super) names: &'static [u8],
    pub(super) synsets: &'static [Synset],
    pub(super) members: &'static [u32],
    pub(super) relatives: &'static [[u32; 2]],
    pub(super) illustrated: &'static [u32],
    pub(super) text: Arc<Packed>,
    /// A row for each synset.
    pub(super) topics: &'static [f32],
}

/// Reads a dictionary whose words are those of `training`. `vectors` has a column of the examples'
/// vectors and one of the definitions' topics, or else is empty.
pub fn mapped(
    mut bytes: &'static [u8],
    mut vectors: &'static [u8],
    training: &Arc<Packed>,
) -> Dictionary {
    let [senses, names, synsets, members, relatives, illustrated, text] = take_columns(&mut bytes);
    let [examples, topics] =
        if vectors.is_empty() { [vectors; 2] } else { take_columns(&mut vectors) };
    let text = Packed::in_place(text, borrow(examples)).extending(training);
    Dictionary(Arc::new(PackedDictionary {
        senses: borrow(senses),
        names,
        synsets: borrow(synsets),
        members: borrow(members),
        relatives: borrow(relatives),
        illustrated: borrow(illustrated),
        text: Arc::new(text),
        topics: borrow(topics),
    }))
}
