//! `sensemble completions`: prints a script that lets a shell complete commands.

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;

#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "sensemble", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
