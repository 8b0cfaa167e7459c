//! Turns instances into sparse rows, once for all folds.

mod clues;
mod numbering;
pub mod views;

use std::cell::RefCell;
use std::rc::Rc;

pub use clues::Clues;
use numbering::{Key, Numbering, UNSEEN};
use sensemble_api::{Extractor, Instance};

use crate::encoded::dot;
use crate::rows::{keep, squared_length};
use crate::{Entry, Row, Space};

/// A way of looking at an instance: a function that adds its clues. See [`views`].
pub trait View: Fn(&Instance, &mut Clues) {}

impl<F: Fn(&Instance, &mut Clues)> View for F {}

/// How one view's clues become entries.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Counts,
    Presence,
    Cosine { weight: f32 },
    SetCosine { weight: f32 },
    List,
}

/// An extractor whose rows hold the features of one or more [`View`]s. Two views never share one.
pub struct Features<'a> {
    views: Vec<(Style, Box<dyn View + 'a>)>,
    dense: Vec<Dense<'a>>,
    scratch: RefCell<Scratch>,
    keeps_rows: bool,
}

/// A view that gives a vector. Its entries open each row, and need no numbering.
struct Dense<'a> {
    weight: f32,
    size: usize,
    view: DenseView<'a>,
}

type DenseView<'a> = Box<dyn Fn(&Instance) -> Vec<f32> + 'a>;

/// What [`Features`] keeps of a lexelt.
pub struct Vocabulary {
    keys: Rc<[Key]>,
    space: Rc<Space>,
}

impl Vocabulary {
    /// The lexelt's training rows.
    pub fn space(&self) -> &Rc<Space> {
        &self.space
    }
}

/// Buffers that are reused from one instance to the next.
struct Scratch {
    numbering: Numbering,
    /// The keys of the lexelt that `numbering` is serving.
    serving: Rc<[Key]>,
    clues: Clues,
    /// A zero for each feature, except while repeats are being merged.
    merged: Vec<f32>,
}

impl Default for Features<'_> {
    fn default() -> Self {
        let (serving, clues, merged) = Default::default();
        let scratch = Scratch { numbering: Numbering::new(), serving, clues, merged };
        Self {
            views: Vec::new(),
            dense: Vec::new(),
            scratch: RefCell::new(scratch),
            keeps_rows: true,
        }
    }
}

impl<'a> Features<'a> {
    /// An extractor with no views yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// For a model that needs only its weights: a new row's [`Space`] is then empty. `predict` keeps
    /// thousands of models, and their training rows would be most of its memory.
    pub fn without_training_rows(self) -> Self {
        Self { keeps_rows: false, ..self }
    }

    /// Adds a view in which the values of a repeated clue are summed.
    pub fn counts(self, view: impl Fn(&Instance, &mut Clues) + 'a) -> Self {
        self.with(Style::Counts, Box::new(view))
    }

    /// Adds a view in which a repeated clue counts once, with its highest value.
    pub fn presence(self, view: impl Fn(&Instance, &mut Clues) + 'a) -> Self {
        self.with(Style::Presence, Box::new(view))
    }

    /// Adds a view whose [`counts`](Self::counts) are scaled, so that it adds `weight` times its
    /// cosine to the dot product of two rows.
    pub fn cosine(self, weight: f32, view: impl Fn(&Instance, &mut Clues) + 'a) -> Self {
        self.with(Style::Cosine { weight }, Box::new(view))
    }

    /// The same as [`cosine`](Self::cosine), on the [`presence`](Self::presence) of clues.
    pub fn set_cosine(self, weight: f32, view: impl Fn(&Instance, &mut Clues) + 'a) -> Self {
        self.with(Style::SetCosine { weight }, Box::new(view))
    }

    /// Adds a view that gives one entry for each [`Clues::add`], in order, so that a position in
    /// the row has a meaning. Clues that training lacks become a feature that no example has.
    pub fn list(self, view: impl Fn(&Instance, &mut Clues) + 'a) -> Self {
        self.with(Style::List, Box::new(view))
    }

    /// Adds `weight` times the cosine of the vectors that a view gives, which have `size` numbers.
    /// Such views are called before the others.
    pub fn dense(
        mut self,
        weight: f32,
        size: usize,
        view: impl Fn(&Instance) -> Vec<f32> + 'a,
    ) -> Self {
        self.scratch.get_mut().numbering.reserve(size);
        self.dense.push(Dense { weight, size, view: Box::new(view) });
        self
    }

