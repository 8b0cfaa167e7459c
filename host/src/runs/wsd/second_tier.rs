//! Fits the second tier on one split's tables, and marks every system's votes on the run's sheets.

use rayon::prelude::*;

use super::record::Votes;
use crate::wsd::combiners::paper::{self, METHODS, SIZES, Selection};
use crate::wsd::combiners::{Combiner, Evidence, Panel, Rule};
use crate::wsd::{Answers, FOLDS, NO_ANSWER, Opinion, Sheet, Split, Word};

/// For each classifier, for each word of a split. Classifiers are sorted by name.
pub type Tables = Vec<Vec<Option<Opinion>>>;

/// One word's tables, across classifiers.
pub fn panel<'a>(tables: &'a Tables, word: usize, part: fn(&Opinion) -> &Answers) -> Panel<'a> {
    tables.iter().map(|opinions| opinions[word].as_ref().map(part)).collect()
}

/// The positions of the words that some classifier answered, and the evidence on each.
/// The classifiers at the positions `left_out` give none.
pub fn evidence<'a>(
    split: &'a Split,
    tables: &'a Tables,
    left_out: &[usize],
) -> (Vec<usize>, Vec<Evidence<'a>>) {
    let words = split.words.iter().enumerate();
    let all = words.map(|(at, word)| {
        let mut held_out = panel(tables, at, |opinion| &opinion.held_out);
        left_out.iter().for_each(|&member| held_out[member] = None);
        (at, Evidence { word, held_out })
    });
    all.filter(|(_, evidence)| evidence.held_out.iter().any(Option::is_some)).unzip()
}

/// The rows of a run's own systems, which come before its classifiers.
#[derive(Clone, Copy)]
pub struct Layout {
    /// With `method: paper`, this is the ensemble.
    pub paper: usize,
    pub baseline: usize,
    pub first_classifier: usize,
}

pub const ENSEMBLE: usize = 0;

/// How the ensemble combines one word's classifiers.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub label: String,
    pub weights: Vec<(usize, f32)>,
}

/// Gathers the votes of one or more splits.
pub struct Marking {
    pub layout: Layout,
    pub votes: Votes,
    /// For the paper's tables, on the test items: each of its 18 candidates, then the best single classifier.
    pub candidates: Vec<Vec<u32>>,
    /// For each inventory, from the latest split: the ensemble's choice, and the paper's.
    pub choices: Vec<[Choice; 2]>,
    /// The positions of the classifiers that are marked but not combined.
    pub left_out: Vec<usize>,
    combiner: Option<&'static dyn Combiner>,
}

impl Marking {
    pub fn new(mut votes: Votes, method: &str, classifiers: usize) -> Self {
        let combiner = crate::wsd::combiners::named(method).filter(|_| method != paper::NAME);
        let paper = usize::from(combiner.is_some());
        let layout = Layout { paper, baseline: paper + 1, first_classifier: paper + 2 };
        for sheet in [&mut votes.held_out, &mut votes.test] {
            sheet.votes =
                vec![vec![NO_ANSWER; sheet.items.len()]; layout.first_classifier + classifiers];
        }
        let candidates =
            vec![vec![NO_ANSWER; votes.test.items.len()]; METHODS.len() * SIZES.len() + 1];
        let choices = vec![Default::default(); votes.inventories.len()];
        Self { layout, votes, candidates, choices, left_out: Vec::new(), combiner }
    }

