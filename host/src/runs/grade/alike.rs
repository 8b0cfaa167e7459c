//! Finds systems whose answers are nearly the same.

use rayon::prelude::*;

/// Two that agree on this share of their telling answers are flagged.
const SUSPICIOUS: f64 = 0.95;
/// With fewer telling answers than this, only identical systems are flagged.
const FEWEST_TELLING: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// A submission.
    pub first: String,
    /// A later submission, or a reference row.
    pub second: String,
    /// The share of their telling answers on which they agree.
    pub agreement: f64,
}

pub struct Answers<'a> {
    pub name: &'a str,
    pub is_submission: bool,
    /// The same items, in the same order, for every system.
    pub values: Vec<u32>,
}

/// The suspicious pairs, closest first.
///
/// Honest systems mostly give the `obvious` answer, so an item is telling only if one of a pair does not.
pub fn pairs(mut systems: Vec<Answers>, obvious: &[u32]) -> Vec<Pair> {
    systems.sort_by_key(|system| (!system.is_submission, system.name));
    let compare =
        |first: &Answers, second: &Answers| {
            let (mut telling, mut different) = (0, 0);
            for ((a, b), obvious) in first.values.iter().zip(&second.values).zip(obvious) {
                telling += usize::from((a != obvious) | (b != obvious));
                different += usize::from(a != b);
            }
            let agreement = 1.0 - different as f64 / telling.max(1) as f64;
            (different == 0 || (telling >= FEWEST_TELLING && agreement >= SUSPICIOUS)).then(|| {
                Pair { first: first.name.to_owned(), second: second.name.to_owned(), agreement }
            })
        };
    let mut pairs: Vec<Pair> = (systems.par_iter().enumerate())
        .filter(|(_, first)| first.is_submission)
        .flat_map_iter(|(at, first)| {
            systems[at + 1..].iter().filter_map(|second| compare(first, second))
        })
        .collect();
    pairs.sort_by(|a, b| b.agreement.total_cmp(&a.agreement));
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agreement_on_the_obvious_answer_is_no_sign_of_copying() {
        let system = |name, telling: std::ops::Range<usize>| Answers {
            name,
            is_submission: true,
            values: (0..2000).map(|item| u32::from(telling.contains(&item))).collect(),
        };
        // All three agree on at least 96% of the items.
        let systems =
            vec![system("original", 0..40), system("copy", 1..40), system("honest", 40..80)];
        let expected = Pair {
            first: "copy".to_owned(),
            second: "original".to_owned(),
            agreement: 1.0 - 1.0 / 40.0,
        };
        assert_eq!(pairs(systems, &[0; 2000]), [expected]);
    }
}
