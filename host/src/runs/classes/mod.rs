//! Runs `task: classes`.

mod describe;
mod figures;
mod graph;
mod paper;
mod record;
mod workers;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use sensemble_api::Kind;

use self::describe::Judged;
pub use self::figures::*;
pub use self::record::{Nearby, Record};
use self::workers::Workers;
use super::members::{Lineup, Member, notes_in};
use super::{Details, Options, Results, Run};
use crate::classes::Induction;
use crate::classes::graph::Neighbours;
use crate::data::corpus::{self, Corpus, Source};
use crate::experiment::Document;
use crate::experiment::classes::{Method, Settings};
use crate::plugins::{Failure, FailureKind};

/// The paper's metrics for ATIS. With their defaults, they are what a default run is compared with.
const REFERENCE: [&str; 2] = ["window", "bigram"];

/// An experiment that has been checked.
pub struct Plan {
    name: String,
    pub settings: Settings,
    pub source: Source,
    pub lineup: Lineup,
    fixed_weights: Option<Vec<f64>>,
    reference: Vec<Member>,
}

/// What a method made of the members. Each list has an item for each member.
struct Outcome {
    induction: Induction,
    rows: Vec<MetricRow>,
    /// A failed metric has none.
    neighbours: Vec<Option<Neighbours>>,
    reference: Option<Reference>,
}

impl Plan {
    pub fn new(document: &Document, options: &Options) -> Result<Self> {
        let settings = Settings::read(document)?;
        let source = settings.source(document)?;
        let catalog = options.catalog(document, &settings.plugins, &secrets(&source))?;
        let listed = settings.metrics.as_deref();
        let lineup = Lineup::choose(document, &catalog, Kind::Metric, listed, &settings.params)?;
        if lineup.members.is_empty() && lineup.rejected.is_empty() && !options.is_grading {
            return Err(document.error(
                &["metrics"],
                "no metric takes part; list one, or leave `metrics` out for all",
            ));
        }
        let names: Vec<&str> = lineup.members.iter().map(|member| member.name.as_str()).collect();
        let fixed_weights = settings.fixed_weights(document, &names)?;
        let stock =
            REFERENCE.iter().filter_map(|name| catalog.get(name)).filter(|plugin| plugin.stock);
        let reference = stock.map(Member::new).collect();
        Ok(Self { name: document.name(), settings, source, lineup, fixed_weights, reference })
    }

    pub fn run(&self, options: &Options) -> Result<Run> {
        self.run_on(corpus::load(&self.source)?, options)
    }

    pub fn run_on(&self, mut corpus: Corpus, options: &Options) -> Result<Run> {
        if self.settings.method == Method::Graph && self.settings.paper != Default::default() {
            corpus
                .notes
                .push("the settings under `paper` have no effect without `method: paper`".into());
        }
        let judged = Judged::new(&corpus);
        let workers = Workers::new(&corpus, self.settings.limits, options)?;
        let members = &self.lineup.members;
        let mut outcome = match self.settings.method {
            Method::Paper => paper::run(
                &workers,
                &judged,
                members,
                &self.settings.paper,
                self.fixed_weights.as_deref(),
            ),
            Method::Graph => {
                graph::run(&workers, &judged, members, &self.reference, self.settings.seed)
            }
        };
        workers.check_machine()?;
        let notes =
            Vec::from_iter(outcome.rows.iter().flat_map(|row| notes_in(&row.name, &row.log)));
        outcome.rows.extend(self.lineup.rejected.iter().map(|file| MetricRow {
            name: file.name.clone(),
            failure: Some(Failure::new(FailureKind::Load, file)),
            log: file.to_string(),
            ..MetricRow::default()
        }));
        let failures: Vec<String> =
            outcome.rows.iter().filter_map(MetricRow::failure_sentence).collect();
        ensure!(
            failures.len() < outcome.rows.len() || options.is_grading,
            "every metric failed:\n{}",
            failures.join("\n")
        );

        let record = Record::new(&corpus, members, &outcome.neighbours);
        let mut figures = judged.figures(self.settings.method, outcome, workers.corpus_hash());
        figures.notes.extend(notes);
        let results = Results::new(
            self.name.clone(),
            &self.settings,
            super::Figures::Classes(Box::new(figures)),
        )?;
        Ok(Run { results, details: Details::Classes(Box::new(record)) })
    }
}

/// The files that no plugin's build may read.
pub fn secrets(source: &Source) -> Vec<PathBuf> {
    source.corpus.iter().chain(&source.gold).cloned().collect()
}
