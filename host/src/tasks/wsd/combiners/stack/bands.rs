//! The default second tier with a dictionary, whose words have anything from no example to thousands.
//!
//! Whom to believe depends on that number: definitions for a word never seen, and examples for a
//! common one. So words with about as many examples share their weights, which each part of speech
//! then adjusts: topic tells nouns apart, and neighbours verbs. A classifier has a second
//! weight for senses that have no example, on which it may be more trustworthy or less.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::features::{Features, log_counts};
use super::regression::{self, DesignMatrix, Penalty, softmax};
use super::scale::Scale;
use super::{Model, NAME, bounded, distinct};
use crate::tasks::wsd::combiners::{Evidence, Panel, Rule};
use crate::tasks::wsd::data::Lexelt;
use crate::tasks::wsd::first_tier::ScoreTable;
use crate::text::PartOfSpeech;

/// The fewest examples that a word of each band has.
const FEWEST: [usize; 5] = [0, 1, 6, 40, 300];
/// Low enough for the logits to be chances, as they have to be to take the dictionary's order.
const LABEL_NOISE: f32 = 0.02;
/// The pooled weights forgive confident errors, which leaves them about twice too large.
const TEMPERATURE: f64 = 0.45;
/// How firmly a band's weights are held to those that it starts from.
const L2: f64 = 10.0;
/// The same for a part of speech within a band.
const PART_L2: f64 = 30.0;
/// Where the weight of having no example starts.
const UNSEEN: f64 = -1.0;
/// Instances in one batch of the regression.
const BATCH: usize = 256;

/// It is kept in `results.json`, so that a tagger need not fit it again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bands(Vec<Band>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Band {
    fewest_examples: usize,
    /// With none, it serves any word.
    part: Option<PartOfSpeech>,
    /// Positions among the run's classifiers.
    members: Vec<usize>,
    scales: Vec<Scale>,
    /// In the order of [`columns`].
    weights: Vec<f64>,
}

impl Bands {
    /// Each classifier has a prior, unless it has no say, and may read the dictionary.
    pub fn fit(lexelts: &[Evidence], priors: &[Option<f32>], reads_dictionary: &[bool]) -> Self {
        let features = Features::new(lexelts, priors.len());
        let has_say = |&member: &usize| priors[member].is_some();
        let priors = bounded(&Vec::from_iter(priors.iter().map(|prior| prior.unwrap_or(0.0))));
        let candidates = match features.instances() {
            0 => Vec::from_iter((0..priors.len()).filter(has_say)),
            _ => distinct(lexelts, &priors, &features),
        };
        let band = |members: Vec<usize>, mut weights: Vec<f64>, of_counts: [f64; 2]| {
            weights.extend(vec![0.0; members.len()].into_iter().chain(of_counts));
            let scales = members.iter().map(|&member| features.scales[member]).collect();
            Band { fewest_examples: 0, part: None, members, scales, weights }
        };
        // For want of evidence, a reader of the dictionary is taken to give the logarithms of odds.
        let readers = Vec::from_iter(candidates.iter().copied().filter(|&it| reads_dictionary[it]));
        let gap = |member: usize| features.scales[member].median_gap().unwrap_or(1.0).min(1.0);
        let weights = readers.iter().map(|&it| priors[it] * f64::from(gap(it))).collect();
        let mut untrained = band(readers, weights, [0.0; 2]);
        let mut trained = untrained.clone();
        if !candidates.is_empty() && lexelts.iter().any(|it| !it.lexelt.train.is_empty()) {
            let Model { mut members, mut weights } = Model::pooled(&features, &candidates, &priors);
            weights.iter_mut().for_each(|weight| *weight *= TEMPERATURE);
            let of_counts = weights.pop().expect("the counts have a weight");
            // A reader that adds nothing on the whole may yet be the best judge of unseen senses.
            let others = untrained.members.iter().filter(|reader| !members.contains(reader));
            members.extend(Vec::from_iter(others));
            weights.resize(members.len(), 0.0);
            trained = band(members, weights, [of_counts, UNSEEN]);
        }
        // If no word is held out whole, those with few examples show best whom to believe without any.
        untrained.refit(&features, lexelts, 0..FEWEST[3], L2);
        let fit = |at: usize| {
            let start = if at == 0 { &untrained } else { &trained };
            let mut band = Band { fewest_examples: FEWEST[at], ..start.clone() };
            let examples = FEWEST[at]..FEWEST.get(at + 1).copied().unwrap_or(usize::MAX);
            band.refit(&features, lexelts, examples.clone(), L2);
            let of_parts = PartOfSpeech::ALL.map(|part| {
                let mut band = Band { part: Some(part), ..band.clone() };
                band.refit(&features, lexelts, examples.clone(), PART_L2);
                band
            });
            [band].into_iter().chain(of_parts)
        };
        Self((0..FEWEST.len()).into_par_iter().flat_map_iter(fit).collect())
    }

