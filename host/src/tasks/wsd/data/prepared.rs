//! An experiment's data, read and divided.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use sensemble_api::wire;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::copies::copies_among;
use super::lexelt::Lexelt;
use super::sample::LexicalSample;
use super::split::{Sampling, Split};
use super::summary::{DataSummary, Evaluation};
use crate::datasets::{self, Dataset, SenseMap, Source};
use crate::experiment::wsd::Settings;
use crate::experiment::{Document, suggestion};
use crate::text::{citation_form, note};

pub struct Prepared {
    pub sample: LexicalSample,
    pub sensemap: Option<SenseMap>,
    /// All training data, with the test set if there is one.
    pub split: Split,
    /// The splits of an outer cross-validation, if there is no test set.
    pub outer: Vec<Split>,
    /// The instances that systems are scored on.
    pub test: Vec<usize>,
    /// Those of them that are copies of training instances, sorted.
    pub copies: Vec<usize>,
    pub evaluation: Evaluation,
    pub summary: DataSummary,
}

impl Prepared {
    pub fn read(
        document: &Document,
        settings: &Settings,
        source: &Source,
        unlabelled: Option<&Path>,
    ) -> Result<Self> {
        let Dataset {
            language,
            train,
            test,
            sensemap,
            dictionary,
            is_all_words,
            guesses,
            mut notes,
            ..
        } = datasets::load(source, settings.language.as_deref())?;
        let test = test.filter(|_| !settings.data.0.cross_validate);
        tracing::debug!("read the data");
        let has_test_set = test.is_some();
        let mut sample = LexicalSample::new(train, test, &language);
        sample.is_all_words = is_all_words;
        if let Some(dictionary) = dictionary {
            sample.add_dictionary(dictionary, &language);
        }
        if let Some(path) = unlabelled {
            let decoder = crate::input::Decoder::new(source.encoding.as_deref())?;
            sample.add_unlabelled(&decoder.read(path)?, &language);
            notes.extend(decoder.notes());
        }
        let lexelts = settings
            .words
            .as_deref()
            .map(|words| lexelts_named(words, &sample, document))
            .transpose()?;
        let sampling =
            Sampling { seed: settings.seed, fraction: settings.fraction.unwrap_or(1.0), lexelts };
        let split = Split::new(&sample, sample.train(), sample.test(), &sampling);

        tracing::debug!("stemmed the text and dealt the folds");

        let is_labelled = |&index: &usize| !sample.instances[index].senses.is_empty();
        let outer = if has_test_set || split.lexelts.is_empty() {
            Vec::new()
        } else {
            Split::outer(&sample, &sampling)
        };
        let mut test: Vec<usize> = match has_test_set {
            true => sample.test().collect(),
            false => outer
                .iter()
                .flat_map(|split| &split.lexelts)
                .flat_map(|lexelt| lexelt.test.clone())
                .collect(),
        };
        test.retain(|&index| sampling.includes(&sample.instances[index].lexelt));
        let evaluation = match (has_test_set, test.iter().any(is_labelled)) {
            (false, true) => Evaluation::CrossValidation,
            (true, true) => Evaluation::TestSet,
            (_, false) => Evaluation::Unscored,
        };
        let of_word = |lexelt: &Lexelt| copies_among(&sample, &lexelt.train, &lexelt.test);
        let mut copies: Vec<usize> =
            split.lexelts.iter().flat_map(of_word).filter(is_labelled).collect();
        copies.sort_unstable();
        notes.extend(too_few_note(&split));
        notes.extend(note(
            "Test instances that are copies of training instances, which flatters the test figures",
            copies.iter().map(|&index| sample.instances[index].id.as_str()),
        ));

        let files = [Some(&source.train), source.test.as_ref(), source.inventory.as_ref()];
        let file = files.into_iter().flatten().find_map(|file| file.file_name());
        let file_name = || file.unwrap_or_default().to_string_lossy().into_owned();
        let train = || split.lexelts.iter().flat_map(|lexelt| lexelt.train.iter().copied());
        let outer_folds: Vec<u64> = outer.iter().map(|split| folds_hash(&sample, split)).collect();
        let content = (sample.hash_of(train()), sample.hash_of(test.iter().copied()), outer_folds);
        let summary = DataSummary {
            name: settings.data.0.name.clone().unwrap_or_else(file_name),
            inventory: sample.dictionary().zip(settings.inventory.as_ref()).map(
                |(dictionary, path)| {
                    let name = path.file_name().unwrap_or(path.as_os_str());
                    (name.to_string_lossy().into_owned(), dictionary.senses.len())
                },
            ),
            language: language.name().to_owned(),
            is_stemmed: language.has_stemmer(),
            words: split.lexelts.len(),
            senses: split.lexelts.iter().map(|lexelt| lexelt.senses.len()).sum(),
            train: train().count(),
            test: if has_test_set { test.len() } else { 0 },
            not_held_out: train().count() - split.held_out().count(),
            test_copies: copies.len(),
            unlabelled_tokens: sample.unlabelled.iter().map(Vec::len).sum(),
            guesses,
            notes,
            hash: format!("{:032x}", xxh3_128(&wire::encode(&content))),
            folds_hash: format!("{:016x}", folds_hash(&sample, &split)),
        };
        Ok(Self { sample, sensemap, split, outer, test, copies, evaluation, summary })
    }

    /// The work for one classifier, as a multiple of that on SENSEVAL-2 English, and at least 1.
    pub fn scale(&self) -> f64 {
        let by_tokens = self.sample.token_count() as f64 / 2e6;
        by_tokens.max(self.sample.instances.len() as f64 / 15e3).max(1.0)
    }
}

fn too_few_note(split: &Split) -> Option<String> {
    let lexelts = || split.lexelts.iter().filter(|it| !it.can_hold_out() && !it.train.is_empty());
    let title = format!(
        "Words with only one example, group or set of copies, whose instances ({}) are trained on but \
         left out of held-out and cross-validated figures",
        lexelts().map(|lexelt| lexelt.train.len()).sum::<usize>()
    );
    note(&title, lexelts().map(|lexelt| lexelt.name.as_str()))
}

fn folds_hash(sample: &LexicalSample, split: &Split) -> u64 {
    let placed = split.lexelts.iter().flat_map(|lexelt| lexelt.train.iter().zip(&lexelt.folds));
    xxh3_64(&wire::encode(&Vec::from_iter(
        placed.map(|(&index, fold)| (sample.fingerprints[index], fold)),
    )))
}

/// The lexelts that `words` names. `art` names `art.n` too.
fn lexelts_named(
    words: &[String],
    sample: &LexicalSample,
    document: &Document,
) -> Result<BTreeSet<String>> {
    let has_dictionary = sample.dictionary().is_some();
    let labelled = sample.instances.iter().enumerate();
    let labelled = labelled
        .filter(|(at, it)| has_dictionary || *at < sample.train_count && !it.senses.is_empty())
        .map(|(_, instance)| instance);
    let known: BTreeSet<&str> = labelled.map(|instance| instance.lexelt.as_str()).collect();
    let mut named = BTreeSet::new();
    for (index, word) in words.iter().enumerate() {
        let mut lexelts = known
            .iter()
            .filter(|&&lexelt| lexelt == word || citation_form(lexelt) == word)
            .peekable();
        if lexelts.peek().is_none() {
            let message = format!(
                "the training data has no word `{word}`; {}",
                suggestion(word, known.iter().copied())
            );
            return Err(document.error(&["words", &index.to_string()], message));
        }
        named.extend(lexelts.map(|&lexelt| lexelt.to_owned()));
    }
    Ok(named)
}
