//! How one Python plugin's workers are started, and what they may read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use super::Interpreter;
use super::readable::Readable;
use crate::plugins::platform::Policy;

/// These take a second to import, so that is done once, before workers are forked. It happens
/// outside the sandbox, and so only for packages whose import is known to do nothing else.
const PRELOADED: [&str; 4] = ["numpy", "pandas", "scipy", "sklearn"];
const NEVER_PRELOADED: [&str; 7] =
    ["conftest", "distutils", "experimental", "f2py", "setup", "testing", "tests"];

#[derive(Debug)]
pub struct Environment {
    interpreter: Arc<Interpreter>,
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    preloaded: Vec<String>,
    readable: Readable,
}

/// One for each set of packages, so that no plugin is charged the memory of another's.
#[cfg(target_os = "linux")]
pub type Servers = std::sync::Mutex<
    std::collections::BTreeMap<BTreeSet<String>, Arc<crate::plugins::platform::ForkServer>>,
>;

impl Environment {
    pub(super) fn new(
        interpreter: Arc<Interpreter>,
        imports: &BTreeSet<String>,
        readable: Readable,
    ) -> Self {
        let is_plain = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_lowercase()) && !NEVER_PRELOADED.contains(&part)
        };
        let is_preloaded =
            |name: &&String| PRELOADED.contains(&package(name)) && name.split('.').all(is_plain);
        let preloaded = imports.iter().filter(is_preloaded).cloned().collect();
        Self { interpreter, preloaded, readable }
    }

    pub fn policy<'a>(&'a self, own: impl Iterator<Item = &'a Path>, memory_mb: u64) -> Policy {
        let Readable { files, listings } = &self.readable;
        Policy::for_plugin(own.chain(files.iter().map(PathBuf::as_path)), memory_mb)
            .listing(listings)
    }

    pub fn command(&self) -> Command {
        self.interpreter.command()
    }

    #[cfg(target_os = "linux")]
    pub fn fork(
        &self,
        (requests, replies, prints): crate::plugins::runtime::Streams,
    ) -> std::io::Result<crate::plugins::platform::Process> {
        use std::collections::btree_map::Entry;

        let packages = self.preloaded.iter().map(|name| package(name).to_owned()).collect();
        let server =
            match self.interpreter.servers.lock().expect("no holder panics").entry(packages) {
                Entry::Occupied(started) => Arc::clone(started.get()),
                Entry::Vacant(place) => {
                    let mut command = self.command();
                    command.arg("__forks");
                    Arc::clone(place.insert(crate::plugins::platform::ForkServer::start(command)?))
                }
            };
        server.fork(&self.preloaded, [requests.into(), replies.into(), prints.into()])
    }
}

fn package(module: &str) -> &str {
    module.split_once('.').map_or(module, |(package, _)| package)
}
