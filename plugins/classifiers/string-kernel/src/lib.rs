//! Kernel ridge regression with the spectrum kernel of Leslie, Eskin and Noble (2002).
//!
//! Two contexts are alike if they share short runs of letters, or character n-grams. A handful of
//! examples have few words in common with a new context, but many n-grams: `fishing` meets
//! `goldfish`, and `slowly` meets `badly`. No stemmer or list is needed, so it serves any language.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::{BalancedRidge, Clues, Features, Row, check, views};

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StringKernel {
    /// The ridge penalty.
    lambda: f32,
    /// Tokens on each side of the target that make up its topic.
    window: usize,
    /// How far rare senses are favoured: see [`BalancedRidge`].
    balance: f32,
}

impl Default for StringKernel {
    fn default() -> Self {
        Self { lambda: 0.1, window: 25, balance: 0.25 }
    }
}

/// Every run of `N` letters of a word, with a space at each end of it.
fn ngrams<const N: usize>(word: &str) -> impl Iterator<Item = [char; N]> {
    let slide = |ngram: &mut [char; N], letter| {
        *ngram = std::array::from_fn(|at| *ngram.get(at + 1).unwrap_or(&letter));
        Some(*ngram)
    };
    word.chars().chain([' ']).scan([' '; N], slide).skip(N - 2)
}

/// The 3-grams of the three words on each side, which show the target's syntax.
fn neighbours(text: &TrainingText, instance: &Instance, clues: &mut Clues) {
    for (offset, token) in instance.window(3).filter(|(_, token)| token.is_word()) {
        for ngram in ngrams::<3>(instance.spell(token.lower)) {
            clues.add((offset < 0, ngram), text.idf(token.stem) / offset.abs() as f32);
        }
    }
}

/// The 4-grams of the window's longer words, which show its topic.
fn topic(text: &TrainingText, instance: &Instance, window: usize, clues: &mut Clues) {
    for (offset, token) in instance.window(window) {
        let word = instance.spell(token.lower);
        if word.len() > 3 {
            let value = text.idf(token.stem) / (1.0 + offset.abs() as f32).cbrt();
            ngrams::<4>(word).for_each(|ngram| clues.add(ngram, value));
        }
    }
}

/// The lengths of the close words. Short ones are function words, so this hints at parts of speech.
fn lengths(instance: &Instance, clues: &mut Clues) {
    for (offset, value) in [(-2, 0.5), (-1, 1.0), (1, 1.2), (2, 0.5)] {
        let token = instance.token_at(offset);
        if token.is_capitalised() {
            clues.add((offset, "capital"), value);
        } else if token.is_word() {
            clues.add((offset, instance.spell(token.lower).chars().count().min(4)), value);
        } else {
            clues.add((offset, "mark", token.lower), value);
        }
    }
}

impl FeatureClassifier for StringKernel {
    type Row = Row;
    type Model = BalancedRidge;

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
        let (wide, near) = (text.clone(), text.clone());
        Features::new()
            .cosine(2.0, move |instance, clues| topic(&wide, instance, self.window, clues))
            .cosine(1.2, move |instance, clues| neighbours(&near, instance, clues))
            .cosine(0.6, views::target)
            .cosine(0.25, lengths)
            .cosine(0.25, |instance, clues| clues.add(instance.word_at(1), 1.0))
            .cosine(3.0, views::phrase)
    }

    fn train(&self, examples: &Examples<Row>) -> BalancedRidge {
        BalancedRidge::train(examples, self.lambda, self.balance)
    }

    fn scores(&self, model: &BalancedRidge, row: &Row) -> Scores {
        model.scores(row)
    }

    fn validate(&self) -> Result<(), String> {
        check::positive("lambda", self.lambda)?;
        check::within("balance", self.balance, 0.0..=1.0)
    }
}

export_classifier!("string-kernel", StringKernel);

#[cfg(test)]
mod tests {
    use sensemble_api::testing::classify;

    use super::*;

    #[test]
    fn a_word_has_one_ngram_for_each_place_whatever_its_alphabet() {
        let of = |word| Vec::from_iter(ngrams::<4>(word));
        // ` año`, `años` and `ños `, of which `baños` has the last two.
        assert_eq!(of("años").len(), 3);
        assert_eq!(of("años")[1..], of("baños")[2..]);
        assert_ne!(of("años")[0], of("baños")[1]);
    }

    #[test]
    fn a_new_word_counts_through_its_letters() {
        let training = [("fish", "goldfish x y z [[bass]]"), ("sound", "musical x y z [[bass]]")];
        for (word, sense) in [("fishing", "fish"), ("unmusically", "sound")] {
            let sentence = format!("{word} x y z [[bass]]");
            assert_eq!(classify(&StringKernel::default(), &training, &sentence).sense, sense);
        }
    }

    #[test]
    fn it_keeps_the_contract() {
        sensemble_toolkit::testing::assert_keeps_contract(&StringKernel::default());
    }
}
