//! The second tier. To add a combiner, implement [`Combiner`] in a new file and list it in [`ALL`].

mod combiner;
pub mod paper;
pub mod plugin;
pub mod stack;

pub use combiner::{Combiner, Evidence, Panel, Rule, Tables, evidence, fit, panel};

/// Every combiner, under the name that `method` gives it. The first is the default.
pub const ALL: &[(&str, &dyn Combiner)] =
    &[(stack::NAME, &stack::Stack), (paper::NAME, &paper::Paper)];

pub fn named(name: &str) -> Option<&'static dyn Combiner> {
    ALL.iter().find(|(known, _)| *known == name).map(|&(_, combiner)| combiner)
}
