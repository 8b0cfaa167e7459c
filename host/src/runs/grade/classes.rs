//! Grades a class of metrics. No worker sees a gold class, so those are the test labels.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use sensemble_api::{Kind, Word};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::alike::{self, Answers, Pair};
use super::builds::Admission;
use super::{Class, Feedback, Folder, Grading, Parts};
use crate::data::corpus::{self, Candidates, Corpus};
use crate::experiment::Document;
use crate::experiment::classes::Method;
use crate::plugins::Failure;
use crate::runs::classes::{MetricRow, Plan, Record, secrets};
use crate::runs::{Details, Figures, Options};

const SHOWN_WORDS: usize = 60;
const SHOWN_NEIGHBOURS: usize = 8;
/// Two metrics are compared on this many neighbours of each word.
const COMPARED_NEIGHBOURS: usize = 3;
const NO_NEIGHBOUR: u32 = u32::MAX;

pub fn grade(
    mut plan: Plan,
    document: &Document,
    mut class: Class,
    public_share: f64,
    options: &Options,
    folder: &Folder,
) -> Result<Grading> {
    ensure!(
        plan.settings.paper.weights == "adaptive",
        document.error(
            &["paper", "weights"],
            "a class's metrics get adaptive weights; remove `weights`"
        )
    );
    // Only a run of its own gives a metric a score under the paper's method.
    plan.settings.paper.alone |= plan.settings.method == Method::Paper;
    let corpus = corpus::load(&plan.source)?;
    ensure!(
        corpus.gold.is_some(),
        document.error(&["data"], "there are no classes to grade by; add `gold` under `data`")
    );
    let source = &plan.source;
    class.notes.extend(super::known_key(source.gold.as_ref().unwrap_or(&source.corpus[0])));
    let sees_gold_words = matches!(source.candidates, Candidates::Gold);
    if sees_gold_words {
        class.notes.push(
            "With `candidates: gold`, every worker sees which words are tested, so feedback has no \
             messages, logs or neighbours. `candidates: all` gives them back."
                .to_owned(),
        );
    }
    let admission = Admission {
        kind: Kind::Metric,
        has_vectors: false,
        secrets: &secrets(source),
        cache: &options.cache,
        folder,
    };
    admission.enrol(&class.submissions, &mut plan.lineup)?;

    let run = plan.run_on(corpus, options)?;
    let (Figures::Classes(figures), Details::Classes(record)) =
        (&run.results.figures, &run.details)
    else {
        unreachable!("a `classes` plan gives a `classes` run");
    };
    let feedback = class.submissions.iter().map(|submission| {
        let row = figures.metrics.iter().find(|row| row.name == submission.name);
        feedback(row.expect("each submission has a row"), record, sees_gold_words)
    });
    Ok(Grading {
        feedback: feedback.collect(),
        alike: alike_pairs(&class, record),
        parts: parts(&plan, public_share, options)?,
        class,
        run,
    })
}

/// Divides the gold words into `share` of each class, and the rest.
pub fn divide_gold(corpus: &Corpus, share: f64, seed: u64) -> [Vec<(Word, String)>; 2] {
    let mut classes: BTreeMap<&str, Vec<Word>> = BTreeMap::new();
    for (word, class) in corpus.gold.iter().flatten() {
        classes.entry(class).or_default().push(*word);
    }
    let mut parts = [Vec::new(), Vec::new()];
    for (class, words) in classes {
        let seed = seed ^ xxh3_64(class.as_bytes());
        let rank =
            |word: &Word| xxh3_64_with_seed(corpus.text.spellings[word.index()].as_bytes(), seed);
        let is_taken = super::lowest_share(&Vec::from_iter(words.iter().map(rank)), share);
        for (word, is_taken) in words.into_iter().zip(is_taken) {
            parts[usize::from(!is_taken)].push((word, class.to_owned()));
        }
    }
    parts
}

fn parts(plan: &Plan, share: f64, options: &Options) -> Result<Parts> {
    let figures = |part: usize| {
        let mut corpus = corpus::load(&plan.source)?;
        // `split` has divided the words by the seed itself.
        let words = std::mem::take(&mut divide_gold(&corpus, share, !plan.settings.seed)[part]);
        corpus.gold = Some(words).filter(|words| !words.is_empty());
        let Figures::Classes(figures) = plan.run_on(corpus, options)?.results.figures else {
            unreachable!("a `classes` plan gives a `classes` run");
        };
        anyhow::Ok(*figures)
    };
    Ok(Parts::GoldWords(Box::new([figures(0)?, figures(1)?])))
}

fn feedback(row: &MetricRow, record: &Record, sees_gold_words: bool) -> Feedback {
    if row.plugin.is_none() {
        let with_whole_message =
            |failure: &Failure| Failure { kind: failure.kind, message: row.log.clone() };
        return Feedback {
            failure: row.failure.as_ref().map(with_whole_message),
            ..Feedback::default()
        };
    }
    if sees_gold_words {
        return Feedback { failed_on_test: row.failure.is_some(), ..Feedback::default() };
    }
    let mut common = Vec::from_iter(0..record.words.len());
    common.sort_by_key(|&word| Reverse(record.words[word].1));
    // Evenly spaced, since the very commonest are all function words.
    let shown = common.iter().step_by((common.len() / 4 / SHOWN_WORDS).max(1));
    let spell = |word: usize| record.words[word].0.clone();
    let own = record.metrics.iter().find(|(name, _)| *name == row.name);
    let neighbours = own.into_iter().flat_map(|(_, lists)| {
        shown.clone().take(SHOWN_WORDS).map(|&word| {
            let nearest = lists[word].iter().take(SHOWN_NEIGHBOURS);
            (spell(word), nearest.map(|&(near, _)| spell(near as usize)).collect())
        })
    });
    Feedback {
        failure: row.failure.clone(),
        seconds: Some(row.seconds),
        memory_mb: Some(row.peak_memory_mb),
        log: row.log.clone(),
        neighbours: neighbours.collect(),
        ..Feedback::default()
    }
}

fn alike_pairs(class: &Class, record: &Record) -> Vec<Pair> {
    let systems = record.metrics.iter().map(|(name, lists)| {
        let nearest = lists.iter().flat_map(|list| {
            (0..COMPARED_NEIGHBOURS).map(|at| list.get(at).map_or(NO_NEIGHBOUR, |&(near, _)| near))
        });
        Answers {
            name,
            is_submission: class.submissions.iter().any(|one| one.name == *name),
            values: nearest.collect(),
        }
    });
    let nothing = vec![NO_NEIGHBOUR; record.words.len() * COMPARED_NEIGHBOURS];
    alike::pairs(systems.collect(), &nothing)
}
