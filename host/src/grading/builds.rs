//! Builds each submission in a sandbox of its own, and adds the class to a run's participants.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;

use super::class::{Code, Submission, stock_name};
use super::scaffold;
use crate::checks;
use crate::engine::{Engine, Member, Participants, Standing};
use crate::plugins::{self, Access, Plugin, Rejected};
use crate::store::cache;
use crate::tasks::Assignment;
use crate::text::plain_text;

pub struct Builder<'a> {
    pub assignment: &'a Assignment,
    pub engine: &'a Engine,
}

impl Builder<'_> {
    /// Adds a member or a rejection for each submission. The other members and the scaffold are for comparison.
    pub fn add_all(
        &self,
        submissions: &[Submission],
        participants: &mut Participants,
    ) -> Result<()> {
        let installation = &self.engine.installation;
        let bar = self.engine.progress.bar("Building", submissions.len());
        let load = |submission: &Submission| match &submission.code {
            Ok(code) => plugins::apportion(self.load(code)),
            Err(cause) => Ok(Err(cause.clone())),
        };
        let loaded: Vec<Result<Plugin, String>> = (submissions.par_iter().with_max_len(1))
            .map(load)
            .inspect(|_| bar.inc(1))
            .collect::<Result<_>>()?;
        bar.finish_and_clear();

        let scaffold_name = stock_name(scaffold::NAME, submissions);
        let members = participants.members.iter_mut().map(|member| {
            member.standing = Standing::ForComparison;
            &mut member.name
        });
        for name in members.chain(participants.rejected.iter_mut().map(|file| &mut file.name)) {
            *name = stock_name(name, submissions);
            if name.eq_ignore_ascii_case(&scaffold_name) {
                *name = stock_name(&format!("{name}-stock"), submissions);
            }
        }
        let member = |name: &str, mut plugin: Plugin, standing| {
            plugin.offer(&participants.resources);
            Member { name: name.to_owned(), standing, ..Member::new(&plugin) }
        };
        let scaffold = scaffold::load(self.assignment.kind, installation)?;
        participants.members.push(member(&scaffold_name, scaffold, Standing::ForComparison));
        for (Submission { name, file, .. }, plugin) in submissions.iter().zip(loaded) {
            match plugin {
                Ok(plugin) => participants.members.push(member(name, plugin, Standing::Submission)),
                Err(cause) => participants.rejected.push(Rejected {
                    name: name.clone(),
                    origin: file.into(),
                    cause: plain_text(&cause),
                }),
            }
        }
        Ok(())
    }

    /// Unless it is the machine's, an error completes a sentence that starts with the submission's name.
    fn load(&self, code: &Code) -> Result<Plugin> {
        let is_python = plugins::is_python_file(&code.plugin);
        // A course in Rust should not need an interpreter because somebody sent a script.
        ensure!(
            !is_python || plugins::python_kind(&code.plugin).is_some(),
            "is not a sensemble plugin, since it has no class that derives from one such as `sensemble.Classifier`"
        );
        // A missing compiler or interpreter is the instructor's to mend, and must fail no student.
        let installation = &self.engine.installation;
        let toolchain = match is_python {
            true => installation.interpreter()?.version.clone(),
            // The compiled API's folder is named after its sources and the compiler.
            false => installation.sdk()?.folder.to_string_lossy().into_owned(),
        };
        let (failures, key) = (self.engine.cache.failures(), fingerprint(&code.files, &toolchain)?);
        if let Some(cause) = failures.get::<String>(&key) {
            return Err(anyhow!(cause));
        }
        let access =
            Access { secrets: &self.assignment.secrets, alone: code.is_alone, is_submission: true };
        let plugin =
            installation.load(&code.plugin, &access)?.map_err(|Rejected { cause, .. }| {
                failures.put(&key, &cause);
                anyhow!(cause)
            })?;
        let (kind, wanted) = (plugin.manifest.kind, self.assignment.kind);
        ensure!(kind == wanted, "is a {kind}, and this assignment takes a {wanted}");
        ensure!(
            self.assignment.has_vectors || !plugin.manifest.needs_vectors,
            "needs an encoder's vectors, and this assignment has none"
        );
        Ok(plugin)
    }
}

/// The name of the first of `sensemble check`'s checks that a submission fails.
pub fn failed_check(name: &str, members: &[Member], engine: &Engine) -> Result<Option<String>> {
    let Some(Member { plugin, .. }) = members.iter().find(|member| member.name == name) else {
        return Ok(Some("loads".to_owned()));
    };
    let resources = serde_json::to_vec(&plugin.resources)?;
    let key = cache::key(&[b"checks", plugin.version.as_bytes(), &resources]);
    let failures = engine.cache.failures();
    if let Some(known) = engine.cache.get(&key).or_else(|| failures.get(&key)) {
        return Ok(known);
    }
    let failed = checks::run(plugin, engine).find_map(|it| Some((it.check.name, it.failure?)));
    // The machine's failure is held against nobody.
    if let Some((_, failure)) = &failed {
        _ = plugins::apportion::<()>(Err(failure.clone().into()))?;
    }
    let failed = failed.map(|(check, _)| check.to_owned());
    (if failed.is_some() { &failures } else { &engine.cache }).put(&key, &failed);
    Ok(failed)
}

/// A key that changes with any of the files, and with the compiler or Python's packages.
fn fingerprint(files: &[PathBuf], toolchain: &str) -> Result<cache::Key> {
    let mut key = cache::key(&[b"build", toolchain.as_bytes()]);
    for file in files {
        let bytes = fs::read(file).context("cannot be read")?;
        key = cache::key(&[key.as_bytes(), file.as_os_str().as_encoded_bytes(), &bytes]);
    }
    Ok(key)
}
