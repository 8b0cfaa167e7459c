//! All that differs between operating systems: processes, shared memory and the sandbox.
//!
//! Every system gives a plugin its own process, a time limit and a memory limit. Linux adds a
//! sandbox, unless `SENSEMBLE_PORTABLE=1` asks it to behave like the others.

// These files are the only calls into the operating system that `std` does not wrap.
#![allow(unsafe_code)]

#[cfg(unix)]
#[cfg_attr(target_os = "macos", path = "activity_macos.rs")]
#[cfg_attr(not(target_os = "macos"), path = "activity_linux.rs")]
mod activity;
#[cfg(target_os = "linux")]
mod fork_server;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod seccomp;
mod shared;
#[cfg(target_os = "linux")]
mod supervisor;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, ExitStatus};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fmt};

#[cfg(target_os = "linux")]
pub use fork_server::{ForkServer, serve_forks};
use serde::{Deserialize, Serialize};
pub use shared::{SharedBytes, map_shared};
pub use system::{
    close_inherited_files, crash, is_killed_from_outside, link, memory_allowed, prepare_host,
    stamp, take_standard_streams,
};

/// What one worker may have at once, so that it cannot leave the machine without any.
pub const MOST_PROCESSES: usize = 64;
pub const MOST_THREADS: usize = 1024;

/// What this system enforces on plugins and on their builds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Containment {
    pub time: bool,
    pub memory: bool,
    /// They cannot read data or keys, or write the user's files.
    pub files: bool,
    /// They cannot open sockets.
    pub network: bool,
    /// They cannot signal or inspect other processes.
    pub processes: bool,
}

impl Containment {
    pub fn is_complete(&self) -> bool {
        self.gaps().is_empty()
    }

    fn gaps(&self) -> Vec<&str> {
        let held = [self.time, self.memory, self.files, self.network, self.processes];
        let names = ["time", "memory", "files", "network", "other processes"];
        names.into_iter().zip(held).filter_map(|(name, held)| (!held).then_some(name)).collect()
    }
}

impl fmt::Display for Containment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.gaps().join(", ").as_str() {
            "" => f.write_str("Plugins are fully contained on this system."),
            gaps => write!(f, "Run only plugins that you trust. Not limited here: {gaps}."),
        }
    }
}

/// `SENSEMBLE_DEBUG=1` runs the user's own plugins inside the host, where a debugger can see them.
pub fn is_debugging() -> bool {
    static DEBUGGING: LazyLock<bool> = LazyLock::new(|| is_set("SENSEMBLE_DEBUG"));
    *DEBUGGING
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| value == "1")
}

pub fn enforced() -> Containment {
    if is_debugging() {
        return Containment::default();
    }
    let Kernel { landlock, seccomp, .. } = *KERNEL;
    Containment {
        time: true,
        memory: cfg!(any(target_os = "linux", target_os = "macos", windows)),
        // Landlock leaves a file's mode and times open, and seccomp leaves `/proc` open.
        files: landlock && seccomp,
        network: seccomp,
        processes: landlock && seccomp,
    }
}

/// The features of Linux that are in use.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Kernel {
    linux: bool,
    landlock: bool,
    /// From Linux 5.19, Landlock can let a file move between folders.
    reparenting: bool,
    seccomp: bool,
}

static KERNEL: LazyLock<Kernel> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    if !is_set("SENSEMBLE_PORTABLE") {
        return linux::probe();
    }
    Kernel::default()
});

/// What one worker may do.
#[derive(Serialize, Deserialize)]
pub struct Policy {
    pub memory_mb: u64,
    readable: Vec<OsString>,
    /// Folders whose files it may name, but not read.
    listable: Vec<OsString>,
    /// A build may write in this folder and start programs. A plugin may do neither.
    build_folder: Option<OsString>,
    /// The host decides, so that a worker fails if it cannot enforce what the host has recorded.
    kernel: Kernel,
    /// The process that started it, and that it must not outlive.
    pub parent: u32,
}

impl Policy {
    pub fn for_plugin(readable: impl IntoIterator<Item: AsRef<Path>>, memory_mb: u64) -> Self {
        let readable = readable.into_iter().map(|path| path.as_ref().into()).collect();
        let (kernel, parent) = (*KERNEL, process::id());
        Self { memory_mb, readable, listable: Vec::new(), build_folder: None, kernel, parent }
    }

    pub fn listing(self, folders: &[PathBuf]) -> Self {
        Self { listable: folders.iter().map(Into::into).collect(), ..self }
    }

    /// With no sandbox, for debugging.
    pub fn lifted(self) -> Self {
        Self { kernel: Kernel::default(), memory_mb: u64::MAX >> 21, ..self }
    }

    pub fn for_build(
        readable: impl IntoIterator<Item: AsRef<Path>>,
        folder: &Path,
        memory_mb: u64,
    ) -> Self {
        Self { build_folder: Some(folder.into()), ..Self::for_plugin(readable, memory_mb) }
    }

    pub fn kernel_limits_memory(&self) -> bool {
        self.kernel.linux
    }

