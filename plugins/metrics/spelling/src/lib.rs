//! The cosine of the runs of letters in two words, with every digit read as `0`.
//!
//! A word seen once has hardly any contexts, but its form still says much: `838_am` is like
//! `755_am`, and `geologist` like `biologist`.

use sensemble_api::prelude::*;

#[derive(Default, Deserialize, Serialize)]
struct Spelling;

impl Metric for Spelling {
    fn vector(&self, corpus: &Corpus, word: Word) -> Vector {
        let letters = corpus
            .spelling(word)
            .chars()
            .map(|letter| if letter.is_numeric() { '0' } else { letter });
        // The spaces make a run at either end differ from the same run in the middle.
        let letters: Vec<char> = [' '].into_iter().chain(letters).chain([' ']).collect();
        let runs: Vector = (3..=5).flat_map(|length| letters.windows(length)).collect();
        runs.map(|_| 1.0)
    }
}

export_metric!("spelling", Spelling);

#[test]
fn words_are_alike_by_their_runs_of_letters() {
    use sensemble_api::testing::similarity;
    let of = |a, b| similarity(&Spelling, "838_am 755_am cat bat", a, b);
    assert!((of("838_am", "755_am") - 1.0).abs() < 1e-12);
    // Each has six runs, and they share "at ".
    assert!((of("cat", "bat") - 1.0 / 6.0).abs() < 1e-12);
}
