//! A small made-up lexelt on which a classifier is checked.

use std::collections::HashMap;

use bytemuck::cast_slice as bytes;
use sensemble_api::classifier::protocol::{
    DICTIONARY, DICTIONARY_VECTORS, FoldEntries, FoldLabels, LABELS, Queries, Request, STORED,
    TEXT, TOPICS, VECTORS,
};
use sensemble_api::testing::packing::{label_column, pack, pack_dictionary};
use sensemble_api::text::packed::{Topics, push_columns};
use sensemble_api::wire::Block;

use super::Subject;
use crate::engine::{Inputs, classifier};
use crate::plugins::Failure;

pub const FOLDS: usize = 3;
const VECTOR_SIZE: usize = 16;

const CLUES: [[&str; 5]; 3] = [
    ["savings", "loan", "Money", "interest", "pays"],
    ["river", "muddy", "Thames", "fishing", "flows"],
    ["switches", "lights", "row", "monitors", "blinks"],
];
const FILLERS: [&str; 12] =
    ["the", "a", "of", "on", "was", "and", "near", "old", ",", ".", "1999", "café"];

/// The last sense never has a label, and like some of a user's it has no definition.
const DICTIONARY_SENSES: [(&str, &str); 5] = [
    ("finance", "a firm that lends money ; the [[bank]] pays interest ; a loan from two [[banks]]"),
    ("shore", "the land beside a river ; fishing from the [[bank]]"),
    ("row", "a row of switches"),
    ("store", "a supply kept for later"),
    ("tilt", "; the plane went into a steep [[bank]]"),
];

pub struct Exercise {
    pub sentences: Vec<String>,
    /// The senses of each sentence.
    pub labels: Vec<Vec<u32>>,
}

/// One thing that is asked of a classifier.
#[derive(Clone, Copy)]
pub enum Question<'a> {
    /// For each of these folds, train without it and score it.
    Folds(&'a [usize]),
    /// Train on everything and score these sentences.
    Test(&'a [&'a str]),
}

/// A score for each sense.
pub type Row = Vec<f32>;

impl Exercise {
    /// Sentences of three unequal senses. Clues mislead at times, so remembering a label pays.
    pub fn new(size: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let senses = (0..size).map(|index| [0, 1, 0, 2, 0, 1, 0][index % 7]);
        let sentences = senses.clone().map(|sense| {
            let mut words: Vec<_> = (0..random.usize(3..16))
                .map(|_| match random.u8(..10) {
                    0..3 => CLUES[sense][random.usize(..5)],
                    3 => CLUES[random.usize(..3)][random.usize(..5)],
                    _ => FILLERS[random.usize(..FILLERS.len())],
                })
                .collect();
            words.insert(
                random.usize(..=words.len()),
                ["[[bank]]", "[[banks]]", "[[Bank]]"][random.usize(..3)],
            );
            words.join(" ")
        });
        Self {
            sentences: sentences.collect(),
            labels: senses.map(|sense| vec![sense as u32]).collect(),
        }
    }

