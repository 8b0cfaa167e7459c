//! The labelled instances that a classifier learns from.

use std::ops::Deref;

use super::Sense;
use crate::Instance;

/// A labelled instance, or a labelled row of features. It has all the methods of what it labels.
pub struct Example<'a, Row = Instance> {
    row: &'a Row,
    senses: &'a [Sense],
    index: usize,
}

impl<'a, Row> Example<'a, Row> {
    /// Labels the row at `index` of a lexelt with one or more senses, the commonest first.
    pub fn new(index: usize, row: &'a Row, senses: &'a [Sense]) -> Self {
        assert!(!senses.is_empty(), "an example has a sense");
        Self { row, senses, index }
    }

    /// Its sense. If it has several, the commonest.
    #[inline]
    pub fn sense(&self) -> Sense {
        self.senses[0]
    }

    /// All its senses. Any of them counts as right.
    #[inline]
    pub fn senses(&self) -> &'a [Sense] {
        self.senses
    }

    /// The instance, or its row of features.
    #[inline]
    pub fn row(&self) -> &'a Row {
        self.row
    }

    /// Its position among the instances given to [`Extractor::fit`](crate::Extractor::fit).
    #[inline]
    pub fn index(&self) -> usize {
        self.index
    }
}

impl<Row> Clone for Example<'_, Row> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Row> Copy for Example<'_, Row> {}

impl<Row> Deref for Example<'_, Row> {
    type Target = Row;

    fn deref(&self) -> &Row {
        self.row
    }
}

/// One lexelt's training examples, in a shuffled order. It has all the methods of a slice.
pub struct Examples<'a, Row = Instance> {
    examples: Vec<Example<'a, Row>>,
    counts: Vec<usize>,
}

impl<'a, Row> Examples<'a, Row> {
    /// Gathers examples whose senses are all below `sense_count`.
    pub fn new(examples: Vec<Example<'a, Row>>, sense_count: usize) -> Self {
        let mut counts = vec![0; sense_count];
        for sense in examples.iter().flat_map(Example::senses) {
            counts[sense.index()] += 1;
        }
        Self { examples, counts }
    }

    /// The number of senses, which is the number of scores that an answer needs.
    #[inline]
    pub fn sense_count(&self) -> usize {
        self.counts.len()
    }

    /// Every sense, the commonest first.
    pub fn senses(&self) -> impl ExactSizeIterator<Item = Sense> + Clone + use<Row> {
        (0..self.sense_count()).map(Sense::new)
    }

    /// The number of examples that have a sense among their [`senses`](Example::senses).
    #[inline]
    pub fn count(&self, sense: Sense) -> usize {
        self.counts[sense.index()]
    }

    /// Some of the examples, for a classifier that holds out data of its own. Senses keep their
    /// numbers, so here a sense may have no example.
    pub fn subset(&self, mut keep: impl FnMut(&Example<'a, Row>) -> bool) -> Self {
        Self::new(
            self.iter().filter(|example| keep(example)).copied().collect(),
            self.sense_count(),
        )
    }
}

impl<'a, Row> Deref for Examples<'a, Row> {
    type Target = [Example<'a, Row>];

    fn deref(&self) -> &Self::Target {
        &self.examples
    }
}

impl<'a, 'b, Row> IntoIterator for &'b Examples<'a, Row> {
    type Item = &'b Example<'a, Row>;
    type IntoIter = std::slice::Iter<'b, Example<'a, Row>>;

    fn into_iter(self) -> Self::IntoIter {
        self.examples.iter()
    }
}
