//! The contract that a plugin must keep, as a list of named checks for each kind.

mod classifier;
mod combiner;
mod encoder;
mod exercise;
mod metric;

use std::cell::RefCell;
use std::time::Duration;

use sensemble_api::Kind;

use crate::engine::{Engine, Inputs, Job, Member};
use crate::plugins::{self, Failure, Plugin, Worker};

/// The inputs are tiny, so these limits are generous.
const TIME: Duration = Duration::from_secs(10);
const MEMORY_MB: u64 = 1024;

pub struct Check {
    /// The behaviour, as in "it is deterministic".
    pub name: &'static str,
    /// Shown after a failure: why the rule matters, or the usual cause.
    pub advice: &'static str,
    /// The same for a Python plugin, where that differs.
    pub python_advice: Option<&'static str>,
    pub run: fn(&Subject) -> Result<(), Failure>,
}

pub struct CheckResult {
    pub check: &'static Check,
    pub failure: Option<Failure>,
    /// What the plugin printed.
    pub log: String,
}

const PARAMETERS: Check = Check {
    name: "accepts its parameters",
    advice: "`Default` must give values that `validate` accepts and that serde can read back.",
    python_advice: Some("The class's attributes must have values that its `validate` accepts."),
    run: |subject| plugins::validate(&subject.member.plugin, &subject.member.params),
};

const PYTHON_DETERMINISM: &str = "Random numbers are seeded for you, so look for the clock, `id()`, or a set of \
    objects of your own class. Use `sorted`, and a list or dict.";

/// Runs the checks one by one, as the iterator is read.
pub fn run(plugin: &Plugin, engine: &Engine) -> impl Iterator<Item = CheckResult> {
    let of_kind: &[Check] = match plugin.manifest.kind {
        Kind::Classifier => classifier::CHECKS,
        Kind::Metric => metric::CHECKS,
        Kind::Combiner => combiner::CHECKS,
        Kind::Encoder => encoder::CHECKS,
    };
    let of_dictionary = plugin.manifest.reads_dictionary().then_some(&classifier::NO_EXAMPLES);
    [&PARAMETERS].into_iter().chain(of_kind).chain(of_dictionary).map(|check| {
        let subject = Subject { member: Member::new(plugin), engine, log: RefCell::default() };
        let failure = (check.run)(&subject).err();
        CheckResult { check, failure, log: subject.log.take() }
    })
}

/// The plugin under test.
pub struct Subject<'a> {
    pub member: Member,
    pub engine: &'a Engine,
    log: RefCell<String>,
}

impl Subject<'_> {
    /// Starts a fresh worker on `inputs`, and lends it to `talk`.
    pub fn with_worker<T>(
        &self,
        inputs: anyhow::Result<Inputs>,
        talk: impl FnOnce(&mut Worker) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let mut session = Job::new(&self.member, (TIME, MEMORY_MB))
            .session(&inputs.map_err(Failure::of_machine)?);
        let reply = session.ask(talk);
        self.log.borrow_mut().push_str(&session.finish().log);
        reply
    }
}

/// Fails with `otherwise` unless a rule `holds`.
pub fn require(holds: bool, otherwise: &str) -> Result<(), Failure> {
    if holds { Ok(()) } else { Err(Failure::contract(otherwise)) }
}

/// Fails with `otherwise` unless three runs give the same `answers`. Two may agree by luck.
fn require_repeatable<T: PartialEq>(
    answers: impl Fn() -> Result<T, Failure>,
    otherwise: &str,
) -> Result<(), Failure> {
    let first = answers()?;
    require(first == answers()? && first == answers()?, otherwise)
}
