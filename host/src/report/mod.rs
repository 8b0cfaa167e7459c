//! Renders results for people: in a terminal, as a page, or as a spreadsheet.

pub mod board;
mod classes_summary;
mod comparison;
pub mod figures;
pub mod grade;
pub mod html;
mod markup;
mod page;
mod plot;
pub mod predictions;
mod sweep;
pub mod table;
pub mod terminal;
mod wsd_summary;
