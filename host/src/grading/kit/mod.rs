//! Divides an instructor's labelled data into a kit for students and a private test set.

mod jsonl;

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};

use self::jsonl::json_lines;
use super::known_keys::known_key;
use crate::datasets::{
    self,
    corpus::{self, Candidates},
};
use crate::experiment::{self, Document, Task, to_yaml};
use crate::input::Decoder;
use crate::plugins::Sources;
use crate::store::Staging;
use crate::tasks::classes::divide_gold;
use crate::tasks::wsd::data::{LexicalSample, Sampling, Split, bundles};

const KIT: &str = "kit";
const PRIVATE: &str = "private";
/// The settings that name no file of the instructor's.
const CARRIED: [&str; 8] =
    ["method", "language", "encoder", "encoder_limits", "words", "paper", "limits", "seed"];
/// These may name the instructor's own plugins, and are carried only if there are none.
const CARRIED_IF_STOCK: [&str; 3] = ["classifiers", "metrics", "params"];

/// Writes `kit` and `private`, each with its data and its experiment, and says what it did.
pub fn split(
    document: &Document,
    test_share: f64,
    folder: &Staging,
    sources: &Sources,
) -> Result<Vec<String>> {
    match document.task()? {
        Task::Wsd => split_instances(document, test_share, folder, sources),
        Task::Classes => split_gold(document, test_share, folder, sources),
    }
}

fn split_instances(
    document: &Document,
    share: f64,
    folder: &Staging,
    sources: &Sources,
) -> Result<Vec<String>> {
    let settings = experiment::wsd::Settings::read(document)?;
    let source = settings.source(document)?;
    let dataset = datasets::load(&source, settings.language.as_deref())?;
    ensure!(
        dataset.test.is_none(),
        document.error(&["data"], "this data has a test set already; give only `train`")
    );
    let corpus = LexicalSample::new(dataset.train, None, &dataset.language);
    let (train, test) = divide_instances(&corpus, share, settings.seed);
    ensure!(
        !test.is_empty(),
        "{} has too few separate instances of each word to set any aside; add more, or raise --test-share",
        source.train.display()
    );

    let mut data = json!({"train": "train.jsonl"});
    let decoder = Decoder::new(source.encoding.as_deref())?;
    let others = [("unlabelled", settings.unlabelled(document)?), ("sensemap", source.sensemap)];
    for (key, path) in others.into_iter().filter_map(|(key, path)| Some((key, path?))) {
        write_twice(folder, &format!("{key}.txt"), decoder.read(&path)?.as_bytes())?;
        data[key] = json!(format!("{key}.txt"));
    }
    write_twice(folder, "train.jsonl", json_lines(&corpus, &train).as_bytes())?;
    folder.write(&format!("{PRIVATE}/test.jsonl"), json_lines(&corpus, &test))?;
    // Half of the data could be taken for another language than all of it.
    let mut both = carried(document);
    both.insert("language".into(), json!(corpus.language));
    write_experiment(folder, KIT, "wsd", &data, &both)?;
    data["test"] = json!("test.jsonl");
    write_experiment(folder, PRIVATE, "wsd", &data, &both)?;

    let mut notes = dataset.notes;
    notes.extend(known_key(source.train_key.as_ref().unwrap_or(&source.train), sources));
    let guesses = Vec::from_iter(decoder.notes().into_iter().filter(|note| !notes.contains(note)));
    notes.extend(guesses);
    notes.push(format!("The kit has {} instances, and {} are private.", train.len(), test.len()));
    Ok(notes)
}

/// Each word keeps something to train on, and a group or a set of duplicates stays on one side.
fn divide_instances(corpus: &LexicalSample, share: f64, seed: u64) -> (Vec<usize>, Vec<usize>) {
    let sampling = Sampling { seed, ..Sampling::default() };
    let split = Split::new(corpus, corpus.train(), [], &sampling);
    let (mut train, mut test) = (split.unlabelled, Vec::new());
    for word in &split.lexelts {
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

/// Both sides get the whole corpus, as bare tokens, since its own files may hold the classes.
fn split_gold(
    document: &Document,
    share: f64,
    folder: &Staging,
    sources: &Sources,
) -> Result<Vec<String>> {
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
            let mut list = csv::Writer::from_writer(Vec::new());
            for row in 0..corpus.text.candidates.len() {
                list.write_record([corpus.spelling(row)])?;
            }
            write_twice(folder, "candidates.txt", &list.into_inner()?)?;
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
    let labels = source.gold.as_ref().unwrap_or(&source.corpus[0]);
    let mut notes = corpus.notes;
    notes.extend(known_key(labels, sources));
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
