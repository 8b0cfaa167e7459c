//! Turns the sheets of Excel and OpenDocument workbooks into TSV, for the one reader of tables.

use std::io::Cursor;

use anyhow::{Context, Result};
use calamine::{Data, Range, Reader, SheetType, SheetVisible};
use zip::ZipArchive;

use super::size::check_size;

/// How an `.xls` file starts, and a newer workbook that has a password.
const COMPOUND_FILE: [u8; 4] = [0xd0, 0xcf, 0x11, 0xe0];
/// What only the zip of an `.xlsx`, `.xlsb` or `.ods` file holds.
const MEMBERS: [&str; 3] = ["xl/workbook.xml", "xl/workbook.bin", "content.xml"];

pub fn is_workbook(bytes: &[u8]) -> bool {
    let has_member = |zip: ZipArchive<_>| MEMBERS.iter().any(|m| zip.index_for_name(m).is_some());
    bytes.starts_with(&COMPOUND_FILE)
        || bytes.starts_with(b"PK\x03\x04")
            && ZipArchive::new(Cursor::new(bytes)).is_ok_and(has_member)
}

/// The name and text of each sheet that is neither hidden nor empty.
pub fn sheets(bytes: &[u8]) -> Result<Vec<(String, String)>> {
    let packed = bytes.len() as u64;
    if let Ok(zip) = ZipArchive::new(Cursor::new(bytes)) {
        check_size(zip.decompressed_size().unwrap_or(0).try_into()?, packed)?;
    }
    let unreadable = "it is damaged, has a password or is no workbook; save it again, or as CSV";
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).ok().context(unreadable)?;
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible {
            let cells = workbook.worksheet_range(&sheet.name).context(unreadable)?;
            let text = tab_separated(&cells, packed)?;
            sheets.extend((!text.trim().is_empty()).then_some((sheet.name, text)));
        }
    }
    Ok(sheets)
}

/// Line N of the text is row N of the sheet, so that errors name rows as the user sees them.
fn tab_separated(cells: &Range<Data>, packed: u64) -> Result<String> {
    let above = vec![b'\n'; cells.start().map_or(0, |(row, _)| row as usize)];
    let mut writer = csv::WriterBuilder::new().delimiter(b'\t').from_writer(above);
    for row in cells.rows() {
        // With a last, blank cell, even a sheet of one column has a delimiter.
        writer.write_record(row.iter().chain([&Data::Empty]).map(text_of))?;
        check_size(writer.get_ref().len() as u64, packed)?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn text_of(cell: &Data) -> String {
    match cell {
        Data::Bool(value) => value.to_string().to_uppercase(),
        Data::DateTime(date) if date.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
            let text = format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}");
            text.trim_end_matches("T00:00:00").to_owned()
        }
        // One space for each character, so that offsets into the cell still hold.
        _ => cell.to_string().replace(['\r', '\n'], " "),
    }
}
