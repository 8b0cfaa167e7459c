//! Downloads a crate's dependencies, which runs none of its code.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use super::toolchain::{Toolchain, cargo_home};
use crate::plugins::machine::{self, MachineFault};
use crate::text::plain_text;

/// A crate of our own that any registry can satisfy.
const CONTROL: &str = r#"
package = { name = "control", edition = "2024" }
lib.path = "lib.rs"
dependencies.itoa = "1"
workspace = {}
"#;

pub fn fetch(toolchain: &Toolchain, workspace: &Path) -> Result<()> {
    let cargo = |arguments: &[&str], folder: &Path| {
        let mut cargo = toolchain.cargo();
        cargo.args(arguments).env("CARGO_TERM_QUIET", "false").current_dir(folder);
        let output = cargo.output().context("cannot run Cargo").context(MachineFault)?;
        let said = plain_text(String::from_utf8_lossy(&output.stderr).trim_end());
        match output.status.code() {
            Some(code) => Ok((code == 0, said)),
            None => Err(anyhow!("Cargo was ended by {}", output.status).context(MachineFault)),
        }
    };
    let (fetched, complaint) = cargo(&["fetch", "--target=host-tuple"], workspace)?;
    if fetched {
        return Ok(());
    }

    // The complaint may quote the crate, so it proves nothing by itself.
    let unreachable = |said: &str| {
        anyhow!("Cargo cannot reach its registry, which needs the network:\n{said}")
            .context(MachineFault)
    };
    let (is_well_formed, _) = cargo(&["metadata", "--no-deps", "--format-version=1"], workspace)?;
    if is_well_formed {
        let control = tempfile::tempdir_in(workspace).context(MachineFault)?;
        fs::write(control.path().join("Cargo.toml"), CONTROL)?;
        let (resolved, said) = cargo(&["generate-lockfile"], control.path())?;
        // Cargo does not update its index when it has been told to stay offline.
        if !resolved || !said.contains("Updating") {
            return Err(unreachable(&complaint));
        }
        machine::require_room(&cargo_home().join("registry"))?;
        // Crates come from another server than the index does.
        if complaint.contains("failed to download from")
            && cargo(&["update", "--workspace"], workspace)?.0
        {
            return Err(unreachable(&complaint));
        }
    }
    bail!("has dependencies that Cargo cannot fetch:\n{complaint}")
}
