//! Puts an upload's files back as their author had them: unzipped, and under their own names.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::export::Upload;
use super::files::{ONE_SUBMISSION, files_of, has_code_extension, is_zip, unpack};
use super::names::without_txt;
use super::sites::Site;
use crate::plugins::{MachineFault, is_source_file, python_kind};

pub struct Restored {
    /// The one file, or the folder of them all.
    pub root: PathBuf,
    /// Each with the order of its upload.
    pub files: BTreeMap<PathBuf, i64>,
}

/// Files stay where they are if they need no change, and are otherwise copied into `folder`.
pub fn restore(upload: &Upload, folder: &Path) -> Result<Restored> {
    // Each file's place, its name and its order.
    let mut listed = Vec::new();
    for part in upload.parts.iter().filter(|part| part.path.is_dir() || !part.name.is_empty()) {
        for file in files_of(&part.path)? {
            let name = Path::new(&part.name).join(file.strip_prefix(&part.path)?);
            let name = without_txt(name.to_string_lossy().trim_end_matches('/')).to_owned();
            listed.push((file, name, part.order));
        }
    }
    let sources = || listed.iter().filter(|(_, name, _)| has_code_extension(name.as_ref()));
    // A zip that came with a plugin's source, or before it, is data or an earlier try.
    let plugins = sources()
        .filter(|(file, name, _)| is_source_file(name.as_ref()) || python_kind(file).is_some());
    let latest_source = plugins.map(|&(.., order)| order).max();
    let holds_code = |file: &Path, order| is_zip(file) && Some(order) > latest_source;
    if let ([part], None) = (&upload.parts[..], upload.owner.site)
        && listed.iter().all(|(file, name, _)| file.ends_with(name) && !holds_code(file, 0))
    {
        let files = listed.into_iter().map(|(file, ..)| (file, 0)).collect();
        return Ok(Restored { root: part.path.clone(), files });
    }

    let code: Vec<u8> = sources().flat_map(|(file, ..)| fs::read(file)).flatten().collect();
    let (code, mut files) = (String::from_utf8_lossy(&code), BTreeMap::new());
    let mut damaged = None;
    fs::create_dir_all(folder).context(MachineFault)?;
    for (file, name, order) in &listed {
        let path = folder.join(match upload.owner.site {
            Some(Site::Canvas) if !code.contains(name) => without_number(name),
            _ => name.clone(),
        });
        if holds_code(file, *order) {
            match unpack(file, &folder.join(name), ONE_SUBMISSION) {
                Ok(inside) => files.extend(inside.into_iter().map(|file| (file, *order))),
                Err(error) => damaged = Some(error.context("cannot be unpacked")),
            }
            // The limit is on all of its zips together.
            files_of(folder)?;
        } else {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            // Unlike `fs::copy`, this leaves a read-only file open to a later upload.
            fs::write(&path, fs::read(file).context("cannot be read")?)?;
            files.insert(path, *order);
        }
    }
    for (file, order) in files.clone() {
        let bare = PathBuf::from(without_txt(&file.to_string_lossy()));
        if !bare.exists() {
            fs::rename(&file, &bare)?;
            files.remove(&file);
            files.insert(bare, order);
        }
    }
    match damaged {
        Some(error) if !files.keys().any(|file| has_code_extension(file)) => Err(error),
        _ => Ok(Restored { root: folder.to_owned(), files }),
    }
}

/// Canvas calls a second upload of `x.rs` `x-1.rs`, and one of `x.rs.txt` `x.rs-1.txt`.
fn without_number(name: &str) -> String {
    let bare = name.rsplit_once('.').and_then(|(stem, extension)| {
        let (stem, number) = stem.rsplit_once('-')?;
        (!stem.is_empty() && number.parse::<u8>().is_ok()).then(|| format!("{stem}.{extension}"))
    });
    without_txt(bare.as_deref().unwrap_or(name)).to_owned()
}
