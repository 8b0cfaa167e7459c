//! Guesses how useful each class is, so that people read the best ones first.

use std::collections::BTreeSet;

use sensemble_api::metric::Sparse;
use sensemble_api::metric::protocol::Text;

use super::partition::Partition;
use super::words::Words;

/// More different words than this make a class no likelier to be useful.
const AMPLE_VARIETY: usize = 40;
/// A member with this count is half trusted.
const MIDDLE_COUNT: f64 = 5.0;
/// Two tokens co-occur if they are at most this far apart.
const WINDOW: usize = 20;
/// A class whose members co-occur this many times as often as by chance is half likely to be a topic's.
const MIDDLE_LIFT: f64 = 3.0;
/// The most that tightness can stand in for that.
const TIGHT: f64 = 0.7;

/// A class is likely to be useful if it is tight, stands apart from the others, has many different
/// content words, and has enough evidence. Its members should also co-occur: countries are named
/// together, but participles and pronouns are not.
pub fn usefulness(found: &Partition, between: &[Sparse], words: &Words, text: &Text) -> Vec<f64> {
    let lifts = lifts(found, words, text);
    let of_class = |home: usize| {
        let (class, cohesion) = (&found.classes[home], found.cohesion[home]);
        let size = class.len() as f64;
        let mean = |&(other, total): &(u32, f64)| {
            total / size / found.classes[other as usize].len() as f64
        };
        let nearest = between[home].iter().map(mean).fold(0.0, f64::max);
        let content = Vec::from_iter(class.iter().filter(|&&row| words.stems[row].is_some()));
        let stems = BTreeSet::from_iter(content.iter().map(|&&row| &words.stems[row]));
        let variety = (stems.len().clamp(1, AMPLE_VARIETY) as f64).ln();
        let counts = content.iter().map(|&&row| words.counts[row] as f64);
        let evidence = counts.map(|count| count / (count + MIDDLE_COUNT)).sum::<f64>() / size;
        // A very tight class, such as the weekdays, needs no such proof.
        let topical = (lifts[home] / (lifts[home] + MIDDLE_LIFT)).max(TIGHT * cohesion.powi(2));
        cohesion * (cohesion - nearest).max(0.0) * variety * evidence * topical
    };
    (0..found.classes.len()).map(of_class).collect()
}

/// For each class, how many times as often as by chance a member soon follows one of another stem.
fn lifts(found: &Partition, words: &Words, text: &Text) -> Vec<f64> {
    let mut member_of = vec![None; text.spellings.len()];
    for ((row, word), home) in text.candidates.iter().enumerate().zip(&found.home_of) {
        member_of[word.index()] = home.map(|home| (row, home));
    }
    let (mut latest, mut seen) = (vec![None; found.classes.len()], vec![0.0; found.classes.len()]);
    for (place, word) in text.tokens.iter().enumerate() {
        let Some((row, home)) = member_of[word.index()] else { continue };
        let stem = &words.stems[row];
        if let Some((earlier, other)) = latest[home].replace((place, stem)) {
            seen[home] += f64::from(place - earlier <= WINDOW && stem != other);
        }
    }
    let lift = |(class, seen): (&Vec<usize>, f64)| {
        let counts = || class.iter().map(|&row| words.counts[row] as f64);
        let total: f64 = counts().sum();
        let soon = 1.0 - (-total * WINDOW as f64 / text.tokens.len() as f64).exp();
        let different = 1.0 - counts().map(|count| (count / total).powi(2)).sum::<f64>();
        // Two more of each keep a small class from winning by luck.
        (seen + 2.0) / (total * soon * different + 2.0)
    };
    found.classes.iter().zip(seen).map(lift).collect()
}
