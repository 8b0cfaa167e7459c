//! Renders results for people: in a terminal, as a page, or as a spreadsheet.

mod board;
mod classes_summary;
mod comparison;
pub mod grade;
pub mod html;
mod page;
mod plot;
pub mod predictions;
mod sweep;
mod table;
pub mod terminal;
mod wsd_summary;
