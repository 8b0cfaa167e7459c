//! A first run with the encoder, against ONNX Runtime's encoding alone.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::measure::{Bench, Target, printed, run};

pub fn encoder(bench: &mut Bench, python: &Path) -> Result<()> {
    // This builds the encoder and downloads its model.
    run(&mut bench.sensemble("run experiments/quickstart.yaml --set encoder=transformer"))?;
    let mut target = Target::None;
    let packages = "import huggingface_hub, onnx, onnxruntime, safetensors, tokenizers";
    if run(Command::new(python).args(["-c", packages])).is_ok() {
        run(&mut bench.sensemble("run experiments/ilhan-2001.yaml --out windows"))?;
        run(&mut bench.sensemble("export windows --out windows-csv"))?;
        let mut peer = bench.command(python);
        peer.args(["-c", include_str!("onnx_encoder.py"), "windows-csv/instances.csv"]);
        let than = printed(&mut peer)?.trim().parse()?;
        println!("| peer: ONNX Runtime in 8 bits, encoding senseval2-en | {than:.3} | | | |");
        target = Target::Faster { times: 1.5, than };
    } else {
        eprintln!("skipped a peer: {} cannot {packages}", python.display());
    }
    let experiment = "experiments/senseval2-encoder.yaml";
    bench.time_run("`senseval2-encoder.yaml`", experiment, "encoder", target)?;
    Ok(())
}
