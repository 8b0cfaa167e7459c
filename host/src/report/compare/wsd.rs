//! Compares two systems' answers, instance by instance.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::sides::{Side, System};
use super::{Comparison, Example, Wanted, WordShare, by_gain};
use crate::data::{Key, citation_form};
use crate::experiment::suggestion;
use crate::report::Errors;
use crate::report::board::Measure;
use crate::runs::wsd::{AnswerFile, Evaluation, Figures, Finished, Part, Votes};
use crate::wsd::statistics::Duel;
use crate::wsd::{Corpus, Item};

/// Tokens on each side of an example's target.
const REACH: usize = 14;

const FROM_TEST: &str = "The examples are test instances, so do not tune on them.";
const FROM_HELD_OUT: &str = "The examples are held-out training instances.";
const NO_EXAMPLES: &str = "There are no examples to show.";
const ONLY_TEST: &str =
    "An answer file has no held-out answers; --test-errors shows examples from the test set.";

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
        let sheet = votes.sheet(part);
        let (item, vote) = (&sheet.items[row], sheet.votes[column][row]);
        (item, votes.sense(item, vote), item.accepts(vote))
    };
    let pair = |&(first, second): &(usize, usize)| {
        let ((item, a, a_hits), (_, b, b_hits)) =
            (answer(systems[0], first), answer(systems[1], second));
        Pair {
            word: &systems[0].0.inventories[item.word].lexelt,
            item,
            answers: [a, b],
            hits: (a_hits, b_hits),
        }
    };
    rows.iter().map(pair).collect()
}

fn duel_of(pairs: &[Pair]) -> Duel {
    Duel::new(pairs.iter().map(|pair| pair.hits))
}

pub fn compare(
    sides: &[Side; 2],
    [first, second]: [Figures; 2],
    wanted: Wanted,
) -> Result<Comparison> {
    let ((a, a_column), (b, b_column)) = (open(&sides[0], first)?, open(&sides[1], second)?);
    let systems = [(&a.votes, a_column), (&b.votes, b_column)];
    let pairs_in = |part| anyhow::Ok(pairs(systems, part, &a.rows_shared_with(&b, part)?));
    let (part, evaluation) = (a.scored_part(), a.figures.evaluation);
    let scored = pairs_in(part)?;
    let is_whole = |run: &Finished| {
        run.figures.evaluation == evaluation
            && run.votes.sheet(part).labelled_rows().count() == scored.len()
    };
    ensure!(
        is_whole(&a) && is_whole(&b),
        "{} and {} were scored on different instances, so they cannot be compared; run both on the same data",
        a.folder.display(),
        b.folder.display()
    );
    let is_fair = a.figures.systems[a_column].held_out.is_some()
        && b.figures.systems[b_column].held_out.is_some();
    ensure!(
        is_fair || part == Part::Test,
        "the test set has no labels, and an ensemble has no fair held-out score; compare two classifiers, or set \
         data.cross_validate=true"
    );

    let mut comparison =
        score(sides.each_ref().map(|side| side.label.clone()), evaluation.into(), &scored);
    let held_out = pairs_in(Part::HeldOut)?;
    if is_fair && evaluation == Evaluation::TestSet && !held_out.is_empty() {
        let duel = duel_of(&held_out);
        (comparison.held_out, comparison.held_out_scores) =
            (Some(duel.difference()), Some(duel.accuracies()));
    }
    let has_file = sides.iter().any(|side| matches!(side.system, System::Answers(_)));
    let (source, note) = match (wanted.errors.uses_test_sheet(evaluation), evaluation) {
        (true, Evaluation::TestSet) => (&scored[..], FROM_TEST),
        (true, _) => (&scored[..], FROM_HELD_OUT),
        (false, _) if has_file => (&[][..], ONLY_TEST),
        (false, _) => (&held_out[..], FROM_HELD_OUT),
    };
    comparison.examples = examples(source, Some(a.corpus()?), wanted)?;
    comparison.note =
        if comparison.examples.is_empty() && note != ONLY_TEST { NO_EXAMPLES } else { note };
    Ok(comparison)
}

/// A side's run, and its system's column there.
fn open(side: &Side, figures: Figures) -> Result<(Finished, usize)> {
    let mut run = Finished::read(&side.run, figures)?;
    let column = match &side.system {
        System::Answers(file) => run.join(&side.label, &AnswerFile::read(file)?)?,
        System::Named(name) => {
            side.find(name, run.figures.systems.iter().map(|system| system.name.as_str()))?
        }
    };
    let system = &run.figures.systems[column];
    let has_answers = system.held_out.is_some_and(|score| score.attempted > 0);
    if let Some(cause) = system.failure.as_ref().filter(|_| !has_answers) {
        bail!("{} failed, so it has no answers to compare: {cause}", side.label);
    }
    Ok((run, column))
}

/// Compares two answer files that belong to no run.
pub fn on_key(files: [&str; 2], key: &Path, wanted: Wanted) -> Result<Comparison> {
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
    let duel = duel_of(pairs);
    let mut by_word: BTreeMap<&str, Vec<(bool, bool)>> = BTreeMap::new();
    pairs.iter().for_each(|pair| by_word.entry(pair.word).or_default().push(pair.hits));
    let share = |(word, hits): (&str, Vec<(bool, bool)>)| {
        let own = Duel::new(hits);
        (own.wins + own.losses > 0).then(|| WordShare {
            word: word.to_owned(),
            gain: (own.wins as f64 - own.losses as f64) / duel.total as f64,
            duel: Some(own),
        })
    };
    Comparison {
        systems,
        measure,
        items: duel.total,
        scores: duel.accuracies(),
        difference: duel.difference(),
        duel: Some(duel),
        held_out: None,
        held_out_scores: None,
        words: by_gain(by_word.into_iter().filter_map(share).collect()),
        examples: Vec::new(),
        note: "",
    }
}

/// For each system, instances that only it gets right, taken in turn from the words it wins most on.
fn examples(pairs: &[Pair], corpus: Option<&Corpus>, wanted: Wanted) -> Result<Vec<Example>> {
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
        examples.extend(turns.into_iter().take(wanted.examples).map(|(_, pair)| Example {
            word: pair.word.to_owned(),
            id: pair.item.id.clone(),
            text: corpus.map(|corpus| {
                let [before, target, after] = corpus.context(pair.item.instance, REACH);
                format!("{before}[[{target}]]{after}")
            }),
            answers: pair.answers.map(|answer| answer.map(str::to_owned)),
            winner,
        }));
    }
    Ok(examples)
}
