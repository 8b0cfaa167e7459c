//! A finished run's second tier, trained again.

use anyhow::{Context, Result};

use crate::engine::{Inputs, Job, Session};
use crate::tasks::wsd::combiners::plugin::Question;
use crate::tasks::wsd::combiners::stack::Bands;
use crate::tasks::wsd::combiners::{self, Evidence, Panel, Rule};
use crate::tasks::wsd::data::Lexelt;
use crate::tasks::wsd::first_tier::ScoreTable;
use crate::tasks::wsd::run::Scores;
use crate::tasks::wsd::scoring::{System, WsdResults, priors};

pub struct SecondTier<'a> {
    lexelts: &'a [Lexelt],
    method: Method<'a>,
    /// The default's rules with a dictionary. They serve any method for words that the run never met.
    bands: Option<Bands>,
}

/// Each list has an entry for each lexelt, which is `None` if no classifier answered for it.
enum Method<'a> {
    Bands,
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
        let (name, priors) = (&results.method, priors(results.members()));
        let method = if results.bands.is_some() {
            Method::Bands
        } else if let Some(combiner) = combiners::named(name) {
            Method::Host(combiners::fit(combiner, split, tables, &priors))
        } else {
            let system = results.systems.iter().find(|system| system.name == *name);
            let system =
                system.with_context(|| format!("this sensemble has no method `{name}`"))?;
            let evidence = |at| combiners::evidence(split, tables, at, &priors);
            Method::Plugin {
                evidence: (0..split.lexelts.len()).map(evidence).collect(),
                names: results.members().map(|member| member.name.clone()).collect(),
                session: Box::new(job(system)?.session(&Inputs::default())),
            }
        };
        let readers = Vec::from_iter(results.members().map(System::reads_dictionary));
        let untrained = results.data.inventory.as_ref().map(|_| Bands::fit(&[], &priors, &readers));
        Ok(Self { lexelts: &split.lexelts, method, bands: results.bands.clone().or(untrained) })
    }

    /// The classifiers that it reads for any lexelt, if it can answer for one.
    pub fn members(&self) -> Option<Vec<usize>> {
        let lexelts = if matches!(self.method, Method::Bands) { &[] } else { self.lexelts };
        let of_bands = self.bands.as_ref().map(|bands| bands.members().collect());
        let read = Vec::from_iter(lexelts.iter().filter_map(|it| self.reads(it)).chain(of_bands));
        (!read.is_empty()).then(|| read.concat())
    }

    fn position(&self, lexelt: &Lexelt) -> Option<usize> {
        self.lexelts.binary_search_by_key(&&lexelt.name, |it| &it.name).ok()
    }

    /// The positions of the classifiers that it reads for a lexelt, if it can answer for that.
    pub fn reads(&self, lexelt: &Lexelt) -> Option<Vec<usize>> {
        let of = |rule: &dyn Rule| rule.weights().into_iter().map(|(at, _)| at).collect();
        Some(match (&self.method, self.position(lexelt)) {
            (Method::Host(rules), Some(at)) => of(&**rules[at].as_ref()?),
            (Method::Plugin { evidence, .. }, Some(at)) => {
                let panel = &evidence[at].as_ref()?.held_out;
                (0..panel.len()).filter(|&at| panel[at].is_some()).collect()
            }
            _ => of(&*self.bands.as_ref()?.rule(lexelt)),
        })
    }

    /// A probability for each sense of `rows` new instances of a lexelt.
    pub fn combine(
        &mut self,
        lexelt: &Lexelt,
        panel: &Panel,
        rows: usize,
    ) -> Result<Option<ScoreTable>> {
        match (self.position(lexelt), &mut self.method) {
            (Some(at), Method::Host(rules)) => {
                Ok(rules[at].as_ref().map(|it| it.combine(panel, rows)))
            }
            (Some(at), Method::Plugin { evidence, names, session }) => {
                let Some(evidence) = &evidence[at] else { return Ok(None) };
                session.job.budget.renew();
                let answer = Question::new(names, evidence, panel, rows).ask(session);
                let (name, word) = (&session.job.member.name, &lexelt.name);
                answer.map(Some).with_context(|| format!("{name} failed on {word}"))
            }
            _ => Ok(self.bands.as_ref().map(|bands| bands.rule(lexelt).combine(panel, rows))),
        }
    }
}
