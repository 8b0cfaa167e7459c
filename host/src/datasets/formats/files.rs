//! Reads the files, folders and sheets that make up training or test data.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use super::columns::Columns;
use super::contents::{Contents, FORMATS};
use super::{archive, coarsewsd, delimited, recognise};
use crate::datasets::draft::Place;
use crate::input::files::{Decoder, cannot_read, is_hidden, read_bytes};
use crate::text::{counted, note};

/// In a folder, a file with one of these endings has to hold instances.
const DATA_ENDINGS: [&str; 12] =
    ["csv", "tsv", "tab", "json", "jsonl", "ndjson", "xml", "xlsx", "xlsm", "xlsb", "xls", "ods"];
/// And one of these may.
const OTHER_ENDINGS: [&str; 5] = ["", "txt", "dat", "data", "pos"];
const NOT_DATA: [&str; 3] = ["readme", "license", "licence"];

/// Reads at least one instance from some paths, or from the `split` of a folder that has two.
/// A folder leaves out the `others`, so that a test file in it is never trained on.
pub fn read(
    paths: &[PathBuf],
    others: &[PathBuf],
    split: &str,
    columns: &Columns,
    decoder: &Decoder,
) -> Result<Contents> {
    let others = BTreeSet::from_iter(others.iter().flat_map(|path| path.canonicalize()));
    let read_path = |path: &PathBuf| {
        if coarsewsd::has_split(path, split) {
            coarsewsd::read(path, split, decoder)
        } else if path.is_dir() {
            read_folder(path, &others, columns, decoder)
        } else {
            read_file(path, true, columns, decoder)
        }
    };
    let contents = Contents::concat(paths.par_iter().map(read_path).collect())?;
    ensure!(!contents.drafts.is_empty(), "{} holds no instances; {FORMATS}", paths[0].display());
    let mut seen = BTreeSet::new();
    let mut real = contents.files.iter().flat_map(|file| file.canonicalize());
    if let Some(file) = real.find(|file| !seen.insert(file.clone())) {
        bail!("`{split}` has {} twice; name each file once", file.display());
    }
    Ok(contents.finish())
}

fn read_folder(
    folder: &Path,
    others: &BTreeSet<PathBuf>,
    columns: &Columns,
    decoder: &Decoder,
) -> Result<Contents> {
    let list = |folder: &Path| {
        let list = || folder.read_dir()?.map(|entry| Ok(entry?.path())).collect();
        let paths: std::io::Result<BTreeSet<PathBuf>> = list();
        paths.with_context(|| cannot_read(folder))
    };
    let mut paths = list(folder)?;
    // SemCor's texts are in folders such as `brown1/tagfiles`.
    let parts = paths.iter().map(PathBuf::as_path).chain([folder]).map(|it| it.join("tagfiles"));
    let parts = Vec::from_iter(parts.filter(|part| part.is_dir()));
    if !parts.is_empty() {
        paths = parts
            .iter()
            .map(|it| list(it))
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect();
    }
    paths.retain(|path| !is_hidden(path));
    let read = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = name.trim_end_matches(".gz");
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        let is_data = DATA_ENDINGS.contains(&ending);
        // `license.tsv` may well hold the word "license".
        let may_be = OTHER_ENDINGS.contains(&ending) && !NOT_DATA.contains(&stem);
        let is_other = path.canonicalize().is_ok_and(|real| others.contains(&real));
        match (is_data || may_be) && !path.is_dir() && !is_other {
            true => read_file(path, is_data, columns, decoder),
            false => Ok(Contents::default()),
        }
    };
    let mut contents = Contents::concat(paths.par_iter().map(read).collect())?;
    let (count, folder) = (contents.files.len(), folder.display());
    ensure!(
        count > 0,
        "{folder} is a folder with no table or WORD/train.data.txt in it, and other folders in it \
         are read only if they are listed; {FORMATS}"
    );
    contents.notes.push(format!("Read {} in {folder}.", counted(count, "file")));
    contents.files.iter().for_each(|file| _ = paths.remove(file));
    let unread = Vec::from_iter(paths.iter().filter_map(|path| path.file_name()?.to_str()));
    contents.notes.extend(note(&format!("Passed over in {folder}"), unread.into_iter()));
    Ok(contents)
}

/// A file that has no headings gives nothing, unless it `must_be_data`.
fn read_file(
    path: &Path,
    must_be_data: bool,
    columns: &Columns,
    decoder: &Decoder,
) -> Result<Contents> {
    let (bytes, file) = (read_bytes(path)?, path.display().to_string());
    let files = vec![path.to_owned()];
    if archive::is_archive(&bytes) {
        return Ok(Contents { files, ..archive::read(&bytes, &file, decoder)? });
    }
    let texts = decoder.texts(&bytes, &file)?;
    drop(bytes);
    let (mut parts, mut unread) = (Vec::new(), Vec::new());
    for (name, text) in &texts {
        match recognise::instances(text, &Place::of(name), columns)? {
            Some(part) => parts.push(Ok(part)),
            None => unread.push((name.as_str(), text)),
        }
    }
    // A sheet or a file with a misspelt heading would lose its rows.
    let misspelt = unread.iter().find(|(_, text)| delimited::has_context(text, columns));
    match misspelt.or(unread.first().filter(|_| must_be_data && parts.is_empty())) {
        Some((name, text)) if text.trim().is_empty() => bail!("{name} is empty; {FORMATS}"),
        Some((name, text)) => {
            bail!("{}; {FORMATS}", delimited::why_not(text, &Place::of(name), columns))
        }
        None if parts.is_empty() => return Ok(Contents::default()),
        None => {}
    }
    let sheets = (parts.len() > 1).then(|| format!("Read {} sheets of {file}.", parts.len()));
    let mut contents = Contents { files, ..Contents::concat(parts)? };
    contents.notes.extend(sheets);
    contents.notes.extend(unread.iter().map(|(name, _)| format!("Passed over {name}.")));
    Ok(contents)
}
