//! What classifiers and combiners read. `sensemble/_native.pyi` has the types and the descriptions.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyString};
use rustc_hash::FxBuildHasher;
use sensemble_api as api;

#[pyclass(frozen, module = "sensemble", get_all)]
pub struct Token {
    written: Py<PyString>,
    lower: Py<PyString>,
    stem: Py<PyString>,
    is_word: bool,
    is_number: bool,
    is_capitalised: bool,
    is_boundary: bool,
}

#[pymethods]
impl Token {
    fn __str__(&self) -> &Py<PyString> {
        &self.written
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Token({})", self.written.bind(py).repr()?))
    }

    /// It equals its text, since `token in STOP_WORDS` would otherwise be false without a warning.
    fn __eq__(&self, other: &Bound<PyAny>) -> PyResult<bool> {
        let written = self.written.bind(other.py()).as_any();
        match other.cast::<Self>() {
            Ok(other) => written.eq(&other.get().written),
            Err(_) => written.eq(other),
        }
    }

    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self.written.bind(py).hash()
    }
}

#[pyclass(frozen, module = "sensemble")]
#[derive(Clone)]
pub struct TrainingText {
    text: api::TrainingText,
    /// Each word of the vocabulary becomes a Python object only once.
    tokens: Arc<[OnceLock<Py<Token>>]>,
    by_spelling: Arc<OnceLock<rustc_hash::FxHashMap<String, api::Word>>>,
}

impl TrainingText {
    pub fn new(text: &api::TrainingText) -> Self {
        let tokens = text.words().map(|_| OnceLock::new()).collect();
        Self { text: text.clone(), tokens, by_spelling: Arc::default() }
    }

    pub fn view(&self, instance: api::Instance) -> Instance {
        Instance { instance, text: self.clone() }
    }

    pub fn token<'a>(
        &self,
        py: Python,
        token: api::Token,
        spell: impl Fn(api::Word) -> &'a str,
    ) -> PyResult<Py<Token>> {
        let known = self.tokens.get(token.written.index());
        if let Some(known) = known.and_then(OnceLock::get) {
            return Ok(known.clone_ref(py));
        }
        let string = |word| PyString::intern(py, spell(word)).unbind();
        let new = Token {
            written: string(token.written),
            lower: string(token.lower),
            stem: string(token.stem),
            is_word: token.is_word(),
            is_number: token.is_number(),
            is_capitalised: token.is_capitalised(),
            is_boundary: token.is_boundary(),
        };
        let new = Py::new(py, new)?;
        known.map(|place| place.set(new.clone_ref(py)));
        Ok(new)
    }

    /// An unknown spelling lies past the vocabulary, as in a test instance.
    fn word(&self, spelling: &str) -> api::Word {
        let all =
            || self.text.words().map(|word| (self.text.spell(word).to_owned(), word)).collect();
        *self.by_spelling.get_or_init(all).get(spelling).unwrap_or(&api::Word(u32::MAX))
    }
}

#[pymethods]
impl TrainingText {
    #[getter]
    fn language(&self) -> &str {
        self.text.language()
    }

    fn words(&self) -> Vec<&str> {
        self.text.words().skip(1).map(|word| self.text.spell(word)).collect()
    }

    fn instances(&self) -> Vec<Instance> {
        self.text.instances().map(|instance| self.view(instance)).collect()
    }

    fn passages(&self, py: Python) -> PyResult<Vec<Vec<Py<Token>>>> {
        let token = |token| self.token(py, token, |word| self.text.spell(word));
        self.text.passages().map(|tokens| tokens.map(token).collect()).collect()
    }

    fn document_frequency(&self, stem: &str) -> u32 {
        self.text.document_frequency(self.word(stem))
    }

    fn idf(&self, stem: &str) -> f32 {
        self.text.idf(self.word(stem))
    }
}

#[pyclass(frozen, subclass, dict, module = "sensemble")]
#[derive(Clone)]
pub struct Instance {
    instance: api::Instance,
    text: TrainingText,
}

impl Instance {
    pub fn labelled(&self, py: Python, senses: Vec<usize>) -> PyResult<Py<Example>> {
        let example = Example { sense: senses[0], senses };
        Py::new(py, PyClassInitializer::from(self.clone()).add_subclass(example))
    }

