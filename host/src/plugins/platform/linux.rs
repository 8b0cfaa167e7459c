//! The Linux sandbox: Landlock for files, seccomp for the rest, and resource limits.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::process::{self, Pid, Resource, Signal};

use super::system::{end_with_host, limit};
use super::{Kernel, Policy, seccomp};

/// The newest rights that are asked for. An older kernel enforces those that it knows.
const LANDLOCK: ABI = ABI::V6;

/// Shared libraries, and the sizes of the processor's caches, which matrix kernels look up.
const SYSTEM_FILES: &[&str] = &[
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/nix/store",
    "/etc/ld.so.cache",
    "/dev/urandom",
    "/sys/devices/system/cpu",
];

const LARGEST_BUILT_FILE: u64 = 1 << 30;
/// Thread stacks count as data, and a worker's own needs are not the plugin's.
const SPARE_MB: u64 = 8;

pub fn probe() -> Kernel {
    let landlock = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))
        .and_then(Ruleset::create)
        .is_ok();
    Kernel { linux: true, landlock, seccomp: seccomp::is_available() }
}

/// Landlock and seccomp bind only the calling thread and what it starts later.
pub fn confine(policy: &Policy, requests: &File) -> io::Result<()> {
    let is_build = policy.build_folder.is_some();
    if is_build {
        // A compiler has children, so the whole group must go. They cannot reach the watching
        // thread, whereas a plugin shares its memory and could.
        end_with_host(requests)?;
        limit(Resource::Fsize, LARGEST_BUILT_FILE)?;
    } else {
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        if process::getppid() != Pid::from_raw(policy.host as i32) {
            return Err(io::Error::other("the host has gone"));
        }
    }
    limit(Resource::Data, policy.memory_mb.saturating_add(SPARE_MB).saturating_mul(1 << 20))?;
    // The main stack is not counted as data. Raising its limit would move it past the guard by
    // which Rust knows an overflow.
    let stack = process::getrlimit(Resource::Stack).current;
    limit(Resource::Stack, stack.unwrap_or(u64::MAX).min(64 << 20))?;
    if policy.kernel.landlock
        && restrict_files(policy).map_err(io::Error::other)? == RulesetStatus::NotEnforced
    {
        return Err(io::Error::other("Landlock is not enforced"));
    }
    match (policy.kernel.seccomp, is_build) {
        (false, _) => Ok(()),
        (true, false) => seccomp::confine_plugin().map_err(io::Error::other),
        (true, true) => seccomp::confine_build().map_err(io::Error::other),
    }
}

fn restrict_files(policy: &Policy) -> Result<RulesetStatus, RulesetError> {
    let readable = SYSTEM_FILES.iter().map(Path::new).chain(policy.readable.iter().map(Path::new));
    let writable =
        policy.build_folder.iter().flat_map(|own| [Path::new(own), Path::new("/dev/null")]);
    let writing = AccessFs::from_all(LANDLOCK) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules(writable, writing))?
        .restrict_self()?;
    Ok(status.ruleset)
}

/// A shell can leave a file open in the host, and Landlock does not cover what is already open.
pub fn close_inherited_files() {
    // SAFETY: this runs first in a worker, when nothing owns a descriptor above standard error.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) };
}

/// Memory that nobody can change, and a path by which the host's children can open it.
pub fn sealed_memory(bytes: &[u8]) -> io::Result<(File, PathBuf)> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    let mut file = File::from(memfd_create("sensemble", flags)?);
    file.write_all(bytes)?;
    fcntl_add_seals(
        &file,
        SealFlags::SHRINK | SealFlags::GROW | SealFlags::WRITE | SealFlags::SEAL,
    )?;
    let path = fs::canonicalize("/proc/self/fd")?.join(file.as_raw_fd().to_string());
    Ok((file, path))
}
