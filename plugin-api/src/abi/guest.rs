//! The plugin's side of the boundary. No panic may cross it, since that would end the process.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, Once};

use abi_stable::library::CheckTypeLayout;
use abi_stable::library::RootModuleError;
use abi_stable::prefix_type::{PrefixRefTrait, PrefixTypeTrait};
use abi_stable::std_types::{RResult, RSlice, RStr, RVec};
use abi_stable::{marker_type::ErasedPrefix, prefix_type::PrefixRef};

use super::{LibHeader, PANICKED, Reply, Root, RootRef};
use crate::session::{Export, Inputs, Session};

/// Names the one plugin of a library.
pub trait Exported {
    const EXPORT: Export;
}

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

static FIRST_PANIC: Mutex<Option<String>> = Mutex::new(None);

/// The header that abi_stable looks for in a library.
pub const fn header<P: Exported>() -> LibHeader {
    // SAFETY: `root` returns a `RootRef`, which is the type whose layout the header records.
    unsafe { LibHeader::from_constructor::<RootRef>(root::<P>, CheckTypeLayout::Yes) }
}

extern "C" fn root<P: Exported>() -> RResult<PrefixRef<ErasedPrefix>, RootModuleError> {
    let root = Root { describe: describe::<P>, validate: validate::<P>, start: start::<P>, call };
    // SAFETY: the host casts it back only after checking the layout in the header.
    RResult::ROk(unsafe { root.leak_into_prefix().to_prefix_ref().cast() })
}

extern "C" fn describe<P: Exported>() -> Reply {
    guard(&mut || P::EXPORT.description())
}

extern "C" fn validate<P: Exported>(parameters: RStr) -> Reply {
    guard(&mut || (P::EXPORT.validate)(&parameters).map(|()| Vec::new()))
}

extern "C" fn start<P: Exported>(parameters: RStr, inputs: RVec<RSlice<'static, u8>>) -> Reply {
    guard(&mut || P::EXPORT.open(&parameters, &inputs))
}

// What is not generic is compiled once, and not again for each edit of each plugin.
impl Export {
    fn description(&self) -> Result<Vec<u8>, String> {
        serde_json::to_vec(&(self.describe)()?).map_err(|error| error.to_string())
    }

    fn open(&self, parameters: &str, inputs: &[RSlice<'static, u8>]) -> Result<Vec<u8>, String> {
        let inputs = Inputs::new(&(self.describe)()?, inputs.iter().map(RSlice::as_slice));
        crate::resource::remember(&inputs);
        SESSION.set(Some((self.start)(parameters, &inputs)?));
        Ok(Vec::new())
    }
}

extern "C" fn call(request: RSlice<u8>) -> Reply {
    guard(&mut || {
        SESSION.with_borrow_mut(|session| session.as_mut().ok_or("no session is open")?(&request))
    })
}

fn guard(work: &mut dyn FnMut() -> Result<Vec<u8>, String>) -> Reply {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| panic::set_hook(Box::new(remember_panic)));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        let message = FIRST_PANIC.lock().ok().and_then(|mut first| first.take());
        Err(message.unwrap_or_else(|| PANICKED.to_owned()))
    });
    outcome.map(RVec::from).map_err(Into::into).into()
}

fn remember_panic(panic: &panic::PanicHookInfo) {
    let place = panic.location().map(|at| format!(" at {}:{}", at.file(), at.line()));
    let reason = panic.payload_as_str().unwrap_or("no message");
    if let Ok(mut first) = FIRST_PANIC.lock() {
        first.get_or_insert(format!("{PANICKED}{}: {reason}", place.unwrap_or_default()));
    }
}

/// Gives a library its entry point, under the symbol that abi_stable looks for.
#[doc(hidden)]
#[macro_export]
macro_rules! export_root {
    ($export:expr) => {
        const _: () = {
            struct ThisLibrary;

            impl $crate::abi::Exported for ThisLibrary {
                const EXPORT: $crate::session::Export = $export;
            }

            #[unsafe(export_name = "_1as_0lib_1header_0root_bmodule_bloader")]
            static HEADER: $crate::abi::LibHeader = $crate::abi::header::<ThisLibrary>();
        };
    };
}
