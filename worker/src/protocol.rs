//! The messages between the host and a worker.
//!
//! The host sends a [`Setup`], then an empty frame to begin the task, and then requests. The worker
//! answers each with one frame. A frame is a tag, a length and that many bytes.
//!
//! Only the answer to the setup comes before a plugin is loaded. The plugin can forge any other.

use std::ffi::OsString;
use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

use crate::platform::Policy;

/// The Python package is installed apart from the program, and must have the same.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// How an error that stands for a Python exception begins. Its traceback follows the first line.
pub const RAISED: &str = "raised";

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub policy: Policy,
    pub task: Task,
}

#[derive(Serialize, Deserialize)]
pub enum Task {
    Describe {
        library: OsString,
    },
    Validate {
        library: OsString,
        params: String,
    },
    /// Runs a Python file's own tests, and answers with their number.
    Test {
        library: OsString,
    },
    Serve {
        library: OsString,
        params: String,
        inputs: Vec<OsString>,
    },
    /// Runs a compiler, or a plugin's unit tests, and answers with whether it succeeded.
    Execute {
        program: OsString,
        args: Vec<OsString>,
        env: Vec<(OsString, OsString)>,
        folder: OsString,
    },
}

/// What a frame holds. With any tag but `DATA`, its bytes are an error message.
pub mod tag {
    pub const DATA: u8 = 0;
    pub const PLUGIN_ERROR: u8 = 1;
    pub const LOAD_ERROR: u8 = 2;
    pub const SYSTEM_ERROR: u8 = 3;
}

pub struct Frame {
    pub tag: u8,
    pub bytes: Vec<u8>,
}

impl Frame {
    pub fn data(bytes: Vec<u8>) -> Self {
        Self { tag: tag::DATA, bytes }
    }

    pub fn error(tag: u8, message: impl ToString) -> Self {
        Self { tag, bytes: message.to_string().into_bytes() }
    }

    pub fn write(&self, to: &mut impl Write) -> io::Result<()> {
        to.write_all(&[self.tag])?;
        to.write_all(&(self.bytes.len() as u64).to_le_bytes())?;
        to.write_all(&self.bytes)?;
        to.flush()
    }

    /// A plugin can write anything here, so the length is checked before it is believed.
    pub fn read(from: &mut impl Read, most_bytes: u64) -> io::Result<Self> {
        let mut header = [0; 9];
        from.read_exact(&mut header)?;
        let [tag, length @ ..] = header;
        let length = u64::from_le_bytes(length);
        if tag > tag::SYSTEM_ERROR {
            return Err(io::ErrorKind::InvalidData.into());
        }
        if length > most_bytes {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = vec![0; length as usize];
        from.read_exact(&mut bytes)?;
        Ok(Self { tag, bytes })
    }
}
