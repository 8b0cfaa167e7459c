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
    metric.validate()?;
    let mut corpus = read_corpus(inputs)?;
    let mut table = metric.prepare(&corpus);
    Ok(serve_boxed(Box::new(move |request| {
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
    })))
}

fn read_corpus(inputs: &Inputs) -> Result<Corpus, String> {
    let mut corpus =
        Corpus::new(Text::decode(inputs.get(CORPUS)?)?, inputs.get(WILL_MERGE)? == [1]);
    if let Ok(vectors) = inputs.get(VECTORS) {
        corpus.set_vectors(wire::decode(vectors)?);
    }
    Ok(corpus)
}

/// It is not generic, so that no plugin compiles the wire format again.
#[inline(never)]
fn serve_boxed(answer: Box<dyn FnMut(Request) -> Result<Reply, String>>) -> Session {
    serve(answer)
}
