//! Files that an experiment lets plugins read, such as word vectors.

use std::path::Path;
use std::sync::OnceLock;

use crate::session::Inputs;

/// Starts the name of an input that holds a resource's path.
pub(crate) const PREFIX: &str = "resource:";

/// How the panic over a resource that was not asked for begins.
pub const NOT_OPEN: &str = "a resource is open only in a run or check";

static INPUTS: OnceLock<Inputs> = OnceLock::new();

pub(crate) fn remember(inputs: &Inputs) {
    INPUTS.get_or_init(|| inputs.clone());
}

/// The file that the experiment lists under this name in its `resources`, to be read with `std::fs`.
///
/// The export line must ask for it: `export_classifier!("mine", Mine, resources = ["glove"])`.
#[track_caller]
pub fn resource(name: &str) -> &'static Path {
    let path = INPUTS.get().and_then(|inputs| inputs.get(&format!("{PREFIX}{name}")).ok());
    let Some(path) = path.and_then(|path| str::from_utf8(path).ok()) else {
        panic!("{NOT_OPEN}, and to a plugin whose export line has `resources = [{name:?}]`");
    };
    Path::new(path)
}
