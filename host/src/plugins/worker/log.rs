//! Collects what a worker prints, keeping only the start and the end of a flood.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::text::plain_text;

/// This much is kept from each end.
const KEPT_BYTES: usize = 16 * 1024;

pub struct Log {
    kept: Arc<Mutex<Kept>>,
    ended: Receiver<()>,
}

impl Log {
    /// Reads `output` in the background, so that a worker never waits to print.
    pub fn collect(mut output: impl Read + Send + 'static) -> io::Result<Self> {
        let kept = Arc::new(Mutex::new(Kept::default()));
        let (ending, ended) = mpsc::channel();
        let shared = Arc::clone(&kept);
        thread::Builder::new().spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                shared.lock().unwrap_or_else(PoisonError::into_inner).add(&bytes[..count]);
            }
            drop(ending);
        })?;
        Ok(Self { kept, ended })
    }

    /// The log of a worker that has been killed.
    pub fn text(&self) -> String {
        // Without a sandbox, a child that escaped may hold the pipe open for ever.
        let _ = self.ended.recv_timeout(Duration::from_secs(2));
        self.kept.lock().unwrap_or_else(PoisonError::into_inner).text()
    }
}

#[derive(Default)]
struct Kept {
    start: Vec<u8>,
    dropped: u64,
    end: VecDeque<u8>,
}

impl Kept {
    fn add(&mut self, bytes: &[u8]) {
        let (first, rest) = bytes.split_at(bytes.len().min(KEPT_BYTES - self.start.len()));
        self.start.extend(first);
        self.end.extend(rest);
        let excess = self.end.len().saturating_sub(KEPT_BYTES);
        self.end.drain(..excess);
        self.dropped += excess as u64;
    }

    fn text(&self) -> String {
        let mut bytes = self.start.clone();
        if self.dropped > 0 {
            bytes.extend(format!("\n[{} bytes left out]\n", self.dropped).bytes());
        }
        bytes.extend(&self.end);
        plain_text(&String::from_utf8_lossy(&bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_its_start_and_end_and_counts_the_rest() {
        let flood = b"first".chain(io::repeat(b'x').take(1_000_000)).chain(&b"last"[..]);
        let text = Log::collect(flood).unwrap().text();
        assert!(text.starts_with("firstx") && text.ends_with("xlast"));
        assert!(text.contains("[967241 bytes left out]"));
    }
}
