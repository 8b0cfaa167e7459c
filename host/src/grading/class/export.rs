//! Sorts a course site's export, or a plain folder, into an upload for each student.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::files::{
    WHOLE_CLASS, entries, file_name, has_extension, is_zip, names_in, python_plugins_in, unpack,
};
use super::late::HandedIn;
use super::names::{may_hold_plugin, plain};
use super::sites::{self, Owner, Part, Site};
use crate::plugins::{is_crate, is_source_file, python_kind};
use crate::text::{counted, one_line};

/// All that one student or team handed in, oldest first.
pub struct Upload {
    pub owner: Owner,
    pub parts: Vec<Part>,
}

impl Upload {
    /// A file or folder that is named after its owner.
    pub fn plain(path: PathBuf, handed_in: HandedIn) -> Self {
        let owner = Owner { name: file_name(&path), ..Owner::default() };
        let name = if path.is_dir() { String::new() } else { owner.name.clone() };
        Self { owner, parts: vec![Part { path, name, order: 0, handed_in }] }
    }

    /// What tells it from all others, and stays the same from one export to the next.
    pub fn label(&self) -> String {
        let Owner { site, id, name } = &self.owner;
        match site {
            None => name.clone(),
            Some(Site::Blackboard) => id.clone(),
            Some(_) => format!("{name} {id}"),
        }
    }
}

/// Zips of the whole class are unpacked in `scratch`.
pub fn read(given: &Path, scratch: &Path, notes: &mut Vec<String>) -> Result<Vec<Upload>> {
    let paths = contents(given, scratch)?;
    // A write-up or script that is named after a submission beside it is no second student.
    let is_loose = |path: &Path| {
        has_extension(path, &["pdf", "py"]) && !path.is_dir() && python_kind(path).is_none()
    };
    let with_code = paths.iter().filter(|it| !is_loose(it) && (it.is_dir() || may_hold_plugin(it)));
    let with_code = Vec::from_iter(with_code.map(|path| plain(&file_name(path))));
    let is_upload = |path: &Path| {
        let name = plain(&file_name(path));
        let extends = |other: &String| {
            name.strip_prefix(other).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        if is_loose(path) {
            !with_code.iter().any(extends)
        } else {
            path.is_dir() || may_hold_plugin(path)
        }
    };
    let mut named = Vec::from_iter(paths.iter().map(|path| sites::parse(path)));
    // A plain file can have a name like Canvas's by chance, but hardly half of them.
    let is_other = |(path, named): &(&PathBuf, &Option<_>)| named.is_none() && is_upload(path);
    if named.iter().flatten().count() < paths.iter().zip(&named).filter(is_other).count() {
        for one in &mut named {
            one.take_if(|(owner, _)| owner.site == Some(Site::Canvas));
        }
    }

    let (mut uploads, mut strays) = (Vec::new(), Vec::new());
    let mut by_id = BTreeMap::new();
    for (path, named) in paths.iter().cloned().zip(named) {
        match named {
            Some((owner, part)) => {
                let new = Upload { owner, parts: Vec::new() };
                by_id.entry((new.owner.site, new.label())).or_insert(new).parts.push(part);
            }
            None if is_upload(&path) => uploads.push(Upload::plain(path, HandedIn::Unknown)),
            None => strays.push(file_name(&path)),
        }
    }
    if let Some((Some(site), _)) = by_id.keys().next() {
        notes.push(format!("Read as an export from {site:?}: {}.", counted(by_id.len(), "upload")));
    }
    uploads.extend(by_id.into_values());
    uploads.iter_mut().for_each(|upload| upload.parts.sort_by_key(|part| part.order));
    ensure!(
        !uploads.is_empty(),
        "{} holds no submission; give a course site's export, or a .py or .rs file, folder or zip for each",
        given.display()
    );
    if !strays.is_empty() {
        let strays = one_line(&strays.join(", "), 2000);
        notes.push(format!(
            "Not graded, being no .py or .rs file, folder, zip or library: {strays}."
        ));
    }
    Ok(uploads)
}

/// The files and folders of all students, out of any zips and folders that wrap them.
fn contents(given: &Path, scratch: &Path) -> Result<Vec<PathBuf>> {
    let open = |path: &Path| match is_zip(path) {
        false => entries(path),
        true => {
            let folder = scratch.join(file_name(path));
            unpack(path, &folder, WHOLE_CLASS).with_context(|| {
                format!("cannot unpack {}; download it again, or unpack it", path.display())
            })?;
            entries(&folder)
        }
    };
    let is_class =
        if is_zip(given) { holds_class(given) } else { given.is_dir() && !is_crate(given) };
    if !is_class {
        return Ok(vec![fs::canonicalize(given)?]);
    }
    let mut paths = open(given)?;
    // Zipping a folder wraps it, and GitHub Classroom clones into `ASSIGNMENT-submissions`.
    while let [only] = &paths[..]
        && only.is_dir()
        && sites::parse(only).is_none()
        && (file_name(only).ends_with("submissions")
            || only.parent() == Some(&scratch.join(file_name(given))))
    {
        paths = open(only)?;
    }
    let expanded = paths.into_iter().map(|path| match is_export(&path) {
        true => open(&path),
        false => Ok(vec![path]),
    });
    Ok(expanded.collect::<Result<Vec<_>>>()?.concat())
}

/// Whether a folder or zip holds nothing but what a site has named.
fn is_export(path: &Path) -> bool {
    let first = |name: PathBuf| name.iter().take(1).collect();
    let names = match is_zip(path) {
        true => names_in(path).into_iter().map(first).collect(),
        false => entries(path).unwrap_or_default(),
    };
    let is_named = |name: &PathBuf| sites::parse(name).is_some();
    !path.is_symlink()
        && sites::parse(path).is_none()
        && !names.is_empty()
        && names.iter().all(is_named)
}

/// Whether a zip is a whole class's, and not one student's with a single plugin or crate.
fn holds_class(zip: &Path) -> bool {
    let names = names_in(zip);
    let count = |is_one: &dyn Fn(&Path) -> bool| names.iter().filter(|name| is_one(name)).count();
    let manifest = names.iter().find(|name| name.ends_with("Cargo.toml"));
    let own_crate = manifest.and_then(|manifest| manifest.parent());
    let is_in_crate = |name: &Path| own_crate.is_some_and(|own| name.starts_with(own));
    let plugins = count(&|name| (is_source_file(name) || is_zip(name)) && !is_in_crate(name));
    let plugins = plugins + python_plugins_in(zip);
    // A damaged zip has no names, and opening it says what is wrong.
    names.is_empty()
        || plugins + usize::from(own_crate.is_some()) > 1
        || count(&|name| name.iter().any(|part| sites::parse(part.as_ref()).is_some())) > 0
}
