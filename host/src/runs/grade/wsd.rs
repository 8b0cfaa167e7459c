//! Grades a class of classifiers.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use sensemble_api::Kind;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::alike::{self, Answers, Pair};
use super::builds::Admission;
use super::{Class, Feedback, Folder, Grading, Mistake, Parts, WordScore};
use crate::plugins::{Failure, FailureKind};
use crate::runs::wsd::first_tier::Rehearsal;
use crate::runs::wsd::{
    Evaluation, Figures, Plan, Record, Role, Study, System, SystemFailure, secrets,
};
use crate::runs::{self, Details, Options};
use crate::wsd::{NO_ANSWER, Word};

/// Feedback shows about this many mistakes, and a few for each word where there are many words.
const MISTAKES: usize = 60;
const FEWEST_MISTAKES_PER_WORD: usize = 2;
const CONTEXT_TOKENS: usize = 20;

pub fn grade(
    mut plan: Plan,
    mut class: Class,
    public_share: f64,
    options: &Options,
    folder: &Folder,
) -> Result<Grading> {
    ensure!(
        plan.settings.outside.is_empty(),
        plan.document.error(&["outside"], "the class's ensemble is its own; remove `outside`")
    );
    // Building takes minutes, so a fault in the data should show first.
    let study = plan.read_data()?;
    class.notes.extend(secrecy(&plan, &study)?);
    let parts = public_part(&study, public_share);
    drop(study);
    let admission = Admission {
        kind: Kind::Classifier,
        has_vectors: plan.settings.encoder.is_some(),
        secrets: &secrets(&plan.source),
        cache: &options.cache,
        folder,
    };
    admission.enrol(&class.submissions, &mut plan.lineup)?;

    let run = plan.run(options)?;
    let (runs::Figures::Wsd(figures), Details::Wsd(record)) = (&run.results.figures, &run.details)
    else {
        unreachable!("a `wsd` plan gives a `wsd` run");
    };
    let feedback = class.submissions.par_iter().map(|submission| {
        let mut systems = figures.systems.iter();
        let system = systems.find(|system| system.name == submission.name);
        feedback(system.expect("each submission has a row"), figures, record)
    });
    Ok(Grading {
        feedback: feedback.collect(),
        alike: alike_pairs(figures, record),
        class,
        parts,
        run,
    })
}

/// Warnings, if students may know the labels that they are scored on.
fn secrecy(plan: &Plan, study: &Study) -> Result<Vec<String>> {
    let source = &plan.source;
    let mut notes = Vec::new();
    let labels = match study.evaluation {
        Evaluation::Unscored => {
            let message = "the test set has no labels to grade by; add `test_key`";
            return Err(plan.document.error(&["data", "test"], message));
        }
        Evaluation::TestSet => source.test_key.as_ref().or(source.test.as_ref()),
        Evaluation::CrossValidation => {
            notes.push(
                "There is no test set, so scores come from cross-validation on the training data, \
                 which feedback quotes. `sensemble split` sets a private test set aside."
                    .to_owned(),
            );
            None
        }
    };
    notes.extend(super::known_key(labels.unwrap_or(&source.train)));
    Ok(notes)
}

fn public_part(study: &Study, share: f64) -> Parts {
    // The seed depends on the test labels, so a plugin cannot tell which instances are public.
    let seed = xxh3_64_with_seed(study.summary.hash.as_bytes(), 0);
    let rank = |instance: usize| {
        xxh3_64_with_seed(&study.corpus.fingerprints[instance].to_le_bytes(), seed)
    };
    let items = study.blank_votes().test.items;
    let ranks = Vec::from_iter(items.iter().map(|item| rank(item.instance)));
    Parts::Instances(super::lowest_share(&ranks, share))
}

