//! The host's side of the boundary. Opening a library runs its code, so only workers do it.

use std::path::Path;

use abi_stable::library::RootModule;

use super::{Reply, RootRef};
use crate::Manifest;

/// An open plugin. It is never unloaded, which would be unsound with thread-locals.
pub struct Library(RootRef);

impl Library {
    /// Opens a library and checks that it was built against a compatible API.
    pub fn open(path: &Path) -> Result<Self, String> {
        // SAFETY: a library's constructors may do anything; the worker process contains that.
        let library = unsafe { libloading::Library::new(path) }
            .map_err(|error| format!("it is not a shared library for this system ({error})"))?;
        let library = Box::leak(Box::new(library));
        let symbol = abi_stable::library::ROOT_MODULE_LOADER_NAME_WITH_NUL.as_bytes();
        // SAFETY: the symbol of this name is a header, and `upgrade` checks its magic string.
        let header = unsafe { library.get::<abi_stable::library::AbiHeaderRef>(symbol) }
            .map_err(|_| "it is not a sensemble plugin: it calls no export macro".to_owned())?;
        let rebuild = |built: &str| {
            let ours = RootRef::VERSION_STRINGS;
            format!("it was built against {built}, and this is API {ours}: rebuild it from source")
        };
        let header = header
            .upgrade()
            .map_err(|_| rebuild("another abi_stable"))?;
        let root = header.init_root_module::<RootRef>();
        root.map(Self)
            .map_err(|_| rebuild(&format!("API {}", header.version_strings())))
    }

    /// What the plugin says about itself.
    pub fn describe(&self) -> Result<Manifest, String> {
        serde_json::from_slice(&bytes(self.0.describe()())?).map_err(|error| error.to_string())
    }

    /// Checks parameters, given as a JSON object.
    pub fn validate(&self, parameters: &str) -> Result<(), String> {
        bytes(self.0.validate()(parameters.into())).map(drop)
    }

    /// Opens this thread's session. The inputs must be aligned to 8 bytes.
    pub fn start(&self, parameters: &str, inputs: &[&'static [u8]]) -> Result<(), String> {
        let inputs = inputs.iter().map(|&input| input.into()).collect();
        bytes(self.0.start()(parameters.into(), inputs)).map(drop)
    }

    /// Sends one request to the session.
    pub fn call(&self, request: &[u8]) -> Result<Vec<u8>, String> {
        bytes(self.0.call()(request.into()))
    }
}

fn bytes(reply: Reply) -> Result<Vec<u8>, String> {
    reply.into_result().map(Into::into).map_err(Into::into)
}
