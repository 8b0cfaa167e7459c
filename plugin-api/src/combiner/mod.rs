//! The trait that a combiner implements. A combiner is a second tier: it reads what the classifiers
//! say about an instance, and gives one answer.

mod opinion;
#[doc(hidden)]
pub mod protocol;
#[doc(hidden)]
pub mod session;

pub use opinion::{Opinion, Opinions};

use crate::{Examples, Scores};

/// A classifier whose features are other classifiers' scores. It is trained once for each lexelt.
pub trait Combiner {
    /// What training learns.
    type Model;

    /// Learns from at least two examples. Their opinions are held out: no classifier had seen the
    /// example's label.
    fn train(&self, examples: &Examples<Opinions>) -> Self::Model;

    /// Scores the senses for a new instance. The classifiers are in the same order as in training.
    fn scores(&self, model: &Self::Model, opinions: &Opinions) -> Scores;

    /// Refuses parameters that make no sense, before any work starts.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}

/// Makes this library a combiner plugin, given its name and its type.
///
/// The type implements [`Combiner`], and also `Default`, `Serialize` and `Deserialize`. Either of
/// `summary = "…"` and `authors = ["…"]` may follow.
#[macro_export]
macro_rules! export_combiner {
    ($name:expr, $plugin:ty $(, $key:ident = $value:expr)* $(,)?) => {
        $crate::export_plugin!(combiner::session, $name, $plugin $(, $key = $value)*);
    };
}
