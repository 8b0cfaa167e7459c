//! Plugins in Python, on SENSEVAL-2.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::measure::{Bench, Target, printed, run};

const SVM: &str = "import sensemble
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

class Words(sensemble.Estimator):
    def estimator(self):
        return make_pipeline(TfidfVectorizer(), LinearSVC())
";

pub fn python(bench: &mut Bench, interpreter: &Path) -> Result<()> {
    if run(Command::new(interpreter).args(["-c", "import sensemble._native, sklearn"])).is_err() {
        eprintln!("skipped a group: {} lacks sensemble or scikit-learn", interpreter.display());
        return Ok(());
    }
    edit_to_score(bench, interpreter)?;
    svm_against_a_script(bench, interpreter)?;
    through_the_module(bench, interpreter)
}

/// Each time includes the interpreter's start.
fn through_the_module(bench: &mut Bench, interpreter: &Path) -> Result<()> {
    let predict = "load('module').predict(['The band played on the far side of the bar.']";
    let calls = [
        ("`sensemble.run`, the quick start", "run('experiments/quickstart.yaml', cache=False)"),
        (
            "`sensemble.run`, `senseval2.yaml`",
            "run('experiments/senseval2.yaml', out='module', force=True, cache=False)",
        ),
        ("`Run.board`", "load('module').board()"),
        ("`Run.predict`, one sentence", &format!("{predict})")),
        ("`Run.predict`, 5,000 sentences", &format!("{predict} * 5000)")),
        ("`Run.predict`, 50,000 sentences", &format!("{predict} * 50000)")),
    ];
    for (work, call) in calls {
        let mut command = bench.command(interpreter);
        command.args(["-c", &format!("import sensemble; sensemble.{call}")]);
        bench.time_after(work, &mut command, Target::None, |_, _| Ok(()))?;
    }
    Ok(())
}

fn senseval2(bench: &Bench, interpreter: &Path, more: &str) -> Command {
    let mut command = bench.sensemble(&format!("run experiments/senseval2.yaml {more}"));
    command.env("SENSEMBLE_PYTHON", interpreter);
    command
}

fn edit_to_score(bench: &mut Bench, interpreter: &Path) -> Result<()> {
    let scaffold = include_str!("../../host/templates/classifier.py");
    let mut edited = senseval2(bench, interpreter, "--plugins mine.py");
    bench.write("mine.py", scaffold)?;
    run(&mut edited)?;
    let work = "from an edit of the Python scaffold to its score";
    bench.time_after(work, &mut edited, Target::Seconds(3.0), |bench, edit| {
        bench.write("mine.py", &format!("{scaffold}\nEDIT = {edit}\n"))
    })?;
    Ok(())
}

fn svm_against_a_script(bench: &mut Bench, interpreter: &Path) -> Result<()> {
    bench.write("words.py", SVM)?;
    let alone = "--plugins words.py --set classifiers=[] --no-cache --out words --force";
    let mut plugin = senseval2(bench, interpreter, alone);
    run(&mut plugin)?;
    run(&mut bench.sensemble("export words --out words-csv"))?;

    let mut script = Command::new(interpreter);
    script.args(["-c", include_str!("plain_svm.py"), "words-csv/instances.csv"]);
    script.current_dir(bench.folder()).env("OPENBLAS_NUM_THREADS", "1").env("OMP_NUM_THREADS", "1");
    let printed = printed(&mut script)?;
    let own = fs::read_to_string(bench.folder().join("words/answers/words.txt"))?;
    let (own, other) = (BTreeSet::from_iter(own.lines()), BTreeSet::from_iter(printed.lines()));
    let same = own.intersection(&other).count();

    let work = "tf-idf and a linear SVM in a plain script";
    let than = bench.time_after(work, &mut script, Target::None, |_, _| Ok(()))?;
    let work = format!("the same as a plugin, where {same} of {} answers agree", own.len());
    bench.time_after(&work, &mut plugin, Target::Faster { times: 1.0, than }, |_, _| Ok(()))?;
    Ok(())
}
