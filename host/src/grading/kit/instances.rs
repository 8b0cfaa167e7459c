//! Divides the labelled instances of a `wsd` experiment.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use sensemble_api::Kind;
use serde_json::{Map, Value, json};

use super::jsonl::json_lines;
use super::{DEFAULT_TEST_SHARE, KIT, Kit, PRIVATE};
use crate::datasets::{self, Source, named};
use crate::experiment::Limits;
use crate::experiment::wsd::{Graded, Settings};
use crate::grading::known_keys::known_key;
use crate::input::Decoder;
use crate::input::files::files_under;
use crate::plugins::Resource;
use crate::tasks::wsd::data::{FOLDS, LexicalSample, Prepared, Sampling, Split, bundles};
use crate::tasks::wsd::limits_for;

/// With no `share`, a named set keeps its own test set.
pub fn split(kit: &Kit, share: Option<f64>) -> Result<Vec<String>> {
    let Kit { document, folder, sources } = kit;
    let settings = Settings::read(document)?;
    let (mut source, unlabelled) = (settings.source(document)?, settings.unlabelled(document)?);
    use_own_key(&mut source)?;
    let dataset = datasets::load(&source, settings.language.as_deref())?;
    ensure!(
        dataset.test.is_none() || settings.data.0.name.is_some(),
        document.error(&["data"], "this data has a test set already; give only `train`")
    );
    ensure!(
        !dataset.is_all_words,
        document.error(
            &["data"],
            "an all-words corpus is not divided; give students the experiment with a development set as its `test`, and grade on another"
        )
    );
    let test = dataset.test.filter(|_| share.is_none());
    let corpus = LexicalSample::new(dataset.train, test, &dataset.language);
    let (train, test) = match corpus.test().is_empty() {
        true => divide(&corpus, share.unwrap_or(DEFAULT_TEST_SHARE), settings.seed),
        false => (corpus.train().collect(), corpus.test().collect()),
    };
    ensure!(
        !test.is_empty(),
        "{} has too few separate instances of each word to set any aside; add more, or raise --test-share",
        source.train.display()
    );

    let mut data = json!({"train": "train.jsonl"});
    let decoder = Decoder::new(source.encoding.as_deref())?;
    for (key, path) in [("unlabelled", &unlabelled), ("sensemap", &source.sensemap)] {
        let Some(path) = path else { continue };
        kit.write_twice(&format!("{key}.txt"), decoder.read(path)?.as_bytes())?;
        data[key] = json!(format!("{key}.txt"));
    }
    kit.write_twice("train.jsonl", json_lines(&corpus, &train).as_bytes())?;
    folder.write(&format!("{PRIVATE}/test.jsonl"), json_lines(&corpus, &test))?;

    let resources = copy_resources(kit, &settings, &source.files())?;

    let mut whole = Prepared::read(document, &settings, &source, unlabelled.as_deref())?;
    whole.outer.clear();
    let limits = limits_for(&whole, settings.limits);
    // With no test set, the kit's run does the grader's work once for each fold and once more.
    let at_home = Limits { seconds: limits.seconds.map(|it| it * (FOLDS + 1) as f64), ..limits };
    // Half of the data could be taken for another language than all of it.
    let mut own = Map::from_iter([("language".into(), json!(corpus.language))]);
    own.extend((!resources.is_empty()).then(|| ("resources".into(), json!(resources))));
    if let Some((name, path)) = settings.inventory.as_ref().zip(source.inventory.as_ref()) {
        own.insert("inventory".into(), json!(copy_inventory(kit, name, path)?));
    }
    own.insert("limits".into(), json!(at_home));
    kit.write_experiment(KIT, &data, own.clone())?;
    (data["test"], own["limits"]) = (json!("test.jsonl"), json!(limits));
    kit.write_experiment(PRIVATE, &data, own)?;
    let allowed = format!(
        "{} seconds of processor time and {} MB. A run here cross-validates, which trains {} times \
         as often, so `experiment.yaml` allows that many times as long",
        limits.seconds.unwrap_or_default(),
        limits.memory_mb.unwrap_or_default(),
        FOLDS + 1
    );
    let kind = if settings.grade == Graded::Combiners { Kind::Combiner } else { Kind::Classifier };
    kit.write_starter(kind, "other instances of the same words", &allowed, &resources)?;

    let mut notes = dataset.notes;
    let labels = source.train_key.clone().map_or(source.train_paths(), |key| vec![key]);
    notes.extend(labels.iter().find_map(|file| known_key(file, sources)));
    let guesses = Vec::from_iter(decoder.notes().into_iter().filter(|note| !notes.contains(note)));
    notes.extend(guesses);
    notes.push(format!("The kit has {} instances, and {} are private.", train.len(), test.len()));
    Ok(notes)
}

/// Copies them to both sides, and gives their places there. None may be one of the `secrets`.
fn copy_resources(
    kit: &Kit,
    settings: &Settings,
    secrets: &[PathBuf],
) -> Result<Map<String, Value>> {
    let mut places = Map::new();
    for (at, (name, file)) in settings.resources.iter().enumerate() {
        let key = ["resources", name];
        let file = kit.document.existing(&key, file)?;
        Resource::open(&file, secrets)
            .map_err(|error| kit.document.error(&key, format!("{error:#}")))?;
        // Two may have one file name.
        let place =
            format!("resources/{}-{}", at + 1, file.file_name().unwrap_or_default().display());
        copy_twice(kit, &file, &place)?;
        places.insert(name.clone(), json!(place));
    }
    Ok(places)
}

/// Gives the `inventory` of both sides. A named one is not copied, since anyone can get it.
fn copy_inventory(kit: &Kit, name: &Path, path: &Path) -> Result<String> {
    let name = name.to_string_lossy();
    if named::inventory(&name).is_some_and(|set| set.is_ok()) {
        return Ok(name.into_owned());
    }
    let place =
        |file: &Path| format!("inventory/{}", file.file_name().unwrap_or_default().display());
    files_under(path)?.iter().try_for_each(|file| copy_twice(kit, file, &place(file)))?;
    Ok(if path.is_dir() { "inventory".to_owned() } else { place(path) })
}

fn copy_twice(kit: &Kit, file: &Path, place: &str) -> Result<()> {
    [KIT, PRIVATE].iter().try_for_each(|side| {
        let copy = |mut to| io::copy(&mut File::open(file)?, &mut to).map(drop);
        kit.folder.write_with(&format!("{side}/{place}"), copy)
    })
}

/// The labels inside SENSEVAL-2's English training text are groups of senses, and its key has the senses.
fn use_own_key(source: &mut Source) -> Result<()> {
    const SET: &str = "senseval2-en";
    let beside = source.train.with_file_name("eng-lex-sample.training.key");
    let is_known = named::owner_of(&source.train).is_some_and(|set| set.name == SET);
    let name = source.train.file_name().unwrap_or_default().to_string_lossy();
    if source.train_key.is_none()
        && (is_known || (beside.exists() && name.starts_with("corpus.xml")))
    {
        ensure!(
            beside.exists(),
            "the labels inside {} are groups of senses; use `sensemble split {SET}`, or give a `train_key`",
            source.train.display()
        );
        source.train_key = Some(beside);
    }
    Ok(())
}

/// Each word keeps something to train on, and a group or a set of duplicates stays on one side.
fn divide(corpus: &LexicalSample, share: f64, seed: u64) -> (Vec<usize>, Vec<usize>) {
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
