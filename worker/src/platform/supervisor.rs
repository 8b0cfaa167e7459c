//! Decides the system calls of a build that Landlock and a fixed filter cannot.
//!
//! The kernel holds each such call until this thread, which is outside the sandbox, has answered:
//! see seccomp_unotify(2). A caller can rewrite a path after we have read it, so a call that
//! names a file is never let through. We make it ourselves, on the file that we checked.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File, Permissions};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, SyncSender};
use std::{io, mem, process, thread};

use libc::*;
use rustix::fs::{Mode, OFlags, RenameFlags};

use super::{MOST_PROCESSES, MOST_THREADS, activity, is_killed_from_outside};

/// Whether something outside the sandbox has killed one of this build's programs.
pub static SAW_KILL: AtomicBool = AtomicBool::new(false);

/// Starts the thread, before the sandbox is up. It waits to be sent the filter's listener.
pub fn start(folder: &Path) -> io::Result<SyncSender<OwnedFd>> {
    let mut supervisor = Supervisor { folder: fs::canonicalize(folder)?, headroom: 0 };
    let (sender, listeners) = mpsc::sync_channel(0);
    thread::Builder::new().spawn(move || {
        if let Ok(listener) = listeners.recv() {
            loop {
                supervisor.answer_next(&listener);
            }
        }
    })?;
    Ok(sender)
}

struct Supervisor {
    /// The only place where the build may change anything.
    folder: PathBuf,
    /// How many more processes or threads may start before they must be counted again.
    headroom: usize,
}

enum Answer {
    Proceed,
    Done,
}

impl Supervisor {
    fn answer_next(&mut self, listener: &OwnedFd) {
        // SAFETY: the struct is plain integers, and the kernel wants them zeroed.
        let mut call: seccomp_notif = unsafe { mem::zeroed() };
        // SAFETY: this request fills that struct.
        if unsafe { ioctl(listener.as_raw_fd(), SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) } != 0 {
            return;
        }
        let (error, flags) = match self.decide(&call) {
            Ok(Answer::Proceed) => (0, SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Ok(Answer::Done) => (0, 0),
            Err(error) => (-error.raw_os_error().unwrap_or(EINVAL), 0),
        };
        let answer = seccomp_notif_resp { id: call.id, val: 0, error, flags };
        // SAFETY: this request reads that struct. It fails only if the caller has gone.
        unsafe { ioctl(listener.as_raw_fd(), SECCOMP_IOCTL_NOTIF_SEND, &raw const answer) };
    }

    #[allow(non_upper_case_globals)]
    fn decide(&mut self, call: &seccomp_notif) -> io::Result<Answer> {
        // The worker itself may be forking, with the allocator locked.
        if call.pid == process::id() {
            return Ok(Answer::Proceed);
        }
        let (caller, [a, b, c, d, e, _]) = (Caller(call.pid), call.data.args);
        #[cfg(target_arch = "x86_64")]
        let here = AT_FDCWD as u64;
        match c_long::from(call.data.nr) {
            SYS_fchmod => self.set_mode(&caller.descriptor(a), b),
            SYS_fchmodat => self.set_mode(&caller.path(a, b)?, c),
            #[cfg(target_arch = "x86_64")]
            SYS_chmod => self.set_mode(&caller.path(here, a)?, b),
            SYS_renameat2 => self.rename(&caller.path(a, b)?, &caller.path(c, d)?, e),
            super::seccomp::RENAMEAT => self.rename(&caller.path(a, b)?, &caller.path(c, d)?, 0),
            #[cfg(target_arch = "x86_64")]
            SYS_rename => self.rename(&caller.path(here, a)?, &caller.path(here, b)?, 0),
            // Landlock keeps signals inside only from Linux 6.12.
            SYS_tgkill => is_in_build(a as i32).then_some(Answer::Proceed).ok_or_else(forbidden),
            SYS_wait4 => {
                let status = activity::wait_status(a as i32).map(ExitStatus::from_raw);
                let was_killed = status.is_some_and(is_killed_from_outside);
                SAW_KILL.fetch_or(was_killed && is_in_build(a as i32), Relaxed);
                Ok(Answer::Proceed)
            }
            SYS_rt_sigaction => {
                let _ = caller.restart_calls(b);
                Ok(Answer::Proceed)
            }
            _ => self.may_start(),
        }
    }

    fn may_start(&mut self) -> io::Result<Answer> {
        if self.headroom == 0 {
            let now = activity::of(&activity::members(process::id() as i32));
            let processes = MOST_PROCESSES.saturating_sub(now.processes);
            self.headroom = processes.min(MOST_THREADS.saturating_sub(now.threads));
        }
        self.headroom = self.headroom.checked_sub(1).ok_or(io::Error::from_raw_os_error(EAGAIN))?;
        Ok(Answer::Proceed)
    }

    fn set_mode(&self, path: &Path, mode: u64) -> io::Result<Answer> {
        let file = self.own(path)?;
        fs::set_permissions(link_to(&file), Permissions::from_mode(mode as u32))?;
        Ok(Answer::Done)
    }

    fn rename(&self, from: &Path, to: &Path, flags: u64) -> io::Result<Answer> {
        let split = |path: &Path| {
            let (folder, name) = path.parent().zip(path.file_name()).ok_or_else(forbidden)?;
            io::Result::Ok((self.own(folder)?, name.to_owned()))
        };
        let (from, to) = (split(from)?, split(to)?);
        let flags = RenameFlags::from_bits_truncate(flags as u32) - RenameFlags::WHITEOUT;
        rustix::fs::renameat_with(from.0, from.1, to.0, to.1, flags)?;
        Ok(Answer::Done)
    }

    /// Opens a file, if that is in the build's folder once all links have been followed.
    fn own(&self, path: &Path) -> io::Result<OwnedFd> {
        let file = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        let is_own = fs::read_link(link_to(&file))?.starts_with(&self.folder);
        is_own.then_some(file).ok_or_else(forbidden)
    }
}

fn is_in_build(target: i32) -> bool {
    let worker = process::id() as i32;
    // SAFETY: the call takes and gives plain integers.
    target > 0 && target != worker && unsafe { getpgid(target) } == worker
}

fn link_to(file: &OwnedFd) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}

