//! Asks a classifier's worker for scores, and checks each answer before the host relies on it.

use sensemble_api::classifier::protocol::{Reply, Request};
use sensemble_api::wire::Block;

use crate::plugins::{Failure, Worker};

/// A table of finite scores for each fold of the request, and then for its queries.
/// `queries` gives their number, for the request and for each of its `more`.
pub fn scores(
    worker: &mut Worker,
    request: &Request,
    queries: &[usize],
) -> Result<Vec<Vec<f32>>, Failure> {
    let tables = worker.call::<_, Reply>(request)?.map_err(Failure::contract)?;
    let mut sizes = Vec::new();
    for (request, queries) in std::iter::once(request).chain(&request.more).zip(queries) {
        sizes.extend(request.folds.iter().map(|fold| fold.held_out_count() * fold.sense_count));
        sizes.extend(request.last.iter().map(|(labels, _)| queries * labels.sense_count));
    }
    require_scores(&tables, sizes)?;
    Ok(tables.into_iter().map(|table| table.0).collect())
}

/// What a classifier that reads the dictionary wants to be given back in `predict`.
pub fn stored(worker: &mut Worker) -> Result<Block<u8>, Failure> {
    worker.call(&Request { wants_stored: true, ..Request::default() })
}

pub(super) fn require_scores(
    tables: &[Block<f32>],
    sizes: impl IntoIterator<Item = usize>,
) -> Result<(), Failure> {
    if !tables.iter().map(|table| table.0.len()).eq(sizes) {
        return Err(Failure::contract("it gave the wrong number of scores"));
    }
    let odd = tables.iter().flat_map(|table| &table.0).find(|score| !score.is_finite());
    odd.map_or(Ok(()), |score| {
        Err(Failure::contract(format!("it gave the score {score}, and scores must be finite")))
    })
}
