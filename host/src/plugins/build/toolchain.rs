//! Finds the user's Rust compiler and linker, or says how to install them.

use std::env::{self, consts::EXE_EXTENSION};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

const INSTALL_RUST: &str = if cfg!(windows) {
    "winget install Rustlang.Rustup"
} else {
    "curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh"
};
const INSTALL_LINKER: &str = if cfg!(target_os = "macos") {
    "`xcode-select --install`"
} else {
    "`sudo apt install build-essential` (on Fedora, `sudo dnf install gcc`)"
};

/// What compilers and linkers need to find each other.
const PASSED_VARIABLES: &[&str] = &[
    "PATH",
    "SDKROOT",
    "DEVELOPER_DIR",
    "LIB",
    "INCLUDE",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "SystemRoot",
];

pub struct Toolchain {
    sysroot: PathBuf,
    /// Libraries that one version compiled cannot be linked by another.
    pub version: String,
    /// On Windows rustc finds the linker by itself, and says how to install it.
    linker: Option<PathBuf>,
}

impl Toolchain {
    /// Asks from within `folder`, so that no `rust-toolchain` file near a plugin has a say.
    pub fn find(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let missing = || {
            format!("a plugin's source needs a Rust compiler; install one with `{INSTALL_RUST}`")
        };
        let ask = |rustc: &Path, question: &str| {
            let answer = Command::new(rustc)
                .arg(question)
                .current_dir(folder)
                .output()
                .with_context(|| format!("cannot run {}", rustc.display()))?;
            ensure!(
                answer.status.success(),
                "{} does not work ({}): {}",
                rustc.display(),
                answer.status,
                String::from_utf8_lossy(&answer.stderr).trim()
            );
            Ok(String::from_utf8(answer.stdout)?.trim().to_owned())
        };
        // A fresh installation is not on the PATH until the next terminal opens.
        let rustc = which::which("rustc").or_else(|_| which::which(cargo_home().join("bin/rustc")));
        let sysroot = ask(&rustc.ok().with_context(missing)?, "--print=sysroot")?.into();
        let linker = which::which("cc").ok().and_then(|cc| fs::canonicalize(cc).ok());
        ensure!(
            linker.is_some() || cfg!(windows),
            "a plugin's source needs a linker; install one with {INSTALL_LINKER}"
        );
        let mut toolchain = Self { sysroot, version: String::new(), linker };
        toolchain.version = ask(&toolchain.program("rustc"), "-vV")?;
        Ok(toolchain)
    }

    pub fn rustc(&self) -> Command {
        self.command("rustc")
    }

    pub fn cargo(&self) -> Command {
        let mut cargo = self.command("cargo");
        cargo.env("RUSTC", self.program("rustc")).env("CARGO_HOME", cargo_home());
        cargo.env("CARGO_INCREMENTAL", "0");
        cargo
    }

    /// What a sandboxed build must read. All of `/usr` would be too much: data is kept there too.
    pub fn files(&self) -> Vec<PathBuf> {
        let linker_prefix = self.linker.as_deref().and_then(|cc| cc.parent()?.parent());
        let prefixes = ["/", "/usr", "/usr/local"].map(Path::new).into_iter();
        let prefixes = prefixes.chain([self.sysroot.as_path()]).chain(linker_prefix);
        let parts = ["bin", "lib", "lib64", "libexec", "include"];
        prefixes.flat_map(|prefix| parts.map(|part| prefix.join(part))).collect()
    }

    /// The real program, not rustup's stand-in.
    fn program(&self, name: &str) -> PathBuf {
        let path = self.sysroot.join("bin").join(name).with_extension(EXE_EXTENSION);
        if path.is_file() { path } else { name.into() }
    }

    fn command(&self, name: &str) -> Command {
        let mut command = Command::new(self.program(name));
        command.envs(PASSED_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?))));
        command
    }
}

pub fn cargo_home() -> PathBuf {
    let usual = || env::home_dir().unwrap_or_default().join(".cargo");
    crate::plugins::installation::named_by("CARGO_HOME").unwrap_or_else(usual)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_compiler_is_found_before_anything_has_been_built() {
        let cache = tempfile::tempdir().unwrap();
        let toolchain = Toolchain::find(&cache.path().join("builds")).unwrap();
        assert!(toolchain.version.starts_with("rustc "));
    }
}
