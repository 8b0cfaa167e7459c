//! Fits the second tier on each split's tables, and collects every system's votes.

use rayon::prelude::*;

use super::results::{System, priors};
use super::votes::{Part, Votes};
use crate::tasks::wsd::combiners::plugin::Answers;
use crate::tasks::wsd::combiners::stack::Bands;
use crate::tasks::wsd::combiners::{self, Combiner, Panel, Rule, Tables, panel};
use crate::tasks::wsd::data::{InventorySense, Prepared, Split, TrainingSense};
use crate::tasks::wsd::first_tier::ScoreTable;

/// For each system, its votes on one lexelt's instances. One with no answer has an empty list.
type Columns = Vec<Vec<TrainingSense>>;

/// For each test item, the ensemble's probability of each sense that it knows.
pub type Probabilities = Vec<Vec<(InventorySense, f32)>>;

pub struct Collector {
    /// The ensemble's, unless that is a plugin, and then the paper's if that is another.
    pub combiners: Vec<Option<&'static dyn Combiner>>,
    /// For each classifier. One that has none is scored but not combined.
    priors: Vec<Option<f32>>,
    /// A column for each combiner, then for the baseline, then for each plugin.
    pub votes: Votes,
    /// The votes on the test items of each of the last combiner's [`Rule::alternatives`].
    pub alternatives: Vec<Vec<InventorySense>>,
    pub probabilities: Probabilities,
    /// For each combiner, its rule for each lexelt of the latest split.
    pub rules: Vec<Vec<Option<Box<dyn Rule>>>>,
    /// If the ensemble is the default with a dictionary: whether each classifier reads that.
    readers: Option<Vec<bool>>,
    /// What it learnt on the latest split.
    pub bands: Option<Bands>,
}

impl Collector {
    pub fn new(data: &Prepared, method: &str, classifiers: &[System], plugins: usize) -> Self {
        let (mut votes, priors) = (Votes::blank(data), priors(classifiers.iter()));
        let has_bands = data.sample.glosses.is_some() && method == combiners::stack::NAME;
        let readers = has_bands.then(|| classifiers.iter().map(System::reads_dictionary).collect());
        let mut names = vec![method];
        // The paper's method is for words with many examples each.
        names.extend(Some(combiners::paper::NAME).filter(|&it| it != method && !has_bands));
        let combiners = Vec::from_iter(names.into_iter().map(combiners::named));
        votes.resize(combiners.len() + 1 + classifiers.len() + plugins);
        let probabilities = vec![Vec::new(); votes.test.items.len()];
        Self {
            combiners,
            priors,
            votes,
            probabilities,
            alternatives: Vec::new(),
            rules: Vec::new(),
            readers,
            bands: None,
        }
    }

    /// Collects a split's test votes and, if `is_final`, its held-out votes too.
    pub fn collect(&mut self, split: &Split, tables: &Tables, is_final: bool) {
        let fit = |combiner: &Option<&dyn Combiner>| match combiner {
            Some(combiner) => combiners::fit(*combiner, split, tables, &self.priors),
            None => split.lexelts.iter().map(|_| None).collect(),
        };
        self.bands = self.readers.as_ref().map(|readers| {
            let evidence = |at| combiners::evidence(split, tables, at, &self.priors);
            let evidence = Vec::from_iter((0..split.lexelts.len()).filter_map(evidence));
            Bands::fit(&evidence, &self.priors, readers)
        });
        self.rules = match &self.bands {
            Some(bands) => vec![split.lexelts.par_iter().map(|it| Some(bands.rule(it))).collect()],
            None => self.combiners.par_iter().map(fit).collect(),
        };
        let of_lexelt = |at| self.columns(split, tables, at);
        let columns: Vec<_> = (0..split.lexelts.len()).into_par_iter().map(of_lexelt).collect();
        for (lexelt, ([held_out, test, alternatives], ensemble)) in
            split.lexelts.iter().zip(columns)
        {
            let senses = self.votes.inventory_senses(lexelt);
            let rows = self.votes.test.rows_of(&lexelt.test);
            copy(&test, &senses, &rows, &mut self.votes.test.votes);
            ensemble.iter().for_each(|table| self.keep_probabilities(table, &senses, &rows));
            let count = alternatives.len().max(self.alternatives.len());
            self.alternatives.resize_with(count, || self.votes.test.blank_column());
            copy(&alternatives, &senses, &rows, &mut self.alternatives);
            if is_final && lexelt.can_hold_out() {
                let rows = self.votes.held_out.rows_of(&lexelt.train);
                copy(&held_out, &senses, &rows, &mut self.votes.held_out.votes);
            }
        }
    }

