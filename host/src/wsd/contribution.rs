//! What a classifier adds to a small fixed ensemble, on held-out answers.
//!
//! Leaving one classifier out of a large ensemble would measure noise, and would let a copy erase
//! its original. Here each is added alone, so its figures do not depend on who else takes part.
//!
//! The ensemble asks of each sense which voters back it, and picks the sense whose backers have
//! most often been right together. A voter that only repeats another therefore changes nothing.

use serde::{Deserialize, Serialize};

use super::statistics::{Difference, Duel};
use super::{FOLDS, Opinion, Word};

/// The stock classifiers that, with the most frequent sense, make the reference ensemble.
pub const REFERENCE: [&str; 3] = ["decision-list", "nb-topical", "nb-window1"];

/// A set of voters has a bit for each: the newcomer, the most frequent sense, then the reference.
const NEWCOMER: usize = 1;
const SETS: usize = 4 << REFERENCE.len();
/// What all lexelts say about a set of backers counts as this many instances of one lexelt.
const POOLED_INSTANCES: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Merit {
    /// The accuracy that the reference ensemble gains.
    pub contribution: Difference,
    /// Of the errors that it or the reference ensemble makes, the share that only one makes.
    pub independence: f64,
    /// If so it contributes nothing, being in the ensemble already.
    pub is_reference: bool,
}

/// One classifier's answers for each lexelt. It has none where it failed.
pub type Opinions<'a> = &'a [Option<Opinion>];

pub struct Reference<'a> {
    words: &'a [Word],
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
    fold: u8,
}

#[derive(Clone, Copy, Default)]
struct Backed {
    sense: u32,
    backers: u8,
    is_right: bool,
}

impl Ballot {
    fn options(&self) -> &[Backed] {
        &self.options[..self.count.into()]
    }

    fn cast(&mut self, voter: usize, sense: u32, labels: &[u32]) {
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
                let [seen, right] =
                    &mut self.0[usize::from(option.backers)][usize::from(ballot.fold)];
                *seen += 1.0;
                *right += f32::from(option.is_right);
            }
        }
    }

    /// How often each set was right outside each fold, drawn towards a prior of some `weight`.
    fn trust(&self, prior: &[[f32; FOLDS]; SETS], weight: f32) -> [[f32; FOLDS]; SETS] {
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
    ballots.iter().for_each(|word| pooled.add(word));
    let pooled = pooled.trust(&[[0.5; FOLDS]; SETS], 2.0);
    let mut hits = Vec::new();
    for word in ballots {
        let mut tally = Tally::default();
        tally.add(word);
        let trust = tally.trust(&pooled, POOLED_INSTANCES);
        hits.extend(word.iter().map(|ballot| {
            let trust =
                |option: &Backed| trust[usize::from(option.backers)][usize::from(ballot.fold)];
            let options = ballot.options().iter();
            let chosen =
                options.reduce(|best, next| if trust(next) > trust(best) { next } else { best });
            chosen.is_some_and(|option| option.is_right)
        }));
    }
    hits
}

fn cast(ballots: &mut [Vec<Ballot>], voter: usize, opinions: Opinions, words: &[Word]) {
    for ((ballots, opinion), word) in ballots.iter_mut().zip(opinions).zip(words) {
        let votes = opinion.iter().flat_map(|opinion| opinion.held_out.votes());
        for ((ballot, &sense), labels) in ballots.iter_mut().zip(votes).zip(&word.labels) {
            ballot.cast(voter, sense, labels);
        }
    }
}

