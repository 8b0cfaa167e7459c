//! Finds systems whose answers are nearly the same.

use rayon::prelude::*;

use crate::tasks::Answers;

/// Two that agree on this share of their informative answers are flagged.
const SUSPICIOUS: f64 = 0.95;
/// With fewer informative answers than this, only identical systems are flagged.
const FEWEST_INFORMATIVE: usize = 20;

/// A submission with a later one or a system for comparison, and the share of their informative
/// answers on which they agree.
pub type Pair = ((String, String), f64);

/// The suspicious pairs, closest first.
///
/// Honest systems mostly give the `obvious` answer, so an item is informative only if one of a pair does not.
pub fn pairs(
    Answers { by_plugin: mut systems, obvious }: Answers,
    is_submission: impl Fn(&str) -> bool,
) -> Vec<Pair> {
    systems.sort_by_key(|&(name, _)| (!is_submission(name), name));
    let compare = |(first, own): &(&str, Vec<u32>), (second, others): &(&str, Vec<u32>)| {
        let (mut informative, mut different) = (0, 0);
        for ((a, b), obvious) in own.iter().zip(others).zip(&obvious) {
            informative += usize::from((a != obvious) | (b != obvious));
            different += usize::from(a != b);
        }
        let agreement = 1.0 - different as f64 / informative.max(1) as f64;
        (different == 0 || (informative >= FEWEST_INFORMATIVE && agreement >= SUSPICIOUS))
            .then(|| ((first.to_string(), second.to_string()), agreement))
    };
    let (systems, submissions) =
        (&systems, systems.partition_point(|(name, _)| is_submission(name)));
    let with_later = |at: usize| {
        systems[at + 1..].iter().filter_map(move |second| compare(&systems[at], second))
    };
    let mut pairs: Vec<Pair> = (0..submissions).into_par_iter().flat_map_iter(with_later).collect();
    pairs.sort_by(|a, b| b.1.total_cmp(&a.1));
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agreement_on_the_obvious_answer_is_no_sign_of_copying() {
        let system = |name, informative: std::ops::Range<usize>| {
            (name, (0..2000).map(|item| u32::from(informative.contains(&item))).collect())
        };
        // All three agree on at least 96% of the items.
        let systems =
            vec![system("original", 0..40), system("copy", 1..40), system("honest", 40..80)];
        let expected = (("copy".to_owned(), "original".to_owned()), 1.0 - 1.0 / 40.0);
        assert_eq!(
            pairs(Answers { by_plugin: systems, obvious: vec![0; 2000] }, |_| true),
            [expected]
        );
    }
}
