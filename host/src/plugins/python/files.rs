//! A Python plugin's own files, and the copy of them that its workers see.
//!
//! They see nothing else of its folder, so no edit can change a result without changing its version.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use super::source::{Source, is_python_file};
use crate::plugins::build::{Access, Secrets, is_source_file, require_small_file};
use crate::plugins::hashing::{hash_file_once, key};
use crate::plugins::platform;

/// A larger file that the code does not name is known by its date and size.
const LARGEST_HASHED: u64 = 16 << 20;

pub struct Files {
    /// The plugin's file, under the name of its folder: `plugins/mine.py`.
    main: PathBuf,
    /// The originals, by their paths from the plugin's folder.
    all: BTreeMap<PathBuf, PathBuf>,
    /// The dotted names in the import statements of all its code.
    pub imports: BTreeSet<String>,
    /// Of its code, and of the files that the code names.
    pub hash: String,
    /// Of all that it can read.
    pub version: String,
}

impl Files {
    /// `projects` are the folders of editable installs and `PYTHONPATH`. Of those it gets only the
    /// modules that it imports, since they may hold data.
    pub fn of(
        path: &Path,
        access: &Access,
        secrets: &Secrets,
        projects: &[PathBuf],
    ) -> Result<Self> {
        let real = fs::canonicalize(path).context("cannot be read")?;
        require_small_file(&real)?;
        let (folder, name) = real.parent().zip(real.file_name()).context("cannot be read")?;
        let within = |root: &Path, files: Vec<PathBuf>| {
            let named = |file: PathBuf| Some((file.strip_prefix(root).ok()?.to_owned(), file));
            Vec::from_iter(files.into_iter().filter(|it| !secrets.is_copy(it)).filter_map(named))
        };
        let (mut beside, mut pending) = (Vec::new(), vec![(PathBuf::from(name), real.clone())]);
        let mut roots = Vec::new();
        if !access.alone {
            beside = within(folder, secrets.readable_files(folder, false)?);
            pending.extend(within(folder, files_under(&real.with_extension(""), secrets)?));
            roots.push(folder);
        }
        // An instructor's own folders may hold solutions, or the rest of the class.
        roots.extend(projects.iter().map(PathBuf::as_path).filter(|_| !access.is_submission));

        let (mut used, mut imports) = (BTreeMap::new(), BTreeSet::new());
        while let Some((name, file)) = pending.pop() {
            if used.contains_key(&name) {
                continue;
            }
            if is_python_file(&file) {
                let source = Source::read(&file);
                pending.extend(beside.iter().filter(|(name, _)| is_named(name, &source)).cloned());
                for module in source.modules().iter().filter(|&module| module != "sensemble") {
                    for root in &roots {
                        let found = files_of_module(&root.join(module), secrets)?;
                        if !found.is_empty() {
                            pending.extend(within(root, found));
                            break;
                        }
                    }
                }
                imports.extend(source.imports());
            }
            used.insert(name, file);
        }

        let hash = hash_of(&used, name.as_ref(), u64::MAX)?;
        beside.retain(|(name, file)| !used.contains_key(name) && !is_code(file));
        let mut all = BTreeMap::from_iter(beside);
        let others = hash_of(&all, name.as_ref(), LARGEST_HASHED)?;
        all.extend(used);
        Ok(Self {
            main: Path::new(folder.file_name().unwrap_or("plugins".as_ref())).join(name),
            version: key(&[hash.as_bytes(), others.as_bytes(), name.as_encoded_bytes()]),
            all,
            imports,
            hash,
        })
    }

    /// The files to which the copy has only links, since they may be large.
    pub fn linked(&self) -> impl Iterator<Item = PathBuf> {
        self.all.values().filter(|file| !is_python_file(file)).cloned()
    }

    /// Gives the copy's folder, and the plugin's file in it.
    pub fn copy_into(&self, libraries: &Path) -> io::Result<(PathBuf, PathBuf)> {
        let places = format!("{:?} {:?}", self.main, self.all);
        let copy = libraries.join(key(&[self.version.as_bytes(), places.as_bytes()]));
        if !copy.join(&self.main).exists() {
            fs::create_dir_all(libraries)?;
            let staging = tempfile::tempdir_in(libraries)?;
            self.write(staging.path())?;
            // Another run may have made the same copy meanwhile.
            let renamed = fs::rename(&staging, &copy);
            renamed.or_else(|error| copy.join(&self.main).metadata().map(drop).or(Err(error)))?;
        }
        Ok((copy.clone(), copy.join(&self.main)))
    }

    fn write(&self, root: &Path) -> io::Result<()> {
        let own = self.main.parent().expect("it has a folder");
        for (name, original) in &self.all {
            let path = root.join(own).join(name);
            fs::create_dir_all(path.parent().expect("it has a folder"))?;
            if is_python_file(original) || platform::link(original, &path).is_err() {
                fs::copy(original, path)?;
            }
        }
        // Authors write `words.txt` or `plugins/words.txt`, by the folder that they have in mind.
        for name in [own, Path::new("plugins")] {
            let _ = platform::link(Path::new("."), &root.join(own).join(name));
        }
        Ok(())
    }
}

fn is_code(file: &Path) -> bool {
    is_python_file(file) || is_source_file(file)
}

/// Whether the source has a file's name, or as a string that of its module.
fn is_named(file: &Path, Source(text): &Source) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let is_quoted = |quote| text.contains(&format!("{quote}{stem}{quote}"));
    text.contains(&*file.to_string_lossy())
        || (is_code(file) && ['"', '\''].into_iter().any(is_quoted))
}

fn files_under(folder: &Path, secrets: &Secrets) -> io::Result<Vec<PathBuf>> {
    if folder.is_symlink() {
        return Ok(Vec::new());
    }
    let mut files = secrets.readable_files(folder, true)?;
    files.retain(|file| !file.parent().is_some_and(|folder| folder.ends_with("__pycache__")));
    Ok(files)
}

/// Any folder can be imported, so one that is no regular package gives only its code.
fn files_of_module(module: &Path, secrets: &Secrets) -> io::Result<Vec<PathBuf>> {
    let mut files = files_under(module, secrets)?;
    if !files.contains(&module.join("__init__.py")) {
        files.retain(|file| is_python_file(file));
    }
    let single = module.with_extension("py");
    files.extend((single.is_file() && !single.is_symlink()).then_some(single));
    Ok(files)
}

/// The name of the `main` file is left out, as a library's is.
fn hash_of(files: &BTreeMap<PathBuf, PathBuf>, main: &Path, largest: u64) -> Result<String> {
    let mut hasher = blake3::Hasher::new();
    for (name, file) in files {
        let contents = fs::metadata(file).and_then(|found| match found.len() > largest {
            true => Ok(platform::stamp(&found)),
            false => hash_file_once(file),
        });
        let contents = match contents {
            Err(error) if name == main || platform::is_shortage(&error) => {
                return Err(error).context("cannot be read");
            }
            contents => contents.unwrap_or_default(),
        };
        hasher.update(format!("{:?} {contents}\n", Some(name).filter(|&it| it != main)).as_bytes());
    }
    Ok(hasher.finalize().to_string())
}
