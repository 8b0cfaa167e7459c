//! What a classifier reads of a dictionary. `sensemble/_native.pyi` has the types and the descriptions.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use sensemble_api::dictionary as api;

use crate::views::{Instance, Token, TrainingText, array};

#[pyclass(frozen, module = "sensemble")]
pub struct SenseEntry {
    entry: api::SenseEntry,
    text: TrainingText,
}

impl SenseEntry {
    pub fn new(entry: api::SenseEntry, text: &TrainingText) -> Self {
        Self { entry, text: text.clone() }
    }

    fn token(&self, py: Python, token: sensemble_api::Token) -> PyResult<Py<Token>> {
        self.text.token(py, token, |word| self.entry.spell(word))
    }
}

#[pymethods]
impl SenseEntry {
    #[getter]
    fn name(&self) -> &str {
        self.entry.name()
    }

    #[getter]
    fn word(&self, py: Python) -> PyResult<Py<Token>> {
        self.token(py, self.entry.word())
    }

    #[getter]
    fn part_of_speech(&self) -> Option<char> {
        self.entry.part_of_speech()
    }

    #[getter]
    fn definition(&self, py: Python) -> PyResult<Vec<Py<Token>>> {
        self.entry.definition().map(|token| self.token(py, token)).collect()
    }

    #[getter]
    fn examples(&self) -> Vec<Instance> {
        self.entry.examples().map(|example| self.text.view(example)).collect()
    }

    #[getter]
    fn own_examples(&self) -> Vec<Instance> {
        self.entry.own_examples().map(|example| self.text.view(example)).collect()
    }

    #[getter]
    fn synonyms(&self) -> Vec<Self> {
        self.entry.synonyms().map(|synonym| Self::new(synonym, &self.text)).collect()
    }

    #[getter]
    fn relatives(&self) -> Vec<(String, Self)> {
        let name = |relation| format!("{relation:?}").to_lowercase();
        let relatives = self.entry.relatives();
        relatives.map(|(relation, other)| (name(relation), Self::new(other, &self.text))).collect()
    }

    #[getter]
    fn category(&self) -> usize {
        self.entry.category()
    }

    #[getter]
    fn index(&self) -> usize {
        self.entry.index()
    }

    #[getter]
    fn synset(&self) -> usize {
        self.entry.synset()
    }

    #[getter]
    fn topic<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        array(py, self.entry.topic())
    }

    fn __repr__(&self) -> String {
        format!("SenseEntry({:?}, {:?})", self.entry.spell(self.entry.word().written), self.name())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.index() == other.index()
    }

    fn __hash__(&self) -> usize {
        self.index()
    }

    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }
}

#[pyclass(frozen, module = "sensemble")]
pub struct Dictionary {
    dictionary: api::Dictionary,
    text: TrainingText,
}

#[pymethods]
impl Dictionary {
    fn entries(&self) -> Vec<SenseEntry> {
        self.dictionary.entries().map(|entry| SenseEntry::new(entry, &self.text)).collect()
    }

    fn synsets(&self) -> Vec<SenseEntry> {
        self.dictionary.synsets().map(|entry| SenseEntry::new(entry, &self.text)).collect()
    }

    fn entry(&self, index: usize) -> PyResult<SenseEntry> {
        let count = self.dictionary.entries().len();
        if index >= count {
            return Err(PyIndexError::new_err(format!("the dictionary has {count} senses")));
        }
        Ok(SenseEntry::new(self.dictionary.entry(index), &self.text))
    }
}

/// A copy, since a plugin may keep it after `train` has returned.
#[pyclass(frozen, module = "sensemble")]
pub struct AllWords {
    #[pyo3(get)]
    dictionary: Py<Dictionary>,
    /// In the order of the senses.
    labelled: Vec<(api::SenseEntry, sensemble_api::Instance)>,
}

impl AllWords {
    pub fn new(py: Python, all: &api::AllWords, text: &TrainingText) -> PyResult<Py<Self>> {
        let dictionary = Dictionary { dictionary: all.dictionary().clone(), text: text.clone() };
        let dictionary = Py::new(py, dictionary)?;
        Py::new(py, Self { dictionary, labelled: all.examples().collect() })
    }
}

#[pymethods]
impl AllWords {
    #[getter]
    fn text(&self) -> TrainingText {
        self.dictionary.get().text.clone()
    }

    fn examples(&self) -> Vec<(SenseEntry, Instance)> {
        let text = &self.dictionary.get().text;
        let labelled = self.labelled.iter().cloned();
        labelled.map(|(sense, it)| (SenseEntry::new(sense, text), text.view(it))).collect()
    }

    fn examples_of(&self, sense: &SenseEntry) -> Vec<Instance> {
        let start = self.labelled.partition_point(|(other, _)| other.index() < sense.index());
        let rest = self.labelled[start..].iter();
        let own = rest.take_while(|(other, _)| other.index() == sense.index());
        own.map(|(_, instance)| sense.text.view(instance.clone())).collect()
    }
}