    fn with(mut self, style: Style, view: Box<dyn View + 'a>) -> Self {
        self.views.push((style, view));
        self
    }

    /// Appends an instance's entries, without the features numbered `known` or higher.
    fn append(&self, scratch: &mut Scratch, instance: &Instance, known: u32, row: &mut Vec<Entry>) {
        let mut first = 1;
        for Dense { weight, size, view } in &self.dense {
            let vector = view(instance);
            let scale = weight.sqrt() / dot(&vector, &vector).max(f32::MIN_POSITIVE).sqrt();
            let entry = |(at, value)| Entry::new(first + at, scale * value);
            row.extend(vector[..*size].iter().enumerate().map(entry));
            first += size;
        }
        for (at, (style, view)) in self.views.iter().enumerate() {
            let start = row.len();
            view(instance, &mut scratch.clues);
            scratch.numbering.number(at, &mut scratch.clues, row);
            let entries = &mut row[start..];
            if *style == Style::List {
                let unseen = entries.iter_mut().filter(|entry| entry.feature >= known);
                unseen.for_each(|entry| entry.feature = UNSEEN);
                continue;
            }
            let features = scratch.numbering.keys().len();
            scratch.merged.resize(scratch.merged.len().max(features), 0.0);
            let mut length = match style {
                Style::Presence | Style::SetCosine { .. } => {
                    merge(entries, &mut scratch.merged, |a, b| if a > b { a } else { b })
                }
                _ => merge(entries, &mut scratch.merged, |a, b| a + b),
            };
            // Unseen features count toward the length, as they do in a held-out row.
            if let Style::Cosine { weight } | Style::SetCosine { weight } = style {
                let squared = squared_length(&entries[..length]).max(f32::MIN_POSITIVE);
                let scale = weight.sqrt() / squared.sqrt();
                entries[..length].iter_mut().for_each(|entry| entry.value *= scale);
            }
            if features > known as usize {
                length = keep(&mut entries[..length], |entry| entry.feature < known);
            }
            row.truncate(start + length);
        }
    }
}

/// Moves one entry for each feature to the front, in order of first sight, and gives their number.
fn merge(entries: &mut [Entry], merged: &mut [f32], combine: impl Fn(f32, f32) -> f32) -> usize {
    let length = keep(entries, |entry| {
        let before = merged[entry.index()];
        merged[entry.index()] = combine(before, entry.value);
        (before == 0.0) & (entry.value != 0.0)
    });
    for entry in &mut entries[..length] {
        entry.value = std::mem::take(&mut merged[entry.index()]);
    }
    length
}

impl Extractor for Features<'_> {
    type Row = Row;
    type Fitted = Vocabulary;

    fn fit(&self, instances: &[Instance]) -> (Vocabulary, Vec<Row>) {
        let scratch = &mut *self.scratch.borrow_mut();
        scratch.numbering.truncate(0);
        let dense: usize = self.dense.iter().map(|it| it.size).sum();
        let mut entries = Vec::with_capacity(dense * instances.len() * 3 / 2);
        let mut ends = Vec::with_capacity(instances.len());
        for instance in instances {
            self.append(scratch, instance, u32::MAX, &mut entries);
            ends.push(entries.len());
        }
        scratch.serving = scratch.numbering.keys().into();
        let space = Space::new(scratch.serving.len(), entries, &ends);
        let rows = space.rows();
        let space = if self.keeps_rows {
            space
        } else {
            Space::new(space.feature_count(), Vec::new(), &[])
        };
        (Vocabulary { keys: scratch.serving.clone(), space }, rows)
    }

    fn row(&self, vocabulary: &Vocabulary, instance: &Instance) -> Row {
        let scratch = &mut *self.scratch.borrow_mut();
        if !Rc::ptr_eq(&scratch.serving, &vocabulary.keys) {
            scratch.numbering.restore(&vocabulary.keys);
            scratch.serving = vocabulary.keys.clone();
        }
        let mut entries = Vec::with_capacity(512);
        self.append(scratch, instance, vocabulary.keys.len() as u32, &mut entries);
        scratch.numbering.truncate(vocabulary.keys.len());
        vocabulary.space.new_row(entries)
    }
}
