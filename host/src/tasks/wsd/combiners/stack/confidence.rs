//! Makes a confidence the chance of being right.

use rayon::prelude::*;

use super::Model;
use super::features::Features;
use super::regression::{self, Penalty};
use crate::tasks::wsd::data::{Lexelt, TrainingSense};

/// A few labels say little about the inverse temperature, so it is held near its usual value.
const TEMPERATURE: Penalty = Penalty { lower_bound: 0.05, ..Penalty::near(0.45, 50.0) };
/// Far lower than for the weights, since here a confident error must count.
const LABEL_NOISE: f32 = 0.005;

/// The factor that makes the lexelts' logits fit their held-out instances (temperature scaling).
/// The weights are fitted to forgive confident errors, which leaves the logits too large.
pub fn inverse_temperature(features: &Features, models: &[Model]) -> f32 {
    let own = features.lexelts.par_iter().zip(models).flat_map_iter(|(instances, model)| {
        features.matrix(instances.clone(), &model.members).logits(&model.weights)
    });
    let (logits, mut data): (Vec<f32>, _) = (own.collect(), features.batches(&[]));
    data.iter_mut().for_each(|batch| batch.columns = vec![&logits[batch.cells()]]);
    regression::fit(&data, &[TEMPERATURE], LABEL_NOISE)[0] as f32
}

/// The chance that a new instance has a sense that no example has. Good and Turing's estimate is the
/// share of examples that are the only one of their sense. It is smoothed, so that it is never 0.
pub fn chance_of_unseen_sense(lexelt: &Lexelt) -> f32 {
    let counts = lexelt.counts_without(None);
    let is_alone =
        |labels: &&Vec<_>| labels.iter().all(|&sense: &TrainingSense| counts[sense.index()] == 1.0);
    let singletons = lexelt.labels.iter().filter(is_alone).count();
    (singletons as f32 + 0.5) / (lexelt.labels.len() as f32 + 2.0)
}
