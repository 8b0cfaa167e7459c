//! Ridge regression that also knows which words belong together.

use std::collections::HashMap;

use sensemble_api::prelude::*;
use sensemble_toolkit::{Row, Table, ridge, views};

// The file's text becomes part of the plugin when it is compiled.
const GROUPS: &str = include_str!("groups.txt");

#[derive(Serialize, Deserialize)]
struct Groups {
    weight: f32,
}

impl Default for Groups {
    fn default() -> Self {
        Self { weight: 2.0 }
    }
}

impl FeatureClassifier for Groups {
    type Row = Row;
    type Model = Table;

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
        // A dict from each word to the number of its line.
        let mut group_of = HashMap::new();
        for (group, line) in GROUPS.lines().enumerate() {
            for word in line.split_whitespace() {
                group_of.insert(word, group);
            }
        }
        // The usual features, and one more family: the groups of the words nearby.
        views::standard(text, 20).cosine(self.weight, move |instance, clues| {
            for (_, token) in instance.window(20) {
                let (word, stem) = (instance.spell(token.lower), instance.spell(token.stem));
                if let Some(group) = group_of.get(word).or(group_of.get(stem)) {
                    clues.add(group, 1.0);
                }
            }
        })
    }

    fn train(&self, examples: &Examples<Row>) -> Table {
        ridge::train(examples, 0.1)
    }

    fn scores(&self, weights: &Table, row: &Row) -> Scores {
        weights.dot(row).into()
    }
}

export_classifier!("groups", Groups);
