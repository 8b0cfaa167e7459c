use super::*;
use crate::tasks::wsd::data::{Fold, Lexelt};

fn senses(numbers: &[u32]) -> &[TrainingSense] {
    bytemuck::cast_slice(numbers)
}

fn lexelt(labels: &[u32], senses: usize) -> Lexelt {
    Lexelt {
        senses: (0..senses).map(|sense| sense.to_string()).collect(),
        labels: labels.iter().map(|&sense| vec![TrainingSense(sense)]).collect(),
        folds: (0..labels.len()).map(|row| Fold::ALL[row % FOLDS]).collect(),
        ..Lexelt::default()
    }
}

fn table(votes: &[u32], senses: usize) -> ScoreTable {
    let mut answers = ScoreTable::blank(votes.len(), senses);
    votes
        .iter()
        .enumerate()
        .for_each(|(row, &vote)| answers.set(row, &[TrainingSense(vote)], &[1.0]));
    answers
}

fn select(lexelt: &Lexelt, votes: &[&[u32]]) -> Selection {
    let tables: Vec<ScoreTable> =
        votes.iter().map(|votes| table(votes, lexelt.senses.len())).collect();
    Selection::new(&Evidence {
        lexelt,
        held_out: tables.iter().map(Some).collect(),
        priors: Vec::new(),
    })
}

#[test]
fn a_tied_majority_goes_to_the_higher_ranked_classifier() {
    let selection = select(&lexelt(&[0, 0, 1], 2), &[&[1, 1, 1], &[0, 0, 0]]);
    assert_eq!(selection.best_single.weights(), [(1, 1.0)]);
    let (worse, better) = (table(&[0, 1], 2), table(&[1, 0], 2));
    let majority = &selection.candidates[0];
    assert_eq!(majority.label(), "vot2");
    assert_eq!(majority.combine(&vec![Some(&worse), Some(&better)], 2).votes(), senses(&[1, 0]));
}

#[test]
fn em_shares_each_instance_among_those_that_got_it_right() {
    // The instances are shared by {a, b, c}, {a, b}, {a} and nobody.
    let selection =
        select(&lexelt(&[0, 0, 0, 0], 2), &[&[0, 0, 0, 1], &[0, 0, 1, 1], &[0, 1, 1, 1]]);
    let weights = selection.candidates[SIZES.len()].weights();
    for ((_, weight), expected) in weights.into_iter().zip([11.0 / 6.0, 5.0 / 6.0, 1.0 / 3.0]) {
        assert!((weight - expected).abs() < 1e-6, "{weight} is not {expected}");
    }
}

#[test]
fn one_voter_gets_the_log_odds_of_its_accuracy() {
    // Right 6 times in 10 among 3 senses: e^λ / (e^λ + 2) = 0.6, so λ = ln 3.
    let selection = select(&lexelt(&[0; 10], 3), &[&[0, 0, 0, 0, 0, 0, 1, 1, 2, 2]]);
    let (_, weight) = selection.candidates[2 * SIZES.len()].weights()[0];
    assert!((weight - 3_f32.ln()).abs() < 1e-4, "{weight}");
}

#[test]
fn scaling_makes_expected_counts_match_observed_ones() {
    let mut random = fastrand::Rng::with_seed(7);
    let labels: Vec<u32> = (0..200).map(|_| random.u32(..4)).collect();
    let mut noisy = |skill| {
        Vec::from_iter(
            labels.iter().map(|&right| if random.f32() < skill { right } else { random.u32(..4) }),
        )
    };
    let votes = [noisy(0.7), noisy(0.5), noisy(0.4), noisy(0.0)];
    let votes: Vec<_> = votes.iter().map(|votes| senses(votes)).collect();
    let lexelt = lexelt(&labels, 4);
    let weights = maxent::fit(&Ballots::new(&lexelt, &votes), 500);
    let potential = |row: usize, sense| {
        let supporters = votes.iter().zip(&weights).filter(|(votes, _)| votes[row] == sense);
        supporters.map(|(_, weight)| weight[FOLDS]).sum::<f32>().exp()
    };
    for own in &votes {
        let chance = |row| {
            potential(row, own[row])
                / (0..4).map(|sense| potential(row, TrainingSense(sense))).sum::<f32>()
        };
        let expected: f32 = (0..labels.len()).map(chance).sum();
        assert!((expected - lexelt.hits(own) as f32).abs() < 0.05, "{expected}");
    }
}

#[test]
fn weights_are_chosen_when_a_majority_drowns_the_one_good_classifier() {
    let labels: Vec<u32> = (0..40).map(|row| row % 2).collect();
    let selection = select(&lexelt(&labels, 2), &[&[0; 40], &[0; 40], &labels]);
    assert_eq!(selection.candidates[0].held_out_hits, 20);
    assert_eq!(
        (selection.chosen().label(), selection.chosen().held_out_hits),
        ("wei3".to_owned(), 40)
    );
}

#[test]
fn the_second_cross_validation_does_not_fit_on_the_fold_that_it_scores() {
    // Each is right only in a fold of its own, where its held-out weight is therefore 0.
    let selection = select(&lexelt(&[0, 0], 2), &[&[0, 1], &[1, 0]]);
    assert_eq!(selection.candidates[SIZES.len()].held_out_hits, 0);
}