    /// Marks a split's test votes and, if `is_final`, its held-out votes too.
    pub fn mark(&mut self, split: &Split, tables: &Tables, is_final: bool) {
        let (answered, evidence) = evidence(split, tables, &self.left_out);
        let (selections, rules): (Vec<Selection>, _) = rayon::join(
            || evidence.par_iter().map(Selection::new).collect(),
            || {
                self.combiner
                    .filter(|_| !evidence.is_empty())
                    .map(|combiner| combiner.fit(&evidence))
            },
        );
        let verdicts: Vec<Verdict> = (split.words.par_iter().enumerate())
            .map(|(position, word)| {
                let fitted = answered.binary_search(&position).ok().map(|at| {
                    let chosen: &dyn Rule = selections[at].chosen();
                    (&selections[at], rules.as_ref().map_or(chosen, |rules| &*rules[at]))
                });
                Verdict::new(word, self.layout, tables, position, fitted)
            })
            .collect();
        for (word, verdict) in split.words.iter().zip(verdicts) {
            let inventory = self.votes.inventory_of(&word.name);
            let senses = &self.votes.inventories[inventory].senses;
            let senses: Vec<u32> = word
                .senses
                .iter()
                .map(|sense| senses.partition_point(|other| other < sense) as u32)
                .collect();
            let rows = rows_of(&self.votes.test, &word.test);
            copy(&verdict.test, &senses, &rows, &mut self.votes.test.votes);
            copy(&verdict.candidates, &senses, &rows, &mut self.candidates);
            if is_final {
                let held_out = &word.train[..word.held_out_labels().len()];
                let rows = rows_of(&self.votes.held_out, held_out);
                copy(&verdict.held_out, &senses, &rows, &mut self.votes.held_out.votes);
                self.choices[inventory] = verdict.choices;
            }
        }
    }
}

fn rows_of(sheet: &Sheet, instances: &[usize]) -> Vec<usize> {
    instances
        .iter()
        .map(|&instance| sheet.items.partition_point(|item| item.instance < instance))
        .collect()
}

fn copy(from: &[Vec<u32>], senses: &[u32], rows: &[usize], to: &mut [Vec<u32>]) {
    for (votes, column) in from.iter().zip(to) {
        votes.iter().zip(rows).for_each(|(&vote, &row)| column[row] = senses[vote as usize]);
    }
}

/// Every system's votes on one word. A system that has no answer has an empty list.
#[derive(Default)]
struct Verdict {
    held_out: Vec<Vec<u32>>,
    test: Vec<Vec<u32>>,
    candidates: Vec<Vec<u32>>,
    choices: [Choice; 2],
}

impl Verdict {
    fn new(
        word: &Word,
        layout: Layout,
        tables: &Tables,
        position: usize,
        fitted: Option<(&Selection, &dyn Rule)>,
    ) -> Self {
        let systems = |panel: &Panel, baseline: Vec<u32>| {
            let mut systems = vec![Vec::new(); layout.baseline];
            if let Some((selection, rule)) = fitted {
                systems[layout.paper] = selection.chosen().winners(panel, baseline.len());
                if layout.paper != ENSEMBLE {
                    systems[ENSEMBLE] = rule.combine(panel, baseline.len()).votes().to_vec();
                }
            }
            systems.push(baseline);
            systems.extend(
                panel.iter().map(|table| table.map_or(Vec::new(), |table| table.votes().to_vec())),
            );
            systems
        };
        let commonest: Vec<u32> = (0..=FOLDS).map(|fold| word.commonest_without(fold)).collect();
        let test = panel(tables, position, |opinion| &opinion.test);
        let held_out = panel(tables, position, |opinion| &opinion.held_out);
        let mut verdict = Self {
            held_out: systems(
                &held_out,
                word.folds.iter().map(|&fold| commonest[usize::from(fold)]).collect(),
            ),
            test: systems(&test, vec![commonest[FOLDS]; word.test.len()]),
            ..Self::default()
        };
        if let Some((selection, rule)) = fitted {
            verdict.candidates.extend(
                selection.candidates.iter().map(|vote| vote.winners(&test, word.test.len())),
            );
            verdict
                .candidates
                .push(verdict.test[layout.first_classifier + selection.ranking[0]].clone());
            verdict.choices = [rule, selection.chosen()]
                .map(|rule| Choice { label: rule.label(), weights: rule.weights() });
        }
        verdict
    }
}
