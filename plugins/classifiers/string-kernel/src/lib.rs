//! Kernel ridge regression with the spectrum kernel of Leslie, Eskin and Noble (2002).
//!
//! Two contexts are alike if they share short runs of letters, or character n-grams. A handful of
//! examples have few words in common with a new context, but many n-grams: `fishing` meets
//! `goldfish`, and `slowly` meets `badly`. A word's length stands in for a list of function words,
//! which ten contexts are too few to induce, so it serves any language.

#![forbid(unsafe_code)]

use std::rc::Rc;

use sensemble_api::prelude::*;
use sensemble_toolkit::ridge::Ridge;
use sensemble_toolkit::{Clues, Features, Row, check, views};

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StringKernel {
    /// The ridge penalty.
    lambda: f32,
    /// Tokens on each side of the target whose 4-grams make up its topic.
    window: usize,
    /// A sense's scores are lowered by this much of its share of the examples. Where contexts
    /// have little in common, ridge would give nearly every answer to the commonest sense.
    balance: f32,
}

impl Default for StringKernel {
    fn default() -> Self {
        Self { lambda: 0.4, window: 25, balance: 0.5 }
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

/// What the views ask of every token, worked out once for each word.
struct Words {
    /// The last is that of every word that training lacks.
    idfs: Vec<f32>,
    is_long: Vec<bool>,
}

impl Words {
    fn new(text: &TrainingText) -> Self {
        let unseen = 1.0 + (1.0 + text.instance_count() as f32).ln();
        let idfs = text.words().map(|word| text.idf(word)).chain([unseen]).collect();
        Self { idfs, is_long: text.words().map(|word| is_long(text.spell(word))).collect() }
    }

    fn idf(&self, token: Token) -> f32 {
        self.idfs[token.stem.index().min(self.idfs.len() - 1)]
    }

    fn is_long(&self, instance: &Instance, token: Token) -> bool {
        let known = self.is_long.get(token.lower.index()).copied();
        known.unwrap_or_else(|| is_long(instance.spell(token.lower)))
    }
}

/// Most words of under four letters are function words.
fn is_long(word: &str) -> bool {
    word.chars().nth(3).is_some()
}

/// The 3-grams of the three words on each side, which show the target's syntax.
fn neighbours(words: &Words, instance: &Instance, clues: &mut Clues) {
    for (offset, token) in instance.window(3).filter(|(_, token)| token.is_word()) {
        let value = words.idf(token) / offset.abs() as f32;
        ngrams::<3>(instance.spell(token.lower)).for_each(|it| clues.add((offset < 0, it), value));
    }
}

/// The 4-grams of the window's long words, which show its topic.
fn topic(words: &Words, instance: &Instance, window: usize, clues: &mut Clues) {
    for (offset, token) in
        instance.window(window).filter(|&(_, token)| words.is_long(instance, token))
    {
        let value = words.idf(token) / (1.0 + offset.abs() as f32).cbrt();
        ngrams::<4>(instance.spell(token.lower)).for_each(|ngram| clues.add(ngram, value));
    }
}

/// Which short words and marks the context has, which shows its genre.
fn style(words: &Words, instance: &Instance, clues: &mut Clues) {
    let value = |token| words.idf(token) * f32::from(!words.is_long(instance, token));
    clues.words(instance.tokens().map(|token| (token.lower, value(token))));
}

/// The long words from the target to the next mark. They hold a verb's object, wherever it stands.
fn complement(words: &Words, instance: &Instance, clues: &mut Clues) {
    let following = (1..=12).map(|offset| instance.token_at(offset));
    let clause = following.take_while(|token| token.is_word() || token.is_number());
    for token in clause.filter(|&token| words.is_long(instance, token)) {
        clues.word(token.stem, words.idf(token));
    }
}

/// Close words by position, and hints at their parts of speech. A match adds its value squared.
fn syntax(words: &Words, instance: &Instance, clues: &mut Clues) {
    for (offset, value) in [(-2, 0.6), (1, 0.7), (2, 0.8)] {
        let token = instance.token_at(offset);
        clues.add((offset, token.stem), value * f32::from(token.is_word()));
    }
    let [before, target, after] = [-1, 0, 1].map(|offset| instance.token_at(offset));
    clues.add(("before", before.is_word(), words.is_long(instance, before)), 0.5);
    clues.add(("capital before", before.is_capitalised()), 0.4);
    clues.add(("capital after", after.is_capitalised()), 0.4);
    clues.add("name", 0.7 * f32::from(target.is_capitalised() && before.is_word()));
}

impl FeatureClassifier for StringKernel {
    type Row = Row;
    /// With what each sense's scores are lowered by.
    type Model = (Ridge, Vec<f32>);

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
        let words = Rc::new(Words::new(text));
        let [wide, near, short, after] = [&words; 4].map(Rc::clone);
        Features::new()
            .cosine(3.2, move |instance, clues| topic(&wide, instance, self.window, clues))
            .cosine(2.3, move |instance, clues| neighbours(&near, instance, clues))
            .set_cosine(1.0, move |instance, clues| style(&short, instance, clues))
            .cosine(0.8, move |instance, clues| complement(&after, instance, clues))
            .cosine(3.5, views::topic(text, views::WHOLE, 0.35))
            .cosine(0.6, views::target)
            .cosine(6.0, views::phrase)
            .counts(move |instance, clues| syntax(&words, instance, clues))
    }

    fn train(&self, examples: &Examples<Row>) -> Self::Model {
        let share = |sense| examples.count(sense) as f32 / examples.len() as f32;
        let handicaps = examples.senses().map(|sense| self.balance * share(sense));
        (Ridge::train(examples, self.lambda), handicaps.collect())
    }

    fn scores(&self, (ridge, handicaps): &Self::Model, row: &Row) -> Scores {
        ridge.scores(row).iter().zip(handicaps).map(|(score, handicap)| score - handicap).collect()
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
    fn balance_lowers_a_score_by_part_of_the_sense_s_share() {
        let mut training = vec![("fish", "they caught the [[bass]]"); 3];
        training.push(("sound", "we heard a low [[bass]]"));
        let margin = |balance| {
            let classifier = StringKernel { balance, ..StringKernel::default() };
            let scores = classify(&classifier, &training, "a [[bass]]").scores;
            scores["sound"] - scores["fish"]
        };
        // The shares are 1/4 and 3/4.
        assert!((margin(0.5) - margin(0.0) - 0.25).abs() < 1e-4);
    }

    #[test]
    fn it_keeps_the_contract() {
        sensemble_toolkit::testing::assert_keeps_contract(&StringKernel::default());
    }
}
