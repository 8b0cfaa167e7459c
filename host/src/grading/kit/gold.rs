//! Divides the gold words of a `classes` experiment.

use anyhow::{Result, ensure};
use sensemble_api::Kind;
use serde_json::{Map, json};

use super::{KIT, Kit, PRIVATE};
use crate::datasets::corpus::{self, Candidates};
use crate::experiment;
use crate::grading::known_keys::known_key;
use crate::tasks::classes::divide_gold;

/// Both sides get the whole corpus, as bare tokens, since its own files may hold the classes.
pub fn split(kit: &Kit, share: f64) -> Result<Vec<String>> {
    let Kit { document, folder, sources } = kit;
    let settings = experiment::classes::Settings::read(document)?;
    let source = settings.source(document)?;
    let corpus = corpus::load(&source)?;
    let [private, given] = divide_gold(&corpus, share, settings.seed);
    ensure!(
        private.len() > 1 && given.len() > 1,
        document.error(&["data"], "there are too few gold words to divide; give more in `gold`")
    );
    let spellings = &corpus.text.spellings;
    let lines = corpus.text.tokens.split(|word| word.index() == 0).filter(|line| !line.is_empty());
    let spell = |line: &[sensemble_api::Word]| {
        Vec::from_iter(line.iter().map(|word| spellings[word.index()].as_str())).join(" ") + "\n"
    };
    kit.write_twice("corpus.txt", lines.map(spell).collect::<String>().as_bytes())?;

    let mut data = json!({
        "corpus": "corpus.txt",
        "gold": "gold.tsv",
        "tokenised": true,
        "min_count": source.min_count,
        "max_candidates": source.max_candidates,
    });
    match source.candidates {
        Candidates::All => {}
        Candidates::Gold => data["candidates"] = json!("gold"),
        Candidates::Listed(_) => {
            let mut list = csv::Writer::from_writer(Vec::new());
            for row in 0..corpus.text.candidates.len() {
                list.write_record([corpus.spelling(row)])?;
            }
            kit.write_twice("candidates.txt", &list.into_inner()?)?;
            data["candidates"] = json!("candidates.txt");
        }
    }
    for (side, entries) in [(KIT, &given), (PRIVATE, &private)] {
        let mut table = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
        table.write_record(["class", "word"])?;
        for (word, class) in entries {
            table.write_record([class, &spellings[word.index()]])?;
        }
        folder.write(&format!("{side}/gold.tsv"), table.into_inner()?)?;
        kit.write_experiment(side, &data, Map::new())?;
    }
    kit.write_starter(
        Kind::Metric,
        "other gold words of the same corpus",
        "the same limits as here",
        &Map::new(),
    )?;
    let labels = source.gold.as_ref().unwrap_or(&source.corpus[0]);
    let mut notes = corpus.notes;
    notes.extend(known_key(labels, sources));
    notes.push(format!(
        "The kit has {} gold words, and {} are private.",
        given.len(),
        private.len()
    ));
    Ok(notes)
}
