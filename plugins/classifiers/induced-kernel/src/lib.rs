//! Kernel ridge regression on roots, and on word vectors induced from unlabelled text.
//!
//! It differs from plain kernel ridge in two ways. Its features know that `trout` is like `perch`,
//! so an example also teaches about words that it does not hold. And it makes up for ridge's habit
//! of shrinking a rare sense's scores more than a common one's.

use sensemble_api::prelude::*;
use sensemble_toolkit::induced::Induced;
use sensemble_toolkit::{BalancedRidge, Row, check};

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct InducedKernel {
    /// The ridge penalty.
    lambda: f32,
    /// The size of a topic vector.
    dimensions: usize,
    /// A sense's scores are divided by its share of the examples, raised to this power.
    balance: f32,
}

impl Default for InducedKernel {
    fn default() -> Self {
        Self { lambda: 1.0, dimensions: 64, balance: 0.25 }
    }
}

impl FeatureClassifier for InducedKernel {
    type Row = Row;
    type Model = BalancedRidge;

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
        Induced::new(text, self.dimensions).features().without_training_rows()
    }

    fn train(&self, examples: &Examples<Row>) -> BalancedRidge {
        BalancedRidge::train(examples, self.lambda, self.balance)
    }

    fn scores(&self, model: &BalancedRidge, row: &Row) -> Scores {
        model.scores(row)
    }

    fn validate(&self) -> Result<(), String> {
        check::positive("lambda", self.lambda)?;
        check::within("dimensions", self.dimensions, 1..=1000)?;
        check::within("balance", self.balance, 0.0..=1.0)
    }
}

// Its strength comes from much text and many labels, and then the labels overrule the prior.
export_classifier!("induced-kernel", InducedKernel, prior = 0.2);

#[cfg(test)]
mod tests {
    use sensemble_api::testing::classify;

    use super::*;

    #[test]
    fn balance_divides_a_score_by_a_power_of_the_sense_s_share() {
        let mut training = vec![("money", "a savings [[bank]]"); 7];
        training.push(("shore", "the river [[bank]]"));
        let score = |balance| {
            let classifier = InducedKernel { balance, ..InducedKernel::default() };
            classify(&classifier, &training, "a river [[bank]]").scores["shore"]
        };
        // The smoothed share is (1 + 1) / 8, whose square root is a half.
        assert!((score(0.5) / score(0.0) - 2.0).abs() < 1e-4);
    }

    #[test]
    fn an_empty_context_and_a_single_example_are_answered() {
        let answer = classify(&InducedKernel::default(), &[("only", "[[bank]]")], "[[bank]]");
        // Target, phrase, endings, pairs, shapes, nearest content and bias give k = 7.25.
        assert!((answer.scores["only"] - 7.25 / 8.25 / 2.0_f32.powf(0.25)).abs() < 1e-4);
    }

    #[test]
    fn it_keeps_the_contract() {
        sensemble_toolkit::testing::assert_keeps_contract(&InducedKernel::default());
    }

    #[test]
    fn a_new_word_counts_through_its_root() {
        let training = [("fish", "x fishermen y z [[bass]]"), ("sound", "x musical y z [[bass]]")];
        for (word, sense) in [("fishery", "fish"), ("musicians", "sound")] {
            let sentence = format!("x {word} y z [[bass]]");
            assert_eq!(classify(&InducedKernel::default(), &training, &sentence).sense, sense);
        }
    }
}
