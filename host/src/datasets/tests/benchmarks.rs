//! The readers and the scorer on the real benchmark sets, where `SENSEMBLE_DATA` holds them.

use std::collections::BTreeSet;

use super::*;
use crate::evaluation::scorer::{Grain, parse_answers, score};

fn skipped() -> bool {
    let skipped = std::env::var_os("SENSEMBLE_DATA").is_none();
    if skipped {
        // Unlike `eprintln!`, this is shown for a test that passes.
        writeln!(std::io::stderr(), "skipped: SENSEMBLE_DATA is not set").unwrap();
    }
    skipped
}

#[test]
fn every_named_set_is_read_whole() {
    if skipped() {
        return;
    }
    for (name, language, words, train, test) in [
        ("senseval2-en", "en", 73, 8611, 4328),
        ("senseval2-es", "es", 39, 4480, 2225),
        ("nltk-senseval", "en", 4, 15225, 0),
        ("coarsewsd20", "en", 20, 23370, 10196),
    ] {
        let data = load(&named::wsd_source(name).unwrap(), None).unwrap();
        let labelled = |instances: &Instances| {
            instances.items.iter().filter(|item| !item.senses.is_empty()).count()
        };
        let lexelts: BTreeSet<_> = data.train.items.iter().map(|item| &item.lexelt).collect();
        assert_eq!(
            (
                data.language.code(),
                lexelts.len(),
                labelled(&data.train),
                data.test.as_ref().map_or(0, labelled)
            ),
            (language, words, train, test)
        );
    }
}

#[test]
fn the_scorer_reproduces_the_official_scores() {
    if skipped() {
        return;
    }
    let folder = named::folder("senseval2-en").unwrap();
    let Ok(official) = read_text(&folder.join("official-scores.tsv")) else {
        return writeln!(std::io::stderr(), "skipped: the set has no official-scores.tsv").unwrap();
    };
    let key = Key::read(&folder.join("key")).unwrap();
    let map = SenseMap::read(&folder.join("sensemap"), &Decoder::default()).unwrap();
    for row in official.lines().skip(1) {
        let (system, cells) = row.split_once('\t').unwrap();
        let text = read_text(&folder.join(format!("answers/{system}.gz"))).unwrap();
        let answers = parse_answers(&text, system).unwrap();
        let [fine, coarse, mixed] = [Grain::Fine, Grain::Coarse, Grain::Mixed]
            .map(|grain| score(&answers, &key, grain, &map).unwrap());
        let ours = [fine.attempted, fine.correct, coarse.correct, mixed.correct];
        for (cell, ours) in cells.split('\t').zip(ours).filter(|(cell, _)| !cell.is_empty()) {
            assert!(
                (cell.parse::<f64>().unwrap() - ours).abs() <= 0.01 + 1e-9,
                "{system}: {ours} is not {cell}"
            );
        }
    }
}
