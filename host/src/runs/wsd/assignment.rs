//! What classifiers' workers are sent for one split, and how their replies are read.

use anyhow::Result;
use rayon::prelude::*;
use sensemble_api::classifier::protocol::{Lesson, Queries, Reply, Request};
use sensemble_api::wire::{self, Block};

use crate::plugins::{Failure, SharedBytes};
use crate::runs::cache::{self, Key};
use crate::runs::members::Member;
use crate::wsd::{Answers, Corpus, FOLDS, Numbering, Opinion, Split, Word};

/// Passes below this hold out the fold of that number. This one learns from all and answers queries.
pub const LAST_PASS: usize = FOLDS;

/// An encoder's vector for each instance of a corpus, row after row.
#[derive(Clone, Debug, Default)]
pub struct Vectors {
    pub size: usize,
    pub values: Vec<f32>,
}

impl Vectors {
    fn of<'a>(&self, instances: impl IntoIterator<Item = &'a usize>) -> Vec<f32> {
        let rows =
            instances.into_iter().map(|index| &self.values[index * self.size..][..self.size]);
        rows.collect::<Vec<_>>().concat()
    }
}

/// One lexelt's labels for each pass.
pub struct Course {
    /// Its position in the training text.
    lexelt: usize,
    /// With each lesson, the word's own number for each sense in it.
    lessons: Vec<(Lesson, Vec<u32>)>,
    pub queries: Queries,
}

pub struct Assignment<'a> {
    pub split: &'a Split,
    /// One for each of the split's words.
    pub courses: Vec<Course>,
    numbering: Numbering,
    text: SharedBytes,
    /// Without vectors, then with them.
    vectors: [SharedBytes; 2],
    keys: [Key; 2],
}

impl<'a> Assignment<'a> {
    pub fn new(corpus: &Corpus, split: &'a Split, vectors: &Vectors) -> Result<Self> {
        let numbering = Numbering::new(corpus, split);
        let all_words = split.all_words();
        let course = |word: &Word| Course {
            lexelt: all_words.partition_point(|other| other.name < word.name),
            lessons: (0..=LAST_PASS).map(|pass| Lesson::new(word.labels_without(pass))).collect(),
            queries: queries(&numbering, corpus, vectors, &word.name, &word.test),
        };
        let courses = || {
            let courses: Vec<Course> = split.words.par_iter().map(course).collect();
            let keys: Vec<Key> = courses.par_iter().map(Course::key).collect();
            (courses, keys)
        };
        let (text, (courses, course_keys)) =
            rayon::join(|| numbering.training(corpus, split).to_bytes(), courses);
        let parts: Vec<&[u8]> =
            course_keys.iter().map(|key| &key.as_bytes()[..]).chain([&text[..]]).collect();
        let (key, text) = rayon::join(|| cache::key(&parts), || SharedBytes::new(&text));

        let training = vectors.of(all_words.iter().flat_map(|word| &word.train));
        let mut parts = vec![key.as_bytes(), bytemuck::cast_slice(&training)];
        parts.extend(courses.iter().map(|course| bytemuck::cast_slice(&course.queries.vectors.0)));
        let keys = [key, cache::key(&parts)];
        let vectors = [SharedBytes::new(&[])?, SharedBytes::new(bytemuck::cast_slice(&training))?];
        Ok(Self { split, courses, numbering, text: text?, vectors, keys })
    }

    pub fn inputs(&self, member: &Member) -> [&SharedBytes; 2] {
        [&self.text, &self.vectors[usize::from(reads_vectors(member))]]
    }

    /// A hash of the member's code and of everything that its workers are sent.
    pub fn key(&self, member: &Member) -> Key {
        let (sent, params) =
            (&self.keys[usize::from(reads_vectors(member))], member.params.to_string());
        let plugin = &member.plugin;
        cache::key(&[
            b"scores",
            plugin.hash.as_bytes(),
            &[u8::from(plugin.stock)],
            params.as_bytes(),
            sent.as_bytes(),
        ])
    }

