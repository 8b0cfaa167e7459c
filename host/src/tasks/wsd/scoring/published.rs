//! Figures from the literature, as rows for runs on the very test sets that they were measured on.

use super::results::WsdResults;
use crate::evaluation::{Estimate, Kind, Row};
use crate::tasks::wsd::data::Evaluation;

/// Fine-grained accuracies from the SENSEVAL-2 evaluation.
struct TestSet {
    /// Words, training instances and test instances. They identify it however its files were
    /// named, and a run on a part of it has other counts.
    sizes: [usize; 3],
    language: &'static str,
    paper: f64,
    winner: f64,
}

const TEST_SETS: [TestSet; 2] = [
    TestSet { sizes: [73, 8611, 4328], language: "English", paper: 0.617, winner: 0.642 },
    TestSet { sizes: [39, 4480, 2225], language: "Spanish", paper: 0.669, winner: 0.712 },
];

pub fn rows(results: &WsdResults) -> Vec<Row> {
    let data = &results.data;
    let is_same = |set: &&TestSet| {
        results.evaluation == Evaluation::TestSet
            && set.language == data.language
            && set.sizes == [data.words, data.train, data.test]
    };
    let row = |name, value: f64, summary| Row {
        score: Some(Estimate {
            value,
            ..Estimate::proportion((value * data.test as f64).round() as usize, data.test)
        }),
        ..Row::marked(name, Kind::Published, summary)
    };
    TEST_SETS.iter().find(is_same).map_or(Vec::new(), |set| {
        vec![
            row("JHU 2001", set.winner, "The winner of SENSEVAL-2, as published"),
            row("Ilhan 2001", set.paper, "The paper's system, as published"),
        ]
    })
}