    fn token(&self, py: Python, token: api::Token) -> PyResult<Py<Token>> {
        self.text.token(py, token, |word| self.instance.spell(word))
    }

    fn lower(&self, py: Python, token: api::Token) -> PyResult<Py<PyString>> {
        Ok(self.token(py, token)?.get().lower.clone_ref(py))
    }
}

#[pymethods]
impl Instance {
    #[getter]
    fn lexelt(&self) -> &str {
        self.instance.lexelt()
    }

    #[getter]
    fn target(&self, py: Python) -> PyResult<Py<Token>> {
        self.token_at(py, 0)
    }

    #[getter]
    fn tokens(&self, py: Python) -> PyResult<Vec<Py<Token>>> {
        self.instance.tokens().map(|token| self.token(py, token)).collect()
    }

    #[getter]
    fn words(&self, py: Python) -> PyResult<Vec<Py<PyString>>> {
        self.instance.tokens().map(|token| self.lower(py, token)).collect()
    }

    #[getter]
    fn position(&self) -> usize {
        self.instance.position()
    }

    #[getter]
    fn text(&self) -> String {
        self.instance.text().0
    }

    #[getter]
    fn span(&self) -> (usize, usize) {
        let (text, bytes) = self.instance.text();
        (text[..bytes.start].chars().count(), text[..bytes.end].chars().count())
    }

    #[getter]
    fn satellites(&self, py: Python) -> PyResult<Vec<Py<Token>>> {
        self.instance.satellites().map(|token| self.token(py, token)).collect()
    }

    #[getter]
    fn vector<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        array(py, self.instance.vector())
    }

    #[getter]
    fn topic<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        array(py, self.instance.topic())
    }

    #[getter]
    fn is_in_training_text(&self) -> bool {
        self.instance.is_in_training_text()
    }

    fn token_at(&self, py: Python, offset: isize) -> PyResult<Py<Token>> {
        self.token(py, self.instance.token_at(offset))
    }

    fn word_at(&self, py: Python, offset: isize) -> PyResult<Py<PyString>> {
        self.lower(py, self.instance.token_at(offset))
    }

    fn tag_at(&self, offset: isize) -> Option<&str> {
        self.instance.tag_at(offset).map(|tag| self.instance.spell(tag))
    }

    fn window(&self, py: Python, size: usize) -> PyResult<Vec<(isize, Py<Token>)>> {
        self.instance.window(size).map(|(at, token)| Ok((at, self.token(py, token)?))).collect()
    }

    fn context(&self, py: Python) -> PyResult<Vec<(isize, Py<Token>)>> {
        self.window(py, usize::MAX)
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.instance)
    }

    /// By its text and not its address, so that it is the same on each run.
    fn __hash__(&self) -> u64 {
        FxBuildHasher.hash_one(self.instance.text())
    }

    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }
}

#[pyclass(frozen, extends = Instance, module = "sensemble", get_all)]
pub struct Example {
    sense: usize,
    senses: Vec<usize>,
}

#[pyclass(frozen, module = "sensemble")]
pub struct Opinion(pub api::combiner::Opinion);

#[pymethods]
impl Opinion {
    #[getter]
    fn classifier(&self) -> &str {
        &self.0.classifier
    }

    #[getter]
    fn vote(&self) -> usize {
        self.0.vote.index()
    }

    #[getter]
    fn scores(&self) -> &[f32] {
        &self.0.scores
    }

    fn standardised(&self) -> Vec<f32> {
        self.0.standardised()
    }

    fn __repr__(&self) -> String {
        format!(
            "Opinion({:?}, vote={}, scores={:?})",
            self.classifier(),
            self.vote(),
            self.scores()
        )
    }

    fn __hash__(&self) -> u64 {
        FxBuildHasher.hash_one((self.classifier(), bytemuck::cast_slice::<_, u32>(self.scores())))
    }
}

/// A NumPy array. Only a plugin that asks for one pays for the import.
pub fn array<'py>(py: Python<'py>, values: &[f32]) -> PyResult<Bound<'py, PyAny>> {
    let bytes = PyByteArray::new(py, bytemuck::cast_slice(values));
    py.import("numpy")?.call_method1("frombuffer", (bytes, "float32"))
}
