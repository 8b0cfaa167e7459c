//! Builds each submission in a sandbox of its own, and adds the class to a run's participants.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;

use super::archive::unpack;
use super::folder::Folder;
use super::submissions::{Submission, files_of, is_zip, plugin_among};
use crate::engine::{Engine, Member, Participants, Standing};
use crate::plugins::{self, Access, Plugin, Rejected};
use crate::store::cache;
use crate::tasks::Assignment;
use crate::text::plain_text;

pub struct Builder<'a> {
    pub assignment: &'a Assignment,
    pub engine: &'a Engine,
    pub folder: &'a Folder,
}

impl Builder<'_> {
    /// Adds a member or a rejection for each submission. The other members stay for comparison.
    pub fn add_all(
        &self,
        submissions: &[Submission],
        participants: &mut Participants,
    ) -> Result<()> {
        // A missing compiler is the instructor's to mend, and must not fail the whole class.
        let needs_compiler = submissions.iter().any(|one| !plugins::is_library(&one.path));
        let toolchain = needs_compiler.then(|| self.engine.installation.sdk()).transpose()?;
        // The compiled API's folder is named after its sources and the compiler.
        let toolchain = toolchain.map(|sdk| sdk.folder.to_string_lossy()).unwrap_or_default();
        let bar = self.engine.progress.bar("Building", submissions.len());
        let loaded: Vec<Result<Plugin, String>> = (submissions.par_iter().with_max_len(1))
            .map(|submission| plugins::apportion(self.load(submission, &toolchain)))
            .inspect(|_| bar.inc(1))
            .collect::<Result<_>>()?;

        let names = submissions.iter().flat_map(|one| [&one.name, one.public_name()]);
        let taken = BTreeSet::from_iter(names.map(str::to_lowercase));
        let members = participants.members.iter_mut().map(|member| {
            member.standing = Standing::ForComparison;
            &mut member.name
        });
        for name in members.chain(participants.rejected.iter_mut().map(|file| &mut file.name)) {
            while taken.contains(&name.to_lowercase()) {
                name.push_str("-stock");
            }
        }
        for (Submission { name, path, .. }, plugin) in submissions.iter().zip(loaded) {
            match plugin {
                Ok(plugin) => participants.members.push(Member {
                    name: name.clone(),
                    standing: Standing::Submission,
                    ..Member::new(&plugin)
                }),
                Err(cause) => participants.rejected.push(Rejected {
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
            root = self.folder.work("unpacked").join(&submission.name);
            unpack(zip, &root).context("cannot be unpacked")?;
            files = files_of(&root)?;
        }
        let path = plugin_among(&root, &files)?;

        let (failures, key) = (self.engine.cache.failures(), fingerprint(&files, toolchain)?);
        if let Some(cause) = failures.get::<String>(&key) {
            return Err(anyhow!(cause));
        }
        let access = Access { secrets: &self.assignment.secrets, alone: path == root };
        let plugin = self.engine.installation.load(&path, &access)?.map_err(
            |Rejected { cause, .. }| {
                failures.put(&key, &cause);
                anyhow!(cause)
            },
        )?;
        let (kind, wanted) = (plugin.manifest.kind, self.assignment.kind);
        ensure!(kind == wanted, "is a {kind}, and this assignment takes a {wanted}");
        ensure!(
            self.assignment.has_vectors || !plugin.manifest.needs_vectors,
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
