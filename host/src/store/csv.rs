//! Writes CSV in which text stays text when a spreadsheet opens it.

use std::borrow::Cow;

/// Text as a cell. A leading `'` keeps it from being taken for a formula.
pub fn cell(text: &str) -> Cow<'_, str> {
    let is_formula =
        text.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@', '\t', '\r']);
    match is_formula && !text.parse::<f64>().is_ok_and(f64::is_finite) {
        true => Cow::Owned(format!("'{text}")),
        false => Cow::Borrowed(text),
    }
}

/// The text that [`cell`] was given.
pub fn text_of(written: &str) -> &str {
    written.strip_prefix('\'').filter(|text| cell(text) == written).unwrap_or(written)
}

/// CSV for people. Without a byte order mark, Excel garbles every accent in it.
pub fn for_excel(csv: Vec<u8>) -> Vec<u8> {
    ["\u{feff}".as_bytes(), &csv].concat()
}

/// A CSV file in memory.
pub struct Csv(csv::Writer<Vec<u8>>);

impl Csv {
    pub fn new<T: AsRef<str>>(header: impl IntoIterator<Item = T>) -> Self {
        let mut sheet = Self(csv::Writer::from_writer(Vec::new()));
        sheet.row(header);
        sheet
    }

    pub fn row<T: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = T>) {
        for text in cells {
            self.0.write_field(cell(text.as_ref()).as_bytes()).expect("memory can be written");
        }
        self.0.write_record(None::<&[u8]>).expect("a row is as long as the header");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_inner().expect("memory can be written")
    }
}