fn forbidden() -> io::Error {
    io::Error::from_raw_os_error(EACCES)
}

/// The thread that made a call.
struct Caller(u32);

impl Caller {
    fn descriptor(&self, number: u64) -> PathBuf {
        match number as i32 {
            AT_FDCWD => format!("/proc/{}/cwd", self.0).into(),
            number => format!("/proc/{}/fd/{number}", self.0).into(),
        }
    }

    fn memory(&self) -> io::Result<File> {
        File::options().read(true).write(true).open(format!("/proc/{}/mem", self.0))
    }

    /// The path at `address`, which may be relative to an open folder.
    fn path(&self, folder: u64, address: u64) -> io::Result<PathBuf> {
        let mut bytes = [0; PATH_MAX as usize];
        let length = self.memory()?.read_at(&mut bytes, address)?;
        let path = CStr::from_bytes_until_nul(&bytes[..length]).map_err(io::Error::other)?;
        Ok(self.descriptor(folder).join(OsStr::from_bytes(path.to_bytes())))
    }

    /// Adds `SA_RESTART` to the flags of a signal's action, which follow its handler.
    ///
    /// A signal can interrupt a call that is being held, and no shell expects that of `fork`.
    fn restart_calls(&self, action: u64) -> io::Result<()> {
        let (memory, address) = (self.memory()?, action.wrapping_add(8));
        let mut flags = [0; 8];
        memory.read_exact_at(&mut flags, address)?;
        memory.write_all_at(&(u64::from_ne_bytes(flags) | SA_RESTART as u64).to_ne_bytes(), address)
    }
}
