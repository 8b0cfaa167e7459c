//! Divides an instructor's labelled data into a kit for students and a private test set.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

use super::classes::divide_gold;
use crate::data::corpus::{self, Candidates};
use crate::data::{self, GLUED, ID_MASK, SATELLITE};
use crate::experiment::{self, Document, Task, to_yaml};
use crate::runs::Staging;
use crate::wsd::{Corpus, Sampling, Split, bundles};

const KIT: &str = "kit";
const PRIVATE: &str = "private";
/// The settings that name no file of the instructor's.
const CARRIED: [&str; 8] =
    ["method", "language", "encoder", "encoder_limits", "words", "paper", "limits", "seed"];
/// These may name the instructor's own plugins, and are carried only if there are none.
const CARRIED_IF_STOCK: [&str; 3] = ["classifiers", "metrics", "params"];

/// Writes `kit` and `private`, each with its data and its experiment, and says what it did.
pub fn split(document: &Document, test_share: f64, folder: &Staging) -> Result<Vec<String>> {
    match document.task()? {
        Task::Wsd => split_instances(document, test_share, folder),
        Task::Classes => split_gold(document, test_share, folder),
    }
}

fn split_instances(document: &Document, share: f64, folder: &Staging) -> Result<Vec<String>> {
    let settings = experiment::wsd::Settings::read(document)?;
    let source = settings.source(document)?;
    let dataset = data::load(&source, settings.language.as_deref())?;
    ensure!(
        dataset.test.is_none(),
        document.error(&["data"], "this data has a test set already; give only `train`")
    );
    let corpus = Corpus::new(dataset.train, None, &dataset.language);
    let (train, test) = divide_instances(&corpus, share, settings.seed);
    ensure!(
        !test.is_empty(),
        "{} has too few separate instances of each word to set any aside; add more, or raise --test-share",
        source.train.display()
    );

    let mut data = json!({"train": "train.jsonl"});
    let others = [("unlabelled", settings.unlabelled(document)?), ("sensemap", source.sensemap)];
    for (key, path) in others.into_iter().filter_map(|(key, path)| Some((key, path?))) {
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        write_twice(folder, &format!("{key}.txt"), &bytes)?;
        data[key] = json!(format!("{key}.txt"));
    }
    write_twice(folder, "train.jsonl", json_lines(&corpus, &train)?.as_bytes())?;
    folder.write(&format!("{PRIVATE}/test.jsonl"), json_lines(&corpus, &test)?)?;
    // Half of the data could be taken for another language than all of it.
    let mut both = carried(document);
    both.insert("language".into(), json!(corpus.language));
    write_experiment(folder, KIT, "wsd", &data, &both)?;
    data["test"] = json!("test.jsonl");
    write_experiment(folder, PRIVATE, "wsd", &data, &both)?;

    let mut notes = dataset.notes;
    notes.extend(super::known_key(source.train_key.as_ref().unwrap_or(&source.train)));
    if corpus.instances.iter().any(|instance| !instance.tags.is_empty()) {
        notes.push("The parts of speech are left out of both folders.".to_owned());
    }
    notes.push(format!("The kit has {} instances, and {} are private.", train.len(), test.len()));
    Ok(notes)
}

/// Each word keeps something to train on, and a group or a set of duplicates stays on one side.
fn divide_instances(corpus: &Corpus, share: f64, seed: u64) -> (Vec<usize>, Vec<usize>) {
    let sampling = Sampling { seed, ..Sampling::default() };
    let split = Split::new(corpus, corpus.train(), [], &sampling);
    let (mut train, mut test) = (split.unlabelled, Vec::new());
    for word in &split.words {
        let count = word.train.len();
        let mut room = ((count as f64 * share).round() as usize).min(count - 1);
        for bundle in bundles(corpus, &word.train) {
            let fits = bundle.len() <= room;
            room -= if fits { bundle.len() } else { 0 };
            let side = if fits { &mut test } else { &mut train };
            side.extend(bundle.iter().map(|&row| word.train[row]));
        }
    }
    train.sort_unstable();
    test.sort_unstable();
    (train, test)
}

