//! The labelled instances of every word, as one fold knows them.

use std::any::{Any, TypeId};
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Dictionary, SenseEntry, Store};
use crate::{Instance, TrainingText};

/// The labelled instances of every word, without those that the fold holds out.
/// See [`Examples::across_words`](crate::Examples::across_words).
pub struct AllWords {
    text: TrainingText,
    dictionary: Dictionary,
    /// A sense, a lexelt's place in the text and an instance's, sorted.
    labels: &'static [[u32; 3]],
    /// For each sense, where its labels start.
    starts: OnceCell<Vec<u32>>,
    pub(crate) of_fold: Memo,
    /// The worker's other folds share it.
    pub(crate) of_text: Rc<Memo>,
    store: Rc<Store>,
}

/// Values that are worked out once, each under its type.
#[derive(Default)]
pub(crate) struct Memo(RefCell<HashMap<TypeId, Rc<dyn Any>>>);

impl Memo {
    pub fn get<T: 'static>(&self, work_out: impl FnOnce() -> T) -> Rc<T> {
        let known = self.0.borrow().get(&TypeId::of::<T>()).cloned();
        let value = known.unwrap_or_else(|| Rc::new(work_out()));
        self.0.borrow_mut().insert(TypeId::of::<T>(), value.clone());
        value.downcast().expect("it is kept under its type")
    }
}

impl AllWords {
    /// One for each pass's column of labels.
    pub(crate) fn for_each(
        passes: impl Iterator<Item = &'static [[u32; 3]]>,
        text: &TrainingText,
        dictionary: &Dictionary,
        store: &Rc<Store>,
    ) -> Vec<Self> {
        let of_text = Rc::<Memo>::default();
        let pass = |labels| Self {
            text: text.clone(),
            dictionary: dictionary.clone(),
            labels,
            starts: OnceCell::new(),
            of_fold: Memo::default(),
            of_text: of_text.clone(),
            store: store.clone(),
        };
        passes.map(pass).collect()
    }

    /// The text of all training instances, held out or not.
    pub fn text(&self) -> &TrainingText {
        &self.text
    }

    /// Every sense of every word.
    pub fn dictionary(&self) -> &Dictionary {
        &self.dictionary
    }

    /// Each labelled instance with its sense, in the order of the senses. One with several
    /// senses comes once for each.
    pub fn examples(&self) -> impl ExactSizeIterator<Item = (SenseEntry, Instance)> + Clone {
        self.labels
            .iter()
            .map(|label| (self.dictionary.entry(label[0] as usize), self.instance(label)))
    }

    /// The instances that are labelled with one sense, in a shuffled order.
    pub fn examples_of(
        &self,
        sense: &SenseEntry,
    ) -> impl ExactSizeIterator<Item = Instance> + Clone + use<'_> {
        let starts = self.starts.get_or_init(|| {
            let mut starts = vec![0; self.dictionary.entries().len() + 1];
            self.labels.iter().for_each(|label| starts[label[0] as usize + 1] += 1);
            (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
            starts
        });
        let own = starts[sense.index()] as usize..starts[sense.index() + 1] as usize;
        self.labels[own].iter().map(|label| self.instance(label))
    }

    /// What `learn` gives. The run folder keeps it under this name, so `predict` need not learn it
    /// again. It is for what takes long, inside [`across_words`](crate::Examples::across_words).
    pub fn stored<T>(&self, name: &str, learn: impl FnOnce(&Self) -> T) -> T
    where
        T: Serialize + DeserializeOwned,
    {
        self.store.get((name, self.labels), || learn(self))
    }

    /// The same for what needs no label, inside [`across_folds`](crate::Examples::across_folds).
    pub fn stored_unlabelled<T>(
        &self,
        name: &str,
        study: impl FnOnce(&Dictionary, &TrainingText) -> T,
    ) -> T
    where
        T: Serialize + DeserializeOwned,
    {
        self.store.get((name, &[]), || study(&self.dictionary, &self.text))
    }

    fn instance(&self, &[_, lexelt, instance]: &[u32; 3]) -> Instance {
        Instance::new(&self.text.0, self.text.0.lexelts[lexelt as usize].name, instance)
    }
}
