//! Processes on macOS, Linux and other Unix systems.

use std::fs::{File, Metadata};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::thread;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use rustix::stdio;

/// Without these, some installations cannot load the program's own system libraries.
pub const NEEDED_VARIABLES: &[&str] = &["LD_LIBRARY_PATH"];

/// A process group.
pub struct Family(Pid);

impl Family {
    pub fn kill(self) {
        let _ = process::kill_process_group(self.0, Signal::KILL);
    }
}

pub fn spawn(command: &mut Command) -> io::Result<(Child, Family)> {
    let child = command.process_group(0).spawn()?;
    let family = Family(Pid::from_child(&child));
    Ok((child, family))
}

/// Moves standard input and output to private descriptors. Prints then go to standard error.
pub fn take_standard_streams() -> io::Result<(File, File)> {
    #[cfg(target_os = "linux")]
    super::linux::close_inherited_files();
    let requests = io::stdin().as_fd().try_clone_to_owned()?;
    let replies = io::stdout().as_fd().try_clone_to_owned()?;
    stdio::dup2_stdin(File::open("/dev/null")?)?;
    stdio::dup2_stdout(io::stderr())?;
    // A crashing plugin should not leave a core file in the user's folder.
    limit(Resource::Core, 0)?;
    Ok((requests.into(), replies.into()))
}

/// Lowers a limit for good. One that is already lower stays.
pub fn limit(resource: Resource, most: u64) -> io::Result<()> {
    let most = Some(most.min(process::getrlimit(resource).maximum.unwrap_or(u64::MAX)));
    Ok(process::setrlimit(resource, Rlimit { current: most, maximum: most })?)
}

/// Kills this process group once the host has closed its end of `requests`, however it died.
pub fn end_with_host(requests: &File) -> io::Result<()> {
    let requests = requests.try_clone()?;
    thread::Builder::new().spawn(move || {
        let mut watched = [PollFd::new(&requests, PollFlags::HUP)];
        while poll(&mut watched, None).is_err() {}
        let _ = process::kill_process_group(process::getpid(), Signal::KILL);
    })?;
    Ok(())
}

/// Says how a process died, unless it simply exited.
pub fn crash(status: ExitStatus) -> Option<String> {
    let what = match status.signal()? {
        libc::SIGABRT => "aborted",
        libc::SIGSEGV => "crashed with a segmentation fault",
        libc::SIGBUS => "crashed with a bus error",
        libc::SIGILL | libc::SIGTRAP => "crashed on an illegal instruction",
        libc::SIGKILL => "was killed by the system, or closed its connection to the host",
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

/// `getrusage` will not do: on Linux a child starts with its parent's peak.
#[cfg(not(target_os = "macos"))]
pub fn peak_memory(child: &Child) -> Option<u64> {
    let status = std::fs::read(format!("/proc/{}/status", child.id())).ok()?;
    let status = String::from_utf8_lossy(&status);
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.strip_suffix("kB")?.trim().parse::<u64>().ok()? * 1024)
}
