//! All words against WordNet, without an encoder.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::measure::{Bench, Target};

const WORDS_A_SECOND: f64 = 20_000.0;

pub fn all_words(bench: &mut Bench, data: &Path) -> Result<()> {
    let laptop = Target::SecondsAndMb(60.0, 2048.0);
    bench.time_run("`all-words.yaml`", "experiments/all-words.yaml", "tagger", laptop)?;
    bench.write("one.txt", "He sat on the bank of the river.\n")?;
    let work = "`predict` with that run, one sentence";
    let first = bench.time(work, "predict tagger one.txt", Target::Seconds(3.0))?;

    let news = fs::read_to_string(data.join("news/corpus.txt"))?;
    let lines = Vec::from_iter(news.split_inclusive('\n'));
    for text in [lines[..lines.len() / 10].concat(), lines.concat()] {
        let words = text.split_whitespace().count();
        bench.write("news.txt", &text)?;
        let target = Target::Seconds((first + words as f64 / WORDS_A_SECOND).round());
        bench.time(
            &format!("the same on {words} tokens of news"),
            "predict tagger news.txt",
            target,
        )?;
    }
    Ok(())
}
