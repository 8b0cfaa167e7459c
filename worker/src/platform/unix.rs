//! Processes on macOS, Linux and other Unix systems.

use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::Once;
use std::thread;
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use rustix::stdio;

use super::{Activity, activity};

/// Without these, some installations cannot load the program's own system libraries.
pub const NEEDED_VARIABLES: &[&str] = &["LD_LIBRARY_PATH"];

/// Failures of the machine for which `io::ErrorKind` has no name.
pub const OTHER_SHORTAGES: &[i32] = &[libc::EMFILE, libc::ENFILE, libc::EIO];

/// A process group.
pub struct Family {
    leader: Pid,
    may_have_children: bool,
    /// Each member's processor time when it was last read.
    members: BTreeMap<i32, Duration>,
    /// The host's thread that talks to the leader.
    link: Option<PathBuf>,
}

impl Family {
    /// Call this on the thread that will talk to the leader.
    pub fn new(leader: Pid, may_have_children: bool) -> Self {
        let members = [(leader.as_raw_pid(), Duration::ZERO)].into();
        Self { leader, may_have_children, members, link: activity::this_thread() }
    }

    pub fn kill(self) {
        let _ = process::kill_process_group(self.leader, Signal::KILL);
    }

    pub fn newly_used(&mut self) -> Duration {
        let newly = self.members.iter_mut().filter_map(|(&member, before)| {
            let now = activity::processor_time(member)?;
            Some(now.saturating_sub(std::mem::replace(before, now)))
        });
        newly.sum()
    }

    pub fn activity(&mut self) -> Activity {
        let leader = self.leader.as_raw_pid();
        let members = if self.may_have_children { activity::members(leader) } else { vec![leader] };
        // A listing can fail, and a member that was forgotten would be charged all over again.
        self.members.retain(|&member, _| activity::processor_time(member).is_some());
        for &member in &members {
            self.members.entry(member).or_default();
        }
        let mut now = activity::of(&members);
        // A worker that waits for a host that waits for a processor is not asleep.
        now.is_runnable =
            now.is_runnable || self.link.as_deref().is_some_and(activity::is_runnable);
        now
    }
}

pub fn spawn(command: &mut Command, may_have_children: bool) -> io::Result<(Child, Family)> {
    let child = command.process_group(0).spawn()?;
    let family = Family::new(Pid::from_child(&child), may_have_children);
    Ok((child, family))
}

/// Takes all the open files that the system allows, since each worker needs several.
pub fn prepare_host() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // macOS refuses more than this, whatever its hard limit says.
        const ENOUGH: u64 = 10_240;
        let Rlimit { current, maximum } = process::getrlimit(Resource::Nofile);
        let current = current.map(|now| now.max(ENOUGH).min(maximum.unwrap_or(u64::MAX)));
        let _ = process::setrlimit(Resource::Nofile, Rlimit { current, maximum });
        // SAFETY: no handler is installed. A write past `ulimit -f` then fails, and can be named.
        unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    });
}

/// A shell can leave a file open in the host, and Landlock does not cover what is already open.
/// Call this first in a new process.
pub fn close_inherited_files() {
    #[cfg(target_os = "linux")]
    // SAFETY: nothing owns a descriptor above standard error yet.
    unsafe {
        libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0)
    };
}

pub fn link(original: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

/// Moves standard input and output to private descriptors. Prints then go to standard error.
pub fn take_standard_streams() -> io::Result<(File, File)> {
    let requests = io::stdin().as_fd().try_clone_to_owned()?;
    let replies = io::stdout().as_fd().try_clone_to_owned()?;
    stdio::dup2_stdin(File::open("/dev/null")?)?;
    stdio::dup2_stdout(io::stderr())?;
    // A crashing plugin should not leave a core file in the user's folder.
    limit(Resource::Core, 0)?;
    Ok((requests.into(), replies.into()))
}

/// The bytes that this system lets a worker have, if it sets a limit.
pub fn memory_allowed() -> Option<u64> {
    let (data, all) = (process::getrlimit(Resource::Data), process::getrlimit(Resource::As));
    data.maximum.into_iter().chain(all.current).min()
}

/// Lowers a limit for good. One that is already lower stays.
pub fn limit(resource: Resource, most: u64) -> io::Result<()> {
    let most = Some(most.min(process::getrlimit(resource).maximum.unwrap_or(u64::MAX)));
    Ok(process::setrlimit(resource, Rlimit { current: most, maximum: most })?)
}

/// Kills this process group once it has another parent than the host, however that died.
pub fn end_with_host(host: u32) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        while process::getppid() == Pid::from_raw(host as i32) {
            thread::sleep(Duration::from_millis(100));
        }
        let _ = process::kill_process_group(process::getpid(), Signal::KILL);
    })?;
    Ok(())
}

/// No bug raises these signals, and the sandbox lets nothing inside it send them.
pub fn is_killed_from_outside(status: ExitStatus) -> bool {
    use libc::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGXCPU};
    matches!(status.signal(), Some(SIGKILL | SIGTERM | SIGINT | SIGQUIT | SIGHUP | SIGXCPU))
}

/// Says how a process died, unless it simply exited.
pub fn crash(status: ExitStatus) -> Option<String> {
    let what = match status.signal()? {
        libc::SIGABRT => "aborted",
        libc::SIGSEGV => "crashed with a segmentation fault",
        libc::SIGBUS => "crashed with a bus error",
        libc::SIGILL | libc::SIGTRAP => "crashed on an illegal instruction",
        other => return Some(format!("was ended by signal {other}")),
    };
    Some(what.to_owned())
}

/// Text that changes whenever a file is written or replaced.
pub fn stamp(file: &Metadata) -> String {
    let times = [file.mtime(), file.mtime_nsec(), file.ctime(), file.ctime_nsec()];
    format!("{} {} {times:?}", file.ino(), file.len())
}

#[cfg(target_os = "macos")]
pub fn peak_memory(child: &Child) -> Option<u64> {
    // SAFETY: the struct is plain integers, for which zero is a valid value.
    let mut usage: libc::rusage_info_v4 = unsafe { std::mem::zeroed() };
    let buffer = (&raw mut usage).cast();
    // SAFETY: `buffer` points at the struct that this flavour of the call fills.
    let outcome = unsafe { libc::proc_pid_rusage(child.id() as i32, libc::RUSAGE_INFO_V4, buffer) };
    (outcome == 0).then_some(usage.ri_lifetime_max_phys_footprint)
}

#[cfg(not(target_os = "macos"))]
pub fn peak_memory(child: &Child) -> Option<u64> {
    activity::peak_memory(child.id())
}
