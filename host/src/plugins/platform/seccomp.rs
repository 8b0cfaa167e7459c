//! The system calls that plugins and builds may make. Any other fails with an error.

use std::collections::BTreeMap;
use std::env::consts::ARCH;

use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, Result, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, TargetArch,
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
    SYS_exit, SYS_exit_group,
];

/// What compilers need besides: starting programs, and writing where Landlock allows it.
#[rustfmt::skip]
const BUILDING: &[i64] = &[
    SYS_openat, SYS_mmap, SYS_msync, SYS_pwrite64, SYS_ftruncate, SYS_fallocate, SYS_fsync,
    SYS_fdatasync, SYS_flock, SYS_copy_file_range, SYS_mkdirat, SYS_unlinkat, SYS_renameat2,
    SYS_linkat, SYS_symlinkat, SYS_chdir, SYS_fchdir, SYS_umask, SYS_statfs, SYS_fstatfs,
    SYS_faccessat2, SYS_dup, SYS_dup3, SYS_pipe2, SYS_close_range, SYS_recvfrom,
    SYS_execve, SYS_wait4, SYS_waitid, SYS_set_tid_address, SYS_getppid, SYS_times,
    SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid,
];

/// Older forms of the same calls, which only some processors have.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_FORMS: [&[i64]; 2] = [
    &[SYS_poll, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_time, SYS_arch_prctl],
    &[SYS_open, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink,
      SYS_pipe, SYS_dup2, SYS_fork, SYS_vfork],
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORMS: [&[i64]; 2] = [&[], &[38 /* renameat */]];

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
        // `abort` signals its own process.
        (SYS_tgkill, vec![when(0, Eq, std::process::id() as i32)?]),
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

pub fn confine_build() -> Result<()> {
    let mut allowed = common()?;
    allowed.extend(always(BUILDING).chain(always(OLDER_FORMS[1])));
    let namespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
    allowed.extend([
        (SYS_clone, vec![when(0, bits(namespaces), 0)?]),
        // Rust starts programs through a connected pair, which can reach nothing else.
        (SYS_socketpair, vec![when(1, bits(0xf), SOCK_SEQPACKET)?]),
        (SYS_ioctl, vec![when(1, Eq, FIONBIO as i32)?, when(1, Eq, FIONREAD as i32)?]),
        // Landlock does not cover modes. Linkers need to set them, but never to lock the owner out.
        (SYS_fchmod, vec![when(1, bits(0o6600), 0o600)?]),
        (SYS_fchmodat, vec![when(2, bits(0o6700), 0o700)?]),
        #[cfg(target_arch = "x86_64")]
        (SYS_chmod, vec![when(1, bits(0o6700), 0o700)?]),
        // Cargo wakes its own threads with this signal. From Linux 6.12, Landlock keeps it inside.
        (SYS_tgkill, vec![when(2, Eq, SIGUSR1)?]),
    ]);
    apply(allowed)
}

fn common() -> Result<Allowed> {
    let mut allowed: Allowed = always(HARMLESS).chain(always(OLDER_FORMS[0])).collect();
    // `F_SETOWN` would have the kernel send signals to another process, and a lease would stall one.
    let others =
        [F_SETOWN, 15 /* F_SETOWN_EX */, F_SETLEASE].map(|command| condition(1, Ne, command));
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
    let filter = SeccompFilter::new(allowed, refuse, SeccompAction::Allow, ARCH.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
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
