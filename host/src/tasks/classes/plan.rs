//! Checks a `classes` experiment against the plugins that are present, and then runs it.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use sensemble_api::Kind;

use super::metrics::Metrics;
use super::neighbours::NeighbourTable;
use super::run::Run;
use super::scoring::Scorer;
use super::{run_default, run_paper, seeds, vectors};
use crate::datasets::corpus::{self, Candidates, Corpus, Source, WordList};
use crate::engine::{Engine, Member, Participants, encoder};
use crate::experiment::classes::{Method, Settings};
use crate::experiment::{Document, NameOr};
use crate::tasks::options::{Assignment, Options};
use crate::text::Language;

/// The paper's metrics for ATIS. With their defaults, they are what a default run is compared with.
const REFERENCE: [&str; 2] = ["window", "bigram"];

pub struct Plan {
    document: Document,
    settings: Settings,
    source: Source,
    pub participants: Participants,
    fixed_weights: Option<Vec<f64>>,
    encoder: Option<Member>,
    /// Each seed with the name of its class.
    seeds: Vec<(String, String)>,
    is_grading: bool,
    notes: Vec<String>,
}

impl Plan {
    pub fn new(document: &Document, options: &Options, engine: &Engine) -> Result<Self> {
        let settings = Settings::read(document)?;
        let source = settings.source(document)?;
        let catalog = options.catalog(document, &settings.plugins, &secrets(&source), engine)?;
        let listed = settings.metrics.as_deref();
        let mut participants = Participants::choose(
            document,
            &catalog,
            Kind::Metric,
            listed,
            &settings.params,
            &REFERENCE,
        )?;
        let lacks_vectors = |member: &mut Member| {
            member.plugin.manifest.needs_vectors && settings.encoder.is_none()
        };
        let skipped = Vec::from_iter(participants.members.extract_if(.., lacks_vectors));
        let remedy = match skipped.is_empty() {
            true => "list one, or leave `metrics` out for all",
            false => "these need an `encoder`",
        };
        ensure!(
            !participants.is_empty() || options.is_grading,
            document.error(&["metrics"], format!("no metric takes part; {remedy}"))
        );
        let missed = skipped.iter().filter(|member| listed.is_some() || !member.plugin.stock);
        let notes =
            missed.map(|member| format!("`{}` is skipped for want of an `encoder`", member.name));
        let notes = notes.collect();
        let choose = |choice: &NameOr<_>| encoder::choose(document, &catalog, &choice.0, engine);
        let encoder = settings.encoder.as_ref().map(choose).transpose()?;
        let names = Vec::from_iter(participants.members.iter().map(|member| member.name.as_str()));
        let fixed_weights = settings.fixed_weights(document, &names)?;
        Ok(Self {
            document: document.clone(),
            seeds: seeds::read(document, &settings)?,
            settings,
            source,
            participants,
            fixed_weights,
            encoder,
            is_grading: options.is_grading,
            notes,
        })
    }

    /// No worker sees a gold class, so those are the test labels.
    pub fn assignment(&mut self) -> Result<Assignment> {
        let (document, source) = (&self.document, &self.source);
        ensure!(
            self.settings.paper.weights == "adaptive",
            document.error(
                &["paper", "weights"],
                "a class's metrics get adaptive weights; remove `weights`"
            )
        );
        ensure!(
            corpus::load(source)?.gold.is_some(),
            document.error(&["data"], "there are no classes to grade by; add `gold` under `data`")
        );
        // Only a run of its own gives a metric a score under the paper's method.
        self.settings.paper.alone |= self.settings.method == Method::Paper;
        let note = "With `candidates: gold`, every worker sees which words are tested, so feedback has no \
            messages, logs or neighbours. `candidates: all` gives them back.";
        Ok(Assignment {
            kind: Kind::Metric,
            has_vectors: self.encoder.is_some(),
            secrets: secrets(source),
            labels: source.gold.as_ref().unwrap_or(&source.corpus[0]).clone(),
            notes: Vec::from_iter(
                matches!(source.candidates, Candidates::Gold).then(|| note.to_owned()),
            ),
        })
    }

