//! What is timed, and against which targets.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::inputs::{self, Shape, USUAL};
use crate::measure::{Bench, Target, run};

const INSTANT: Target = Target::Seconds(0.3);

pub struct Peers {
    pub folder: PathBuf,
    pub python: PathBuf,
}

pub fn small(bench: &mut Bench) -> Result<()> {
    bench.time("`plugins`", "plugins", INSTANT)?;
    bench.time("`data list`", "data list", INSTANT)?;
    bench.time_run("`quickstart.yaml`", "experiments/quickstart.yaml", "quick", INSTANT)?;
    bench.time_run(
        "`quickstart-classes.yaml`",
        "experiments/quickstart-classes.yaml",
        "quick-classes",
        INSTANT,
    )?;
    bench.time_run(
        "`learning-curve.yaml`, 15 runs",
        "experiments/learning-curve.yaml",
        "curve",
        Target::None,
    )?;
    bench.time(
        "`predict`, the sample",
        "predict quick experiments/sample/test.xml",
        Target::Seconds(1.0),
    )?;
    write_drop_in(bench)?;
    bench.time("`check`, a drop-in", "check mine.rs", Target::None)?;
    Ok(())
}

/// Writes `mine.rs` and compiles it once, so that the API's first build is not timed.
fn write_drop_in(bench: &Bench) -> Result<()> {
    run(&mut bench.sensemble("new classifier mine"))?;
    fs::rename(bench.folder().join("plugins/mine.rs"), bench.folder().join("mine.rs"))?;
    run(&mut bench.sensemble("plugins --plugins mine.rs"))
}

/// Times a peer in its data's folder, and gives the target of being `times` faster.
fn peer(
    bench: &mut Bench,
    peers: Option<&Peers>,
    data: &Path,
    call: &str,
) -> Result<impl Fn(f64) -> Target + use<>> {
    let mut than = None;
    if let (Some(Peers { folder, python }), Some((script, arguments))) =
        (peers, call.split_once(' '))
    {
        let mut command = Command::new(python);
        command.arg(folder.join(script)).args(arguments.split(' ')).current_dir(data);
        let work =
            format!("peer: `{script}` on {}", data.file_name().unwrap_or_default().display());
        than = Some(bench.time_after(&work, &mut command, Target::None, |_, _| Ok(()))?);
    }
    Ok(move |times| than.map_or(Target::None, |than| Target::Faster { times, than }))
}

pub fn papers(bench: &mut Bench, data: &Path, peers: Option<&Peers>) -> Result<()> {
    let call = "sklearn_ensemble.py corpus.xml.gz eng-lex-sample.training.key eng-lex-samp.evaluation.xml key";
    let faster = peer(bench, peers, &data.join("senseval2-en"), call)?;
    bench.time_run("`ilhan-2001.yaml`", "experiments/ilhan-2001.yaml", "ilhan", faster(35.0))?;
    bench.time_run("`senseval2.yaml`", "experiments/senseval2.yaml", "default", faster(20.0))?;
    for set in ["senseval2-es", "coarsewsd20", "nltk-senseval"] {
        bench.time_run(
            &format!("the default on `{set}`"),
            &format!("experiments/senseval2.yaml --set data={set}"),
            set,
            Target::None,
        )?;
    }

    let faster = peer(
        bench,
        peers,
        &data.join("atis"),
        "numpy_induction.py corpus.txt classes.tsv freq3,bigram --margin 5",
    )?;
    bench.time_run(
        "`iosif-2006-atis.yaml`",
        "experiments/iosif-2006-atis.yaml",
        "iosif",
        faster(10.0),
    )?;
    bench.time_run("`atis.yaml`", "experiments/atis.yaml", "atis", Target::None)?;

    let call = "numpy_induction.py corpus.txt classes.tsv bin50,bin10,bin2 --margin 10 --gold-only --cross-lines";
    let faster = peer(bench, peers, &data.join("news"), call)?;
    let (paper, default) = (
        "experiments/iosif-2006-news.yaml --set data=news",
        "experiments/atis.yaml --set data=news",
    );
    let (gold, commonest) = ("--set data.candidates=gold", "--set data.max_candidates=9645");
    bench.time_run(
        "the paper's news settings",
        &format!("{paper} {gold}"),
        "news",
        faster(10.0),
    )?;
    bench.time_run("the default on news", &format!("{default} {gold}"), "news", Target::None)?;
    let large = Target::SecondsAndMb(30.0, 2048.0);
    bench.time_run(
        "9,645 news words, the paper's method",
        &format!("{paper} {commonest}"),
        "news",
        large,
    )?;
    bench.time_run(
        "9,645 news words, the default",
        &format!("{default} {commonest}"),
        "news",
        large,
    )?;
    bench.time("`similar`, among 9,645 words", "similar news wheat", INSTANT)?;
    Ok(())
}

