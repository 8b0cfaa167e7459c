//! Reads tensors from a safetensors file, one at a time.
//!
//! The file is never held in memory. Most of a multilingual model is its table of word
//! pieces, of which a run needs few rows.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use half::{bf16, f16};
use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};

/// A model saved with a task's head keeps its encoder under one of these.
const PREFIXES: [&str; 4] = ["", "bert.", "roberta.", "distilbert."];

/// An open safetensors file.
pub struct Weights {
    path: PathBuf,
    file: Mutex<File>,
    header: Metadata,
    data_start: u64,
}

impl Weights {
    /// Opens the file and checks that it is as long as its header says.
    pub fn open(path: &Path) -> Result<Self> {
        let mut file =
            File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let (header, data_start) = read_header(&mut file).with_context(|| {
            format!("{} is not a whole safetensors file; fetch it again", path.display())
        })?;
        Ok(Self { path: path.to_owned(), file: Mutex::new(file), header, data_start })
    }

    /// Finds the tensor with this name, which must have the given shape.
    pub fn find(&self, name: &str, shape: &[usize]) -> Result<&TensorInfo> {
        let path = self.path.display();
        // Checkpoints converted from TensorFlow, BERT's own among them, use the older names.
        let older = name
            .replace("LayerNorm.weight", "LayerNorm.gamma")
            .replace("LayerNorm.bias", "LayerNorm.beta");
        let tensor = PREFIXES
            .iter()
            .flat_map(|prefix| [format!("{prefix}{name}"), format!("{prefix}{older}")])
            .find_map(|spelling| self.header.info(&spelling))
            .with_context(|| format!("{path} has no tensor {name}, which config.json implies"))?;
        ensure!(
            tensor.shape == shape,
            "{name} in {path} has the shape {:?}, where config.json implies {shape:?}",
            tensor.shape
        );
        Ok(tensor)
    }

    /// All the values of the tensor with this name and shape.
    pub fn read(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        self.read_values(self.find(name, shape)?, 0..shape.iter().product())
    }

    /// Some of a tensor's values, counted row by row.
    pub fn read_values(&self, tensor: &TensorInfo, values: Range<usize>) -> Result<Vec<f32>> {
        let size = tensor.dtype.bitsize() / 8;
        let start = tensor.data_offsets.0 + values.start * size;
        let mut bytes = vec![0; values.len() * size];
        {
            let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
            file.seek(SeekFrom::Start(self.data_start + start as u64))
                .and_then(|_| file.read_exact(&mut bytes))
                .with_context(|| format!("cannot read {}", self.path.display()))?;
        }
        let values = match tensor.dtype {
            Dtype::F32 => decode(&bytes, f32::from_le_bytes),
            Dtype::F16 => decode(&bytes, |value| f16::from_le_bytes(value).to_f32()),
            Dtype::BF16 => decode(&bytes, |value| bf16::from_le_bytes(value).to_f32()),
            other => bail!(
                "{} holds {other} weights; use a copy in F32, F16 or BF16",
                self.path.display()
            ),
        };
        // Rounding to integers would hide a NaN.
        let finite = values.iter().fold(true, |all, value| all & value.is_finite());
        ensure!(finite, "{} holds weights that are not numbers", self.path.display());
        Ok(values)
    }
}

fn decode<const SIZE: usize>(bytes: &[u8], value: impl Fn([u8; SIZE]) -> f32) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(value).collect()
}

/// The file starts with the length of a JSON header, and the tensors follow that header.
fn read_header(file: &mut File) -> Result<(Metadata, u64)> {
    let file_length = file.metadata()?.len();
    let mut header_length = [0; 8];
    file.read_exact(&mut header_length)?;
    let header_length = u64::from_le_bytes(header_length);
    ensure!(header_length < file_length, "its header is longer than the file");
    let header: Metadata =
        serde_json::from_reader(std::io::BufReader::new(file.take(header_length)))?;
    let data_start = 8 + header_length;
    let expected = data_start.saturating_add(header.data_len() as u64);
    ensure!(expected == file_length, "it has {file_length} bytes of {expected}");
    Ok((header, data_start))
}
