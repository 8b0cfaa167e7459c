//! The messages between the host and an encoder's worker, and the loop that answers them.

use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Encoder, Passage};
use crate::Kind;
use crate::session::{Inputs, Session, parameters};
use crate::wire::{self, Block};

pub const KIND: Kind = Kind::Encoder;

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Answered by an `Option<Pretrained>`.
    Pretrained { language: String },
    /// Answered by a `Result<(), String>`.
    Load { folder: PathBuf, threads: usize },
    /// Answered by [`Encoded`].
    Encode(Vec<Passage>),
}

/// A vector for each passage, or why there are none.
pub type Encoded = Result<Vec<Block<f32>>, String>;

pub fn validate<E: Encoder + Default + DeserializeOwned>(json: &str) -> Result<(), String> {
    parameters::<E>(json)?.validate()
}

pub fn start<E: Encoder + Default + DeserializeOwned + 'static>(
    json: &str,
    _: &Inputs,
) -> Result<Session, String> {
    let encoder: E = parameters(json)?;
    encoder.validate()?;
    let mut model = None;
    Ok(Box::new(move |request| {
        Ok(match wire::decode_request(request)? {
            Request::Pretrained { language } => wire::encode(&encoder.pretrained(&language)),
            Request::Load { folder, threads } => {
                wire::encode(&encoder.load(&folder, threads).map(|loaded| model = Some(loaded)))
            }
            Request::Encode(passages) => {
                let vectors =
                    encoder.encode(model.as_ref().ok_or("no model is loaded")?, &passages);
                let encoded: Encoded = vectors.map(|rows| rows.into_iter().map(Block).collect());
                wire::encode(&encoded)
            }
        })
    }))
}
