//! The API's test kit, for `sensemble.testing`.

use std::collections::HashMap;

use pyo3::prelude::*;
use sensemble_api::testing;

use crate::adapters::{Adapter, Instances, Rows, Vectors, catch};

#[pyfunction]
pub fn classify(
    caller: Bound<PyAny>,
    training: Vec<(String, String)>,
    sentence: &str,
) -> PyResult<(String, HashMap<String, f32>)> {
    let training = Vec::from_iter(training.iter().map(|(sense, text)| (&**sense, &**text)));
    let classifier = Instances::new(Adapter::new(caller), false);
    let answer = catch(|| Ok(testing::classify(&classifier, &training, sentence)))?;
    Ok((answer.sense, answer.scores))
}

#[pyfunction]
pub fn similarity(caller: Bound<PyAny>, text: &str, a: &str, b: &str) -> PyResult<f64> {
    catch(|| {
        Ok(match Rows::suits(&caller)? {
            true => testing::similarity(&Rows(Adapter::new(caller)), text, a, b),
            false => testing::similarity(&Vectors(Adapter::new(caller)), text, a, b),
        })
    })
}
