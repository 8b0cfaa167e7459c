//! A weighted vote: each classifier counts for as much as it was right on held-out examples.

use sensemble_api::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct MyCombiner;

impl Combiner for MyCombiner {
    type Model = Vec<f32>;

    // Called for one ambiguous word. An example holds an opinion from each classifier.
    fn train(&self, examples: &Examples<Opinions>) -> Vec<f32> {
        let weight = |classifier: usize| {
            let right = examples.iter().filter(|e| e.senses().contains(&e[classifier].vote));
            (right.count() as f32 + 1.0) / (examples.len() as f32 + 2.0)
        };
        (0..examples[0].len()).map(weight).collect()
    }

    // Your idea goes here. Try `opinion.standardised()`, which has a score for every sense.
    fn scores(&self, weights: &Vec<f32>, opinions: &Opinions) -> Scores {
        let votes = opinions.iter().zip(weights);
        Scores::Points(votes.map(|(opinion, &weight)| (opinion.vote, weight)).collect())
    }
}

export_combiner!("my-plugin", MyCombiner, authors = [""]);