fn json_lines(corpus: &Corpus, instances: &[usize]) -> Result<String> {
    let mut lines = String::new();
    for &index in instances {
        let instance = &corpus.instances[index];
        if let Some(sense) = instance.senses.iter().find(|sense| sense.contains('|')) {
            anyhow::bail!(
                "the sense {sense:?} holds a `|`, which parts senses in a table; rename it"
            );
        }
        let mut row = json!({
            "word": instance.lexelt,
            "id": instance.id,
            "sense": instance.senses,
            "text": marked_text(corpus, index),
        });
        if let Some(group) = &instance.group {
            row["group"] = json!(group);
        }
        lines += &format!("{row}\n");
    }
    Ok(lines)
}

/// The first mark in a table is the target, so only satellites after it can be marked.
fn marked_text(corpus: &Corpus, index: usize) -> String {
    let (instance, mut text) = (&corpus.instances[index], String::new());
    for (position, token) in instance.tokens.iter().enumerate() {
        let spelling = corpus.lexicon.spell(token & ID_MASK);
        let would_open_mark = text.ends_with('[') && spelling.starts_with('[');
        if position > 0 && (token & GLUED == 0 || would_open_mark) {
            text.push(' ');
        }
        if position == instance.target || (position > instance.target && token & SATELLITE != 0) {
            text.extend(["[[", spelling, "]]"]);
        } else {
            text += &spelling.replace("[[", "[ [ ");
        }
    }
    text
}

/// Both sides get the whole corpus, as bare tokens, since its own files may hold the classes.
fn split_gold(document: &Document, share: f64, folder: &Staging) -> Result<Vec<String>> {
    let settings = experiment::classes::Settings::read(document)?;
    let source = settings.source(document)?;
    let corpus = corpus::load(&source)?;
    let [private, kit] = divide_gold(&corpus, share, settings.seed);
    ensure!(
        private.len() > 1 && kit.len() > 1,
        document.error(&["data"], "there are too few gold words to divide; give more in `gold`")
    );
    let spellings = &corpus.text.spellings;
    let lines = corpus.text.tokens.split(|word| word.index() == 0).filter(|line| !line.is_empty());
    let spell = |line: &[sensemble_api::Word]| {
        Vec::from_iter(line.iter().map(|word| spellings[word.index()].as_str())).join(" ") + "\n"
    };
    write_twice(folder, "corpus.txt", lines.map(spell).collect::<String>().as_bytes())?;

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
            let words =
                (0..corpus.text.candidates.len()).flat_map(|row| [corpus.spelling(row), "\n"]);
            write_twice(folder, "candidates.txt", words.collect::<String>().as_bytes())?;
            data["candidates"] = json!("candidates.txt");
        }
    }
    for (side, entries) in [(KIT, &kit), (PRIVATE, &private)] {
        let mut table = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
        table.write_record(["class", "word"])?;
        for (word, class) in entries {
            table.write_record([class, &spellings[word.index()]])?;
        }
        folder.write(&format!("{side}/gold.tsv"), table.into_inner()?)?;
        write_experiment(folder, side, "classes", &data, &carried(document))?;
    }
    let labels: &Path = source.gold.as_ref().unwrap_or(&source.corpus[0]);
    let mut notes = corpus.notes;
    notes.extend(super::known_key(labels));
    notes.push(format!("The kit has {} gold words, and {} are private.", kit.len(), private.len()));
    Ok(notes)
}

fn carried(document: &Document) -> Map<String, Value> {
    let mut settings = document.value().as_object().cloned().unwrap_or_default();
    let is_stock = !settings.contains_key("plugins");
    settings.retain(|key, _| {
        CARRIED.contains(&key.as_str()) || (is_stock && CARRIED_IF_STOCK.contains(&key.as_str()))
    });
    settings
}

fn write_experiment(
    folder: &Staging,
    side: &str,
    task: &str,
    data: &Value,
    rest: &Map<String, Value>,
) -> Result<()> {
    let mut text = format!("task: {task}\n{}", to_yaml(&json!({"data": data}))?);
    if !rest.is_empty() {
        text += &to_yaml(rest)?;
    }
    folder.write(&format!("{side}/experiment.yaml"), text)
}

/// Each folder is complete without the other.
fn write_twice(folder: &Staging, name: &str, bytes: &[u8]) -> Result<()> {
    [KIT, PRIVATE].iter().try_for_each(|side| folder.write(&format!("{side}/{name}"), bytes))
}
