//! The host's side of the boundary. Opening a library runs its code, so only workers do it.

use std::path::Path;

use abi_stable::StableAbi;
use abi_stable::abi_stability::check_layout_compatibility;
use abi_stable::library::{AbiHeaderRef, ROOT_MODULE_LOADER_NAME_WITH_NUL, RootModule};

use super::{Reply, RootRef};
use crate::Manifest;

/// An open plugin. It is never unloaded, which would be unsound with thread-locals.
pub struct Library(RootRef);

impl Library {
    /// Opens a library and checks that it was built against a compatible API.
    ///
    /// The error completes a sentence that starts with the library's path.
    pub fn open(path: &Path) -> Result<Self, String> {
        // SAFETY: a library's constructors may do anything; the worker process contains that.
        let library = unsafe { libloading::Library::new(path) }.map_err(|error| {
            let reason = error.to_string().replace(&format!("{}: ", path.display()), "");
            format!("is not a library that this system can load ({reason}); rebuild it here, or give its source instead")
        })?;
        let library = Box::leak(Box::new(library));
        // SAFETY: the symbol of this name is a header, and `upgrade` checks its magic string.
        let header = unsafe { library.get::<AbiHeaderRef>(ROOT_MODULE_LOADER_NAME_WITH_NUL.as_bytes()) }
            .map_err(|_| "is not a sensemble plugin; end its source with a line such as `export_classifier!(\"name\", Type);`")?;
        let rebuild = |built: &str| {
            let ours = RootRef::VERSION_STRINGS;
            format!(
                "was built against {built}, which does not fit this program's API {ours}; rebuild it, or give its source instead"
            )
        };
        let header = header.upgrade().map_err(|_| rebuild("another abi_stable"))?;
        let incompatible = || rebuild(&format!("API {}", header.version_strings()));
        // abi_stable's own check would refuse an older plugin once a function had been appended.
        let fits = |theirs| {
            check_layout_compatibility(RootRef::LAYOUT, theirs).is_ok()
                || check_layout_compatibility(theirs, RootRef::LAYOUT).is_ok()
        };
        if !header.layout().is_some_and(fits) {
            return Err(incompatible());
        }
        // SAFETY: one layout is a prefix of the other, and an appended function is optional.
        unsafe { header.init_root_module_with_unchecked_layout() }
            .map(Self)
            .map_err(|_| incompatible())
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
