//! Times every command as a whole process, with isolation on and the cache off.
//!
//! After `cargo build --release --workspace`:
//! `cargo bench --workspace --bench commands -- [GROUP]... [--peers DIR]`

mod all_words;
mod encoder;
mod few_labels;
mod groups;
mod growth;
mod inputs;
mod measure;
mod python;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use measure::Bench;

#[derive(Parser)]
struct Args {
    /// What to time [default: everything]
    groups: Vec<Group>,
    /// The absolute path of a folder with sklearn_ensemble.py and numpy_induction.py
    #[arg(long, value_name = "DIR")]
    peers: Option<PathBuf>,
    /// The interpreter for the peers and for Python plugins
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Group {
    /// The quick starts and a student's edit loop
    Small,
    /// The papers' experiments, against the peers
    Papers,
    /// The commands that read a finished run
    Commands,
    /// All words against WordNet, and tagging raw text
    AllWords,
    /// A first run with the encoder, against ONNX Runtime if the interpreter has it
    Encoder,
    /// Python plugins and the module, if the interpreter has the package and scikit-learn
    Python,
    /// Generated data at ten times the usual size in each direction
    Scale,
    /// Each reader and command on ten times its usual input
    Growth,
    /// Accuracy and calibration on one word with 10, 30 or all labels
    FewLabels,
}

fn main() -> Result<ExitCode> {
    let args = Args::parse();
    let peers = args.peers.map(|folder| groups::Peers { folder, python: args.python.clone() });
    let data = std::env::var_os("SENSEMBLE_DATA").map(PathBuf::from);
    let mut bench = Bench::new()?;
    let wanted = |group: &&Group| args.groups.is_empty() || args.groups.contains(group);
    for group in Group::value_variants().iter().filter(wanted) {
        match (group, &data) {
            (Group::Small, _) => groups::small(&mut bench)?,
            (Group::Scale, _) => groups::scale(&mut bench)?,
            (Group::Growth, _) => growth::growth(&mut bench)?,
            (Group::Encoder, Some(_)) => encoder::encoder(&mut bench, &args.python)?,
            (Group::Papers, Some(data)) => groups::papers(&mut bench, data, peers.as_ref())?,
            (Group::Commands, Some(data)) => groups::commands(&mut bench, data)?,
            (Group::AllWords, Some(data)) => all_words::all_words(&mut bench, data)?,
            (Group::Python, Some(_)) => python::python(&mut bench, &args.python)?,
            (Group::FewLabels, Some(_)) => few_labels::few_labels(&mut bench)?,
            (_, None) => eprintln!("skipped a group: SENSEMBLE_DATA is not set"),
        }
    }
    Ok(if bench.misses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
