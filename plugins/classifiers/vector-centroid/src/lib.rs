//! The nearest sense vector (Peters et al. 2018).
//!
//! A sense's vector is the mean of its examples' vectors, and an instance's score for the sense is
//! minus its squared distance from that. There is nothing to tune.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::encoded::{Centred, dot};

#[derive(Default, Serialize, Deserialize)]
struct VectorCentroid;

impl FeatureClassifier for VectorCentroid {
    type Row = Vec<f32>;
    type Model = Vec<Vec<f32>>;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Vec<f32>> {
        Centred
    }

    fn train(&self, examples: &Examples<Vec<f32>>) -> Vec<Vec<f32>> {
        let mut centroids = vec![Vec::new(); examples.sense_count()];
        for example in examples {
            for &sense in example.senses() {
                let (centroid, count) = (&mut centroids[sense.index()], examples.count(sense));
                centroid.resize(example.len(), 0.0);
                for (mean, value) in centroid.iter_mut().zip(example.row()) {
                    *mean += value / count as f32;
                }
            }
        }
        centroids
    }

    fn scores(&self, centroids: &Vec<Vec<f32>>, row: &Vec<f32>) -> Scores {
        let length = dot(row, row);
        let nearness =
            |centroid: &Vec<f32>| 2.0 * dot(centroid, row) - dot(centroid, centroid) - length;
        centroids.iter().map(nearness).collect()
    }
}

export_classifier!("vector-centroid", VectorCentroid, needs_vectors = true);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_minus_the_squared_distance_from_the_sense_s_mean() {
        let rows = [vec![1.0, 0.0], vec![0.0, 1.0], vec![-1.0, 0.0]];
        let senses = [0, 0, 1].map(|sense| [Sense::new(sense)]);
        let examples = (0..3).map(|at| Example::new(at, &rows[at], &senses[at])).collect();
        let centroids = VectorCentroid.train(&Examples::new(examples, 2));
        let Scores::Each(scores) = VectorCentroid.scores(&centroids, &vec![0.6, 0.8]) else {
            panic!("each sense should have a score");
        };
        assert!((scores[0] + 0.1).abs() < 1e-6 && (scores[1] + 3.2).abs() < 1e-6);
    }
}
