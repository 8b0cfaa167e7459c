//! The two tasks. Each checks an experiment into a plan, runs it, and hands over a [`Scored`] run.

pub mod classes;
mod feedback;
mod options;
mod scored;
pub mod wsd;

use anyhow::{Context, Result};

pub use feedback::{Feedback, WordScore};
pub use options::{Assignment, Options};
pub use scored::{Answers, Scored};

use crate::engine::{Engine, Member, Participants};
use crate::experiment::{Document, Task};
use crate::input::files::{cannot_read, files_under};
use crate::plugins::hash_file_once;

/// An experiment that has been checked, and needs only to be run.
pub enum Plan {
    Wsd(Box<wsd::Plan>),
    Classes(Box<classes::Plan>),
}

pub enum Run {
    Wsd(Box<wsd::Run>),
    Classes(Box<classes::Run>),
}

impl Plan {
    pub fn new(document: &Document, options: &Options, engine: &Engine) -> Result<Self> {
        Ok(match document.task()? {
            Task::Wsd => Self::Wsd(Box::new(wsd::Plan::new(document, options, engine)?)),
            Task::Classes => {
                Self::Classes(Box::new(classes::Plan::new(document, options, engine)?))
            }
        })
    }

    /// Checks that a class can be graded on it, and lends the participants for them to join.
    pub fn assignment(&mut self) -> Result<(Assignment, &mut Participants)> {
        Ok(match self {
            Self::Wsd(plan) => (plan.assignment()?, plan.competitors()),
            Self::Classes(plan) => (plan.assignment()?, &mut plan.participants),
        })
    }

    /// Spells out the hashes of its plugins and files. With its settings, they decide its results.
    pub fn inputs(&self) -> Result<String> {
        let (members, paths) = match self {
            Self::Wsd(plan) => plan.inputs(),
            Self::Classes(plan) => plan.inputs(),
        };
        let mut inputs = String::new();
        for Member { name, plugin, params, .. } in members {
            let resources = Vec::from_iter(plugin.resources.values().map(|it| &it.hash));
            inputs += &format!("{name} {} {params} {resources:?}\n", plugin.version);
        }
        for path in paths {
            for file in files_under(&path)? {
                let hash = hash_file_once(&file).with_context(|| cannot_read(&file))?;
                inputs += &format!("{:?} {hash}\n", file.file_name());
            }
        }
        Ok(inputs)
    }

    pub fn run(self, engine: &Engine) -> Result<Run> {
        Ok(match self {
            Self::Wsd(plan) => Run::Wsd(Box::new(plan.run(engine)?)),
            Self::Classes(plan) => Run::Classes(Box::new(plan.run(engine)?)),
        })
    }
}

impl Run {
    pub fn scored(&self) -> &dyn Scored {
        match self {
            Self::Wsd(run) => run.as_ref(),
            Self::Classes(run) => run.as_ref(),
        }
    }
}
