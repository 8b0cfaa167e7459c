//! Asks a combiner's worker for scores, and checks the answer before the host relies on it.

use sensemble_api::combiner::protocol::{Reply, Request};

use super::classifier::require_scores;
use crate::plugins::{Failure, Worker};

/// A finite score for each sense of each query.
pub fn scores(worker: &mut Worker, request: &Request) -> Result<Vec<f32>, Failure> {
    let table = worker.call::<_, Reply>(request)?.map_err(Failure::contract)?;
    require_scores(
        std::slice::from_ref(&table),
        [request.queries.0.len() / request.classifiers.len()],
    )?;
    Ok(table.0)
}