    /// Packs more instances of a lexelt, as its test instances were.
    pub fn queries(
        &self,
        corpus: &Corpus,
        vectors: &Vectors,
        word: usize,
        instances: &[usize],
    ) -> Queries {
        queries(&self.numbering, corpus, vectors, &self.split.words[word].name, instances)
    }

    /// A table that is filled wherever no classifier is needed, since only one sense is possible.
    pub fn foregone(&self, word: usize) -> Opinion {
        let (course, word) = (&self.courses[word], &self.split.words[word]);
        let mut held_out = Answers::blank(word.train.len(), word.senses.len());
        for fold in (0..FOLDS).filter(|&fold| !course.has_choice(fold)) {
            // A fold that holds out everything has no answer, and its rows are in no figure.
            let only = course.lessons[fold].1.first().unwrap_or(&0);
            word.held_out_by(fold).for_each(|row| held_out.set(row, &[*only], &[1.0]));
        }
        Opinion { held_out, test: course.foregone(word, word.test.len()) }
    }
}

/// Stock plugins say if they need vectors, so the others keep their cached tables when one is added.
fn reads_vectors(member: &Member) -> bool {
    member.plugin.manifest.needs_vectors || !member.plugin.stock
}

fn queries(
    numbering: &Numbering,
    corpus: &Corpus,
    vectors: &Vectors,
    lexelt: &str,
    instances: &[usize],
) -> Queries {
    let text = numbering.queries(corpus, lexelt, instances).to_bytes();
    Queries { text: Block(text), vectors: Block(vectors.of(instances)) }
}

impl Course {
    fn key(&self) -> Key {
        cache::key(&[&wire::encode(&(self.lexelt, &self.lessons)), &self.queries.text.0])
    }

    pub fn has_choice(&self, pass: usize) -> bool {
        self.lessons[pass].0.sense_count > 1
    }

    /// The table for `rows` queries before any classifier has answered.
    pub fn foregone(&self, word: &Word, rows: usize) -> Answers {
        match self.has_choice(LAST_PASS) {
            true => Answers::blank(rows, word.senses.len()),
            false => Answers::from_scores(vec![1.0; rows], 1),
        }
    }

    /// Asks for these passes, which are in order. Only the last pass sees the queries.
    pub fn request(&self, member: &Member, passes: &[usize], queries: &Queries) -> Request {
        let lesson = |pass: usize| self.lessons[pass].0.clone();
        let last = passes.contains(&LAST_PASS).then(|| {
            let vectors =
                if reads_vectors(member) { queries.vectors.clone() } else { Block::default() };
            (lesson(LAST_PASS), Queries { text: queries.text.clone(), vectors })
        });
        let folds = passes.iter().copied().filter(|&pass| pass != LAST_PASS).map(lesson).collect();
        Request { lexelt: self.lexelt, folds, last, keep: false }
    }

    /// Checks one pass's scores, and copies them into these rows of a table.
    pub fn copy(
        &self,
        pass: usize,
        scores: &[f32],
        rows: impl Iterator<Item = usize> + Clone,
        table: &mut Answers,
    ) -> Result<(), Failure> {
        let senses = &self.lessons[pass].1;
        if scores.len() != rows.clone().count() * senses.len() {
            return Err(Failure::contract("it gave the wrong number of scores"));
        }
        if let Some(score) = scores.iter().find(|score| !score.is_finite()) {
            return Err(Failure::contract(format!(
                "it gave the score {score}, and scores must be finite"
            )));
        }
        rows.zip(scores.chunks(senses.len()))
            .for_each(|(row, scores)| table.set(row, senses, scores));
        Ok(())
    }
}

/// The scores of each of `passes` passes.
pub fn tables(reply: Reply, passes: usize) -> Result<Vec<Block<f32>>, Failure> {
    let tables = reply.map_err(Failure::contract)?;
    (tables.len() == passes)
        .then_some(tables)
        .ok_or_else(|| Failure::contract("it gave the wrong number of tables"))
}
