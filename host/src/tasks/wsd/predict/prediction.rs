//! The ensemble's answer for one instance.

use super::finder::written;
use crate::tasks::wsd::data::{Lexelt, LexicalSample};
use crate::tasks::wsd::first_tier::ScoreTable;

/// Tokens of context on each side of the target.
const REACH: usize = 8;
/// The likeliest senses that come with their definitions.
const RANKED: usize = 4;
/// Classifiers see a dictionary in lower case. So the odds of `turkey` the bird are cut by this much
/// where the text has `Turkey`, and the other way round.
const OTHER_CASE: f32 = 0.02;

#[derive(Default)]
pub struct Prediction {
    pub id: String,
    pub lexelt: String,
    /// Up to [`REACH`] tokens before the target, the target, and as many after it.
    pub context: [String; 3],
    /// There is none for a lexelt that the run has no ensemble for.
    pub sense: Option<String>,
    pub confidence: f32,
    /// The probability of each of the lexelt's senses.
    pub scores: Vec<(String, f32)>,
    /// For each of [`Predictor::members`](super::Predictor::members) that is in this lexelt's ensemble.
    pub votes: Vec<Option<String>>,
    /// With a dictionary, the chosen sense and then the next best.
    pub ranked: Vec<Meaning>,
}

pub struct Meaning {
    pub sense: String,
    pub synset: Option<String>,
    pub definition: String,
    pub confidence: f32,
}

impl Prediction {
    pub fn unanswered(sample: &LexicalSample, index: usize, voters: usize) -> Self {
        let instance = &sample.instances[index];
        Self {
            id: instance.id.clone(),
            lexelt: instance.lexelt.clone(),
            context: sample.context(index, REACH),
            votes: vec![None; voters],
            ..Self::default()
        }
    }

    /// Fills in a `row` of the ensemble's table and of each voter's.
    pub fn answer(
        &mut self,
        (sample, lexelt): (&LexicalSample, &Lexelt),
        (combined, voters): (&ScoreTable, &[Option<&ScoreTable>]),
        (row, is_name): (usize, Option<bool>),
    ) {
        let sense = |table: &ScoreTable| lexelt.senses[table.votes()[row].index()].clone();
        let (mut chances, mut best) = (combined.row(row).to_vec(), combined.votes()[row].index());
        if let Some((dictionary, is_name)) = sample.dictionary().zip(is_name) {
            for (chance, &entry) in chances.iter_mut().zip(&lexelt.entries) {
                if written(dictionary, entry).starts_with(char::is_uppercase) != is_name {
                    *chance *= OTHER_CASE;
                }
            }
            let total: f32 = chances.iter().sum();
            chances.iter_mut().for_each(|chance| *chance /= total);
            best = (0..chances.len())
                .fold(best, |best, at| if chances[at] > chances[best] { at } else { best });
        }
        (self.sense, self.confidence) = (Some(lexelt.senses[best].clone()), chances[best]);
        self.scores = lexelt.senses.iter().cloned().zip(chances.iter().copied()).collect();
        self.votes = voters.iter().map(|table| table.map(sense)).collect();
        let Some(dictionary) = sample.dictionary() else { return };
        let mut order = Vec::from_iter(0..chances.len());
        order.sort_by(|&a, &b| {
            chances[b].total_cmp(&chances[a]).then((b == best).cmp(&(a == best)))
        });
        let meaning = |at: usize| {
            let synset = dictionary.synset_of(lexelt.entries[at]);
            Meaning {
                sense: lexelt.senses[at].clone(),
                synset: synset.name.clone(),
                definition: synset.definition.clone(),
                confidence: chances[at],
            }
        };
        self.ranked = order.into_iter().take(RANKED).map(meaning).collect();
    }
}
