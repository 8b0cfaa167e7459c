//! Tells a passing failure from a lasting one, and waits before trying again.

use std::io::{ErrorKind, Write, stderr};
use std::time::Duration;
use std::{fmt, thread};

use anyhow::{Error, Result};
use ureq::Body;
use ureq::http::{Response, StatusCode};

/// As in `huggingface_hub`, the waits are 1, 2, 4, 8 and 8 seconds.
const WAITS: [u32; 5] = [1, 2, 4, 8, 8];
const SECOND: Duration = Duration::from_millis(if cfg!(test) { 1 } else { 1000 });
/// If a server asks for more than this, the user had better decide whether to wait.
const LONGEST_WAIT: Duration = Duration::from_secs(300);

/// The context of an error that may pass, after which a download is worth resuming.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("gave up for now; run this again later, and it will resume")
    }
}

/// A server's answer that it is overloaded or broken.
#[derive(Debug)]
struct Busy {
    status: StatusCode,
    retry_after: Option<Duration>,
}

impl fmt::Display for Busy {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the server answers {}", self.status)?;
        let Some(wait) = self.retry_after else { return Ok(()) };
        write!(formatter, ", and asks for a wait of {} s", wait.as_secs())
    }
}

impl std::error::Error for Busy {}

/// Makes an error of a status that is worth another try.
pub(super) fn unless_busy(response: Response<Body>) -> Result<Response<Body>> {
    let status = response.status();
    if !matches!(status.as_u16(), 408 | 429 | 500..) {
        return Ok(response);
    }
    let header = response.headers().get("retry-after");
    let seconds = header.and_then(|value| value.to_str().ok()?.parse().ok());
    Err(Busy { status, retry_after: seconds.map(Duration::from_secs) }.into())
}

/// Repeats `attempt` while it fails for a passing reason. The waits start afresh whenever
/// `progress` reaches a new height, so a long download outlasts any number of breaks.
pub(super) fn persist<T>(
    mut attempt: impl FnMut() -> Result<T>,
    progress: impl Fn() -> u64,
) -> Result<T> {
    let (mut waits, mut highest) = (WAITS.iter(), progress());
    let mut is_retry = false;
    loop {
        let error = match attempt() {
            Err(error) if may_pass(&error, is_retry) => error,
            result => return result,
        };
        if progress() > highest {
            (waits, highest) = (WAITS.iter(), progress());
        }
        let asked = error.downcast_ref::<Busy>().and_then(|busy| busy.retry_after);
        let wait = waits.next().map(|&seconds| (SECOND * seconds).max(asked.unwrap_or_default()));
        let Some(wait) = wait.filter(|&wait| wait <= LONGEST_WAIT) else {
            return Err(error.context(Interrupted));
        };
        writeln!(stderr(), "{error:#}; trying again in {} s", wait.as_secs()).ok();
        thread::sleep(wait);
        is_retry = true;
    }
}

/// A server that cannot be reached at the first try is more likely a wrong address or no network,
/// which the user should hear of at once.
fn may_pass(error: &Error, is_retry: bool) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, TimedOut, UnexpectedEof};
    match error.downcast_ref() {
        Some(ureq::Error::Timeout(ureq::Timeout::Connect)) => is_retry,
        Some(ureq::Error::Timeout(_)) => true,
        Some(ureq::Error::Io(cause)) => {
            let breaks = [BrokenPipe, ConnectionAborted, ConnectionReset, TimedOut, UnexpectedEof];
            is_retry || breaks.contains(&cause.kind())
        }
        Some(ureq::Error::HostNotFound | ureq::Error::ConnectionFailed) => is_retry,
        _ => error.is::<Busy>(),
    }
}
