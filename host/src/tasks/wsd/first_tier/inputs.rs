//! What classifiers' workers are started with, for one split.

use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;
use sensemble_api::classifier::protocol::{
    DICTIONARY, DICTIONARY_VECTORS, LABELS, STORED, TEXT, TOPICS, VECTORS,
};

use super::dictionary;
use super::packing::Numbering;
use super::questions::{PASSES, Question, held_out_in};
use super::vectors::Vectors;
use crate::engine::{Inputs, Job, Session};
use crate::plugins::Failure;
use crate::store::cache::{self, Key};
use crate::tasks::wsd::data::{Lexelt, LexicalSample, Split};

pub struct WorkerInputs<'a> {
    /// Those of the training text, sorted by name.
    trained: Vec<&'a Lexelt>,
    numbering: Numbering,
    /// The text and the dictionary, with no vectors.
    plain: Inputs,
    vectors: Inputs,
    /// With a dictionary, the labels of all words for each pass that may be made.
    labels: Vec<Vec<u8>>,
    /// Of the text, the dictionary with the labels, and the vectors.
    hashes: [Key; 3],
}

impl<'a> WorkerInputs<'a> {
    /// For workers that make some of these `passes`.
    pub fn new(
        sample: &LexicalSample,
        split: &'a Split,
        vectors: &Vectors,
        passes: Range<usize>,
    ) -> Result<Self> {
        let trained = split.all_lexelts();
        let share = |inputs: &[(&'static str, &[u8])]| {
            let (shared, hash) = rayon::join(
                || {
                    inputs
                        .iter()
                        .try_fold(Inputs::default(), |all, (name, bytes)| all.with(name, bytes))
                },
                // New text is not cached, so its inputs need no hash.
                || {
                    cache::key(&Vec::from_iter(
                        inputs.iter().map(|it| it.1).filter(|_| passes.start == 0),
                    ))
                },
            );
            shared.map(|shared| (shared, hash))
        };
        let of_text = || -> Result<_> {
            let numbering = Numbering::new(sample, split);
            let (text, packed) = rayon::join(
                || numbering.training(sample, split).to_bytes(),
                || sample.glosses.as_ref().map(|glosses| dictionary::pack(glosses, &numbering)),
            );
            let none = [VECTORS, TOPICS, DICTIONARY_VECTORS].map(|name| (name, &[][..]));
            let text = share(&[&[(TEXT, &text[..])], &none[..]].concat())?;
            let packed =
                share(&Vec::from_iter(packed.iter().map(|bytes| (DICTIONARY, &bytes[..]))))?;
            Ok((numbering, text, packed))
        };
        let of_vectors = || {
            let instances = Vec::from_iter(trained.iter().flat_map(|it| it.train.iter().copied()));
            // These are large, so they are shared a part at a time and never held whole.
            let mut hashes = Vec::new();
            let targets = Inputs::default().with_written(VECTORS, |file| {
                instances.chunks(1024).try_for_each(|rows| {
                    let values = vectors.of(rows);
                    let bytes = bytemuck::cast_slice(&values);
                    hashes.extend((passes.start == 0).then(|| cache::key(&[bytes])));
                    file.write_all(bytes)
                })
            })?;
            let (topics, glosses) =
                (vectors.topics_of(&instances).to_bytes(), vectors.of_dictionary());
            let (others, hash) = share(&[(TOPICS, &topics), (DICTIONARY_VECTORS, &glosses)])?;
            let hashes = Vec::from_iter(hashes.iter().chain([&hash]).map(|it| &it.as_bytes()[..]));
            anyhow::Ok((targets.and(&others), cache::key(&hashes)))
        };
        let (text, vectors) = rayon::join(of_text, of_vectors);
        let ((numbering, text, packed), vectors) = (text?, vectors?);
        let of_pass = |pass| match sample.glosses.is_some() && passes.contains(&pass) {
            true => dictionary::labels(&trained, held_out_in(pass)),
            false => Vec::new(),
        };
        let labels: Vec<_> = (0..PASSES).into_par_iter().map(of_pass).collect();
        let of_dictionary = cache::key(&[packed.1.as_bytes(), &labels.concat()]);
        let (plain, hashes) = (text.0.and(&packed.0), [text.1, of_dictionary, vectors.1]);
        Ok(Self { trained, numbering, plain, vectors: vectors.0, labels, hashes })
    }

    /// A hash of the inputs that a job's workers read.
    pub fn key(&self, job: &Job) -> Key {
        let is_read = [true, reads_dictionary(job), reads_vectors(job)];
        let read = self.hashes.iter().zip(is_read).filter(|&(_, is_read)| is_read);
        cache::key(&Vec::from_iter(read.map(|(hash, _)| &hash.as_bytes()[..])))
    }

    /// A worker for some passes, which is sent the labels of no other. What a classifier has
    /// `stored` was learnt from all labels, so it is only for `predict`.
    pub fn session(
        &self,
        job: &Job,
        passes: Range<usize>,
        stored: &[u8],
    ) -> Result<Session, Failure> {
        let mut inputs = self.plain.clone();
        if reads_vectors(job) {
            inputs = inputs.and(&self.vectors);
        }
        if reads_dictionary(job) {
            inputs = inputs
                .with(LABELS, &self.labels[passes].concat())
                .and_then(|it| it.with(STORED, stored))
                .map_err(Failure::of_machine)?;
        }
        Ok(job.session(&inputs))
    }

    /// What workers are asked in some passes about a lexelt, and about these new `instances` of it.
    /// If the training text lacks it, workers know it by the `number`th place after that text's.
    pub fn question<'b>(
        &self,
        (sample, vectors): (&LexicalSample, &Vectors),
        (lexelt, number): (&'b Lexelt, usize),
        instances: &[usize],
        passes: Range<usize>,
    ) -> Question<'b> {
        let position = self.trained.binary_search_by_key(&&lexelt.name, |it| &it.name);
        let queries = self.numbering.queries(sample, vectors, &lexelt.name, instances);
        let position = position.unwrap_or(self.trained.len() + number);
        Question::new(
            lexelt,
            position,
            passes,
            (queries, vectors.topics_of(instances), instances.len()),
        )
    }
}

/// Stock plugins say if they need vectors, so the others keep their cached tables when one is added.
pub fn reads_vectors(job: &Job) -> bool {
    job.member.plugin.manifest.needs_vectors || !job.member.plugin.stock
}

pub fn reads_dictionary(job: &Job) -> bool {
    job.member.plugin.manifest.reads_dictionary()
}
