//! A small made-up lexelt on which a classifier is checked.

use std::collections::HashMap;

use sensemble_api::classifier::protocol::{FoldLabels, Queries, Request, TEXT, VECTORS};
use sensemble_api::testing::pack;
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
        let sentences = Vec::from_iter(self.sentences.iter().map(String::as_str));
        let vectors = |sentences: &[&str]| -> Vec<f32> {
            let wanted = sentences.iter().filter(|_| subject.member.plugin.manifest.needs_vectors);
            wanted.flat_map(|sentence| vector(sentence)).collect()
        };
        let mut words = HashMap::new();
        let mut text = pack(&mut words, &sentences);
        text.language = b"en"[..].into();

        let request = |question: &Question| match *question {
            Question::Folds(folds) => {
                let folds = folds.iter().map(|&fold| self.known_labels(Some(fold))).collect();
                Request { folds, ..Request::default() }
            }
            Question::Test(sentences) => {
                let text = Block(pack(&mut words.clone(), sentences).to_bytes());
                let queries = Queries { text, vectors: Block(vectors(sentences)) };
                Request { last: Some((self.known_labels(None), queries)), ..Request::default() }
            }
        };
        let inputs = Inputs::default().with(TEXT, &text.to_bytes());
        let inputs = inputs
            .and_then(|inputs| inputs.with(VECTORS, bytemuck::cast_slice(&vectors(&sentences))));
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

    fn known_labels(&self, held_out: Option<usize>) -> FoldLabels {
        let taught = |index: usize| Some(index % FOLDS) != held_out;
        let labels = self.labels.iter().enumerate();
        FoldLabels::new(labels.map(|(index, senses)| if taught(index) { &senses[..] } else { &[] }))
            .0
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
