//! Figures from the literature, as rows for runs on the very test sets that they were measured on.

use super::results::WsdResults;
use crate::evaluation::{Estimate, Kind, Row};
use crate::tasks::wsd::data::Evaluation;

struct TestSet {
    /// They identify it however its files were named, and a run on a part of it has other counts.
    is_same: fn(&WsdResults) -> bool,
    /// Each system's name, fine-grained accuracy and summary.
    systems: &'static [(&'static str, f64, &'static str)],
}

const WINNER: &str = "The winner of SENSEVAL-2, as published";
const PAPER: &str = "The paper's system, as published";

const TEST_SETS: [TestSet; 3] = [
    TestSet {
        is_same: |results| sizes(results) == ("English", [73, 8611, 4328]),
        systems: &[("JHU 2001", 0.642, WINNER), ("Ilhan 2001", 0.617, PAPER)],
    },
    TestSet {
        is_same: |results| sizes(results) == ("Spanish", [39, 4480, 2225]),
        systems: &[("JHU 2001", 0.712, WINNER), ("Ilhan 2001", 0.669, PAPER)],
    },
    // ALL, of Raganato et al. (2017).
    TestSet {
        is_same: |results| {
            results.data.test == 7253 && results.breakdown.iter().any(|it| it.name == "semeval2015")
        },
        systems: &[
            ("ConSeC", 0.820, "A fine-tuned large encoder, as published"),
            ("BEM", 0.790, "Two fine-tuned copies of BERT-base, as published"),
            ("SyntagRank", 0.717, "A walk on a graph of collocations, as published"),
            ("IMS", 0.684, "A support vector machine for each word, as published"),
            ("UKB", 0.673, "A walk on WordNet with no training data, as published"),
        ],
    },
];

/// The language, and the words, training instances and test instances.
fn sizes(WsdResults { data, .. }: &WsdResults) -> (&str, [usize; 3]) {
    (&data.language, [data.words, data.train, data.test])
}

pub fn rows(results: &WsdResults) -> Vec<Row> {
    let data = &results.data;
    let is_same =
        |set: &&TestSet| results.evaluation == Evaluation::TestSet && (set.is_same)(results);
    let row = |&(name, value, summary): &(&str, f64, &'static str)| Row {
        score: Some(Estimate {
            value,
            ..Estimate::proportion((value * data.test as f64).round() as usize, data.test)
        }),
        ..Row::marked(name, Kind::Published, summary)
    };
    TEST_SETS.iter().filter(is_same).flat_map(|set| set.systems).map(row).collect()
}
