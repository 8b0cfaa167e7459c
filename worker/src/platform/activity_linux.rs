//! What processes are doing, on Linux.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Activity;

pub fn members(group: i32) -> Vec<i32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    // SAFETY: the call takes and gives plain integers.
    processes.filter(|&process| unsafe { libc::getpgid(process) } == group).collect()
}

/// Of all its threads, living and dead.
pub fn processor_time(process: i32) -> Option<Duration> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each call fills the value that its pointer leads to.
    let is_read = unsafe {
        libc::clock_getcpuclockid(process, &raw mut clock) == 0
            && libc::clock_gettime(clock, &raw mut time) == 0
    };
    is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

pub fn of(processes: &[i32]) -> Activity {
    let mut activity = Activity { processes: processes.len(), ..Activity::default() };
    for process in processes {
        let folder = PathBuf::from(format!("/proc/{process}"));
        let number = |field| stat(&folder, field).and_then(|text| text.parse().ok());
        activity.threads += number(THREADS).unwrap_or(0);
        // SAFETY: the call takes and gives plain integers.
        let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64;
        activity.memory += number(RESIDENT_PAGES).unwrap_or(0) as u64 * page;
        activity.is_runnable = activity.is_runnable
            || match fs::read_dir(folder.join("task")) {
                Ok(threads) => threads.flatten().any(|thread| is_runnable(&thread.path())),
                // What the host cannot see is not held against a plugin.
                Err(error) => super::is_shortage(&error),
            };
    }
    activity
}

/// `getrusage` will not do: a child starts with its parent's peak.
pub fn peak_memory(process: u32) -> Option<u64> {
    let status = fs::read(format!("/proc/{process}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.strip_suffix("kB")?.trim().parse::<u64>().ok()? * 1024)
}

pub fn this_thread() -> Option<PathBuf> {
    fs::canonicalize("/proc/thread-self").ok()
}

pub fn is_runnable(thread: &Path) -> bool {
    stat(thread, STATE).is_some_and(|state| state == "R")
}

/// The status of a process that has ended, and that its parent has yet to wait for.
pub fn wait_status(process: i32) -> Option<i32> {
    stat(Path::new(&format!("/proc/{process}")), EXIT_CODE)?.parse().ok()
}

// Fields as proc_pid_stat(5) numbers them.
const STATE: usize = 3;
const THREADS: usize = 20;
const RESIDENT_PAGES: usize = 24;
const EXIT_CODE: usize = 52;

fn stat(folder: &Path, field: usize) -> Option<String> {
    let line = fs::read(folder.join("stat")).ok()?;
    // The second field is a name in brackets, which the plugin chooses.
    let rest = str::from_utf8(line.rsplit(|&byte| byte == b')').next()?).ok()?;
    rest.split_whitespace().nth(field - STATE).map(str::to_owned)
}
