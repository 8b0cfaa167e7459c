//! The stable boundary between the host and a plugin's shared library.
//!
//! Only bytes cross it, so a new kind of plugin or request leaves its layout unchanged.

#![allow(unsafe_code, non_local_definitions, non_camel_case_types, missing_docs)]

mod guest;
mod library;

use abi_stable::library::RootModule;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::std_types::{RResult, RSlice, RStr, RString, RVec};
use abi_stable::{StableAbi, declare_root_module_statics, package_version_strings};

pub use abi_stable::library::LibHeader;
pub use guest::{Exported, header};
pub use library::Library;

pub use crate::resource::NOT_OPEN;

/// How an error that stands for a panic begins.
pub const PANICKED: &str = "panicked";

type Reply = RResult<RVec<u8>, RString>;

/// Within a major version, functions may only be appended. An older plugin gives `None` for those.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = RootRef)), missing_field(option))]
pub struct Root {
    describe: extern "C" fn() -> Reply,
    validate: extern "C" fn(RStr<'_>) -> Reply,
    start: extern "C" fn(RStr<'_>, RVec<RSlice<'static, u8>>) -> Reply,
    #[sabi(last_prefix_field)]
    call: extern "C" fn(RSlice<'_, u8>) -> Reply,
}

impl RootModule for RootRef {
    declare_root_module_statics! {RootRef}
    const BASE_NAME: &'static str = "sensemble_plugin";
    const NAME: &'static str = "sensemble_plugin";
    const VERSION_STRINGS: VersionStrings = package_version_strings!();
}
