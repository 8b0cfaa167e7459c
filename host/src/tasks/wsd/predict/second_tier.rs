//! A finished run's second tier, trained again.

use anyhow::{Context, Result};

use crate::engine::{Inputs, Job, Session};
use crate::tasks::wsd::combiners::plugin::Question;
use crate::tasks::wsd::combiners::{self, Evidence, Panel, Rule};
use crate::tasks::wsd::first_tier::ScoreTable;
use crate::tasks::wsd::run::Scores;
use crate::tasks::wsd::scoring::{System, WsdResults, priors};

/// Each list has an entry for each lexelt, which is `None` if no classifier answered for it.
pub enum SecondTier<'a> {
    Host(Vec<Option<Box<dyn Rule>>>),
    Plugin { evidence: Vec<Option<Evidence<'a>>>, names: Vec<String>, session: Box<Session> },
}

impl<'a> SecondTier<'a> {
    /// `job` finds a plugin of the run again.
    pub fn new(
        results: &WsdResults,
        Scores { split, tables }: &'a Scores,
        job: impl Fn(&System) -> Result<Job>,
    ) -> Result<Self> {
        let (method, priors) = (&results.method, priors(results.members()));
        if let Some(combiner) = combiners::named(method) {
            return Ok(Self::Host(combiners::fit(combiner, split, tables, &priors)));
        }
        let system = results.systems.iter().find(|system| system.name == *method);
        let system = system.with_context(|| format!("this sensemble has no method `{method}`"))?;
        let evidence = |at| combiners::evidence(split, tables, at, &priors);
        Ok(Self::Plugin {
            evidence: (0..split.lexelts.len()).map(evidence).collect(),
            names: results.members().map(|member| member.name.clone()).collect(),
            session: Box::new(job(system)?.session(&Inputs::default())),
        })
    }

    /// The positions of the classifiers that it reads for a lexelt, if it can answer for that.
    pub fn reads(&self, lexelt: usize) -> Option<Vec<usize>> {
        Some(match self {
            Self::Host(rules) => {
                rules[lexelt].as_ref()?.weights().into_iter().map(|(at, _)| at).collect()
            }
            Self::Plugin { evidence, .. } => {
                let panel = &evidence[lexelt].as_ref()?.held_out;
                (0..panel.len()).filter(|&at| panel[at].is_some()).collect()
            }
        })
    }

    /// A probability for each sense of `rows` new instances of a lexelt.
    pub fn combine(
        &mut self,
        lexelt: usize,
        panel: &Panel,
        rows: usize,
    ) -> Result<Option<ScoreTable>> {
        match self {
            Self::Host(rules) => Ok(rules[lexelt].as_ref().map(|rule| rule.combine(panel, rows))),
            Self::Plugin { evidence, names, session } => {
                let Some(evidence) = &evidence[lexelt] else { return Ok(None) };
                session.job.budget.renew();
                let answer = Question::new(names, evidence, panel, rows).ask(session);
                let (name, word) = (&session.job.member.name, &evidence.lexelt.name);
                answer.map(Some).with_context(|| format!("{name} failed on {word}"))
            }
        }
    }
}
