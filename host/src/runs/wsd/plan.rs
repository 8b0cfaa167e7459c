//! Checks a `wsd` experiment against the plugins that are present, and then runs it.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use sensemble_api::Kind;

use super::assignment::Vectors;
use super::contest::{Contest, limits_for};
use super::vectors::{self, Encoder};
use super::{Study, outside};
use crate::data::Source;
use crate::experiment::wsd::Settings;
use crate::experiment::{Document, suggestion};
use crate::plugins::{check_name, plain_text};
use crate::runs::members::{Lineup, Member, PluginRecord, RESERVED_NAMES};
use crate::runs::{Details, Figures, Options, Results, Run};
use crate::wsd::combiners;

pub struct Plan {
    pub document: Document,
    pub settings: Settings,
    pub source: Source,
    pub method: &'static str,
    pub lineup: Lineup,
    encoder: Option<Member>,
    unlabelled: Option<PathBuf>,
    outside: BTreeMap<String, PathBuf>,
    skipped: Vec<String>,
}

impl Plan {
    pub fn new(document: &Document, options: &Options) -> Result<Self> {
        let settings = Settings::read(document)?;
        let method = method(document, settings.method.as_deref())?;
        let (source, unlabelled) = (settings.source(document)?, settings.unlabelled(document)?);
        let catalog = options.catalog(document, &settings.plugins, &secrets(&source))?;
        let listed = settings.classifiers.as_deref();
        let mut lineup =
            Lineup::choose(document, &catalog, Kind::Classifier, listed, &settings.params)?;
        let lacks_vectors = |member: &mut Member| {
            member.plugin.manifest.needs_vectors && settings.encoder.is_none()
        };
        let skipped: Vec<String> =
            lineup.members.extract_if(.., lacks_vectors).map(|member| member.name).collect();
        let outside = outside_tables(document, &settings, &lineup)?;
        let is_empty = lineup.members.is_empty() && lineup.rejected.is_empty();
        if is_empty && outside.is_empty() && !options.is_grading {
            let remedy = if skipped.is_empty() {
                "`sensemble plugins` lists those present"
            } else {
                "these need an `encoder`"
            };
            return Err(
                document.error(&["classifiers"], format!("no classifier takes part; {remedy}"))
            );
        }
        let encoder = settings.encoder.as_ref();
        let encoder =
            encoder.map(|choice| vectors::choose(document, &catalog, &choice.0)).transpose()?;
        Ok(Self {
            document: document.clone(),
            settings,
            source,
            method,
            lineup,
            encoder,
            unlabelled,
            outside,
            skipped,
        })
    }

    pub fn read_data(&self) -> Result<Study> {
        Study::read(&self.document, &self.settings, &self.source, self.unlabelled.as_deref())
    }

    /// The vectors of the instances that the study uses, and their encoder, if there is one.
    pub fn encode(
        &self,
        study: &Study,
        options: &Options,
    ) -> Result<(Vectors, Option<PluginRecord>)> {
        let mut vectors = Vectors::default();
        let Some(member) = self.encoder.clone() else {
            return Ok((vectors, None));
        };
        let encoder = Encoder::open(member, &study.corpus.language, self.settings.encoder_limits)?;
        let words = study.outer.iter().chain([&study.split]).flat_map(|split| &split.words);
        let used: HashSet<&usize> =
            words.flat_map(|word| word.train.iter().chain(&word.test)).collect();
        encoder.extend(
            &mut vectors,
            &study.corpus,
            |index| used.contains(&index),
            &options.cache,
        )?;
        Ok((vectors, Some(encoder.member.record())))
    }

    pub fn run(mut self, options: &Options) -> Result<Run> {
        tracing::debug!("found the plugins");
        let study = self.read_data()?;
        if !options.is_quiet {
            tracing::info!("{}", plain_text(&study.summary.to_string()));
        }
        ensure!(
            self.outside.is_empty() || study.outer.is_empty(),
            self.document.error(
                &["outside"],
                "an outside table needs a `test` set: its held-out scores come from models that saw the other folds' \
                 labels, which would flatter a cross-validation"
            )
        );
        let tables = self.outside.iter().map(|(name, path)| {
            Ok((name.clone(), outside::read(path, &study.corpus, &study.split)?))
        });
        let outside = tables.collect::<Result<_>>()?;
        let (vectors, encoder) = self.encode(&study, options)?;
        self.settings.method = Some(self.method.to_owned());
        self.settings.limits = limits_for(&study, self.settings.limits);
        self.settings.language = Some(study.corpus.language.clone());
        let contest = Contest {
            lineup: &self.lineup,
            outside,
            vectors: &vectors,
            method: self.method,
            limits: self.settings.limits,
            cache: &options.cache,
            is_quiet: options.is_quiet,
        };
        let (mut figures, record) = contest.run(study)?;
        figures.skipped = self.skipped;
        figures.encoder = encoder;
        let results =
            Results::new(self.document.name(), &self.settings, Figures::Wsd(Box::new(figures)))?;
        Ok(Run { results, details: Details::Wsd(Box::new(record)) })
    }
}

/// The files that no plugin's build may read.
pub fn secrets(source: &Source) -> Vec<PathBuf> {
    let optional = [&source.train_key, &source.test, &source.test_key].into_iter().flatten();
    optional.chain([&source.train]).cloned().collect()
}

fn method(document: &Document, given: Option<&str>) -> Result<&'static str> {
    let names = || combiners::ALL.iter().map(|&(name, _)| name);
    names().find(|&name| given.is_none_or(|given| given == name)).ok_or_else(|| {
        let given = given.unwrap_or_default();
        document
            .error(&["method"], format!("unknown method `{given}`; {}", suggestion(given, names())))
    })
}

fn outside_tables(
    document: &Document,
    settings: &Settings,
    lineup: &Lineup,
) -> Result<BTreeMap<String, PathBuf>> {
    let mut taken: Vec<&str> =
        lineup.members.iter().map(|member| member.name.as_str()).chain(RESERVED_NAMES).collect();
    let mut tables = BTreeMap::new();
    for (name, file) in &settings.outside {
        let path = ["outside", name];
        check_name(name).map_err(|cause| document.error(&path, format!("this system {cause}")))?;
        if taken.iter().any(|other| other.eq_ignore_ascii_case(name)) {
            return Err(
                document.error(&path, format!("the name `{name}` is taken; choose another"))
            );
        }
        taken.push(name);
        tables.insert(name.clone(), document.existing(&path, file)?);
    }
    Ok(tables)
}
