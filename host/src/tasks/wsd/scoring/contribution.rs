//! What a classifier adds to a small fixed ensemble, on held-out answers.
//!
//! Leaving one classifier out of a large ensemble would measure noise, and would let a copy erase
//! its original. Here each is added alone, so its figures do not depend on who else takes part.
//!
//! The ensemble asks of each sense which voters back it, and picks the sense whose backers have
//! most often been right together. A voter that only repeats another therefore changes nothing.

use serde::{Deserialize, Serialize};

use crate::evaluation::{Contingency, Difference};
use crate::tasks::wsd::data::{FOLDS, Fold, Lexelt, TrainingSense};
use crate::tasks::wsd::first_tier::Opinion;

/// The stock classifiers that, with the most frequent sense, make the reference ensemble.
pub const REFERENCE: [&str; 3] = ["decision-list", "nb-topical", "nb-window1"];

/// A set of voters has a bit for each: the newcomer, the most frequent sense, then the reference.
const NEWCOMER: usize = 1;
const SETS: usize = 4 << REFERENCE.len();
/// What all lexelts say about a set of backers counts as this many instances of one lexelt.
const POOLED_INSTANCES: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contribution {
    /// The accuracy that the reference ensemble gains.
    #[serde(rename = "contribution")]
    pub difference: Difference,
    /// Of the errors that it or the reference ensemble makes, the share that only one makes.
    pub independence: f64,
    /// If so it contributes nothing, being in the ensemble already.
    pub is_reference: bool,
}

/// One classifier's answers for each lexelt. It has none where it failed.
pub type Opinions<'a> = &'a [Option<Opinion>];

pub struct Reference<'a> {
    lexelts: &'a [Lexelt],
    /// For each lexelt, for each training instance.
    ballots: Vec<Vec<Ballot>>,
    /// Whether the reference ensemble is right, for the instances of all lexelts in turn.
    hits: Vec<bool>,
}

/// The senses that got a vote on one instance.
#[derive(Clone, Copy, Default)]
struct Ballot {
    options: [Backed; REFERENCE.len() + 2],
    count: u8,
    fold: Fold,
}

#[derive(Clone, Copy, Default)]
struct Backed {
    sense: TrainingSense,
    backers: u8,
    is_right: bool,
}

impl Ballot {
    fn options(&self) -> &[Backed] {
        &self.options[..self.count.into()]
    }

    fn cast(&mut self, voter: usize, sense: TrainingSense, labels: &[TrainingSense]) {
        let known = self.options().iter().position(|it| it.sense == sense);
        let at = known.unwrap_or(self.count.into());
        self.count += u8::from(known.is_none());
        self.options[at] = Backed {
            sense,
            backers: self.options[at].backers | voter as u8,
            is_right: labels.contains(&sense),
        };
    }
}

/// For each set of backers, in each fold: how often it occurred, and how often it was right.
#[derive(Clone, Default)]
struct Tally([[[f32; 2]; FOLDS]; SETS]);

impl Tally {
    fn add(&mut self, ballots: &[Ballot]) {
        for ballot in ballots {
            for option in ballot.options() {
                let [seen, right] = &mut self.0[usize::from(option.backers)][ballot.fold.index()];
                *seen += 1.0;
                *right += f32::from(option.is_right);
            }
        }
    }

    /// How often each set was right outside each fold, drawn towards a prior of some `weight`.
    fn precision(&self, prior: &[[f32; FOLDS]; SETS], weight: f32) -> [[f32; FOLDS]; SETS] {
        std::array::from_fn(|set| {
            let folds = &self.0[set];
            let [seen, right] = [0, 1].map(|part| folds.iter().map(|fold| fold[part]).sum::<f32>());
            std::array::from_fn(|fold| {
                (right - folds[fold][1] + weight * prior[set][fold])
                    / (seen - folds[fold][0] + weight)
            })
        })
    }
}

/// Whether the ensemble is right on each instance, having learnt from the other folds.
fn hits(ballots: &[Vec<Ballot>]) -> Vec<bool> {
    let mut pooled = Tally::default();
    ballots.iter().for_each(|lexelt| pooled.add(lexelt));
    let pooled = pooled.precision(&[[0.5; FOLDS]; SETS], 2.0);
    let mut hits = Vec::new();
    for lexelt in ballots {
        let mut tally = Tally::default();
        tally.add(lexelt);
        let precision = tally.precision(&pooled, POOLED_INSTANCES);
        hits.extend(lexelt.iter().map(|ballot| {
            let precision =
                |option: &Backed| precision[usize::from(option.backers)][ballot.fold.index()];
            let options = ballot.options().iter();
            let chosen = options
                .reduce(|best, next| if precision(next) > precision(best) { next } else { best });
            chosen.is_some_and(|option| option.is_right)
        }));
    }
    hits
}

fn cast(ballots: &mut [Vec<Ballot>], voter: usize, opinions: Opinions, lexelts: &[Lexelt]) {
    for ((ballots, opinion), lexelt) in ballots.iter_mut().zip(opinions).zip(lexelts) {
        let votes = opinion.iter().flat_map(|opinion| opinion.held_out.votes());
        for ((ballot, &sense), labels) in ballots.iter_mut().zip(votes).zip(&lexelt.labels) {
            ballot.cast(voter, sense, labels);
        }
    }
}

