//! Compares two systems' answers, instance by instance.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::data::{Evaluation, LexicalSample};
use super::scoring::{AnswerFile, Item, Part, Role, Votes};
use super::stored::StoredRun;
use crate::datasets::Key;
use crate::evaluation::{Comparison, Example, Measure, Outcomes};
use crate::experiment::suggestion;
use crate::text::citation_form;

/// Tokens on each side of an example's target.
const REACH: usize = 14;

const FROM_TEST: &str = "The examples are test instances, so do not tune on them.";
const FROM_HELD_OUT: &str = "The examples are held-out training instances.";
const NO_EXAMPLES: &str = "There are no examples to show.";
const ONLY_TEST: &str =
    "An answer file has no held-out answers; --test-errors shows examples from the test set.";

/// Where lists of errors come from. People tune on them, so the test set's are only on request.
#[derive(Clone, Copy, PartialEq)]
pub enum Errors {
    HeldOut,
    Test,
}

impl Errors {
    pub fn asked(wants_test: bool) -> Self {
        if wants_test { Self::Test } else { Self::HeldOut }
    }

    /// In an outer cross-validation, the test items are training instances.
    pub fn are_on_test_items(self, evaluation: Evaluation) -> bool {
        match evaluation {
            Evaluation::TestSet => self == Self::Test,
            Evaluation::CrossValidation => true,
            Evaluation::Unscored => false,
        }
    }
}

/// Which examples to show.
#[derive(Clone, Copy)]
pub struct Examples<'a> {
    pub errors: Errors,
    pub count: usize,
    pub word: Option<&'a str>,
}

/// Both systems' answers for one instance.
struct Pair<'a> {
    word: &'a str,
    item: &'a Item,
    answers: [Option<&'a str>; 2],
    hits: (bool, bool),
}

/// Each system is a column of some votes, and each of `rows` is an instance's row for both.
fn pairs<'a>(
    systems: [(&'a Votes, usize); 2],
    part: Part,
    rows: &[(usize, usize)],
) -> Vec<Pair<'a>> {
    let answer = |(votes, column): (&'a Votes, usize), row: usize| {
        let table = votes.table(part);
        let (item, vote) = (&table.items[row], table.votes[column][row]);
        (item, votes.sense(item, vote), item.accepts(vote))
    };
    let pair = |&(first, second): &(usize, usize)| {
        let ((item, a, a_hits), (_, b, b_hits)) =
            (answer(systems[0], first), answer(systems[1], second));
        Pair {
            word: &systems[0].0.inventories[item.lexelt].lexelt,
            item,
            answers: [a, b],
            hits: (a_hits, b_hits),
        }
    };
    rows.iter().map(pair).collect()
}

/// Compares a system of each of two runs, by its label and its column there.
pub fn compare_in_runs(
    labels: [String; 2],
    [(a, a_column), (b, b_column)]: [(&StoredRun, usize); 2],
    wanted: Examples,
) -> Result<Comparison> {
    let systems = [&a.results.systems[a_column], &b.results.systems[b_column]];
    for (label, system) in labels.iter().zip(systems).filter(|(_, system)| !system.has_answers()) {
        if let Some(cause) = &system.failure {
            bail!("{label} failed, so it has no answers to compare: {cause}");
        }
    }
    let columns = [(&a.votes, a_column), (&b.votes, b_column)];
    let pairs_in = |part| anyhow::Ok(pairs(columns, part, &a.rows_shared_with(b, part)?));
    let (part, evaluation) = (a.scored_part(), a.results.evaluation);
    let (scored, held_out) = (pairs_in(part)?, pairs_in(Part::HeldOut)?);
    let is_whole = |run: &StoredRun| {
        run.results.evaluation == evaluation
            && run.votes.table(part).labelled_rows().count() == scored.len()
    };
    ensure!(
        is_whole(a) && is_whole(b),
        "{} and {} were scored on different instances, so they cannot be compared; run both on the same data",
        a.folder.display(),
        b.folder.display()
    );
    let is_fair = systems.iter().all(|system| system.held_out.is_some());
    ensure!(
        is_fair || part == Part::Test,
        "the test set has no labels, and an ensemble has no fair held-out score; compare two classifiers, or set \
         data.cross_validate=true"
    );

    let mut comparison = score(labels.clone(), evaluation.into(), &scored);
    if is_fair && evaluation == Evaluation::TestSet && !held_out.is_empty() {
        let Comparison { difference, scores, .. } =
            score(labels, Measure::HeldOutAccuracy, &held_out);
        (comparison.held_out, comparison.held_out_scores) = (Some(difference), Some(scores));
    }
    let has_file =
        systems.iter().any(|system| system.role == Role::Outside && system.held_out.is_none());
    let (source, note) = match (wanted.errors.are_on_test_items(evaluation), evaluation) {
        (true, Evaluation::TestSet) => (&scored[..], FROM_TEST),
        (true, _) => (&scored[..], FROM_HELD_OUT),
        (false, _) if has_file => (&[][..], ONLY_TEST),
        (false, _) => (&held_out[..], FROM_HELD_OUT),
    };
    comparison.examples = examples(source, Some(a.sample()?), wanted)?;
    comparison.note =
        if comparison.examples.is_empty() && note != ONLY_TEST { NO_EXAMPLES } else { note };
    Ok(comparison)
}