    /// Collects what a combiner plugin answered for a split's test instances, or for its training instances.
    /// It is the `plugin`th of the plugins and, if `is_ensemble`, the ensemble too.
    pub fn collect_plugin(
        &mut self,
        split: &Split,
        part: Part,
        answers: &Answers,
        plugin: usize,
        is_ensemble: bool,
    ) {
        let columns =
            [self.combiners.len() + 1 + plugin].into_iter().chain(is_ensemble.then_some(0));
        for (lexelt, table) in split.lexelts.iter().zip(answers) {
            let (Some(table), senses) = (table, self.votes.inventory_senses(lexelt)) else {
                continue;
            };
            let (votes, instances) = match part {
                Part::Test => (&mut self.votes.test, &lexelt.test),
                Part::HeldOut => (&mut self.votes.held_out, &lexelt.train),
            };
            let rows = votes.rows_of(instances);
            for column in columns.clone() {
                copy(&[table.votes().to_vec()], &senses, &rows, &mut votes.votes[column..]);
            }
            if is_ensemble && part == Part::Test {
                self.keep_probabilities(table, &senses, &rows);
            }
        }
    }

    fn keep_probabilities(
        &mut self,
        table: &ScoreTable,
        senses: &[InventorySense],
        rows: &[usize],
    ) {
        for (own, &row) in rows.iter().enumerate() {
            self.probabilities[row] =
                senses.iter().copied().zip(table.row(own).iter().copied()).collect();
        }
    }

    /// One lexelt's held-out votes, test votes and alternatives, and the ensemble's test table.
    fn columns(
        &self,
        split: &Split,
        tables: &Tables,
        at: usize,
    ) -> ([Columns; 3], Option<ScoreTable>) {
        let (lexelt, rules) =
            (&split.lexelts[at], self.rules.iter().map(|rules| rules[at].as_ref()));
        let systems = |panel: &Panel, baseline: Vec<TrainingSense>| {
            let combined = rules.clone().map(|rule| Some(rule?.combine(panel, baseline.len())));
            let combined = Vec::from_iter(combined);
            let votes =
                |table: Option<&ScoreTable>| table.map_or(Vec::new(), |it| it.votes().to_vec());
            let columns = combined.iter().map(Option::as_ref).map(votes).chain([baseline]);
            let columns = columns.chain(panel.iter().copied().map(votes)).collect();
            (columns, combined.into_iter().next().flatten())
        };
        let (held_out, _) =
            systems(&panel(tables, at, |opinion| &opinion.held_out), lexelt.held_out_baseline());
        let (test, rows) = (panel(tables, at, |opinion| &opinion.test), lexelt.test.len());
        let alternatives = rules.clone().next_back().flatten().map(|rule| rule.alternatives());
        let alternatives = alternatives.iter().flatten().map(|rule| rule.combine(&test, rows));
        let alternatives = alternatives.map(|table| table.votes().to_vec()).collect();
        let (test, ensemble) = systems(&test, vec![lexelt.commonest(); rows]);
        ([held_out, test, alternatives], ensemble)
    }
}

fn copy(
    from: &[Vec<TrainingSense>],
    senses: &[InventorySense],
    rows: &[usize],
    to: &mut [Vec<InventorySense>],
) {
    for (votes, column) in from.iter().zip(to) {
        votes.iter().zip(rows).for_each(|(vote, &row)| column[row] = senses[vote.index()]);
    }
}