    /// The plugins that take part, and the files and folders that are read.
    pub fn inputs(&self) -> (Vec<&Member>, Vec<PathBuf>) {
        let mut files = secrets(&self.source);
        let listed =
            if let Candidates::Listed(it) = &self.source.candidates { Some(it) } else { None };
        for list in listed.into_iter().chain(&self.source.phrases) {
            files.extend(if let WordList::File(file) = list { Some(file.clone()) } else { None });
        }
        let seeds = self.settings.seed_classes.as_ref().and_then(|seeds| seeds.as_str());
        files.extend(seeds.map(|file| self.document.locate(&["seed_classes"], file.as_ref())));
        (self.participants.members.iter().chain(&self.encoder).collect(), files)
    }

    pub fn run(self, engine: &Engine) -> Result<Run> {
        let Self {
            settings,
            source,
            participants,
            fixed_weights,
            encoder,
            is_grading,
            notes,
            seeds,
            document,
        } = self;
        let mut corpus = corpus::load(&source)?;
        corpus.notes.extend(notes);
        if settings.method == Method::Graph && settings.paper != Default::default() {
            corpus
                .notes
                .push("the settings under `paper` have no effect without `method: paper`".into());
        }
        let seeds = seeds::find(&seeds, &mut corpus, &document, settings.language.as_deref())?;
        let (seed_names, seeds): (Vec<_>, Vec<_>) = seeds.into_iter().unzip();
        let (vectors, encoders) = match &encoder {
            Some(member) => {
                let language = source.language.clone().unwrap_or_else(|| detect(&mut corpus));
                vectors::encode(&corpus, member, &language, settings.encoder_limits, engine)?
            }
            None => Default::default(),
        };
        let metrics = Metrics::new(&corpus, &vectors, settings.limits, engine)?;
        let found = match settings.method {
            Method::Paper => run_paper::run(
                &metrics,
                &participants.members,
                &settings.paper,
                fixed_weights.as_deref(),
            ),
            Method::Graph => run_default::run(&metrics, &participants, &seeds, settings.seed),
        }?;
        let (scorer, corpus_hash) =
            (Scorer::new(&corpus, corpus.gold.as_deref().unwrap_or_default()), metrics.hash);
        let mut results = scorer.results(settings.method, &participants, &found, corpus_hash);
        results.encoders = encoders;
        results.name_seeded(seed_names);
        let failures = Vec::from_iter(results.metrics.iter().filter_map(|row| {
            let failure = row.failure.as_ref()?;
            Some(if row.plugin.is_some() {
                format!("{}: {failure}", row.name)
            } else {
                row.log.clone()
            })
        }));
        ensure!(
            failures.len() < results.metrics.len() || is_grading,
            "every metric failed:\n{}",
            failures.join("\n")
        );
        let neighbours = NeighbourTable::new(&corpus, &participants.members, &found.metrics);
        let has_gold_candidates = matches!(source.candidates, Candidates::Gold);
        Ok(Run {
            results,
            settings,
            participants,
            corpus,
            corpus_hash,
            found,
            neighbours,
            has_gold_candidates,
        })
    }
}

/// The language of a corpus whose experiment names none.
fn detect(corpus: &mut Corpus) -> Language {
    let words = corpus.text.tokens.iter().take(5000);
    let words = Vec::from_iter(words.map(|word| &*corpus.text.spellings[word.index()]));
    let (language, note) = Language::detect(&words.join(" "));
    if !corpus.notes.contains(&note) {
        corpus.notes.push(note.trim_end_matches('.').to_owned());
    }
    language
}

/// The files that no plugin's build may read.
fn secrets(source: &Source) -> Vec<PathBuf> {
    source.corpus.iter().chain(&source.gold).cloned().collect()
}
