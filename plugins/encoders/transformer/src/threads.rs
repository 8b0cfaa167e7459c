//! Shares numbered jobs among threads, each of which works alone.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use anyhow::Result;
use rayon::ThreadPoolBuilder;

/// The results of `job` for `0..jobs`, in order. Each thread has its own `state`.
///
/// The matrix library splits a product among the threads of the current rayon pool, in a way
/// that can change its last bits. A pool of one for each thread stops that, and is faster too.
pub fn map_on_threads<State, Output: Send>(
    jobs: usize,
    threads: usize,
    state: impl Fn() -> State + Sync,
    job: impl Fn(&mut State, usize) -> Result<Output> + Sync,
) -> Result<Vec<Output>> {
    let next = AtomicUsize::new(0);
    let take_jobs = || -> Result<Vec<(usize, Result<Output>)>> {
        Ok(ThreadPoolBuilder::new().num_threads(1).build()?.install(|| {
            let mut state = state();
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&index| index < jobs)
                .map(|index| (index, job(&mut state, index)))
                .collect()
        }))
    };
    let mut results = Vec::with_capacity(jobs);
    thread::scope(|scope| -> Result<()> {
        let running: Vec<_> =
            (0..threads.max(1).min(jobs)).map(|_| scope.spawn(take_jobs)).collect();
        for thread in running {
            results.extend(thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?);
        }
        Ok(())
    })?;
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
