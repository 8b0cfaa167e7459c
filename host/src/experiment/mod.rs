//! Experiment files: strict YAML, overrides from the command line, and sweeps.

mod as_typed;
mod choice;
pub mod classes;
mod data_files;
mod document;
mod limits;
mod overrides;
mod spelling;
mod sweep;
pub mod wsd;
mod yaml;

use serde::{Deserialize, Serialize};

pub use choice::{NameOr, Named, Params, ParamsByName, PluginChoice};
pub use document::Document;
pub use limits::Limits;
pub use spelling::suggestion;
pub use sweep::{Axis, Sweep};
pub use yaml::{parse as parse_yaml, write as to_yaml};

/// The job that an experiment does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Wsd,
    Classes,
}
