//! Implements the API's traits by calling Python.

use std::borrow::Borrow;
use std::cell::OnceCell;
use std::panic::{self, AssertUnwindSafe};

use pyo3::call::PyCallArgs;
use pyo3::conversion::FromPyObjectOwned;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sensemble_api::combiner::{Combiner, Opinions};
use sensemble_api::metric::{Corpus, Cosines, Merges, RowMetric, Vector};
use sensemble_api::{Examples, Extractor, FeatureClassifier, Scores, Sense, TrainingText, Word};

use crate::dictionary::{AllWords, SenseEntry};
use crate::{corpus, views};

/// The traits have no errors, so an exception crosses them as a silent panic, which this ends.
pub fn catch<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        Err(payload.downcast::<PyErr>().map_or_else(
            |other| {
                PyValueError::new_err(other.downcast_ref::<String>().cloned().unwrap_or_default())
            },
            |error| *error,
        ))
    })
}

fn attached<T>(work: impl FnOnce(Python) -> PyResult<T>) -> T {
    Python::attach(work).unwrap_or_else(|error| panic::resume_unwind(Box::new(error)))
}

/// Holds a `sensemble._calls.Caller`, which calls the plugin and tidies its answers.
pub struct Adapter(Py<PyAny>);

impl Adapter {
    pub fn new(caller: Bound<PyAny>) -> Self {
        Self(caller.unbind())
    }

    fn call<'py, T: FromPyObjectOwned<'py>>(
        &self,
        py: Python<'py>,
        method: &str,
        args: impl PyCallArgs<'py>,
    ) -> PyResult<T> {
        self.0.bind(py).call_method1(method, args)?.extract().map_err(Into::into)
    }
}

fn numbers(senses: &[Sense]) -> Vec<usize> {
    senses.iter().map(|sense| sense.index()).collect()
}

fn counts<Row>(examples: &Examples<Row>) -> Vec<usize> {
    examples.senses().map(|sense| examples.count(sense)).collect()
}

/// A `sensemble.Classifier`.
pub struct Instances {
    adapter: Adapter,
    reads_dictionary: bool,
    text: OnceCell<views::TrainingText>,
}

impl Instances {
    pub fn new(adapter: Adapter, reads_dictionary: bool) -> Self {
        Self { adapter, reads_dictionary, text: OnceCell::new() }
    }

    fn dictionary(
        &self,
        examples: &Examples<views::Instance>,
    ) -> Option<(Vec<SenseEntry>, Py<AllWords>)> {
        let text = self.text.get().filter(|_| self.reads_dictionary)?;
        let entries = examples.entries().iter().map(|it| SenseEntry::new(it.clone(), text));
        let all_words = examples.across_words(|all| attached(|py| AllWords::new(py, all, text)));
        Some((entries.collect(), Python::attach(|py| all_words.clone_ref(py))))
    }
}

impl FeatureClassifier for Instances {
    type Row = views::Instance;
    type Model = Py<PyAny>;

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Self::Row> {
        let text = self.text.get_or_init(|| views::TrainingText::new(text)).clone();
        attached(|py| self.adapter.call::<Py<PyAny>>(py, "prepare", (text.clone(),)));
        move |instance: &sensemble_api::Instance| text.view(instance.clone())
    }

    fn train(&self, examples: &Examples<Self::Row>) -> Py<PyAny> {
        attached(|py| {
            let views = examples.iter().map(|it| it.row().labelled(py, numbers(it.senses())));
            let views = views.collect::<PyResult<Vec<_>>>()?;
            self.adapter.call(py, "train", (views, counts(examples), self.dictionary(examples)))
        })
    }

    fn scores(&self, model: &Py<PyAny>, row: &Self::Row) -> Scores {
        self.scores_of_each(model, [row].into_iter()).remove(0)
    }

    fn scores_of_each<R: Borrow<Self::Row>>(
        &self,
        model: &Py<PyAny>,
        rows: impl Iterator<Item = R>,
    ) -> Vec<Scores> {
        let instances = Vec::from_iter(rows.map(|row| row.borrow().clone()));
        let table: Vec<Vec<f32>> =
            attached(|py| self.adapter.call(py, "scores", (model, instances)));
        table.into_iter().map(Scores::Each).collect()
    }
}

fn opinions(all: &Opinions) -> Vec<views::Opinion> {
    all.iter().cloned().map(views::Opinion).collect()
}

impl Combiner for Adapter {
    type Model = Py<PyAny>;

    fn train(&self, examples: &Examples<Opinions>) -> Py<PyAny> {
        let rows = Vec::from_iter(examples.iter().map(|it| (opinions(it), numbers(it.senses()))));
        attached(|py| self.call(py, "train_on_opinions", (rows, counts(examples))))
    }

    fn scores(&self, model: &Py<PyAny>, all: &Opinions) -> Scores {
        Scores::Each(attached(|py| self.call(py, "scores_of_opinions", (model, opinions(all)))))
    }
}

/// A `sensemble.Metric`.
pub struct Vectors(pub Adapter);

impl Vectors {
    fn of(&self, corpus: &Corpus) -> impl Fn(Word) -> Vector {
        let view = attached(|py| corpus::Corpus::new(py, corpus));
        attached(|py| self.0.call::<Py<PyAny>>(py, "prepare", (&view,)));
        move |word| {
            let weights: Vec<(usize, f64)> =
                attached(|py| self.0.call(py, "vector", (&view, corpus.spelling(word))));
            weights.into_iter().collect()
        }
    }
}

impl RowMetric for Vectors {
    type Table = Cosines;

    fn prepare(&self, corpus: &Corpus) -> Cosines {
        Cosines::new(corpus, self.of(corpus))
    }

    fn fill_row(&self, cosines: &Cosines, row: usize, out: &mut [f64]) {
        cosines.fill_row(row, out);
    }

    fn update(&self, cosines: &mut Cosines, corpus: &Corpus, merges: &Merges) {
        cosines.update(corpus, merges, self.of(corpus));
    }
}

/// A `sensemble.RowMetric`.
pub struct Rows(pub Adapter);

impl Rows {
    pub fn suits(caller: &Bound<PyAny>) -> PyResult<bool> {
        caller.getattr("has_rows")?.extract()
    }
}

impl RowMetric for Rows {
    /// With the number of candidates.
    type Table = (Py<PyAny>, usize);

    fn prepare(&self, corpus: &Corpus) -> Self::Table {
        let table = attached(|py| self.0.call(py, "prepare", (corpus::Corpus::new(py, corpus)?,)));
        (table, corpus.candidates().len())
    }

    fn fill_row(&self, (table, size): &Self::Table, row: usize, out: &mut [f64]) {
        attached(|py| {
            let bytes = self.0.0.bind(py).call_method1("row", (table, row, size))?;
            let (bytes, out): (&[u8], &mut [u8]) =
                (bytes.extract()?, bytemuck::cast_slice_mut(out));
            out.copy_from_slice(&bytes[bytes.len() - out.len()..]);
            Ok(())
        });
    }
}
