//! A plugin with its limits, and the workers that it is given.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use sensemble_api::Manifest;

use super::member::{Member, Standing};
use super::outcome::Outcome;
use crate::plugins::{Budget, Failure, SharedBytes, Worker};
use crate::store::cache::{self, Key};

/// What a task offers to plugins. Each is sent the inputs that its manifest names.
#[derive(Clone, Default)]
pub struct Inputs {
    by_name: BTreeMap<&'static str, Arc<SharedBytes>>,
    /// Files that the plugin may read, such as a model.
    readable: Vec<PathBuf>,
}

impl Inputs {
    pub fn reading(files: &[PathBuf]) -> Self {
        Self { readable: files.to_vec(), ..Self::default() }
    }

    /// These and the `others`.
    pub fn and(mut self, others: &Self) -> Self {
        self.by_name.extend(others.by_name.clone());
        self
    }

    pub fn with(self, name: &'static str, bytes: &[u8]) -> Result<Self> {
        self.with_written(name, |file| file.write_all(bytes))
    }

    pub fn with_written(
        mut self,
        name: &'static str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self> {
        self.by_name.insert(name, Arc::new(SharedBytes::written(write)?));
        Ok(self)
    }
}

/// Clones share one budget of time.
#[derive(Clone)]
pub struct Job {
    pub member: Member,
    pub budget: Arc<Budget>,
    /// For each worker.
    memory_mb: u64,
}

impl Job {
    pub fn new(member: &Member, (time, memory_mb): (Duration, u64)) -> Self {
        Self { member: member.clone(), budget: Budget::new(time), memory_mb }
    }

    /// A hash of the plugin's code and parameters, and of what it is `sent`.
    pub(super) fn key(&self, sent: &Key) -> Key {
        let Member { plugin, params, standing, .. } = &self.member;
        // A submission is held to today's limits, even if it once passed under others.
        let limits =
            (*standing == Standing::Submission).then(|| (self.budget.limit, self.memory_mb));
        let resources = Vec::from_iter(plugin.resources.values().map(|resource| &resource.hash));
        let member =
            format!("{} {} {params} {limits:?} {resources:?}", plugin.version, plugin.stock);
        cache::key(&[b"outcome", member.as_bytes(), sent.as_bytes()])
    }

    pub fn session(&self, inputs: &Inputs) -> Session {
        Session {
            job: self.clone(),
            inputs: inputs.clone(),
            worker: None,
            outcome: Outcome::default(),
        }
    }
}

/// One worker at a time, which starts when it is first asked and again after it has died.
pub struct Session {
    pub job: Job,
    inputs: Inputs,
    /// One that failed to start is not tried again.
    worker: Option<Result<Worker, Failure>>,
    outcome: Outcome,
}

impl Session {
    pub fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Worker) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        if matches!(&self.worker, Some(Ok(worker)) if !worker.is_alive()) {
            self.stop();
        }
        let worker = self.worker.get_or_insert_with(|| start(&self.job, &self.inputs));
        question(worker.as_mut().map_err(|failure| failure.clone())?)
    }

    pub fn is_running(&self) -> bool {
        matches!(&self.worker, Some(Ok(worker)) if worker.is_alive())
    }

    /// What its workers used and printed. Faults are left to the caller, who knows what each cost.
    pub fn finish(mut self) -> Outcome {
        self.stop();
        self.outcome
    }

    fn stop(&mut self) {
        let Some(Ok(worker)) = self.worker.take() else { return };
        let (cost, log) = worker.finish();
        self.outcome =
            std::mem::take(&mut self.outcome).and(Outcome { cost, log, ..Outcome::default() });
    }
}

fn start(Job { member, budget, memory_mb }: &Job, offered: &Inputs) -> Result<Worker, Failure> {
    let Member { plugin, params, .. } = member;
    let find = |name: &str| {
        let Some(resource) = Manifest::resource_in(name) else {
            let missing = format!("needs the input `{name}`, which this run does not have");
            return offered.by_name.get(name).cloned().ok_or(Failure::contract(missing));
        };
        let missing = format!(
            "needs the resource `{resource}`; name its file under `resources` in the experiment, or with `check --resource {resource}=FILE`"
        );
        let path =
            &plugin.resources.get(resource).ok_or(Failure::contract(missing).with_advice())?.path;
        SharedBytes::new(path.as_bytes()).map(Arc::new).map_err(Failure::of_machine)
    };
    let inputs = plugin.manifest.inputs().map(find).collect::<Result<Vec<_>, _>>()?;
    let inputs = Vec::from_iter(inputs.iter().map(Arc::as_ref));
    let resources = plugin.resources.values().map(|resource| PathBuf::from(&resource.path));
    let readable = Vec::from_iter(resources.chain(offered.readable.iter().cloned()));
    Worker::start(plugin, params, &inputs, &readable, *memory_mb, budget)
}
