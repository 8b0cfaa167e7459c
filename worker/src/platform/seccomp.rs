//! The system calls that plugins and builds may make. Any other fails with an error.

use std::collections::BTreeMap;
use std::env::consts::ARCH;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};
use std::sync::mpsc::SyncSender;

use anyhow::Result;
use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch,
};

/// For each call, the cases in which it is allowed. No cases means always.
type Allowed = BTreeMap<i64, Vec<SeccompRule>>;

/// Computing, threads, clocks, and reading the files that Landlock allows.
#[rustfmt::skip]
const HARMLESS: &[i64] = &[
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_close, SYS_lseek, SYS_ppoll,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_getdents64, SYS_readlinkat, SYS_faccessat, SYS_getcwd,
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    SYS_futex, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_getcpu,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_clock_nanosleep, SYS_nanosleep,
    SYS_getpid, SYS_gettid, SYS_getrandom, SYS_getrusage, SYS_uname, SYS_sysinfo,
    SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_times, SYS_chdir, SYS_pselect6,
    SYS_exit, SYS_exit_group,
];

/// What compilers need besides: starting programs, and writing where Landlock allows it.
#[rustfmt::skip]
const BUILDING: &[i64] = &[
    SYS_mmap, SYS_msync, SYS_pwrite64, SYS_ftruncate, SYS_fallocate, SYS_fsync,
    SYS_fdatasync, SYS_flock, SYS_copy_file_range, SYS_mkdirat, SYS_unlinkat, SYS_renameat2,
    SYS_linkat, SYS_symlinkat, SYS_fchdir, SYS_umask, SYS_statfs, SYS_fstatfs,
    SYS_faccessat2, SYS_dup, SYS_dup3, SYS_pipe2, SYS_close_range, SYS_recvfrom,
    SYS_execve, SYS_wait4, SYS_waitid, SYS_set_tid_address, SYS_getppid, SYS_getresuid, SYS_getresgid,
];

/// Older forms of the same calls, which only some processors have.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_FORMS: [&[i64]; 2] = [
    &[SYS_poll, SYS_select, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_time, SYS_arch_prctl],
    &[SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink,
      SYS_pipe, SYS_dup2, SYS_fork, SYS_vfork],
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORMS: [&[i64]; 2] = [&[], &[RENAMEAT]];

/// libc does not name it for every processor.
pub const RENAMEAT: i64 = if cfg!(target_arch = "x86_64") { 264 } else { 38 };

pub fn is_available() -> bool {
    let action = SECCOMP_RET_ERRNO;
    // SAFETY: this operation only reads the integer that the pointer leads to.
    let known = unsafe { syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &raw const action) };
    known == 0 && TargetArch::try_from(ARCH).is_ok()
}

pub fn confine_plugin() -> Result<()> {
    let mut allowed = common()?;
    let writing = O_ACCMODE | O_CREAT | O_TRUNC;
    allowed.extend([
        (SYS_openat, vec![when(2, bits(writing), 0)?]),
        (SYS_clone, vec![when(0, bits(CLONE_THREAD), CLONE_THREAD)?]),
        // `abort` signals its own process. Any other signal would pass for one from outside.
        (
            SYS_tgkill,
            vec![SeccompRule::new(vec![
                condition(0, Eq, std::process::id() as i32)?,
                condition(2, Eq, SIGABRT)?,
            ])?],
        ),
        // The memory limit counts neither shared anonymous memory nor stack-like mappings.
        (
            SYS_mmap,
            vec![
                when(3, bits(MAP_SHARED | MAP_GROWSDOWN), 0)?,
                when(3, bits(MAP_ANONYMOUS | MAP_GROWSDOWN), 0)?,
            ],
        ),
    ]);
    apply(allowed)
}

pub fn confine_build(supervisor: &SyncSender<OwnedFd>, reparenting: bool) -> Result<()> {
    supervise(supervisor, reparenting)?;
    // Before Linux 6.2, Landlock lets a file that is opened only for reading be emptied.
    let opening = |flags| -> Result<_> {
        let writing = |mode| when(flags, bits(O_ACCMODE), mode);
        Ok(vec![when(flags, bits(O_TRUNC), 0)?, writing(O_WRONLY)?, writing(O_RDWR)?])
    };
    let mut allowed = common()?;
    allowed.extend(always(BUILDING).chain(always(OLDER_FORMS[1])));
    let namespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
    allowed.extend([
        // The low byte is the signal that the child's end sends to its parent.
        (
            SYS_clone,
            vec![when(0, bits(namespaces | 0xff), 0)?, when(0, bits(namespaces | 0xff), SIGCHLD)?],
        ),
        (SYS_openat, opening(2)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opening(1)?),
        // Rust starts programs through a connected pair, which can reach nothing else.
        (SYS_socketpair, vec![when(1, bits(0xf), SOCK_SEQPACKET)?]),
        (SYS_ioctl, vec![when(1, Eq, FIONBIO as i32)?, when(1, Eq, FIONREAD as i32)?]),
        // Linkers need to set the modes of their own files, but never to lock the owner out.
        (SYS_fchmod, vec![when(1, bits(0o6600), 0o600)?]),
        (SYS_fchmodat, vec![when(2, bits(0o6700), 0o700)?]),
        #[cfg(target_arch = "x86_64")]
        (SYS_chmod, vec![when(1, bits(0o6700), 0o700)?]),
        // Cargo wakes its own threads with this signal.
        (SYS_tgkill, vec![when(2, Eq, SIGUSR1)?]),
    ]);
    apply(allowed)
}