impl<'a> Reference<'a> {
    pub fn new(words: &'a [Word], members: [Opinions; REFERENCE.len()]) -> Self {
        let with_baseline = |word: &Word| {
            let commonest: [u32; FOLDS] = std::array::from_fn(|fold| word.commonest_without(fold));
            let ballot = |(&fold, labels): (&u8, &Vec<u32>)| {
                let mut ballot = Ballot { fold, ..Ballot::default() };
                ballot.cast(NEWCOMER << 1, commonest[usize::from(fold)], labels);
                ballot
            };
            word.folds.iter().zip(word.held_out_labels()).map(ballot).collect()
        };
        let mut ballots: Vec<Vec<Ballot>> = words.iter().map(with_baseline).collect();
        for (member, opinions) in members.into_iter().enumerate() {
            cast(&mut ballots, NEWCOMER << (2 + member), opinions, words);
        }
        Self { words, hits: hits(&ballots), ballots }
    }

    /// A classifier that answered nothing has no merit.
    pub fn assess(&self, opinions: Opinions, is_reference: bool) -> Option<Merit> {
        opinions.iter().flatten().next().and(self.hits.first())?;
        let mut ballots = self.ballots.clone();
        cast(&mut ballots, NEWCOMER, opinions, self.words);
        let is_right_alone = |ballot: &Ballot| {
            let mut options = ballot.options().iter();
            options.any(|option| option.is_right && usize::from(option.backers) & NEWCOMER != 0)
        };
        let alone = Vec::from_iter(ballots.iter().flatten().map(is_right_alone));
        Some(Merit {
            contribution: Duel::of(&hits(&ballots), &self.hits).difference(),
            independence: Duel::of(&alone, &self.hits).independence(),
            is_reference,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wsd::Answers;

    const SENSES: usize = 6;
    const INSTANCES: usize = 3000;

    fn word(random: &mut fastrand::Rng) -> Word {
        Word {
            name: "word".into(),
            senses: vec![String::new(); SENSES],
            train: (0..INSTANCES).collect(),
            labels: (0..INSTANCES).map(|_| vec![random.u32(..SENSES as u32)]).collect(),
            folds: (0..INSTANCES).map(|row| (row % FOLDS) as u8).collect(),
            test: Vec::new(),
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
        let held_out = Answers::from_scores(scores.collect(), SENSES);
        [Some(Opinion { held_out, ..Opinion::default() })]
    }

    /// Checks a claim about a random word, its right senses and the reference's votes.
    fn for_several_seeds(
        check: impl Fn(&Word, &[u32], &[Vec<u32>; 3], &dyn Fn(&[u32]) -> Merit, &mut fastrand::Rng),
    ) {
        for mut random in (0..5).map(fastrand::Rng::with_seed) {
            let words = [word(&mut random)];
            let truth = words[0].labels.concat();
            let votes = [0.65, 0.4, 0.4].map(|chance| imitate(&truth, chance, &mut random));
            let members = votes.each_ref().map(|votes| opinions(votes));
            let reference = Reference::new(&words, members.each_ref().map(|member| &member[..]));
            let assess = |votes: &[u32]| reference.assess(&opinions(votes), false).unwrap();
            check(&words[0], &truth, &votes, &assess, &mut random);
        }
    }

    #[test]
    fn a_weak_but_different_classifier_contributes_more_than_a_strong_redundant_one() {
        for_several_seeds(|word, truth, reference, assess, random| {
            let (weak, strong) =
                (imitate(truth, 0.45, random), imitate(&reference[0], 0.97, random));
            assert!(word.hits(&strong) > word.hits(&weak) + INSTANCES / 10);
            let (weak, strong) = (assess(&weak), assess(&strong));
            assert!(weak.contribution.gain.low > strong.contribution.gain.high);
            assert!(weak.independence > strong.independence);
        });
    }

    #[test]
    fn repeating_a_reference_classifier_contributes_exactly_nothing() {
        for_several_seeds(|_, _, reference, assess, _| {
            for votes in reference {
                assert_eq!(assess(votes).contribution.gain.value, 0.0);
            }
        });
    }

    #[test]
    fn guessing_contributes_next_to_nothing() {
        for_several_seeds(|_, truth, _, assess, random| {
            let gain = assess(&imitate(truth, 0.0, random)).contribution.gain.value;
            assert!(gain.abs() < 0.015, "{gain}");
        });
    }
}