fn feedback(system: &System, figures: &Figures, record: &Record) -> Feedback {
    let Some(rehearsal) = record.rehearsals.get(&system.name) else {
        let rejection = system.failure.as_ref().filter(|_| system.role == Role::Rejected);
        return Feedback {
            failure: rejection.map(|failure| failure.cause.clone()),
            ..Feedback::default()
        };
    };
    let Rehearsal { faults, .. } = rehearsal;
    let failure = faults.first().map(|first| {
        let whole = SystemFailure {
            cause: first.failure.clone(),
            words: faults.iter().map(|fault| fault.word.clone()).collect(),
            saw_test: false,
        };
        Failure { kind: first.failure.kind, message: whole.to_string() }
    });
    let had_time = faults.iter().all(|fault| fault.failure.kind != FailureKind::Timeout);
    let failed_words = system.failure.as_ref().map_or(0, |failure| failure.words.len());

    let words = || held_out_words(rehearsal, record);
    let per_word = (MISTAKES / words().count().max(1)).max(FEWEST_MISTAKES_PER_WORD);
    let column = held_out_column(rehearsal, record);
    let (sheet, inventories) = (&record.votes.held_out, &record.votes.inventories);
    let baseline = &sheet.votes[baseline_of(figures)];
    let rows = sheet.rows_by_word(inventories.len());
    let word_score = |(word, votes): (&Word, &Vec<u32>)| {
        let rows = rows[record.votes.inventory_of(&word.name)].iter();
        WordScore {
            lexelt: word.name.clone(),
            instances: word.train.len(),
            correct: (!votes.is_empty()).then(|| word.hits(votes)),
            baseline: rows.filter(|&&row| sheet.items[row].accepts(baseline[row])).count(),
        }
    };
    Feedback {
        failure,
        failed_on_test: had_time && failed_words > faults.len(),
        held_out: sheet.score(&column, inventories).filter(|score| score.attempted > 0),
        seconds: Some(rehearsal.seconds),
        memory_mb: Some(rehearsal.memory_mb),
        log: rehearsal.log.clone(),
        words: words().map(word_score).collect(),
        mistakes: words()
            .flat_map(|(word, votes)| mistakes(word, votes, record).take(per_word))
            .collect(),
        neighbours: Vec::new(),
    }
}

fn held_out_words<'a>(
    rehearsal: &'a Rehearsal,
    record: &'a Record,
) -> impl Iterator<Item = (&'a Word, &'a Vec<u32>)> {
    record.scores.split.words.iter().zip(&rehearsal.votes).filter(|(word, _)| word.can_hold_out())
}

/// A rehearsal's votes as a column of the held-out sheet.
///
/// The sheet's own column lacks the words that failed on the test set, and so would tell of those.
fn held_out_column(rehearsal: &Rehearsal, record: &Record) -> Vec<u32> {
    let items = &record.votes.held_out.items;
    let mut column = vec![NO_ANSWER; items.len()];
    for (word, votes) in held_out_words(rehearsal, record) {
        let senses = &record.votes.inventories[record.votes.inventory_of(&word.name)].senses;
        for (&instance, &vote) in word.train.iter().zip(votes) {
            let sense = senses.partition_point(|other| *other < word.senses[vote as usize]);
            column[items.partition_point(|item| item.instance < instance)] = sense as u32;
        }
    }
    column
}

fn mistakes(word: &Word, votes: &[u32], record: &Record) -> impl Iterator<Item = Mistake> {
    let answered = word.train.iter().zip(&word.labels).zip(votes);
    let wrong = answered.filter(|((_, labels), vote)| !labels.contains(vote));
    wrong.map(|((&instance, _), &vote)| Mistake {
        lexelt: word.name.clone(),
        context: record.corpus.context(instance, CONTEXT_TOKENS),
        right: record.corpus.instances[instance].senses.join(" or "),
        answer: word.senses[vote as usize].clone(),
    })
}

fn baseline_of(figures: &Figures) -> usize {
    let at = figures.systems.iter().position(|system| system.role == Role::Baseline);
    at.expect("every run has a baseline")
}

fn alike_pairs(figures: &Figures, record: &Record) -> Vec<Pair> {
    let sheets = [&record.votes.held_out, &record.votes.test];
    let answers = |column: usize| sheets.map(|sheet| &sheet.votes[column][..]).concat();
    let obvious = answers(baseline_of(figures));
    let answered =
        |system: &System| system.held_out.is_some_and(|score| 2 * score.attempted > score.total);
    let systems = (figures.systems.iter().enumerate())
        .filter(|(_, system)| system.role.is_member() && answered(system))
        .map(|(column, system)| Answers {
            name: &system.name,
            is_submission: !system.is_reference(),
            values: answers(column),
        });
    alike::pairs(systems.collect(), &obvious)
}
