//! Finds the plugin among a student's files.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sensemble_api::Kind;

use super::files::{file_name, has_code_extension};
use super::restore::Restored;
use crate::plugins::{
    Sources, is_library, is_python_plugin, is_source_file, python_kind, templates,
};
use crate::text::one_line;

/// The kit's starter, which is preferred to other plugins beside it.
pub const STARTER: &str = "submission";

pub struct Code {
    /// The source file, crate or library to load.
    pub plugin: PathBuf,
    /// Whether the files beside it are other people's.
    pub is_alone: bool,
    /// All that was handed in.
    pub files: Vec<PathBuf>,
    /// The plugin's source files, without those of any other plugin.
    pub sources: Vec<PathBuf>,
    /// Which plugin was chosen, if there were several.
    pub remark: Option<String>,
}

/// The best plugin is the greatest, and the fields count in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<'a> {
    is_plugin: bool,
    is_right_kind: bool,
    upload: i64,
    is_own_work: bool,
    is_rust: bool,
    is_starter: bool,
    length: usize,
    file: &'a Path,
}

/// An error completes a sentence that starts with the submission's name.
pub fn find(Restored { root, files }: &Restored, kind: Kind, stock: &Sources) -> Result<Code> {
    let stock = stock.under(&["plugins/"]).into_iter().flat_map(|(_, text)| str::from_utf8(text));
    let given = Vec::from_iter(stock.chain(templates::all().map(|(_, text)| text)));
    let mut candidates = Vec::new();
    for (file, &upload) in files.iter().filter(|(file, _)| has_code_extension(file)) {
        let text = String::from_utf8_lossy(&fs::read(file).context("cannot be read")?).into_owned();
        let is_rust = is_source_file(file);
        let (is_plugin, is_right_kind) = match is_rust {
            true => (text.lines().any(is_export), text.contains(&format!("export_{kind}!"))),
            false => (is_python_plugin(file), python_kind(file) == Some(kind)),
        };
        candidates.push(Candidate {
            is_plugin,
            is_right_kind: is_plugin && is_right_kind,
            upload,
            is_own_work: !given.iter().any(|given| body(given).eq(body(&text))),
            is_rust,
            is_starter: file.file_stem() == Some(STARTER.as_ref()),
            length: text.len(),
            file,
        });
    }
    let best = candidates.iter().max();
    let library = files.keys().find(|file| is_library(file));
    let file = match (best, library) {
        (Some(best), _) if best.is_rust || best.is_plugin => best.file,
        (_, Some(library)) => library,
        (Some(best), _) => best.file,
        _ if files.is_empty() => bail!("holds no code; hand in a .py or .rs file, or a crate"),
        _ => {
            let names = Vec::from_iter(files.keys().map(|file| file_name(file)));
            let names = one_line(&names.join(", "), 200);
            bail!("holds no code, only {names}; hand in a .py or .rs file, or a crate")
        }
    };

    let crate_or_file = |file: &Path| {
        let mut folders = file.ancestors().skip(1).take_while(|folder| folder.starts_with(root));
        let owner = folders.find(|folder| is_crate_of(folder, file));
        owner.filter(|_| is_source_file(file)).unwrap_or(file).to_owned()
    };
    let plugin = crate_or_file(file);
    let plugins = candidates.iter().filter(|it| it.is_plugin).map(|it| crate_or_file(it.file));
    let count = BTreeSet::from_iter(plugins).len();
    let folder = if plugin == file { file.parent().unwrap_or(file) } else { &plugin };
    let is_part = |it: &&Candidate| {
        let is_module = !it.is_plugin && it.file.extension() == file.extension();
        it.file == file || (is_module && it.file.starts_with(folder))
    };
    Ok(Code {
        sources: candidates.iter().filter(is_part).map(|it| it.file.to_owned()).collect(),
        remark: (count > 1).then(|| {
            let chosen = file.strip_prefix(root).unwrap_or(file).display();
            format!("Of the {count} plugins that were handed in, {chosen} was graded.")
        }),
        is_alone: plugin == *root,
        files: files.keys().cloned().collect(),
        plugin,
    })
}

/// Whether a line calls a macro such as `export_classifier!`.
fn is_export(line: &str) -> bool {
    let rest = line.split_once("export_").map_or("", |(_, rest)| rest);
    rest.trim_start_matches(|c: char| c.is_ascii_lowercase()).starts_with('!')
}

/// The lines of a plugin, but for the one that names it and its authors.
fn body(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !is_export(line) && !line.starts_with("authors ="))
}

/// A site that keeps no folders leaves a manifest beside its source, and a course's repository may
/// have one that is not the plugin's.
fn is_crate_of(folder: &Path, file: &Path) -> bool {
    let manifest = folder.join("Cargo.toml");
    let text = fs::read(&manifest).ok().filter(|_| !manifest.is_symlink());
    text.is_some_and(|text| {
        let parsed: toml::Table = toml::from_slice(&text).unwrap_or_default();
        let library = parsed.get("lib").and_then(|lib| lib.get("path")?.as_str());
        let library = folder.join(library.unwrap_or("src/lib.rs"));
        library.is_file() && library.parent().is_some_and(|source| file.starts_with(source))
    })
}
