//! Presents results to people.

pub mod board;
mod classes_summary;
pub mod compare;
pub mod gather;
pub mod grade;
pub mod html;
pub mod page;
mod plot;
pub mod predictions;
mod sweep;
pub mod table;
pub mod terminal;
mod wsd_summary;

use crate::runs::wsd::Evaluation;

/// Where lists of errors come from. People tune on them, so the test set's are only on request.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Errors {
    #[default]
    HeldOut,
    Test,
}

impl Errors {
    pub fn asked(wants_test: bool) -> Self {
        if wants_test { Self::Test } else { Self::HeldOut }
    }

    /// In an outer cross-validation, the test sheet holds training instances.
    fn uses_test_sheet(self, evaluation: Evaluation) -> bool {
        match evaluation {
            Evaluation::TestSet => self == Self::Test,
            Evaluation::CrossValidation => true,
            Evaluation::Unscored => false,
        }
    }
}
