//! Processes on Windows.

use std::fs::{File, Metadata};
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, IntoRawHandle, OwnedHandle};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{mem, ptr};

use windows_sys::Win32::Foundation::{
    ERROR_COMMITMENT_LIMIT, ERROR_NO_SYSTEM_RESOURCES, ERROR_TOO_MANY_OPEN_FILES, FILETIME,
    STATUS_ACCESS_VIOLATION, STATUS_STACK_BUFFER_OVERRUN,
};
use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::GetSystemTimes;

use super::Activity;

/// Without this, Windows cannot load its own libraries.
pub const NEEDED_VARIABLES: &[&str] = &["SystemRoot"];

/// Failures of the machine for which `io::ErrorKind` has no name.
pub const OTHER_SHORTAGES: &[i32] = &[
    ERROR_TOO_MANY_OPEN_FILES as i32,
    ERROR_NO_SYSTEM_RESOURCES as i32,
    ERROR_COMMITMENT_LIMIT as i32,
];

/// A job object, whose processes die when it is closed. That also happens when the host dies.
pub struct Family {
    job: OwnedHandle,
    charged: Duration,
    /// The job's processor time and the machine's idle time, at the last look.
    seen: (Duration, u64),
}

impl Family {
    pub fn kill(self) {
        drop(self.job);
    }

    pub fn newly_used(&mut self) -> Duration {
        let now = self.account().0.max(self.charged);
        now - mem::replace(&mut self.charged, now)
    }

    /// Windows does not say who waits for a processor, but nobody does while one is idle.
    pub fn activity(&mut self) -> Activity {
        let ((used, processes), idle) = (self.account(), idle_time());
        let (used_before, idle_before) = mem::replace(&mut self.seen, (used, idle));
        Activity {
            processes,
            threads: 0,
            memory: 0,
            is_runnable: used > used_before || idle == idle_before,
        }
    }

    /// The processor time of all its processes, living and dead, and how many are living.
    fn account(&self) -> (Duration, usize) {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (job, class) = (self.job.as_raw_handle(), JobObjectBasicAccountingInformation);
        let (buffer, size) = ((&raw mut account).cast(), size_of_val(&account) as u32);
        // SAFETY: the pointer and size are those of the struct that this class of information fills.
        unsafe { QueryInformationJobObject(job, class, buffer, size, ptr::null_mut()) };
        let ticks = (account.TotalUserTime + account.TotalKernelTime) as u64;
        (Duration::from_nanos(ticks * 100), account.ActiveProcesses as usize)
    }
}

fn idle_time() -> u64 {
    let mut idle = FILETIME::default();
    // SAFETY: the first pointer is that of `idle`, and the others may be null.
    unsafe { GetSystemTimes(&raw mut idle, ptr::null_mut(), ptr::null_mut()) };
    u64::from(idle.dwHighDateTime) << 32 | u64::from(idle.dwLowDateTime)
}

/// Windows has no limits to raise.
pub fn prepare_host() {}

pub fn memory_allowed() -> Option<u64> {
    None
}

pub fn spawn(command: &mut Command, _may_have_children: bool) -> io::Result<(Child, Family)> {
    // SAFETY: both arguments may be null.
    let job = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
    succeeded(i32::from(!job.is_null()))?;
    // SAFETY: the handle is new, and nothing else owns it.
    let owned = unsafe { OwnedHandle::from_raw_handle(job) };
    let family =
        Family { job: owned, charged: Duration::ZERO, seen: (Duration::ZERO, idle_time()) };
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: the pointer and size are those of the struct that this class of information takes.
    succeeded(unsafe { SetInformationJobObject(job, class, (&raw const limits).cast(), size) })?;
    // The worker waits for its first message, so no plugin code runs before it is in the job.
    let child = command.spawn()?;
    // SAFETY: both handles are open.
    succeeded(unsafe { AssignProcessToJobObject(job, child.as_raw_handle()) })?;
    Ok((child, family))
}

/// A child gets only the handles that are meant for it.
pub fn close_inherited_files() {}

/// A symbolic link needs a privilege.
pub fn link(original: &Path, link: &Path) -> io::Result<()> {
    std::fs::hard_link(original, link)
}

/// Moves standard input and output to private handles. Prints then go to standard error.
pub fn take_standard_streams() -> io::Result<(File, File)> {
    // SAFETY: the two handles are open, and are replaced below, so nothing else will use them.
    let inherited = unsafe {
        [io::stdin().as_raw_handle(), io::stdout().as_raw_handle()]
            .map(|handle| OwnedHandle::from_raw_handle(handle))
    };
    let output = io::stderr().as_handle().try_clone_to_owned()?;
    // SAFETY: the handle is open and is never closed.
    succeeded(unsafe { SetStdHandle(STD_INPUT_HANDLE, File::open("NUL")?.into_raw_handle()) })?;
    // SAFETY: as above.
    succeeded(unsafe { SetStdHandle(STD_OUTPUT_HANDLE, output.into_raw_handle()) })?;
    // Unlike the originals, these copies are not passed on to a plugin's children.
    Ok((inherited[0].try_clone()?.into(), inherited[1].try_clone()?.into()))
}

/// The job object already ends a worker with its host.
pub fn end_with_host(_host: u32) -> io::Result<()> {
    Ok(())
}

/// A process that is ended from outside looks like one that exited.
pub fn is_killed_from_outside(_status: ExitStatus) -> bool {
    false
}

/// Says how a process died, unless it simply exited.
pub fn crash(status: ExitStatus) -> Option<String> {
    match status.code()? {
        STATUS_ACCESS_VIOLATION => Some("crashed with an access violation".to_owned()),
        STATUS_STACK_BUFFER_OVERRUN => Some("aborted".to_owned()),
        code if code as u32 >> 28 == 0xC => Some(format!("crashed with exception {code:#x}")),
        _ => None,
    }
}

/// Text that changes whenever a file is written or replaced.
pub fn stamp(file: &Metadata) -> String {
    format!("{} {:?} {:?}", file.len(), file.modified().ok(), file.created().ok())
}

pub fn peak_memory(child: &Child) -> Option<u64> {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the pointer and size are those of `counters`.
    let outcome =
        unsafe { K32GetProcessMemoryInfo(child.as_raw_handle(), &raw mut counters, size) };
    succeeded(outcome).ok().map(|()| counters.PeakPagefileUsage as u64)
}

fn succeeded(outcome: i32) -> io::Result<()> {
    if outcome == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
