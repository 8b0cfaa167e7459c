//! Lays text out for workers. Nothing in it tells an instance's id, label or place in its file.

use std::cmp::Reverse;

use bytemuck::Zeroable;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use sensemble_api::Word;
use sensemble_api::classifier::protocol::Queries;
use sensemble_api::text::packed::{Group, Packed, Span};
use sensemble_api::wire::Block;

use super::vectors::Vectors;
use crate::tasks::wsd::data::{LexicalSample, Lexicon, Split};
use crate::text::ID_MASK;

const ABSENT: u32 = u32::MAX;

/// Where the contexts that are packed already lie, by their identity.
type Contexts = FxHashMap<usize, Span>;

/// The numbers that plugins know the strings of a split's training text by.
pub struct Numbering {
    /// By id in the lexicon.
    numbers: Vec<u32>,
    /// The ids in the lexicon, commonest first.
    vocabulary: Vec<u32>,
}

impl Numbering {
    pub fn new(sample: &LexicalSample, split: &Split) -> Self {
        let lexicon = &sample.lexicon;
        let mut written = vec![0_u64; lexicon.size()];
        let lexelts = split.all_lexelts();
        let instances = lexelts.iter().flat_map(|lexelt| &lexelt.train).chain(&split.unlabelled);
        let mut seen = FxHashSet::default();
        let instances = instances.map(|&index| &sample.instances[index]);
        let instances = instances.filter(|instance| seen.insert(instance.tokens.identity()));
        let texts = instances.flat_map(|instance| [&*instance.tokens, &*instance.tags]);
        let glosses = sample.glosses.iter().flat_map(|glosses| glosses.texts());
        for text in texts.chain(&sample.unlabelled).chain(glosses) {
            text.iter().for_each(|token| written[(token & ID_MASK) as usize] += 1);
        }
        lexelts.iter().for_each(|lexelt| written[lexelt_id(lexicon, &lexelt.name) as usize] += 1);

        // A lower case or a stem counts as much as the commonest string that leads to it.
        let mut counts = vec![0_u64; lexicon.size()];
        let mut pending: Vec<(u32, u64)> =
            (0..).zip(written).filter(|&(_, count)| count > 0).collect();
        while let Some((id, count)) = pending.pop() {
            if counts[id as usize] < count {
                counts[id as usize] = count;
                pending.extend([(lexicon.lower(id), count), (lexicon.stem(id), count)]);
            }
        }
        counts[Word::BOUNDARY.index()] = u64::MAX;

        let present = (0..).zip(counts).filter(|&(_, count)| count > 0);
        let mut ranked: Vec<_> =
            present.map(|(id, count)| (Reverse(count), lexicon.hash(id), id)).collect();
        ranked.sort_unstable();
        let vocabulary: Vec<u32> = ranked.into_iter().map(|(.., id)| id).collect();
        let mut numbers = vec![ABSENT; lexicon.size()];
        (0..).zip(&vocabulary).for_each(|(number, &id)| numbers[id as usize] = number);
        Self { numbers, vocabulary }
    }

    /// The training text. Its lexelts are those of [`Split::all_lexelts`].
    pub fn training(&self, sample: &LexicalSample, split: &Split) -> Packed {
        let mut number = |id: u32| self.numbers[id as usize];
        let mut packed = Packed::default();
        packed.language = sample.language.clone().into_bytes().into();
        self.vocabulary
            .iter()
            .for_each(|&id| push_word(&mut packed, &sample.lexicon, id, &mut number));
        let mut contexts = Contexts::default();
        for lexelt in split.all_lexelts() {
            push_lexelt(
                (&mut packed, &mut contexts),
                sample,
                &lexelt.name,
                &lexelt.train,
                &mut number,
            );
        }
        let instances = split.unlabelled.iter().map(|&index| &sample.instances[index].tokens);
        let instances =
            instances.filter(|it| contexts.insert(it.identity(), Span::zeroed()).is_none());
        let instances = instances.map(|tokens| &**tokens);
        for line in instances.chain(&sample.unlabelled) {
            let span = push_tokens(&mut packed, line, &mut number);
            packed.unlabelled.to_mut().push(span);
        }
        packed.count_documents();
        packed
    }

    /// Adds some of the dictionary's tokens, all of whose strings have numbers.
    pub fn push_known(&self, packed: &mut Packed, tokens: &[u32]) -> Span {
        push_tokens(packed, tokens, &mut |id| self.word(id).0)
    }

    pub fn word(&self, id: u32) -> Word {
        Word(self.numbers[id as usize])
    }

    /// A batch of one lexelt's instances. Its new strings are numbered after the training text's.
    pub fn queries(
        &self,
        sample: &LexicalSample,
        vectors: &Vectors,
        lexelt: &str,
        instances: &[usize],
    ) -> Queries {
        let mut packed = Packed::starting_at(self.vocabulary.len());
        let mut new = IndexSet::with_hasher(FxBuildHasher);
        let number = |new: &mut IndexSet<u32, _>, id: u32| match self.numbers.get(id as usize) {
            Some(&number) if number != ABSENT => number,
            _ => (self.vocabulary.len() + new.insert_full(id).0) as u32,
        };
        push_lexelt(
            (&mut packed, &mut Contexts::default()),
            sample,
            lexelt,
            instances,
            &mut |id| number(&mut new, id),
        );
        while let Some(&id) = new.get_index(packed.vocabulary_size() - self.vocabulary.len()) {
            push_word(&mut packed, &sample.lexicon, id, &mut |id| number(&mut new, id));
        }
        Queries { text: Block(packed.to_bytes()), vectors: Block(vectors.of(instances)) }
    }
}

fn lexelt_id(lexicon: &Lexicon, name: &str) -> u32 {
    lexicon.id(name).expect("a corpus adds its lexelts' names to its lexicon")
}

fn push_word(packed: &mut Packed, lexicon: &Lexicon, id: u32, number: &mut impl FnMut(u32) -> u32) {
    let [lower, stem] = [lexicon.lower(id), lexicon.stem(id)].map(|form| Word(number(form)));
    packed.push_word(lexicon.spell(id), lower, stem);
}

fn push_tokens(packed: &mut Packed, tokens: &[u32], number: &mut impl FnMut(u32) -> u32) -> Span {
    let start = packed.tokens.len() as u32;
    let renumbered = tokens.iter().map(|token| number(token & ID_MASK) | (token & !ID_MASK));
    packed.tokens.to_mut().extend(renumbered);
    Span { start, end: packed.tokens.len() as u32, target: 0 }
}

fn push_lexelt(
    (packed, contexts): (&mut Packed, &mut Contexts),
    sample: &LexicalSample,
    name: &str,
    instances: &[usize],
    number: &mut impl FnMut(u32) -> u32,
) {
    let start = packed.instances.len() as u32;
    for instance in instances.iter().map(|&index| &sample.instances[index]) {
        let span = *contexts.entry(instance.tokens.identity()).or_insert_with(|| {
            let span = push_tokens(packed, &instance.tokens, number);
            if !instance.tags.is_empty() {
                let tags = packed.tags.to_mut();
                tags.resize(span.start as usize, Word::BOUNDARY);
                tags.extend(instance.tags.iter().map(|&tag| Word(number(tag & ID_MASK))));
            }
            span
        });
        packed.instances.to_mut().push(Span { target: instance.target as u32, ..span });
    }
    let name = Word(number(lexelt_id(&sample.lexicon, name)));
    packed.lexelts.to_mut().push(Group { name, start, end: start + instances.len() as u32 });
}
