//! Builds each submission in a sandbox of its own, and adds the class to a run's lineup.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use sensemble_api::Kind;

use super::archive::{is_zip, unpack};
use super::submissions::{files_of, plugin_among};
use super::{Folder, Submission};
use crate::plugins::{self, Access, Plugin, Rejected, plain_text};
use crate::runs::cache::{self, Cache};
use crate::runs::members::{Lineup, Member, Standing};
use crate::runs::progress;

/// What a submission must be, and what its build may not read.
pub struct Admission<'a> {
    pub kind: Kind,
    pub has_vectors: bool,
    pub secrets: &'a [PathBuf],
    pub cache: &'a Cache,
    pub folder: &'a Folder,
}

impl Admission<'_> {
    /// Adds a member or a rejection for each submission. The other members become reference rows.
    pub fn enrol(&self, submissions: &[Submission], lineup: &mut Lineup) -> Result<()> {
        // A missing compiler is the instructor's to mend, and must not fail the whole class.
        let needs_compiler = submissions.iter().any(|one| !plugins::is_library(&one.path));
        let toolchain = needs_compiler.then(plugins::prepare_builds).transpose()?;
        let toolchain = toolchain.unwrap_or_default();
        let bar = progress::bar("Building", submissions.len());
        let loaded: Vec<Result<Plugin, String>> = (submissions.par_iter().with_max_len(1))
            .map(|submission| plugins::apportion(self.load(submission, &toolchain)))
            .inspect(|_| bar.inc(1))
            .collect::<Result<_>>()?;

        let names = submissions.iter().flat_map(|one| [&one.name, one.public_name()]);
        let taken = BTreeSet::from_iter(names.map(str::to_lowercase));
        let members = lineup.members.iter_mut().map(|member| {
            member.standing = Standing::Reference;
            &mut member.name
        });
        for name in members.chain(lineup.rejected.iter_mut().map(|file| &mut file.name)) {
            while taken.contains(&name.to_lowercase()) {
                name.push_str("-stock");
            }
        }
        for (Submission { name, path, .. }, plugin) in submissions.iter().zip(loaded) {
            match plugin {
                Ok(plugin) => lineup.members.push(Member {
                    name: name.clone(),
                    standing: Standing::Submission,
                    ..Member::new(&plugin)
                }),
                Err(cause) => lineup.rejected.push(Rejected {
                    name: name.clone(),
                    origin: path.file_name().unwrap_or_default().into(),
                    cause: plain_text(&cause),
                }),
            }
        }
        Ok(())
    }

    /// Unless it is the machine's, an error completes a sentence that starts with the submission's name.
    fn load(&self, submission: &Submission, toolchain: &str) -> Result<Plugin> {
        let (mut root, mut files) = (submission.path.clone(), files_of(&submission.path)?);
        let zips = Vec::from_iter(files.iter().filter(|file| is_zip(file)));
        if let [zip] = zips[..]
            && !files.iter().any(|file| plugins::is_source_file(file))
        {
            root = self.folder.unpacked().join(&submission.name);
            unpack(zip, &root).context("cannot be unpacked")?;
            files = files_of(&root)?;
        }
        let path = plugin_among(&root, &files)?;

        let (failures, key) = (self.cache.failures(), fingerprint(&files, toolchain)?);
        if let Some(cause) = failures.get::<String>(&key) {
            return Err(anyhow!(cause));
        }
        let access = Access { secrets: self.secrets, alone: path == root };
        let plugin = plugins::load(&path, &access)?.map_err(|Rejected { cause, .. }| {
            failures.put(&key, &cause);
            anyhow!(cause)
        })?;
        let (kind, wanted) = (plugin.manifest.kind, self.kind);
        ensure!(kind == wanted, "is a {kind}, and this assignment takes a {wanted}");
        ensure!(
            self.has_vectors || !plugin.manifest.needs_vectors,
            "needs an encoder's vectors, and this assignment has none"
        );
        Ok(plugin)
    }
}

/// A key that changes with any of the files, and with the compiler.
fn fingerprint(files: &[impl AsRef<Path>], toolchain: &str) -> Result<cache::Key> {
    let mut key = cache::key(&[b"build", toolchain.as_bytes()]);
    for file in files.iter().map(AsRef::as_ref) {
        let bytes = fs::read(file).context("cannot be read")?;
        key = cache::key(&[key.as_bytes(), file.as_os_str().as_encoded_bytes(), &bytes]);
    }
    Ok(key)
}