/// Has the supervisor decide some of the calls that a build's own filter allows.
fn supervise(supervisor: &SyncSender<OwnedFd>, reparenting: bool) -> Result<()> {
    let mut modes = vec![SYS_fchmod, SYS_fchmodat];
    let mut others = vec![SYS_clone, SYS_tgkill, SYS_wait4];
    let mut renames = vec![SYS_renameat2, RENAMEAT];
    #[cfg(target_arch = "x86_64")]
    {
        modes.push(SYS_chmod);
        others.extend([SYS_fork, SYS_vfork]);
        renames.push(SYS_rename);
    }
    // rustc moves its files between folders, which the first Landlock always forbids.
    renames.retain(|_| !reparenting);
    let mut held: Allowed = always(&[modes.clone(), others, renames].concat()).collect();
    held.insert(SYS_rt_sigaction, vec![when(0, Eq, SIGCHLD)?]);

    // seccompiler has no name for this action, so another stands in for it.
    let mut program = compile(held, SeccompAction::Allow, SeccompAction::Trace(0))?;
    for instruction in program.iter_mut().filter(|it| it.k == SECCOMP_RET_TRACE) {
        instruction.k = SECCOMP_RET_USER_NOTIF;
    }
    let program = sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr().cast() };
    // SAFETY: the first call takes integers. The second reads `program`, which outlives it.
    let listener = unsafe {
        prctl(PR_SET_NO_NEW_PRIVS, 1_usize, 0_usize, 0_usize, 0_usize);
        let flags = SECCOMP_FILTER_FLAG_NEW_LISTENER;
        syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &raw const program)
    };
    if listener >= 0 {
        // SAFETY: the descriptor is new, and nothing else owns it.
        return Ok(supervisor.send(unsafe { OwnedFd::from_raw_fd(listener as i32) })?);
    }
    let error = io::Error::last_os_error();
    anyhow::ensure!(matches!(error.raw_os_error(), Some(EBUSY | EINVAL)), error);
    // A process can have one supervisor, and some containers have taken the place. Setting a mode
    // then does nothing, and the host's own count of processes must do.
    let ignore = compile(always(&modes).collect(), SeccompAction::Allow, SeccompAction::Errno(0))?;
    Ok(seccompiler::apply_filter(&ignore)?)
}

fn common() -> Result<Allowed> {
    let mut allowed: Allowed = always(HARMLESS).chain(always(OLDER_FORMS[0])).collect();
    // These would have the kernel send signals, and a lease would stall another process.
    let others = [F_SETOWN, 10 /* F_SETSIG */, 15 /* F_SETOWN_EX */, F_SETLEASE]
        .map(|command| condition(1, Ne, command));
    let others = SeccompRule::new(others.into_iter().collect::<Result<_>>()?)?;
    allowed.extend([
        (SYS_fcntl, vec![others]),
        (SYS_prctl, vec![when(0, Eq, PR_SET_NAME)?, when(0, Eq, PR_GET_NAME)?]),
        // Limits may be read, but not set: the process may belong to root.
        (
            SYS_prlimit64,
            vec![SeccompRule::new(vec![SeccompCondition::new(
                2,
                SeccompCmpArgLen::Qword,
                Eq,
                0,
            )?])?],
        ),
    ]);
    Ok(allowed)
}

fn apply(allowed: Allowed) -> Result<()> {
    // With this error the C library falls back to older calls, as from `clone3`, whose flags no
    // filter can see, to `clone`.
    let refuse = SeccompAction::Errno(ENOSYS as u32);
    Ok(seccompiler::apply_filter(&compile(allowed, refuse, SeccompAction::Allow)?)?)
}

fn compile(calls: Allowed, otherwise: SeccompAction, action: SeccompAction) -> Result<BpfProgram> {
    Ok(SeccompFilter::new(calls, otherwise, action, ARCH.try_into()?)?.try_into()?)
}

fn always(calls: &[i64]) -> impl Iterator<Item = (i64, Vec<SeccompRule>)> {
    calls.iter().map(|&call| (call, Vec::new()))
}

fn when(argument: u8, test: SeccompCmpOp, value: i32) -> Result<SeccompRule> {
    Ok(SeccompRule::new(vec![condition(argument, test, value)?])?)
}

fn condition(argument: u8, test: SeccompCmpOp, value: i32) -> Result<SeccompCondition> {
    Ok(SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, u64::from(value as u32))?)
}

fn bits(mask: i32) -> SeccompCmpOp {
    MaskedEq(u64::from(mask as u32))
}
