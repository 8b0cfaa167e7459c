//! The stack on simulated classifiers, whose skill is known.

use fastrand::Rng;

use super::*;
use crate::tasks::wsd::data::{FOLDS, Fold, Lexelt, TrainingSense};
use crate::tasks::wsd::first_tier::Opinion;

const SENSES: usize = 4;
const WORDS: usize = 12;
const ROWS: usize = 250;

/// A table for each lexelt, unless the classifier failed on it.
type Member = Vec<Option<Opinion>>;

struct World {
    random: Rng,
    lexelts: Vec<Lexelt>,
    /// For each lexelt, the right senses of its test instances.
    keys: Vec<Vec<TrainingSense>>,
    /// The priors of the first members.
    claims: Vec<f32>,
}

impl World {
    fn new(seed: u64, rows: usize) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut senses =
            |rows| Vec::from_iter((0..rows).map(|_| TrainingSense(random.u32(..SENSES as u32))));
        let lexelt = |_| Lexelt {
            senses: (0..SENSES).map(|sense| sense.to_string()).collect(),
            labels: senses(rows).into_iter().map(|sense| vec![sense]).collect(),
            folds: (0..rows).map(|row| Fold::ALL[row % FOLDS]).collect(),
            ..Lexelt::default()
        };
        let lexelts = (0..WORDS).map(lexelt).collect();
        let keys = (0..WORDS).map(|_| senses(ROWS)).collect();
        Self { random, lexelts, keys, claims: Vec::new() }
    }

    /// Each score is bell-shaped noise, plus `skill` for the right sense, passed through `shape`.
    fn member(&mut self, skill: f32, shape: impl Fn(&mut [f32])) -> Member {
        let mut table = |key: Vec<TrainingSense>| {
            let mut noise = || (0..12).map(|_| self.random.f32()).sum::<f32>();
            let mut scores: Vec<f32> = (0..key.len() * SENSES).map(|_| noise()).collect();
            for (row, sense) in scores.chunks_mut(SENSES).zip(key) {
                row[sense.index()] += skill;
                shape(row);
            }
            ScoreTable::from_scores(scores, SENSES)
        };
        let opinion = |(lexelt, key): (&Lexelt, &Vec<TrainingSense>)| {
            Some(Opinion { held_out: table(lexelt.labels.concat()), test: table(key.clone()) })
        };
        self.lexelts.iter().zip(&self.keys).map(opinion).collect()
    }

    fn members(&mut self, skills: &[f32]) -> Vec<Member> {
        skills.iter().map(|&skill| self.member(skill, |_| ())).collect()
    }

    fn priors(&self, members: usize) -> Vec<f32> {
        self.claims.iter().copied().chain(std::iter::repeat(1.0)).take(members).collect()
    }

    /// For each test instance, whether the stack is right and how sure it is.
    fn results(&self, members: &[Member]) -> Vec<(bool, f32)> {
        let panel = |lexelt: usize, side: fn(&Opinion) -> &ScoreTable| -> Panel {
            members.iter().map(|member| member[lexelt].as_ref().map(side)).collect()
        };
        let evidence = |(at, lexelt)| Evidence {
            lexelt,
            held_out: panel(at, |opinion| &opinion.held_out),
            priors: self.priors(members.len()),
        };
        let rules = Stack.fit(&Vec::from_iter(self.lexelts.iter().enumerate().map(evidence)));
        let mut results = Vec::new();
        for (lexelt, (rule, key)) in rules.iter().zip(&self.keys).enumerate() {
            let answers = rule.combine(&panel(lexelt, |opinion| &opinion.test), ROWS);
            for (row, (&vote, &sense)) in answers.votes().iter().zip(key).enumerate() {
                assert!(answers.row(row).iter().sum::<f32>() < 1.0);
                results.push((vote == sense, answers.row(row)[vote.index()]));
            }
        }
        results
    }

    fn accuracy(&self, members: &[Member]) -> f32 {
        let results = self.results(members);
        100.0 * results.iter().filter(|(is_right, _)| *is_right).count() as f32
            / results.len() as f32
    }
}

fn only_the_vote(row: &mut [f32]) {
    let vote = sensemble_api::Sense::best(row).index();
    row.fill(0.0);
    row[vote] = 1.0;
}