impl<'a> Reference<'a> {
    pub fn new(lexelts: &'a [Lexelt], members: [Opinions; REFERENCE.len()]) -> Self {
        let with_baseline = |lexelt: &Lexelt| {
            let ballot = |((&fold, labels), sense): ((&Fold, &Vec<_>), _)| {
                let mut ballot = Ballot { fold, ..Ballot::default() };
                ballot.cast(NEWCOMER << 1, sense, labels);
                ballot
            };
            lexelt
                .folds
                .iter()
                .zip(lexelt.held_out_labels())
                .zip(lexelt.held_out_baseline())
                .map(ballot)
                .collect()
        };
        let mut ballots: Vec<Vec<Ballot>> = lexelts.iter().map(with_baseline).collect();
        for (member, opinions) in members.into_iter().enumerate() {
            cast(&mut ballots, NEWCOMER << (2 + member), opinions, lexelts);
        }
        Self { lexelts, hits: hits(&ballots), ballots }
    }

    /// A classifier that answered nothing has none.
    pub fn assess(&self, opinions: Opinions, is_reference: bool) -> Option<Contribution> {
        opinions.iter().flatten().next().and(self.hits.first())?;
        let mut ballots = self.ballots.clone();
        cast(&mut ballots, NEWCOMER, opinions, self.lexelts);
        let is_right_alone = |ballot: &Ballot| {
            let mut options = ballot.options().iter();
            options.any(|option| option.is_right && usize::from(option.backers) & NEWCOMER != 0)
        };
        let alone = Vec::from_iter(ballots.iter().flatten().map(is_right_alone));
        Some(Contribution {
            difference: Contingency::of(&hits(&ballots), &self.hits).difference(),
            independence: Contingency::of(&alone, &self.hits).independence(),
            is_reference,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tasks::wsd::first_tier::ScoreTable;

    const SENSES: usize = 6;
    const INSTANCES: usize = 3000;

    fn lexelt(random: &mut fastrand::Rng) -> Lexelt {
        Lexelt {
            name: "word".into(),
            senses: vec![String::new(); SENSES],
            train: (0..INSTANCES).collect(),
            labels: (0..INSTANCES)
                .map(|_| vec![TrainingSense(random.u32(..SENSES as u32))])
                .collect(),
            folds: (0..INSTANCES).map(|row| Fold::ALL[row % FOLDS]).collect(),
            ..Lexelt::default()
        }
    }

    /// Votes that follow `model` with some chance, and are otherwise guesses.
    fn imitate(model: &[u32], chance: f64, random: &mut fastrand::Rng) -> Vec<u32> {
        let vote = |&sense: &u32| {
            if random.f64() < chance { sense } else { random.u32(..SENSES as u32) }
        };
        model.iter().map(vote).collect()
    }

    fn opinions(votes: &[u32]) -> [Option<Opinion>; 1] {
        let scores = votes
            .iter()
            .flat_map(|&vote| (0..SENSES as u32).map(move |sense| f32::from(sense == vote)));
        let held_out = ScoreTable::from_scores(scores.collect(), SENSES);
        [Some(Opinion { held_out, ..Opinion::default() })]
    }

    /// Checks a claim about a random word, its right senses and the reference's votes.
    fn for_several_seeds(
        check: impl Fn(
            &Lexelt,
            &[u32],
            &[Vec<u32>; 3],
            &dyn Fn(&[u32]) -> Contribution,
            &mut fastrand::Rng,
        ),
    ) {
        for mut random in (0..5).map(fastrand::Rng::with_seed) {
            let lexelts = [lexelt(&mut random)];
            let truth = bytemuck::cast_vec(lexelts[0].labels.concat());
            let votes = [0.65, 0.4, 0.4].map(|chance| imitate(&truth, chance, &mut random));
            let members = votes.each_ref().map(|votes| opinions(votes));
            let reference = Reference::new(&lexelts, members.each_ref().map(|member| &member[..]));
            let assess = |votes: &[u32]| reference.assess(&opinions(votes), false).unwrap();
            check(&lexelts[0], &truth, &votes, &assess, &mut random);
        }
    }

    #[test]
    fn a_weak_but_different_classifier_contributes_more_than_a_strong_redundant_one() {
        for_several_seeds(|lexelt, truth, reference, assess, random| {
            let (weak, strong) =
                (imitate(truth, 0.45, random), imitate(&reference[0], 0.97, random));
            assert!(
                lexelt.hits(bytemuck::cast_slice(&strong))
                    > lexelt.hits(bytemuck::cast_slice(&weak)) + INSTANCES / 10
            );
            let (weak, strong) = (assess(&weak), assess(&strong));
            assert!(weak.difference.gain.low > strong.difference.gain.high);
            assert!(weak.independence > strong.independence);
        });
    }

    #[test]
    fn repeating_a_reference_classifier_contributes_exactly_nothing() {
        for_several_seeds(|_, _, reference, assess, _| {
            for votes in reference {
                assert_eq!(assess(votes).difference.gain.value, 0.0);
            }
        });
    }

    #[test]
    fn guessing_contributes_next_to_nothing() {
        for_several_seeds(|_, truth, _, assess, random| {
            let gain = assess(&imitate(truth, 0.0, random)).difference.gain.value;
            assert!(gain.abs() < 0.015, "{gain}");
        });
    }
}