pub fn commands(bench: &mut Bench, data: &Path) -> Result<()> {
    run(&mut bench.sensemble("run experiments/ilhan-2001.yaml --out a"))?;
    run(&mut bench.sensemble("run experiments/senseval2.yaml --out b"))?;
    bench.time(
        "`senseval2.yaml` from the cache",
        "run experiments/senseval2.yaml --out b --force",
        Target::None,
    )?;
    let mut score = bench.sensemble("score b/answers/ensemble.txt");
    bench.time_after(
        "`score`",
        score.arg(data.join("senseval2-en/key")),
        INSTANT,
        |_, _| Ok(()),
    )?;
    bench.time("`board`, two runs", "board a b", INSTANT)?;
    bench.time("`compare`, two runs", "compare a b", INSTANT)?;
    let mut export = bench.sensemble("export b --out csv");
    bench.time_after("`export`", &mut export, Target::None, |bench, _| {
        let _ = fs::remove_dir_all(bench.folder().join("csv"));
        Ok(())
    })?;

    // Each news sentence is given one marked target.
    const SENTENCES: usize = 50_000;
    let news = fs::read_to_string(data.join("news/corpus.txt"))?;
    let lexelts = fs::read_to_string(bench.folder().join("b/answers/ensemble.txt"))?;
    let words = lexelts.lines().filter_map(|line| line.split('.').next()).cycle();
    let sentences =
        news.lines().cycle().zip(words).map(|(line, word)| format!("{line} [[{word}]]\n"));
    let sentences: Vec<String> = sentences.take(SENTENCES).collect();
    bench.write("one.txt", &sentences[0])?;
    bench.write("many.txt", &sentences.concat())?;
    let first = bench.time("`predict`, one sentence", "predict b one.txt", Target::Seconds(1.0))?;
    bench.time(
        "`predict`, 50,000 sentences",
        "predict b many.txt",
        Target::Seconds(first + SENTENCES as f64 / 10_000.0),
    )?;

    write_drop_in(bench)?;
    let source = fs::read_to_string(bench.folder().join("mine.rs"))?;
    let mut edited = bench.sensemble("run experiments/senseval2.yaml --plugins mine.rs");
    bench.time_after(
        "from an edit of a drop-in to its score",
        &mut edited,
        Target::Seconds(5.0),
        |bench, edit| {
            let stamp = format!("{}_{edit}", std::process::id());
            bench.write(
                "mine.rs",
                &format!("{source}\n#[unsafe(no_mangle)]\nfn edit_{stamp}() {{}}\n"),
            )
        },
    )?;
    Ok(())
}

/// Very many words, about each of which almost nothing is known.
fn sparse_shapes(bench: &mut Bench) -> Result<()> {
    let shape = Shape { words: 20_000, instances: 5, tokens: 25, senses: 3 };
    let table = inputs::table(shape, shape.instances, 1);
    let is_kept = |&(row, _): &(usize, &str)| row == 0 || (row - 1) % 5 <= (row - 1) / 5 % 5;
    let rows = table.split_inclusive('\n').enumerate().filter(is_kept);
    bench.write("train.csv", &String::from_iter(rows.map(|(_, row)| row)))?;
    bench.write("test.csv", &inputs::table(shape, 1, 2))?;
    let word = |at| format!("w{at}{}", if at % 20 == 19 { '\n' } else { ' ' });
    bench.write("corpus.txt", &String::from_iter((0..60_000).map(word)))?;
    bench.write("once.yaml", "task: classes\nmetrics: [bigram]\ndata: {corpus: corpus.txt}\n")?;
    for (work, experiment) in [
        ("generated `wsd`: 20,000 words of 1 to 5 instances", "scale.yaml"),
        ("generated `classes`: `bigram` on 60,000 words that occur once", "once.yaml"),
    ] {
        bench.time_run(work, experiment, "scale", Target::SecondsAndMb(10.0, 1536.0))?;
        bench.weigh_report("scale", 5.0)?;
    }
    Ok(())
}

pub fn scale(bench: &mut Bench) -> Result<()> {
    bench.write(
        "scale.yaml",
        "task: wsd\nlanguage: en\ndata: {train: train.csv, test: test.csv}\n",
    )?;
    sparse_shapes(bench)?;
    let shapes = [
        ("730 words", Shape { words: 10 * USUAL.words, ..USUAL }),
        ("50,000 instances of one word", Shape { words: 1, instances: 50_000, ..USUAL }),
        ("contexts of 1,250 tokens", Shape { tokens: 10 * USUAL.tokens, ..USUAL }),
        ("100 senses a word", Shape { senses: 10 * USUAL.senses, ..USUAL }),
        ("the usual size", USUAL),
    ];
    for (work, shape) in shapes {
        bench.write("train.csv", &inputs::table(shape, shape.instances, 1))?;
        bench.write("test.csv", &inputs::table(shape, shape.instances / 2, 2))?;
        bench.time_run(&format!("generated `wsd`: {work}"), "scale.yaml", "scale", Target::None)?;
    }

    let paper = fs::read_to_string(bench.folder().join("experiments/ilhan-2001.yaml"))?;
    let names = paper.lines().filter_map(|line| line.strip_prefix("  - "));
    let copies = names.flat_map(|name| {
        (0..10).map(move |copy| format!("  - {{plugin: {name}, as: {name}-{copy}}}\n"))
    });
    let settings = fs::read_to_string(bench.folder().join("scale.yaml"))?;
    bench.write("crowd.yaml", &format!("{settings}classifiers:\n{}", String::from_iter(copies)))?;
    bench.time_run("generated `wsd`: 230 classifiers", "crowd.yaml", "scale", Target::None)?;

    bench.write(
        "classes.yaml",
        "task: classes\ndata: {corpus: corpus.txt, max_candidates: 2000}\n",
    )?;
    for millions in [1, 10] {
        bench.write("corpus.txt", &inputs::corpus(millions * 1_000_000))?;
        let size = format!("{millions} million tokens");
        bench.time_run(
            &format!("generated `classes`: {size}"),
            "classes.yaml",
            "scale",
            Target::None,
        )?;
        let unlabelled = "scale.yaml --set data.unlabelled=corpus.txt";
        bench.time_run(
            &format!("generated `wsd`: {size} unlabelled"),
            unlabelled,
            "scale",
            Target::None,
        )?;
    }
    Ok(())
}
