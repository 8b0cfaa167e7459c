//! Fetches an encoder's model, asks its worker for vectors, and checks each answer.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sensemble_api::encoder::session::{Encoded, Request};
use sensemble_api::encoder::{Passage, Pretrained};
use serde_json::Value;

use crate::datasets::hub::{Hub, is_plain_name};
use crate::plugins::{Failure, Plugin, Worker};
use crate::progress::Progress;

/// It is not among the plugins that are present until it has been built.
pub const STOCK_ENCODER: &str = "transformer";

/// The parameter by which an experiment chooses an encoder's model.
pub const MODEL: &str = "model";

const LONGEST_VECTOR: usize = 16_384;
/// Classifiers square and add these numbers, in 32-bit floats.
const LARGEST_VALUE: f32 = 1e12;

/// A pretrained model on this machine. An encoder that needs none has an empty one.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// `name@commit` or a folder: a value for [`MODEL`] that will find these same files again.
    pub pinned: Option<String>,
    pub folder: PathBuf,
    /// All that the worker may read, with links followed.
    pub files: Vec<PathBuf>,
}

/// Asks which model the encoder wants for text in `language`.
pub fn wanted(worker: &mut Worker, language: &str) -> Result<Option<Pretrained>, Failure> {
    worker.call(&Request::Pretrained { language: language.to_owned() })
}

impl Model {
    /// Finds the files that a plugin with these `params` wants, downloading them if need be.
    pub fn fetch(
        wanted: Option<Pretrained>,
        plugin: &Plugin,
        params: &Value,
        progress: Progress,
    ) -> Result<Self> {
        let Some(Pretrained { model, files }) = wanted else {
            return Ok(Self::default());
        };
        // A plugin that could choose a folder for itself could choose the one with the key.
        let is_the_users =
            params[MODEL] == model && plugin.manifest.parameters.get(MODEL) != Some(&params[MODEL]);
        let (folder, pinned) = if is_the_users && Path::new(&model).is_absolute() {
            (PathBuf::from(&model), model)
        } else {
            let folder = Hub::from_environment()?.folder(&model, &files, progress)?;
            let name = model.split('@').next().unwrap_or_default();
            let pinned = format!("{name}@{}", folder.file_name().unwrap_or_default().display());
            (std::path::absolute(folder)?, pinned)
        };
        let find = |file: &String| {
            ensure!(is_plain_name(file), "{file:?} is not the name of a file in a model");
            let found = fs::canonicalize(folder.join(file)).ok().filter(|path| path.is_file());
            found.with_context(|| {
                format!(
                    "{} has no {file}; a model's folder needs {}",
                    folder.display(),
                    files.join(", ")
                )
            })
        };
        Ok(Self {
            pinned: Some(pinned),
            files: files.iter().map(find).collect::<Result<_>>()?,
            folder,
        })
    }

    /// Has a worker, which may read [`files`](Self::files), load the model.
    pub fn load(&self, worker: &mut Worker, threads: usize) -> Result<(), Failure> {
        let loaded: Result<(), String> =
            worker.call(&Request::Load { folder: self.folder.clone(), threads })?;
        loaded.map_err(Failure::contract)
    }
}

/// A vector for each passage. They are finite, and of one length.
pub fn encode(worker: &mut Worker, passages: &[Passage]) -> Result<Vec<Vec<f32>>, Failure> {
    let encoded: Encoded = worker.call(&Request::Encode(passages.to_vec()))?;
    let vectors =
        Vec::from_iter(encoded.map_err(Failure::contract)?.into_iter().map(|block| block.0));
    if vectors.len() != passages.len() {
        let (made, asked) = (vectors.len(), passages.len());
        return Err(Failure::contract(format!("made {made} vectors for {asked} passages")));
    }
    check_lengths(vectors.first().map_or(0, Vec::len), vectors.iter().map(Vec::as_slice))?;
    if !vectors.iter().flatten().all(|value| value.abs() <= LARGEST_VALUE) {
        return Err(Failure::contract(format!(
            "made a vector with NaN or a value beyond {LARGEST_VALUE:e}"
        )));
    }
    Ok(vectors)
}

/// Refuses vectors unless all have this `length`.
pub fn check_lengths<'a>(
    length: usize,
    vectors: impl Iterator<Item = &'a [f32]>,
) -> Result<(), Failure> {
    for found in vectors.map(<[f32]>::len) {
        if !(1..=LONGEST_VECTOR).contains(&found) {
            return Err(Failure::contract(format!(
                "made a vector of length {found}, not 1 to {LONGEST_VECTOR}"
            )));
        }
        if found != length {
            return Err(Failure::contract(format!(
                "made vectors of different lengths, {length} and {found}"
            )));
        }
    }
    Ok(())
}
