//! Tells a text's format by its content.

use anyhow::{Result, bail, ensure};

use super::columns::Columns;
use super::contents::Contents;
use super::records::Records;
use super::{delimited, json_lines, rows, senseval};
use crate::datasets::draft::Place;
use crate::input::table::{Row, Table};

#[derive(Clone)]
pub enum Format {
    Json,
    Delimited { header: Row },
    Xml,
}

pub enum Parsed<'a> {
    Table(Records<'a>),
    Xml(Contents),
}

impl Format {
    /// `None` if the text is in no known format.
    pub fn of(text: &str, place: &Place, is_header: impl Fn(&Row) -> bool) -> Result<Option<Self>> {
        if json_lines::is_json(text) {
            return Ok(Some(Self::Json));
        }
        if let Some(header) = Table::possible_headers(text).into_iter().find(is_header) {
            return Ok(Some(Self::Delimited { header }));
        }
        let is_xml = senseval::is_xml(text);
        if !is_xml && text.lines().take(3).any(json_lines::is_json) {
            bail!(
                "{place}: JSON Lines has no titles or comments; delete what is above the first object"
            );
        }
        Ok(is_xml.then_some(Self::Xml))
    }

    pub fn parse<'a>(self, text: &'a str, place: &Place) -> Result<Parsed<'a>> {
        Ok(match self {
            Self::Json => Parsed::Table(json_lines::read(text, place)?),
            Self::Delimited { header } => Parsed::Table(delimited::read(text, place, header)?),
            Self::Xml => Parsed::Xml(senseval::read(text, place)?),
        })
    }
}

/// The instances in a text, or `None` if it is in no known format.
pub fn instances(text: &str, place: &Place, columns: &Columns) -> Result<Option<Contents>> {
    let is_header = |row: &Row| columns.missing(&delimited::headings(row)).is_empty();
    let format = Format::of(text, place, is_header)?;
    let contents = |format: Format| match format.parse(text, place)? {
        Parsed::Xml(contents) => Ok(contents),
        Parsed::Table(records) => {
            // JSON leaves out a key where a table has a blank cell.
            check_header(&records, &columns.clone().lenient())?;
            rows::read(&records, columns)
        }
    };
    format.map(contents).transpose()
}

pub fn check_header(Records { place, header, .. }: &Records, columns: &Columns) -> Result<()> {
    ensure!(columns.missing(header).is_empty(), delimited::lacking(place, header, columns));
    Ok(())
}
