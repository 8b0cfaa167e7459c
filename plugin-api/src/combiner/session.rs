//! Runs a combiner on the host's requests.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::protocol::{Reply, Request};
use super::{Combiner, Opinion, Opinions};
use crate::Kind;
use crate::classifier::session::examples;
use crate::session::{Inputs, Session, parameters, serve};
use crate::wire::Block;

pub const KIND: Kind = Kind::Combiner;

pub fn validate<C: Combiner + Default + DeserializeOwned>(json: &str) -> Result<(), String> {
    parameters::<C>(json)?.validate()
}

pub fn start<C: Combiner + Default + DeserializeOwned + 'static>(
    json: &str,
    _: &Inputs,
) -> Result<Session, String> {
    open(parameters::<C>(json)?)
}

pub fn open(combiner: impl Combiner + 'static) -> Result<Session, String> {
    combiner.validate()?;
    Ok(serve(move |request| Ok(answer(&combiner, &request))))
}

fn answer(combiner: &impl Combiner, request: &Request) -> Reply {
    let names = Vec::from_iter(request.classifiers.iter().map(|name| Arc::<str>::from(&**name)));
    let senses = request.labels.sense_count;
    let opinions = |row: &[f32]| -> Opinions {
        let scores = names.iter().zip(row.chunks(senses));
        scores.map(|(name, scores)| Opinion::new(name.clone(), scores)).collect()
    };
    let rows = Vec::from_iter(request.held_out.0.chunks(names.len() * senses).map(opinions));
    let model = combiner.train(&examples(&request.labels, &rows));
    let mut table = Vec::new();
    for row in request.queries.0.chunks(names.len() * senses) {
        combiner.scores(&model, &opinions(row)).append_to(&mut table, senses)?;
    }
    Ok(Block(table))
}
