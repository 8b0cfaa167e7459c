//! Reads plain text a block at a time, so that memory does not grow with it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::input::MAX_FILE;

const BLOCK: usize = 1 << 18;

pub struct Stream(pub BufReader<Box<dyn Read>>);

impl Stream {
    /// The path `-` is standard input.
    pub fn open(path: &Path) -> io::Result<Self> {
        let source: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        Ok(Self(BufReader::with_capacity(BLOCK, source)))
    }

    /// The whole lines that have arrived, after waiting for at least one.
    pub fn next_lines(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = self.0.fill_buf()?.to_vec();
        self.0.consume(bytes.len());
        if bytes.last().is_some_and(|&last| last != b'\n') {
            (&mut self.0).take(MAX_FILE).read_until(b'\n', &mut bytes)?;
        }
        Ok(bytes)
    }

    /// Whether all the rest is UTF-8.
    pub fn is_utf8(&mut self) -> io::Result<bool> {
        loop {
            match str::from_utf8(&self.next_lines()?) {
                Ok("") => return Ok(true),
                Ok(_) => {}
                Err(_) => return Ok(false),
            }
        }
    }
}
