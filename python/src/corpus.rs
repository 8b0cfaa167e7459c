//! What metrics read. `sensemble/_native.pyi` has the types and the descriptions.

use pyo3::exceptions::{PyKeyError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use rustc_hash::FxHashMap;
use sensemble_api::{Word, metric as api};

use crate::views::array;

type Words = Vec<Py<PyString>>;

/// A copy, since a plugin may keep it while the session re-parses its own.
#[pyclass(frozen, module = "sensemble")]
pub struct Corpus {
    corpus: api::Corpus,
    strings: Words,
    by_spelling: FxHashMap<String, Word>,
}

impl Corpus {
    pub fn new(py: Python, corpus: &api::Corpus) -> PyResult<Py<Self>> {
        let spellings = || corpus.words().map(|word| corpus.spelling(word));
        let strings = spellings().map(|spelling| PyString::intern(py, spelling).unbind()).collect();
        let by_spelling = spellings().map(str::to_owned).zip(corpus.words()).collect();
        Py::new(py, Self { corpus: corpus.clone(), strings, by_spelling })
    }

    fn spell(&self, py: Python, words: impl Iterator<Item = Word>) -> Words {
        words.map(|word| self.strings[word.index()].clone_ref(py)).collect()
    }

    fn with_vector(&self, spelling: &str) -> PyResult<Word> {
        if !self.corpus.has_vectors() {
            return Err(PyRuntimeError::new_err(
                "add `needs_vectors = True` to the metric's class",
            ));
        }
        self.by_spelling
            .get(spelling)
            .copied()
            .ok_or_else(|| PyKeyError::new_err(spelling.to_owned()))
    }
}

#[pymethods]
impl Corpus {
    #[getter]
    fn candidates(&self, py: Python) -> Words {
        self.spell(py, self.corpus.candidates().iter().copied())
    }

    fn words(&self, py: Python) -> Words {
        self.spell(py, self.corpus.words().skip(1).filter(|&word| self.corpus.count(word) > 0))
    }

    fn lines(&self, py: Python) -> Vec<Words> {
        let firsts = self.corpus.all_occurrences().filter(|at| at.before().next().is_none());
        firsts.map(|at| self.spell(py, [at.word_at(0)].into_iter().chain(at.after()))).collect()
    }

    fn count(&self, word: &str) -> usize {
        self.by_spelling.get(word).map_or(0, |&word| self.corpus.count(word))
    }

    fn occurrences(this: &Bound<Self>, word: &str) -> Vec<Occurrence> {
        let Self { corpus, by_spelling, .. } = this.get();
        let found = by_spelling.get(word).into_iter().flat_map(|&word| corpus.occurrences(word));
        found.map(|at| Occurrence { corpus: this.clone().unbind(), place: at.place() }).collect()
    }

    fn vector_in_context<'py>(&self, py: Python<'py>, word: &str) -> PyResult<Bound<'py, PyAny>> {
        array(py, self.corpus.vector_in_context(self.with_vector(word)?))
    }

    fn vector_alone<'py>(&self, py: Python<'py>, word: &str) -> PyResult<Bound<'py, PyAny>> {
        array(py, self.corpus.vector_alone(self.with_vector(word)?))
    }

    fn vector_of_hypernym<'py>(&self, py: Python<'py>, word: &str) -> PyResult<Bound<'py, PyAny>> {
        array(py, self.corpus.vector_of_hypernym(self.with_vector(word)?))
    }
}

#[pyclass(frozen, module = "sensemble")]
pub struct Occurrence {
    corpus: Py<Corpus>,
    place: usize,
}

impl Occurrence {
    fn at(&self) -> api::Occurrence<'_> {
        self.corpus.get().corpus.occurrence_at(self.place)
    }
}

#[pymethods]
impl Occurrence {
    fn word_at(&self, offset: isize) -> &Py<PyString> {
        &self.corpus.get().strings[self.at().word_at(offset).index()]
    }

    fn before(&self, py: Python) -> Words {
        self.corpus.get().spell(py, self.at().before())
    }

    fn after(&self, py: Python) -> Words {
        self.corpus.get().spell(py, self.at().after())
    }

    fn window(&self, py: Python, size: usize) -> Words {
        self.corpus.get().spell(py, self.at().window(size))
    }

    fn window_across_lines(&self, py: Python, size: usize) -> Words {
        self.corpus.get().spell(py, self.at().window_across_lines(size))
    }
}
