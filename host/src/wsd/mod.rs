//! Word-sense disambiguation, after Ilhan et al. (2001). Tables in, tables out.

mod answers;
pub mod combiners;
pub mod contribution;
mod copies;
mod corpus;
mod folds;
mod lexicon;
mod packing;
pub mod paper_figures;
mod sheet;
mod split;
pub mod statistics;

pub use answers::{Answers, Opinion};
pub use copies::copies_among;
pub use corpus::Corpus;
pub use folds::{FOLDS, bundles};
pub use lexicon::Lexicon;
pub use packing::Numbering;
pub use sheet::{Inventory, Item, NO_ANSWER, Score, Sheet};
pub(crate) use split::by_lexelt;
pub use split::{Sampling, Split, Word};
