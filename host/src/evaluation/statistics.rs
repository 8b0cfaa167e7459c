//! 95% intervals and paired tests.

use std::f64::consts::{LN_2, SQRT_2};

use serde::{Deserialize, Serialize};

/// The normal distribution has 95% of its mass within this many standard deviations.
const Z: f64 = 1.959_963_984_540_054;
const SIGNIFICANCE: f64 = 0.05;

/// A measured value with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// By how much one system beats another on the same items.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    #[serde(flatten)]
    pub gain: Estimate,
    /// The chance of a difference this large, either way, between systems that are equally good.
    pub p: f64,
}

/// The 2×2 table of McNemar's test: how often each of two systems was the only one to be right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Contingency {
    pub wins: usize,
    pub losses: usize,
    pub both_wrong: usize,
    pub total: usize,
}

impl Estimate {
    /// Wilson's interval, which stays between 0 and 1 however few the items are.
    pub fn proportion(correct: usize, total: usize) -> Self {
        let (correct, total) = (correct as f64, total as f64);
        let centre = (correct + Z * Z / 2.0) / (total + Z * Z);
        let spread = (correct * (total - correct) / total + Z * Z / 4.0).sqrt();
        Self::around(correct / total, centre, spread / (total + Z * Z)).within(0.0, 1.0)
    }

    /// For a score that is not a mean over items, from its values with each item left out.
    pub fn jackknife(value: f64, without_each: &[f64]) -> Self {
        Self::around(value, value, jackknife_error(without_each))
    }

    pub fn within(self, lowest: f64, highest: f64) -> Self {
        Self { low: self.low.max(lowest), high: self.high.min(highest), ..self }
    }

    fn around(value: f64, centre: f64, standard_error: f64) -> Self {
        Self { value, low: centre - Z * standard_error, high: centre + Z * standard_error }
    }
}

fn jackknife_error(without_each: &[f64]) -> f64 {
    let count = without_each.len().max(1) as f64;
    let mean = without_each.iter().sum::<f64>() / count;
    let squares: f64 = without_each.iter().map(|x| (x - mean).powi(2)).sum();
    (squares * (count - 1.0) / count).sqrt()
}

impl Difference {
    /// A normal test of `gain`, from the gains with each item left out of both systems.
    pub fn jackknife(gain: f64, without_each: &[f64]) -> Self {
        let deviations = gain.abs() / jackknife_error(without_each).max(f64::MIN_POSITIVE);
        Self { gain: Estimate::jackknife(gain, without_each), p: libm::erfc(deviations / SQRT_2) }
    }

    pub fn is_significant(&self) -> bool {
        self.p < SIGNIFICANCE
    }
}

impl Contingency {
    /// From whether the first and the second system were right, item by item.
    pub fn new(outcomes: impl IntoIterator<Item = (bool, bool)>) -> Self {
        let mut table = Self::default();
        for (first, second) in outcomes {
            table.wins += usize::from(first && !second);
            table.losses += usize::from(second && !first);
            table.both_wrong += usize::from(!first && !second);
            table.total += 1;
        }
        table
    }

    pub fn of(first: &[bool], second: &[bool]) -> Self {
        Self::new(first.iter().copied().zip(second.iter().copied()))
    }

    /// Of the errors that either makes, the share that only one makes.
    /// Two that make no error are not independent.
    pub fn independence(&self) -> f64 {
        let alone = self.wins + self.losses;
        alone as f64 / (alone + self.both_wrong).max(1) as f64
    }

    /// The gain in accuracy, with Agresti and Min's (2005) interval and McNemar's exact test.
    pub fn difference(&self) -> Difference {
        let (wins, losses) = (self.wins as f64, self.losses as f64);
        let (net, total) = (wins - losses, self.total.max(1) as f64);
        let spread = (wins + losses + 1.0 - net * net / (total + 2.0)).sqrt();
        let gain = Estimate::around(net / total, net / (total + 2.0), spread / (total + 2.0));
        // If the systems are equally good, each disagreement is the toss of a coin.
        let tosses = wins + losses;
        let ln_factorial = |count: f64| libm::lgamma(count + 1.0);
        let ln_shared = ln_factorial(tosses) - tosses * LN_2;
        let chance = |heads: usize| {
            let heads = heads as f64;
            libm::exp(ln_shared - ln_factorial(heads) - ln_factorial(tosses - heads))
        };
        let tail: f64 = (0..=self.wins.min(self.losses)).map(chance).sum();
        Difference { gain: gain.within(-1.0, 1.0), p: (2.0 * tail).min(1.0) }
    }
}

/// The expected values are SciPy's.
#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_close(found: f64, expected: f64) {
        assert!(
            (found - expected).abs() <= 1e-9 * expected.abs() + 1e-15,
            "{found} is not {expected}"
        );
    }

    fn table(wins: usize, losses: usize, total: usize) -> Contingency {
        Contingency { wins, losses, both_wrong: 0, total }
    }

    #[test]
    fn an_accuracy_has_wilsons_interval() {
        for (correct, total, low, high) in [
            (81, 263, 0.255_288_519_878, 0.366_209_576_983),
            (0, 20, 0.0, 0.161_125_158_053),
            (20, 20, 0.838_874_841_947, 1.0),
            (2857, 4328, 0.645_872_019_429, 0.674_084_288_569),
        ] {
            let estimate = Estimate::proportion(correct, total);
            assert_close(estimate.low, low);
            assert_close(estimate.high, high);
        }
    }

    #[test]
    fn the_paired_test_is_the_exact_binomial_test_of_the_disagreements() {
        for (wins, losses, p) in [
            (15, 5, 0.041_389_465_332),
            (0, 6, 0.031_25),
            (260, 310, 0.040_038_635_155),
            (2000, 1700, 8.738_822_275_8e-7),
            (3, 3, 1.0),
            (0, 0, 1.0),
        ] {
            assert_close(table(wins, losses, 5000).difference().p, p);
        }
    }

    #[test]
    fn a_gain_has_the_interval_of_a_table_with_half_added_to_each_cell() {
        let gain = table(15, 5, 100).difference().gain;
        assert_close(gain.value, 0.1);
        assert_close(gain.low, 0.012_063_519_291);
        assert_close(gain.high, 0.184_014_912_081);
    }

    #[test]
    fn a_table_counts_each_kind_of_disagreement() {
        let first = [true, true, true, false, false, false, false];
        let second = [true, false, false, true, false, false, false];
        assert_eq!(
            Contingency::of(&first, &second),
            Contingency { both_wrong: 3, ..table(2, 1, 7) }
        );
    }

    #[test]
    fn the_jackknife_gives_a_normal_interval_and_test() {
        let difference = Difference::jackknife(0.3, &[0.2, 0.3, 0.3, 0.4]);
        assert_close(difference.gain.high, 0.540_045_583_818);
        assert_close(difference.p, 0.014_305_878_435);
        assert_close(Difference::jackknife(0.0, &[0.0; 4]).p, 1.0);
    }
}
