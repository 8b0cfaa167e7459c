//! What the first tier says about one instance.

use std::sync::Arc;

use crate::Sense;

/// An opinion from each classifier that answered for this lexelt. There is at least one.
pub type Opinions = Vec<Opinion>;

/// What one classifier says about one instance.
#[derive(Clone, Debug)]
pub struct Opinion {
    /// The classifier's name in the run.
    pub classifier: Arc<str>,
    /// The sense that it chose.
    pub vote: Sense,
    /// A finite score for each sense, on the classifier's own scale.
    pub scores: Vec<f32>,
}

impl Opinion {
    /// A sense that the classifier had no example of has the score −∞, and is given the lowest of the others.
    pub fn new(classifier: Arc<str>, scores: &[f32]) -> Self {
        let seen = scores.iter().copied().filter(|score| score.is_finite());
        let lowest = seen.reduce(f32::min).unwrap_or(0.0);
        let (vote, scores) = (Sense::best(scores), scores.iter().map(|score| score.max(lowest)));
        Self { classifier, vote, scores: scores.collect() }
    }

    /// The scores with a mean of 0 and a standard deviation of 1, so that classifiers' can be added up.
    pub fn standardised(&self) -> Vec<f32> {
        let (scores, count) = (self.scores.iter().map(|&s| f64::from(s)), self.scores.len() as f64);
        let mean = scores.clone().sum::<f64>() / count;
        let deviation = (scores.clone().map(|s| (s - mean).powi(2)).sum::<f64>() / count).sqrt();
        scores
            .map(|s| if deviation > 0.0 { ((s - mean) / deviation) as f32 } else { 0.0 })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unseen_sense_gets_the_lowest_score_and_no_vote() {
        let opinion = Opinion::new("knn".into(), &[f32::NEG_INFINITY, -2.0, -2.0]);
        assert_eq!((opinion.vote, &opinion.scores[..]), (Sense::new(1), &[-2.0; 3][..]));
        assert_eq!(opinion.standardised(), [0.0; 3]);
        assert_eq!(Opinion::new("svm".into(), &[f32::MAX, f32::MIN]).standardised(), [1.0, -1.0]);
    }
}