/// Compares two answer files that belong to no run.
pub fn compare_on_key(files: [&str; 2], key: &Path, wanted: Examples) -> Result<Comparison> {
    let mut votes = Votes::of_key(&Key::read(key)?);
    for file in files {
        let column = AnswerFile::read(Path::new(file))?.votes_on(&mut votes)?;
        votes.test.votes.push(column);
    }
    let rows = Vec::from_iter(votes.test.labelled_rows().map(|row| (row, row)));
    let scored = pairs([(&votes, 0), (&votes, 1)], Part::Test, &rows);
    let mut comparison = score(files.map(str::to_owned), Measure::TestAccuracy, &scored);
    (comparison.examples, comparison.note) = match wanted.errors {
        Errors::Test => (examples(&scored, None, wanted)?, FROM_TEST),
        Errors::HeldOut => (Vec::new(), ONLY_TEST),
    };
    Ok(comparison)
}

/// All of a comparison but its examples.
fn score(systems: [String; 2], measure: Measure, pairs: &[Pair]) -> Comparison {
    let (first, second) = pairs.iter().map(|pair| pair.hits).unzip();
    let words = Vec::from_iter(pairs.iter().map(|pair| pair.word));
    Comparison::new(systems, measure, [&Outcomes::Hits(first), &Outcomes::Hits(second)], &words)
        .expect("both have an outcome for each pair")
}

/// For each system, instances that only it gets right, taken in turn from the words it wins most on.
fn examples(
    pairs: &[Pair],
    sample: Option<&LexicalSample>,
    wanted: Examples,
) -> Result<Vec<Example>> {
    let is_wanted = |pair: &&Pair| {
        wanted.word.is_none_or(|word| pair.word == word || citation_form(pair.word) == word)
    };
    if let Some(word) =
        wanted.word.filter(|_| !pairs.is_empty() && !pairs.iter().any(|pair| is_wanted(&pair)))
    {
        let known = std::collections::BTreeSet::from_iter(pairs.iter().map(|pair| pair.word));
        bail!("there is no word `{word}`; {}", suggestion(word, known.into_iter()));
    }
    let mut examples = Vec::new();
    for (winner, hits) in [(true, false), (false, true)].into_iter().enumerate() {
        let (mut wins, mut turns) = (HashMap::new(), Vec::new());
        for pair in pairs.iter().filter(is_wanted).filter(|pair| pair.hits == hits) {
            let count = wins.entry(pair.word).or_insert(0_usize);
            *count += 1;
            turns.push((*count, pair));
        }
        turns.sort_by_key(|&(turn, pair)| (turn, std::cmp::Reverse(wins[pair.word])));
        examples.extend(turns.into_iter().take(wanted.count).map(|(_, pair)| Example {
            word: pair.word.to_owned(),
            id: pair.item.id.clone(),
            text: sample.map(|sample| {
                let [before, target, after] = sample.context(pair.item.instance, REACH);
                format!("{before}[[{target}]]{after}")
            }),
            answers: pair.answers.map(|answer| answer.map(str::to_owned)),
            winner,
        }));
    }
    Ok(examples)
}
