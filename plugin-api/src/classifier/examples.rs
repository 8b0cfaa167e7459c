//! The labelled instances that a classifier learns from.

use std::ops::Deref;
use std::rc::Rc;

use super::Sense;
use crate::dictionary::{AllWords, Dictionary, SenseEntry};
use crate::{Instance, TrainingText};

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
    dictionary: Option<(Vec<SenseEntry>, &'a AllWords)>,
}

impl<'a, Row> Examples<'a, Row> {
    /// Gathers examples whose senses are all below `sense_count`.
    pub fn new(examples: Vec<Example<'a, Row>>, sense_count: usize) -> Self {
        let mut counts = vec![0; sense_count];
        for sense in examples.iter().flat_map(Example::senses) {
            counts[sense.index()] += 1;
        }
        Self { examples, counts, dictionary: None }
    }

    /// Adds each sense's entry, and the labels of the same fold's other words.
    #[doc(hidden)]
    pub fn with_dictionary(self, entries: Vec<SenseEntry>, all_words: &'a AllWords) -> Self {
        Self { dictionary: Some((entries, all_words)), ..self }
    }

    fn dictionary(&self) -> &(Vec<SenseEntry>, &'a AllWords) {
        self.dictionary.as_ref().expect("add `needs_dictionary = true` to `export_classifier!`")
    }

    /// What the [dictionary](crate::dictionary) says of each of the [`senses`](Self::senses).
    ///
    /// # Panics
    ///
    /// Unless the classifier is exported with `needs_dictionary = true`, as the next three do.
    pub fn entries(&self) -> &[SenseEntry] {
        &self.dictionary().0
    }

    /// The labelled instances of every word, in this fold.
    pub fn all_words(&self) -> &'a AllWords {
        self.dictionary().1
    }

    /// Learns something from [`all_words`](Self::all_words), once for all the lexelts of a fold.
    /// It is kept under its type, so give each thing that is learnt a type of its own.
    pub fn across_words<T: 'static>(&self, learn: impl FnOnce(&AllWords) -> T) -> Rc<T> {
        self.all_words().of_fold.get(|| learn(self.all_words()))
    }

    /// The same for what needs no label, which is then worked out once for all folds too.
    pub fn across_folds<T: 'static>(
        &self,
        study: impl FnOnce(&Dictionary, &TrainingText) -> T,
    ) -> Rc<T> {
        let all = self.all_words();
        all.of_text.get(|| study(all.dictionary(), all.text()))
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
        let kept = self.iter().filter(|example| keep(example)).copied().collect();
        Self { dictionary: self.dictionary.clone(), ..Self::new(kept, self.sense_count()) }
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