#[test]
fn independent_classifiers_add_up_as_theory_says() {
    // Four with a skill of 1 equal one with a skill of 2, which picks the right one of four
    // senses 82.3% of the time (the integral of φ(x - 2) Φ(x)³). Each alone gets 55.2%.
    let mut world = World::new(1, ROWS);
    let members = world.members(&[1.0; 4]);
    assert!((world.accuracy(&members) - 82.3).abs() < 2.0);
}

#[test]
fn ten_random_classifiers_or_ten_copies_of_a_weak_one_cost_under_a_fifth_of_a_point() {
    let (mut by_junk, mut by_copies) = (0.0, 0.0);
    for seed in 0..4 {
        let mut world = World::new(seed, ROWS);
        let members = world.members(&[1.5, 1.0, 0.5]);
        let junk =
            (0..5).flat_map(|_| [world.member(0.0, |_| ()), world.member(0.0, only_the_vote)]);
        let with_junk = [junk.collect(), members.clone()].concat();
        let with_copies = [vec![members[2].clone(); 10], members.clone()].concat();
        by_junk += world.accuracy(&members) - world.accuracy(&with_junk);
        by_copies += world.accuracy(&members) - world.accuracy(&with_copies);
    }
    assert!(by_junk / 4.0 < 0.2 && by_copies / 4.0 < 0.2, "{by_junk} and {by_copies} in four runs");
}

#[test]
fn a_crowd_of_weak_classifiers_does_not_drown_a_strong_one() {
    let mut world = World::new(2, ROWS);
    let members = world.members(&[vec![0.1; 60], vec![3.0]].concat());
    assert!(world.accuracy(&members) > world.accuracy(&members[60..]) - 0.2);
}

#[test]
fn the_scale_and_origin_of_scores_do_not_matter() {
    let accuracy = |times: f32, plus: f32| {
        let mut world = World::new(3, ROWS);
        let rescale =
            |row: &mut [f32]| row.iter_mut().for_each(|score| *score = *score * times + plus);
        let members = [world.member(1.0, |_| ()), world.member(1.5, rescale)];
        world.accuracy(&members)
    };
    for (times, plus) in [(1e-20, 0.0), (1e30, 0.0), (1.0, -500.0)] {
        assert!((accuracy(times, plus) - accuracy(1.0, 0.0)).abs() < 0.1, "{times} {plus}");
    }
}

#[test]
fn bare_votes_are_of_use() {
    let mut world = World::new(4, ROWS);
    let members: Vec<_> = (0..5).map(|_| world.member(1.0, only_the_vote)).collect();
    assert!(world.accuracy(&members) > world.accuracy(&members[..1]) + 10.0);
}

#[test]
fn the_others_stand_in_where_the_leader_failed() {
    let mut world = World::new(5, ROWS);
    let mut members = world.members(&[6.0, 1.0, 1.0]);
    members[0][0] = None;
    let results = world.results(&members);
    let hits =
        |lexelt: usize| results[lexelt * ROWS..][..ROWS].iter().filter(|result| result.0).count();
    // The other two together have a skill of √2, which is worth 68%.
    assert!(hits(0) > ROWS * 6 / 10 && hits(1) > ROWS * 98 / 100);
}

#[test]
fn confidence_is_the_chance_of_being_right() {
    let mut world = World::new(6, ROWS);
    let members = world.members(&[1.2, 0.8]);
    let mut results = world.results(&members);
    results.sort_by(|a, b| a.1.total_cmp(&b.1));
    for third in results.chunks(results.len() / 3) {
        let excess: f32 = third.iter().map(|&(is_right, sure)| sure - f32::from(is_right)).sum();
        assert!(excess.abs() < 0.06 * third.len() as f32, "{excess}");
    }
}

#[test]
fn with_one_example_for_each_lexelt_the_priors_decide() {
    let mut world = World::new(7, 1);
    let members = world.members(&[0.0, 20.0]);
    world.claims = vec![0.01];
    assert_eq!(world.accuracy(&members), 100.0);
}

#[test]
fn claiming_a_high_prior_wins_nothing_and_labels_overrule_a_low_one() {
    let mut world = World::new(8, 10);
    let members = world.members(&[0.3, 3.0]);
    let modest = world.results(&members);
    world.claims = vec![f32::INFINITY];
    assert_eq!(world.results(&members), modest);
    world.claims = vec![1.0, f32::NAN];
    assert!(world.accuracy(&members) > world.accuracy(&members[1..]) - 1.0);
}

#[test]
fn no_lexelts_give_no_rules() {
    assert!(Stack.fit(&[]).is_empty());
}