    /// The classifiers that any band reads.
    pub fn members(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|band| band.members.iter().copied())
    }

    pub fn rule(&self, lexelt: &Lexelt) -> Box<dyn Rule> {
        let examples = lexelt.labels.iter().map(Vec::len).sum::<usize>();
        let band =
            self.0.iter().rfind(|band| band.fewest_examples <= examples && band.serves(lexelt));
        // The order is never fitted, since held-out labels made it. It counts as one example does.
        let order = lexelt.order.iter().map(|order| order / (1 + examples) as f32).collect();
        let band = band.expect("the first band starts at 0").clone();
        Box::new(BandRule { band, log_counts: log_counts(lexelt), order })
    }
}

/// Appends an instance's cells: the members' margins, the same for unseen senses alone, the
/// logarithms of the senses' counts, and which are unseen.
fn columns<'a>(
    margins: impl Iterator<Item = &'a [f32]> + Clone,
    log_counts: &[f32],
    to: &mut [Vec<f32>],
) {
    // A count of 0 is smoothed to a half.
    let is_unseen = || log_counts.iter().map(|&log| f32::from(log < 0.0));
    let (plain, rest) = to.split_at_mut(to.len() / 2 - 1);
    let (unseen, counts) = rest.split_at_mut(plain.len());
    for ((margins, plain), unseen) in margins.zip(plain).zip(unseen) {
        plain.extend(margins);
        unseen
            .extend(margins.iter().zip(is_unseen()).map(|(margin, is_unseen)| margin * is_unseen));
    }
    counts[0].extend(log_counts);
    counts[1].extend(is_unseen());
}

impl Band {
    fn serves(&self, lexelt: &Lexelt) -> bool {
        self.part.is_none() || self.part == PartOfSpeech::split(&lexelt.name).1
    }

    /// Moves the weights to suit the held-out instances whose word had so many `examples`.
    fn refit(
        &mut self,
        features: &Features,
        lexelts: &[Evidence],
        examples: Range<usize>,
        l2: f64,
    ) {
        let all = features.matrix(0..features.instances(), &self.members);
        let (log_counts, margins) = all.columns.split_last().expect("the counts have a column");
        let (mut bounds, mut is_right) = (vec![0], Vec::new());
        let mut cells = vec![Vec::new(); self.weights.len()];
        let served = lexelts.iter().zip(&features.lexelts).filter(|it| self.serves(it.0.lexelt));
        for at in served.flat_map(|(_, instances)| instances.clone()) {
            let row = all.bounds[at]..all.bounds[at + 1];
            if examples.contains(&features.examples[at]) {
                let own = margins.iter().map(|column| &column[row.clone()]);
                columns(own, &log_counts[row.clone()], &mut cells);
                is_right.extend(&all.is_right[row]);
                bounds.push(is_right.len());
            }
        }
        let batch = |first: usize| {
            let bounds = &bounds[first..bounds.len().min(first + BATCH + 1)];
            let own = bounds[0]..bounds[bounds.len() - 1];
            let columns = cells.iter().map(|column| &column[own.clone()]).collect();
            DesignMatrix { bounds, is_right: &is_right[own], columns }
        };
        let data = Vec::from_iter((0..bounds.len() - 1).step_by(BATCH).map(batch));
        let penalty = |(at, &weight): (usize, &f64)| match at < self.members.len() {
            true => Penalty::near(weight, l2),
            false => Penalty::signed(weight, l2),
        };
        let penalties = Vec::from_iter(self.weights.iter().enumerate().map(penalty));
        self.weights = regression::fit(&data, &penalties, LABEL_NOISE);
    }
}

struct BandRule {
    band: Band,
    log_counts: Vec<f32>,
    order: Vec<f32>,
}

impl Rule for BandRule {
    fn label(&self) -> String {
        format!("{NAME}{}", self.band.members.len())
    }

    fn weights(&self) -> Vec<(usize, f32)> {
        let weights = self.band.weights.iter().map(|&weight| weight as f32);
        self.band.members.iter().copied().zip(weights).collect()
    }

    /// A classifier that failed on the lexelt has no say.
    fn combine(&self, panel: &Panel, rows: usize) -> ScoreTable {
        let (Band { members, scales, weights, .. }, senses) = (&self.band, self.log_counts.len());
        if senses == 1 {
            return ScoreTable::filled(1.0, rows, 1);
        }
        let mut cells = vec![Vec::new(); weights.len()];
        for row in 0..rows {
            let margins = Vec::from_iter(members.iter().zip(scales).map(|(&member, scale)| {
                panel[member]
                    .map_or(vec![0.0; senses], |table| scale.centred_margins(table.row(row)))
            }));
            columns(margins.iter().map(Vec::as_slice), &self.log_counts, &mut cells);
        }
        let mut scores = self.order.repeat(rows);
        scores.resize(rows * senses, 0.0);
        for (column, &weight) in cells.iter().zip(weights) {
            scores.iter_mut().zip(column).for_each(|(score, cell)| *score += weight as f32 * cell);
        }
        scores.chunks_mut(senses).for_each(softmax);
        ScoreTable::from_scores(scores, senses)
    }
}
