//! The contract that a plugin must keep, as a list of named checks for each kind.

mod classifier;
mod encoder;
mod exercise;
mod metric;

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::Duration;

use sensemble_api::Kind;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::plugins::{self, Budget, Failure, Launch, Plugin, SharedBytes, Worker};

/// The inputs are tiny, so these limits are generous.
const TIME: Duration = Duration::from_secs(10);
const MEMORY_MB: u64 = 1024;

pub struct Check {
    /// The behaviour, as in "it is deterministic".
    pub name: &'static str,
    /// Shown after a failure: why the rule matters, or the usual cause.
    pub advice: &'static str,
    pub run: fn(&Subject) -> Result<(), Failure>,
}

pub struct Outcome {
    pub check: &'static Check,
    pub failure: Option<Failure>,
    /// What the plugin printed.
    pub log: String,
}

const PARAMETERS: Check = Check {
    name: "accepts its parameters",
    advice: "`Default` must give values that `validate` accepts and that serde can read back.",
    run: |subject| plugins::validate(subject.plugin, &subject.params),
};

/// Runs the checks one by one, as the iterator is read.
pub fn run(plugin: &Plugin) -> impl Iterator<Item = Outcome> {
    let of_kind: &[Check] = match plugin.manifest.kind {
        Kind::Classifier => classifier::CHECKS,
        Kind::Metric => metric::CHECKS,
        Kind::Encoder => encoder::CHECKS,
    };
    [&PARAMETERS].into_iter().chain(of_kind).map(|check| {
        let params = plugin.manifest.parameters.clone().into();
        let subject = Subject { plugin, params, log: RefCell::default() };
        let failure = (check.run)(&subject).err();
        Outcome { check, failure, log: subject.log.take() }
    })
}

/// The plugin under test.
pub struct Subject<'a> {
    pub plugin: &'a Plugin,
    /// Its defaults.
    pub params: serde_json::Value,
    log: RefCell<String>,
}

impl Subject<'_> {
    /// Starts a fresh worker on `inputs`, and lends it to `talk`.
    pub fn with_worker<T>(
        &self,
        inputs: &[&[u8]],
        readable: &[PathBuf],
        talk: impl FnOnce(&mut Worker) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let shared: Vec<_> =
            inputs.iter().map(|bytes| SharedBytes::new(bytes)).collect::<Result<_, _>>().map_err(
                |error| Failure::new(plugins::FailureKind::System, format!("{error:#}")),
            )?;
        let mut worker = Worker::start(&Launch {
            plugin: self.plugin,
            params: &self.params,
            inputs: &Vec::from_iter(&shared),
            readable,
            memory_mb: MEMORY_MB,
            budget: &Budget::new(TIME),
        })?;
        let outcome = talk(&mut worker);
        self.log.borrow_mut().push_str(&worker.finish().log);
        outcome
    }

    /// The replies of one fresh worker to `requests`.
    pub fn ask<Request: Serialize, Reply: DeserializeOwned>(
        &self,
        inputs: &[&[u8]],
        requests: &[Request],
    ) -> Result<Vec<Reply>, Failure> {
        self.with_worker(inputs, &[], |worker| {
            requests.iter().map(|request| worker.call(request)).collect()
        })
    }
}

/// Fails with `otherwise` unless a rule `holds`.
pub fn require(holds: bool, otherwise: &str) -> Result<(), Failure> {
    if holds { Ok(()) } else { Err(Failure::contract(otherwise)) }
}