    pub fn allows_children(&self) -> bool {
        self.build_folder.is_some() || !self.kernel.seccomp
    }
}

/// Puts this process under `policy` for good, and makes it end when its host does.
pub fn confine(policy: &Policy) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if policy.kernel.linux {
        return linux::confine(policy);
    }
    system::end_with_host(policy.parent)
}

/// In a build's worker: whether something outside has killed a program that the build started.
pub fn saw_kill() -> bool {
    #[cfg(target_os = "linux")]
    return supervisor::SAW_KILL.load(std::sync::atomic::Ordering::Relaxed);
    #[cfg(not(target_os = "linux"))]
    false
}

/// Whether a file is on a disk from which no library can be loaded.
pub fn is_noexec(path: &Path) -> bool {
    #[cfg(target_os = "linux")]
    return rustix::fs::statvfs(path)
        .is_ok_and(|disk| disk.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC));
    #[cfg(not(target_os = "linux"))]
    {
        let _ = path;
        false
    }
}

/// Whether one of our own calls failed for a reason that no file's name or contents can cause.
pub fn is_shortage(error: &io::Error) -> bool {
    use io::ErrorKind::*;
    error.raw_os_error().is_some_and(|code| {
        system::OTHER_SHORTAGES.contains(&code)
            || matches!(
                error.kind(),
                StorageFull
                    | QuotaExceeded
                    | FileTooLarge
                    | ReadOnlyFilesystem
                    | StaleNetworkFileHandle
                    | OutOfMemory
                    | WouldBlock
            )
    })
}

/// Whether an interpreter can fork its workers. Elsewhere its libraries may not survive that.
pub fn can_fork() -> bool {
    KERNEL.linux && !is_debugging()
}

/// A path by which to start this program again.
pub fn this_program() -> io::Result<PathBuf> {
    // This link still leads to the running version after the program has been rebuilt.
    if KERNEL.linux { Ok("/proc/self/exe".into()) } else { env::current_exe() }
}

/// A page fault costs more than filling the page. So glibc is to use huge pages, grow its heap
/// 4 MB at a time, and keep what one word's model frees for the next.
const MALLOC_SETTINGS: &str = "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x400000:\
    glibc.malloc.mmap_threshold=0x2000000:glibc.malloc.trim_threshold=0x4000000";

/// A command without the user's environment.
pub fn worker_command(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("GLIBC_TUNABLES", MALLOC_SETTINGS);
    for name in system::NEEDED_VARIABLES {
        command.envs(env::var_os(name).map(|value| (name, value)));
    }
    command
}

/// What a worker and its children are doing at one moment.
#[derive(Default)]
pub struct Activity {
    pub processes: usize,
    pub threads: usize,
    /// Bytes in use, where the system tells.
    pub memory: u64,
    /// Some thread is on a processor, or is waiting for one.
    pub is_runnable: bool,
}

/// A child process that is killed, with its own children, when this is dropped.
pub struct Process {
    handle: Handle,
    /// `None` once the child has been waited for, since its id may then be reused.
    family: Option<system::Family>,
}

enum Handle {
    Own(Child),
    #[cfg(target_os = "linux")]
    Forked(fork_server::Forked),
}

impl Process {
    /// Call this on the thread that will talk to the child.
    pub fn spawn(mut command: Command, may_have_children: bool) -> io::Result<Self> {
        let (child, family) = system::spawn(&mut command, may_have_children)?;
        Ok(Self { handle: Handle::Own(child), family: Some(family) })
    }

    pub fn parent(&self) -> u32 {
        match &self.handle {
            Handle::Own(_) => process::id(),
            #[cfg(target_os = "linux")]
            Handle::Forked(forked) => forked.parent(),
        }
    }

    /// Returns how the process ended, which tells of a crash if it was already dead.
    pub fn kill(&mut self) -> Option<ExitStatus> {
        if let Some(family) = self.family.take() {
            family.kill();
        }
        match &mut self.handle {
            Handle::Own(child) => {
                let _ = child.kill();
                child.wait().ok()
            }
            #[cfg(target_os = "linux")]
            Handle::Forked(forked) => forked.wait(true),
        }
    }

    pub fn has_ended(&mut self) -> bool {
        match &mut self.handle {
            Handle::Own(child) => !matches!(child.try_wait(), Ok(None)),
            #[cfg(target_os = "linux")]
            Handle::Forked(forked) => forked.wait(false).is_some(),
        }
    }

    /// The processor time that has been used since the last call. This is cheap to ask.
    pub fn newly_used(&mut self) -> Duration {
        self.family.as_mut().map_or(Duration::ZERO, system::Family::newly_used)
    }

    /// This also finds new children, whose time counts from then on.
    pub fn activity(&mut self) -> Activity {
        self.family.as_mut().map(system::Family::activity).unwrap_or_default()
    }

    /// The most bytes of memory that a running process has held.
    pub fn peak_memory(&self) -> Option<u64> {
        self.family.as_ref()?;
        match &self.handle {
            Handle::Own(child) => system::peak_memory(child),
            #[cfg(target_os = "linux")]
            Handle::Forked(forked) => activity::peak_memory(forked.worker as u32),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