    /// Asks one fresh worker each question in turn.
    pub fn ask(&self, subject: &Subject, questions: &[Question]) -> Result<Vec<Vec<Row>>, Failure> {
        let manifest = &subject.member.plugin.manifest;
        let sentences = Vec::from_iter(self.sentences.iter().map(String::as_str));
        let vectors = |texts: &[&str]| -> Vec<f32> {
            texts.iter().filter(|_| manifest.needs_vectors).flat_map(|text| vector(text)).collect()
        };
        let topics = |texts: &[&str]| match manifest.needs_vectors && manifest.reads_dictionary() {
            true => Topics {
                size: VECTOR_SIZE as u32,
                rows: (0..texts.len() as u32).collect(),
                values: vectors(texts).into(),
            },
            false => Topics::default(),
        };
        let mut words = HashMap::new();
        let mut text = pack(&mut words, &sentences);
        text.language = b"en"[..].into();
        let senses = if manifest.reads_dictionary() { &DICTIONARY_SENSES[..] } else { &[] };
        let dictionary = pack_dictionary(&mut words, &mut text, senses).to_bytes();
        // A pass for each fold, and one that holds none out.
        let passes = Vec::from_iter((0..=FOLDS).map(|pass| self.known_labels(pass, senses.len())));

        let request = |question: &Question| {
            let (mut request, made) = match *question {
                Question::Folds(made) => {
                    let folds = made.iter().map(|&fold| passes[fold].0.clone()).collect();
                    (Request { folds, ..Request::default() }, made)
                }
                Question::Test(sentences) => {
                    let text = Block(pack(&mut words.clone(), sentences).to_bytes());
                    let queries = Queries { text, vectors: Block(vectors(sentences)) };
                    let last = Some((passes[FOLDS].0.clone(), queries));
                    (
                        Request { last, topics: topics(sentences), ..Request::default() },
                        &[FOLDS][..],
                    )
                }
            };
            let entries =
                |&pass: &usize| FoldEntries { pass, senses: Block(passes[pass].1.clone()) };
            request.entries.extend(made.iter().filter(|_| !senses.is_empty()).map(entries));
            request
        };
        let (mut labels, mut of_glosses) = (Vec::new(), Vec::new());
        for (known, entries) in &passes {
            push_columns(&mut labels, &[bytes(&label_column(known, entries))]);
        }
        let glosses = Vec::from_iter(senses.iter().map(|&(_, gloss)| gloss));
        let examples = Vec::from_iter(glosses.iter().flat_map(|gloss| gloss.split(';').skip(1)));
        push_columns(&mut of_glosses, &[bytes(&vectors(&examples)), bytes(&vectors(&glosses))]);
        // A worker is sent only those that its manifest needs.
        let inputs = [
            (TEXT, text.to_bytes()),
            (VECTORS, bytes(&vectors(&sentences)).to_vec()),
            (TOPICS, topics(&sentences).to_bytes()),
            (DICTIONARY, dictionary),
            (DICTIONARY_VECTORS, of_glosses),
            (LABELS, labels),
            (STORED, Vec::new()),
        ];
        let inputs =
            inputs.iter().try_fold(Inputs::default(), |all, (name, it)| all.with(name, it));
        subject.with_worker(inputs, |worker| {
            let rows = |question: &Question| {
                let queries =
                    if let Question::Test(sentences) = question { sentences.len() } else { 0 };
                let request = request(question);
                let tables = classifier::scores(worker, &request, &[queries])?;
                let known =
                    request.folds.iter().chain(request.last.iter().map(|(labels, _)| labels));
                let rows = tables
                    .iter()
                    .zip(known)
                    .flat_map(|(table, known)| table.chunks(known.sense_count));
                Ok(rows.map(<[f32]>::to_vec).collect())
            };
            questions.iter().map(rows).collect()
        })
    }

    /// The labels outside a fold, and each of their senses' place among the dictionary's `senses`.
    fn known_labels(&self, held_out: usize, senses: usize) -> (FoldLabels, Vec<u32>) {
        let labels = self.labels.iter().enumerate();
        let known = labels.map(|(at, own)| if at % FOLDS == held_out { &[] } else { &own[..] });
        FoldLabels::with_senses(senses as u32, known)
    }
}

/// Stands in for an encoder: the sum of a random vector for each word.
fn vector(sentence: &str) -> [f32; VECTOR_SIZE] {
    let mut sum = [0.0; VECTOR_SIZE];
    for word in sentence.split(' ') {
        let seed = word.bytes().fold(0_u64, |seed, byte| seed.rotate_left(7) ^ u64::from(byte));
        let mut random = fastrand::Rng::with_seed(seed);
        sum.iter_mut().for_each(|value| *value += random.f32() - 0.5);
    }
    sum
}
