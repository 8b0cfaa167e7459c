//! Lays out the dictionary, and the labels of all words, for the workers that read them.

use rayon::prelude::*;
use sensemble_api::dictionary::packed::{Columns, Run, Sense, Synset};
use sensemble_api::text::packed::{Span, push_columns};

use super::packing::Numbering;
use crate::tasks::wsd::data::{Fold, Glosses, Lexelt};

/// Nothing in it tells the dictionary's order of a word's senses, as a synset's name would.
pub fn pack(
    Glosses { dictionary, lemmas, definitions, examples }: &Glosses,
    numbering: &Numbering,
) -> Vec<u8> {
    let mut packed = Columns::default();
    for (sense, &lemma) in dictionary.senses.iter().zip(lemmas) {
        packed.senses.push(Sense {
            name: Run::of(&mut packed.names, sense.name.bytes()),
            word: numbering.word(lemma),
            synset: sense.synset,
            part_of_speech: sense.part.map_or(0, |part| part.letter().into()),
        });
    }
    let mut examples = examples.iter().peekable();
    for ((at, synset), definition) in (0..).zip(&dictionary.synsets).zip(definitions) {
        let Span { start, end, .. } = numbering.push_known(&mut packed.text, definition);
        let mut senses = Vec::new();
        while let Some(example) = examples.next_if(|it| dictionary.sense(it.sense).synset == at) {
            let span = numbering.push_known(&mut packed.text, &example.tokens);
            packed.text.instances.to_mut().push(Span { target: example.target as u32, ..span });
            senses.push(example.sense);
        }
        let mut members = Vec::from_iter(synset.words.iter().map(|&(_, sense)| sense));
        // WordNet lists a synset's commonest word first.
        members.sort_unstable();
        let relatives = synset.relatives.iter().map(|&(relation, other)| [relation as u32, other]);
        packed.synsets.push(Synset {
            members: Run::of(&mut packed.members, members),
            definition: Run { start, end },
            examples: Run::of(&mut packed.illustrated, senses),
            relatives: Run::of(&mut packed.relatives, relatives),
            category: synset.category,
        });
    }
    packed.to_bytes()
}

/// A column of the labels that are known while a fold, if any, is held out.
/// `lexelts` are those of the training text.
pub fn labels(lexelts: &[&Lexelt], held_out: Option<Fold>) -> Vec<u8> {
    let (mut labels, mut instance) = (Vec::new(), 0);
    for (at, lexelt) in (0..).zip(lexelts) {
        for senses in lexelt.labels_without(held_out) {
            labels.extend(senses.iter().map(|sense| [lexelt.entries[sense.index()], at, instance]));
            instance += 1_u32;
        }
    }
    labels.par_sort_unstable();
    let mut packed = Vec::new();
    push_columns(&mut packed, &[bytemuck::cast_slice(&labels)]);
    packed
}
