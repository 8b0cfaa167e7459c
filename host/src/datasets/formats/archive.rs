//! Reads a zip of SENSEVAL or SemCor files, as NLTK distributes them.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use zip::ZipArchive;

use super::contents::Contents;
use super::senseval;
use crate::datasets::draft::Place;
use crate::input::files::{Decoder, check_size};
use crate::input::workbook::is_workbook;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// A workbook is a zip too, but is read as a table.
pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") && !is_workbook(bytes)
}

pub fn read(bytes: &[u8], file: &str, decoder: &Decoder) -> Result<Contents> {
    let parts = map_members(bytes, file, |name, bytes| {
        let place = Place::of(&format!("{name:?} in {file}"));
        // A README, a DTD or a picture may lie beside the corpus.
        let has = |tag: &&str| memchr::memmem::find(&bytes, tag.as_bytes()).is_some();
        let has_instances = ["<instance", "<contextfile"].iter().any(has);
        match has_instances.then(|| decoder.decode(&bytes, &place.file)).transpose()? {
            Some(text) if senseval::is_xml(&text) => senseval::read(&text, &place),
            _ => Ok(Contents::default()),
        }
    });
    Contents::concat(parts?)
}

/// What `read` makes of the name and bytes of each member, in order of name.
pub fn map_members<T: Send>(
    bytes: &[u8],
    file: &str,
    read: impl Fn(&str, Vec<u8>) -> Result<T> + Sync,
) -> Result<Vec<Result<T>>> {
    let (archive, members) = open(bytes).with_context(|| format!("cannot read {file}"))?;
    let read_member = |(name, index): &(String, usize)| {
        let damaged = || format!("cannot read {name:?} in {file}; fetch the zip again");
        read(name, unpack(&mut archive.clone(), *index).with_context(damaged)?)
    };
    Ok(members.par_iter().map(read_member).collect())
}

/// The archive, and the name and index of each member in order of name.
fn open(bytes: &[u8]) -> Result<(Archive<'_>, Vec<(String, usize)>)> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).context("the zip is damaged; fetch it again")?;
    let mut members = Vec::new();
    let mut total = 0u64;
    for index in 0..archive.len() {
        let member = archive.by_index_raw(index)?;
        total = total.saturating_add(member.size());
        members.push((String::from_utf8_lossy(member.name_raw()).into_owned(), index));
    }
    check_size(total, bytes.len() as u64)?;
    members.sort();
    Ok((archive, members))
}

fn unpack(archive: &mut Archive, index: usize) -> Result<Vec<u8>> {
    let member = archive.by_index(index)?;
    let size = member.size();
    let mut bytes = Vec::with_capacity(size as usize);
    member.take(size + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 == size, "it is not the size that the zip says");
    Ok(bytes)
}
