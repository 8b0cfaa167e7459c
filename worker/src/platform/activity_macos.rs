//! What processes are doing, on macOS.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Activity;

pub fn members(group: i32) -> Vec<i32> {
    let mut processes = vec![0_i32; 4096];
    let size = size_of_val(&processes[..]) as i32;
    // SAFETY: the pointer and size are those of `processes`.
    unsafe { libc::proc_listpgrppids(group, processes.as_mut_ptr().cast(), size) };
    processes.retain(|&process| process > 0);
    processes
}

/// Of all its threads, living and dead.
#[allow(deprecated, reason = "libc would have us take another crate for one call")]
pub fn processor_time(process: i32) -> Option<Duration> {
    let task = task(process)?;
    // On Apple's processors a tick is not a nanosecond.
    let mut tick = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the call fills the struct that the pointer leads to.
    unsafe { libc::mach_timebase_info(&raw mut tick) };
    let ticks = task.pti_total_user + task.pti_total_system;
    Some(Duration::from_nanos(ticks) * tick.numer / tick.denom)
}

pub fn of(processes: &[i32]) -> Activity {
    let tasks = Vec::from_iter(processes.iter().filter_map(|&process| task(process)));
    Activity {
        processes: tasks.len(),
        threads: tasks.iter().map(|task| task.pti_threadnum as usize).sum(),
        memory: 0,
        // This counts the threads that wait for a processor too.
        is_runnable: tasks.iter().any(|task| task.pti_numrunning > 0),
    }
}

pub fn this_thread() -> Option<PathBuf> {
    None
}

pub fn is_runnable(_thread: &Path) -> bool {
    false
}

fn task(process: i32) -> Option<libc::proc_taskinfo> {
    // SAFETY: the struct is plain integers, for which zero is a valid value.
    let mut task: libc::proc_taskinfo = unsafe { std::mem::zeroed() };
    let (buffer, size) = ((&raw mut task).cast(), size_of_val(&task) as i32);
    // SAFETY: `buffer` points at the struct that this flavour of the call fills.
    let filled = unsafe { libc::proc_pidinfo(process, libc::PROC_PIDTASKINFO, 0, buffer, size) };
    (filled == size).then_some(task)
}
