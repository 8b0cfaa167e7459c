//! The Linux sandbox: Landlock for files, seccomp for the rest, and resource limits.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetStatus, Scope,
};
use rustix::fs::{MemfdFlags, Mode, OFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::process::{self, Pid, Resource, Signal};

use super::system::{end_with_host, limit};
use super::{Kernel, Policy, is_set, is_shortage, seccomp, supervisor};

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
    // This asks for the version, and so needs no open file that the machine might lack.
    // SAFETY: with this flag the call reads no memory.
    let version = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, 1) };
    Kernel {
        linux: true,
        landlock: version >= 1,
        reparenting: version >= 2 && !is_set("SENSEMBLE_FIRST_LANDLOCK"),
        seccomp: seccomp::is_available(),
    }
}

/// Landlock and seccomp bind only the calling thread and what it starts later.
pub fn confine(policy: &Policy) -> io::Result<()> {
    let is_build = policy.build_folder.is_some();
    if is_build {
        // A compiler has children, so the whole group must go. They cannot reach the watching
        // thread, whereas a plugin shares its memory and could.
        end_with_host(policy.parent)?;
        limit(Resource::Fsize, LARGEST_BUILT_FILE)?;
    } else {
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        if process::getppid() != Pid::from_raw(policy.parent as i32) {
            return Err(io::Error::other("the host has gone"));
        }
    }
    limit(Resource::Data, policy.memory_mb.saturating_add(SPARE_MB).saturating_mul(1 << 20))?;
    // The main stack is not counted as data. Raising its limit would move it past the guard by
    // which Rust knows an overflow.
    let stack = process::getrlimit(Resource::Stack).current;
    limit(Resource::Stack, stack.unwrap_or(u64::MAX).min(64 << 20))?;
    let folder = policy.build_folder.as_deref().filter(|_| policy.kernel.seccomp);
    let supervisor = folder.map(|folder| supervisor::start(Path::new(folder))).transpose()?;
    if policy.kernel.landlock {
        restrict_files(policy).map_err(io::Error::other)?;
    }
    match supervisor {
        Some(supervisor) => seccomp::confine_build(&supervisor, policy.kernel.reparenting),
        None if policy.kernel.seccomp => seccomp::confine_plugin(),
        None => Ok(()),
    }
    .map_err(io::Error::other)
}

fn restrict_files(policy: &Policy) -> anyhow::Result<()> {
    let abi = if policy.kernel.reparenting { LANDLOCK } else { ABI::V1 };
    let readable = SYSTEM_FILES.iter().map(Path::new).chain(policy.readable.iter().map(Path::new));
    let writable =
        policy.build_folder.iter().flat_map(|own| [Path::new(own), Path::new("/dev/null")]);
    let writing = AccessFs::from_all(abi) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let mut ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(abi))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?;
    let readable = readable.map(|path| (path, AccessFs::from_read(abi)));
    let listable = policy.listable.iter().map(|path| (Path::new(path), AccessFs::ReadDir.into()));
    for (path, access) in readable.chain(listable).chain(writable.map(|path| (path, writing))) {
        if let Some(rule) = rule(path, access)? {
            ruleset = ruleset.add_rule(rule)?;
        }
    }
    let status = ruleset.restrict_self()?.ruleset;
    anyhow::ensure!(status != RulesetStatus::NotEnforced, "Landlock is not enforced");
    Ok(())
}

/// There is none for a path that this system lacks.
fn rule(path: &Path, access: BitFlags<AccessFs>) -> io::Result<Option<PathBeneath<OwnedFd>>> {
    const V9FS_MAGIC: u64 = 0x0102_1997;
    const PROC_MAGIC: u64 = 0x9fa0;
    let file = match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
        Ok(file) => file,
        Err(error) if is_shortage(&error.into()) => return Err(error.into()),
        Err(_) => return Ok(None),
    };
    // 9p, by which WSL 2 reaches Windows' folders, forgets a file's rule once nobody has it open.
    // So may /proc.
    if rustix::fs::fstatfs(&file)
        .is_ok_and(|system| matches!(system.f_type as u64, V9FS_MAGIC | PROC_MAGIC))
    {
        std::mem::forget(file.try_clone()?);
    }
    let access = if path.is_dir() { access } else { access & AccessFs::from_file(LANDLOCK) };
    Ok((!access.is_empty()).then(|| PathBeneath::new(file, access)))
}

/// Memory that nobody can change, and a path by which the host's children can open it.
pub fn sealed_memory(
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<(File, PathBuf)> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    let mut file = File::from(memfd_create("sensemble", flags)?);
    fill(&mut file)?;
    fcntl_add_seals(
        &file,
        SealFlags::SHRINK | SealFlags::GROW | SealFlags::WRITE | SealFlags::SEAL,
    )?;
    let path = fs::canonicalize("/proc/self/fd")?.join(file.as_raw_fd().to_string());
    Ok((file, path))
}
