//! The interpreter as a worker.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;

use pyo3::prelude::*;
use sensemble_api::session::{Inputs, Session};
use sensemble_api::{Kind, Manifest, classifier, combiner, metric};
use sensemble_worker::platform;

use crate::adapters::{Adapter, Instances, Rows, Vectors, catch};

/// Holds a `sensemble._guest.Guest`, which has imported the plugin.
struct Guest<'py> {
    inner: Bound<'py, PyAny>,
    session: Option<Session>,
}

/// What the plugin's class declares.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Declared {
    kind: String,
    summary: String,
    authors: Vec<String>,
    parameters: String,
    needs_vectors: bool,
    needs_dictionary: bool,
    prior: Option<f32>,
    needs: Vec<String>,
    resources: Vec<String>,
}

/// Runs Python code, and puts its exception into words for the plugin's author.
fn explained<T>(py: Python, work: impl FnOnce() -> PyResult<T>) -> Result<T, String> {
    catch(work).map_err(|error| {
        let errors = py.import("sensemble._errors");
        let words =
            errors.and_then(|it| it.call_method1("explain", (error.clone_ref(py),))?.extract());
        words.unwrap_or_else(|_| error.to_string())
    })
}

impl sensemble_worker::Guest for Guest<'_> {
    fn describe(&mut self) -> Result<Manifest, String> {
        let declared: Declared =
            explained(self.inner.py(), || self.inner.call_method0("describe")?.extract())?;
        let kind = serde_json::from_value(declared.kind.into()).map_err(|it| it.to_string())?;
        // The host names it after its file.
        let mut manifest = Manifest::new("plugin", kind)
            .summary(&declared.summary)
            .authors(declared.authors.iter().map(String::as_str))
            .needs_vectors(declared.needs_vectors)
            .needs_dictionary(declared.needs_dictionary)
            .needs(declared.needs.iter().map(String::as_str))
            .resources(declared.resources.iter().map(String::as_str));
        manifest.prior = declared.prior;
        manifest.parameters =
            serde_json::from_str(&declared.parameters).map_err(|it| it.to_string())?;
        Ok(manifest)
    }

    fn validate(&mut self, params: &str) -> Result<(), String> {
        explained(self.inner.py(), || self.inner.call_method1("validate", (params,)).map(drop))
    }

    fn start(&mut self, params: &str, inputs: &[&'static [u8]]) -> Result<(), String> {
        let manifest = self.describe()?;
        let inputs = Inputs::new(&manifest, inputs.iter().copied());
        let resource = |input| {
            Some((Manifest::resource_in(input)?, str::from_utf8(inputs.get(input).ok()?).ok()?))
        };
        let resources = BTreeMap::from_iter(manifest.inputs().filter_map(resource));
        let session = explained(self.inner.py(), || {
            let caller = self.inner.call_method1("start", (params, resources))?;
            let has_rows = Rows::suits(&caller)?;
            let adapter = Adapter::new(caller);
            Ok(match manifest.kind {
                Kind::Combiner => combiner::session::open(adapter),
                Kind::Metric if has_rows => metric::session::open(Rows(adapter), &inputs),
                Kind::Metric => metric::session::open(Vectors(adapter), &inputs),
                _ => {
                    let instances = Instances::new(adapter, manifest.reads_dictionary());
                    classifier::session::open(instances, &inputs)
                }
            })
        })??;
        self.session = Some(session);
        Ok(())
    }

    fn call(&mut self, request: &[u8]) -> Result<Vec<u8>, String> {
        let session = self.session.as_mut().ok_or("no session is open")?;
        explained(self.inner.py(), || Ok(session(request)))?
    }

    fn test(&mut self) -> Result<usize, String> {
        explained(self.inner.py(), || self.inner.call_method0("test")?.extract())
    }
}

/// Seals this process, has `load` import the plugin, and answers the host. Says if all went well.
#[pyfunction]
pub fn serve(load: &Bound<PyAny>) -> bool {
    let open = |path: &Path| {
        explained(load.py(), || load.call1((path.as_os_str(),)))
            .map(|inner| Guest { inner, session: None })
    };
    sensemble_worker::main(open) == ExitCode::SUCCESS
}

/// Returns `True` in each worker that `fork` makes, and `False` once the host has gone.
#[cfg(target_os = "linux")]
#[pyfunction]
pub fn serve_forks(fork: &Bound<PyAny>) -> PyResult<bool> {
    Ok(platform::serve_forks(|imports| Ok(fork.call1((imports,))?.extract()?))?)
}

#[pyfunction]
pub fn close_inherited_files() {
    platform::close_inherited_files();
}

/// Adds a line to the run's notes. A message is printed once, so keep it free of counts and words.
#[pyfunction]
pub fn note(message: &str) {
    sensemble_api::note(message);
}
