//! Lets the words around the target vote for the senses that they were seen with.

use sensemble_api::prelude::*;

// The fields are the parameters. An experiment can set them: `params: {window: 3}`.
#[derive(Serialize, Deserialize)]
struct MyClassifier {
    window: usize,
}

impl Default for MyClassifier {
    fn default() -> Self {
        Self { window: 2 }
    }
}

// A clue is an offset from the target and a word, such as (-1, "river").
type Clue = (isize, Word);

impl MyClassifier {
    // Your idea goes here. Try `token.stem`, or the offset 0 for "anywhere nearby".
    fn clues(&self, instance: &Instance) -> Vec<Clue> {
        let mut clues = Vec::new();
        for (offset, token) in instance.window(self.window) {
            clues.push((offset, token.lower));
        }
        clues
    }
}

impl Classifier for MyClassifier {
    type Model = Counts<Clue>;

    // Called with the labelled examples of one ambiguous word.
    fn train(&self, examples: &Examples) -> Counts<Clue> {
        let mut counts = Counts::default();
        for example in examples {
            for clue in self.clues(example) {
                counts.add(clue, example.sense());
            }
        }
        counts
    }

    // Called for each new instance of that word. The sense with the highest score wins.
    fn scores(&self, counts: &Counts<Clue>, instance: &Instance) -> Scores {
        counts.senses_of_all(self.clues(instance))
    }
}

// The name on the leaderboard. Put your own between the quotes of `authors`.
export_classifier!("scaffold-classifier", MyClassifier, authors = [""]);

// `sensemble check` runs this.
#[test]
fn a_river_bank_is_a_shore() {
    let training = [("money", "a savings [[bank]]"), ("shore", "the river [[bank]]")];
    let answer = sensemble_api::testing::classify(&MyClassifier::default(), &training, "one river [[bank]]");
    assert_eq!(answer.sense, "shore");
}
