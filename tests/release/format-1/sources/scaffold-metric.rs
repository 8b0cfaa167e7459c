//! Two words are alike if the same words come at the same distances from them.

use sensemble_api::prelude::*;

// The fields are the parameters. An experiment can set them: `params: {window: 3}`.
#[derive(Serialize, Deserialize)]
struct MyMetric {
    window: isize,
}

impl Default for MyMetric {
    fn default() -> Self {
        Self { window: 2 }
    }
}

impl Metric for MyMetric {
    // Describes a word by its contexts. The similarity of two words is the cosine of their vectors.
    fn vector(&self, corpus: &Corpus, word: Word) -> Vector {
        let mut contexts = Vec::new();
        for occurrence in corpus.occurrences(word) {
            // Your idea goes here. Try one side only, or leave the offset out.
            for distance in 1..=self.window {
                for offset in [-distance, distance] {
                    contexts.push((offset, occurrence.word_at(offset)));
                }
            }
        }
        contexts.into_iter().collect()
    }
}

// The name on the leaderboard. Put your own between the quotes of `authors`.
export_metric!("scaffold-metric", MyMetric, authors = [""]);

// `sensemble check` runs this.
#[test]
fn cats_are_more_like_dogs_than_cars() {
    use sensemble_api::testing::similarity;

    let text = "cats sleep\ndogs sleep\ncars rust";
    let to = |word| sensemble_api::testing::similarity(&MyMetric::default(), text, "cats", word);
    assert!(to("dogs") > to("cars"));
}
