//! A language model for each sense. The sense that makes the context likeliest wins.
//!
//! A sense first generates the target's form. It then generates the tokens on each side, moving
//! outward, each given the one before. Sparse estimates lean on broader ones:
//!
//! ```text
//! P(w | s)    = (count(w, s)   + unigram_smoothing × P(w))    / (count(s)    + unigram_smoothing)
//! P(w | v, s) = (count(v w, s) + bigram_smoothing × P(w | s)) / (count(v, s) + bigram_smoothing)
//! ```

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::math::{ln, log_softmax};
use sensemble_toolkit::{Clues, Features, Row, Table, check};

#[derive(Serialize, Deserialize)]
struct LanguageModels {
    /// Tokens that are generated on each side of the target.
    window: usize,
    unigram_smoothing: f32,
    bigram_smoothing: f32,
}

impl Default for LanguageModels {
    fn default() -> Self {
        Self { window: 3, unigram_smoothing: 150.0, bigram_smoothing: 25.0 }
    }
}

struct Model {
    counts: Table,
    /// Each sense's number of examples.
    sizes: Vec<f32>,
}

/// Lists the three things that are counted when `word` is generated after `previous`.
fn step(clues: &mut Clues, direction: isize, previous: Option<Word>, word: Word) {
    clues.add(("word", word), 1.0);
    clues.add(("history", direction, previous), 1.0);
    clues.add(("bigram", direction, previous, word), 1.0);
}

impl FeatureClassifier for LanguageModels {
    type Row = Row;
    type Model = Model;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        Features::new().list(|instance, clues| {
            step(clues, 0, None, instance.word_at(0));
            for direction in [-1, 1] {
                // All of the target's forms are one history, since their examples are few.
                let mut previous = None;
                for distance in 1..=self.window as isize {
                    let word = instance.word_at(direction * distance);
                    step(clues, direction, previous, word);
                    previous = Some(word);
                }
            }
        })
    }

    fn train(&self, examples: &Examples<Row>) -> Model {
        let sizes = examples.senses().map(|sense| examples.count(sense) as f32).collect();
        Model { counts: Table::sums(examples), sizes }
    }

    fn scores(&self, Model { counts, sizes }: &Model, row: &Row) -> Scores {
        let (steps, _) = row.as_chunks::<3>();
        let length = steps.len() as f32;
        let all_words = length * sizes.iter().sum::<f32>();
        let mut scores: Vec<f32> = sizes.iter().map(|&size| ln(size)).collect();
        for step in steps {
            let [word, history, bigram] = step.map(|entry| &counts[entry.index()][..scores.len()]);
            let overall = word.iter().sum::<f32>() / all_words;
            // A word that training lacks is no evidence.
            if overall == 0.0 {
                continue;
            }
            for (sense, (score, size)) in scores.iter_mut().zip(sizes).enumerate() {
                let unigram = (word[sense] + self.unigram_smoothing * overall)
                    / (length * size + self.unigram_smoothing);
                *score += ln((bigram[sense] + self.bigram_smoothing * unigram)
                    / (history[sense] + self.bigram_smoothing));
            }
        }
        log_softmax(scores).into()
    }

    fn validate(&self) -> Result<(), String> {
        check::within("window", self.window, 1..=100)?;
        check::within("unigram_smoothing", self.unigram_smoothing, 1e-3..=1e9)?;
        check::within("bigram_smoothing", self.bigram_smoothing, 1e-3..=1e9)
    }
}

export_classifier!("ngram-lm", LanguageModels, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn prefers_the_sense_whose_model_generates_the_context() {
        // Worked out with NumPy from the formulas above.
        assert_scores(&LanguageModels::default(), [-0.3246, -1.4544, -3.1312]);
    }
}
