//! Runs a metric on the host's requests.

use serde::de::DeserializeOwned;

use super::protocol::{CORPUS, Reply, Request, Text, VECTORS, WILL_MERGE};
use super::scan::Rows;
use super::{Corpus, RowMetric};
use crate::Kind;
use crate::session::{Inputs, Session, parameters, serve};
use crate::wire::{self, Block};

pub const KIND: Kind = Kind::Metric;

pub fn validate<M: RowMetric + Default + DeserializeOwned>(json: &str) -> Result<(), String> {
    parameters::<M>(json)?.validate()
}

pub fn start<M: RowMetric + Default + DeserializeOwned + 'static>(
    json: &str,
    inputs: &Inputs,
) -> Result<Session, String> {
    open(parameters::<M>(json)?, inputs)
}

pub fn open(metric: impl RowMetric + 'static, inputs: &Inputs) -> Result<Session, String> {
    let (text, will_merge) = (inputs.get(CORPUS)?, inputs.get(WILL_MERGE)?);
    metric.validate()?;
    let mut corpus = Corpus::new(Text::decode(text)?, will_merge == [1]);
    if let Ok(vectors) = inputs.get(VECTORS) {
        corpus.set_vectors(wire::decode(vectors)?);
    }
    let mut table = metric.prepare(&corpus);
    Ok(serve(move |request| {
        if let Request::Survey(classes) = &request
            && !classes.is_empty()
        {
            let merges = corpus.merge(classes.clone());
            metric.update(&mut table, &corpus, &merges);
        }
        let rows = Rows { metric: &metric, table: &table, corpus: &corpus };
        Ok(match request {
            Request::Neighbours(keep) => Reply::Neighbours(rows.neighbours(keep)?),
            Request::Survey(_) => Reply::Survey(rows.survey()?),
            Request::Later(wanted) => Reply::Values(Block(rows.later(&wanted)?)),
            Request::Among(wanted) => Reply::Values(Block(rows.among(&wanted)?)),
        })
    }))
}
