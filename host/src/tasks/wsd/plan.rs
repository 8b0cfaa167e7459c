//! Checks a `wsd` experiment against the plugins that are present, and then runs it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use sensemble_api::Kind;

use super::combiners;
use super::data::{Evaluation, Prepared};
use super::first_tier::{Encoders, Vectors, outside};
use super::pipeline::{Pipeline, limits_for};
use super::run::Run;
use super::scoring::contribution::REFERENCE;
use crate::datasets::Source;
use crate::engine::encoder;
use crate::engine::{Engine, Member, Participants, PluginRecord};
use crate::experiment::wsd::{Graded, Settings};
use crate::experiment::{Document, ParamsByName, suggestion};
use crate::plugins::{Catalog, RESERVED_NAMES, check_name};
use crate::tasks::options::{Assignment, Options};
use crate::text::plain_text;

pub struct Plan {
    document: Document,
    settings: Settings,
    source: Source,
    method: String,
    participants: Participants,
    combiners: Participants,
    encoder: Option<Member>,
    unlabelled: Option<PathBuf>,
    outside: BTreeMap<String, PathBuf>,
    skipped: Vec<String>,
    notes: Vec<String>,
}

impl Plan {
    pub fn new(document: &Document, options: &Options, engine: &Engine) -> Result<Self> {
        let settings = Settings::read(document)?;
        let (source, unlabelled) = (settings.source(document)?, settings.unlabelled(document)?);
        let catalog = options.catalog(document, &settings.plugins, &source.files(), engine)?;
        let (mut participants, combiners) = choose(document, &catalog, &settings)?;
        let method = method(document, settings.method.as_deref(), &combiners, &catalog)?;
        // Without a dictionary its readers have nothing to go on, and without labels only they have.
        let (has_dictionary, has_labels) =
            (source.inventory.is_some(), !source.train_paths().is_empty());
        let is_idle = |member: &mut Member| match member.plugin.manifest.reads_dictionary() {
            true => !has_dictionary,
            false => !has_labels || settings.fraction == Some(0.0),
        };
        let idle = participants
            .members
            .extract_if(.., is_idle)
            .filter(|it| !it.plugin.stock || settings.classifiers.is_some());
        let idle = Vec::from_iter(idle.map(|member| member.name));
        let lack = if has_dictionary { "training data" } else { "an `inventory`" };
        let notes = Vec::from_iter(
            (!idle.is_empty()).then(|| format!("Skipped for want of {lack}: {}.", idle.join(", "))),
        );
        let lacks_vectors = |member: &mut Member| {
            member.plugin.manifest.needs_vectors && settings.encoder.is_none()
        };
        let skipped: Vec<String> =
            participants.members.extract_if(.., lacks_vectors).map(|member| member.name).collect();
        let outside = outside_tables(document, &settings, [&participants, &combiners])?;
        if participants.is_empty() && outside.is_empty() && !options.is_grading {
            let remedy = match (skipped.len(), idle.len()) {
                (0, 0) => "`sensemble plugins` lists those present".to_owned(),
                (0, _) => format!("these need {lack}"),
                _ => "these need an `encoder`".to_owned(),
            };
            bail!(document.error(&["classifiers"], format!("no classifier takes part; {remedy}")));
        }
        let encoder = settings.encoder.as_ref();
        let encoder = encoder
            .map(|choice| encoder::choose(document, &catalog, &choice.0, engine))
            .transpose()?;
        Ok(Self {
            document: document.clone(),
            settings,
            source,
            method,
            participants,
            combiners,
            encoder,
            unlabelled,
            outside,
            skipped,
            notes,
        })
    }

    /// The plugins that a class's submissions join.
    pub fn competitors(&mut self) -> &mut Participants {
        match self.settings.grade {
            Graded::Classifiers => &mut self.participants,
            Graded::Combiners => &mut self.combiners,
        }
    }

    /// The plugins that take part, and the files and folders that are read.
    pub fn inputs(&self) -> (Vec<&Member>, Vec<PathBuf>) {
        let members = self.participants.members.iter().chain(&self.combiners.members);
        let others =
            self.source.sensemap.iter().chain(&self.unlabelled).chain(self.outside.values());
        let files = self.source.named_files().into_iter().chain(others.cloned());
        (members.chain(&self.encoder).collect(), files.collect())
    }

    fn read_data(&self) -> Result<Prepared> {
        Prepared::read(&self.document, &self.settings, &self.source, self.unlabelled.as_deref())
    }

    /// Reads the data too, since a fault in it should show before a class is built.
    pub fn assignment(&self) -> Result<Assignment> {
        let (document, source, mut notes) = (&self.document, &self.source, Vec::new());
        let ranks_classifiers = self.settings.grade == Graded::Classifiers;
        ensure!(
            self.outside.is_empty(),
            document.error(&["outside"], "the class's ensemble is its own; remove `outside`")
        );
        let evaluation = self.read_data()?.evaluation;
        let unscored = "the test set has no labels to grade by; add `test_key`";
        ensure!(evaluation != Evaluation::Unscored, document.error(&["data", "test"], unscored));
        let mut labels = source.test_key.as_ref().or(source.test.as_ref());
        if evaluation == Evaluation::CrossValidation {
            let note = "There is no test set, so scores come from cross-validation on the training data, \
                        which feedback quotes. `sensemble split` sets a private test set aside.";
            notes.push(note.to_owned());
            labels = None;
        }
        let labels = labels.unwrap_or(&source.train).clone();
        Ok(Assignment {
            kind: if ranks_classifiers { Kind::Classifier } else { Kind::Combiner },
            has_vectors: self.encoder.is_some(),
            secrets: source.files(),
            labels,
            notes,
        })
    }

    /// The vectors of the instances that are used, and the encoders of their targets and topics.
    fn encode(
        &self,
        data: &Prepared,
        engine: &Engine,
    ) -> Result<(Vectors, [Option<PluginRecord>; 2])> {
        let Some(member) = &self.encoder else { return Ok(<_>::default()) };
        let encoders =
            Encoders::open((member, None), &data.sample, self.settings.encoder_limits, engine)?;
        let splits = data.outer.iter().chain([&data.split]);
        let used = BTreeSet::from_iter(splits.flat_map(|split| split.encoded(&data.sample)));
        let vectors = Vectors::new(&encoders, &data.sample, &Vec::from_iter(used), engine)?;
        Ok((vectors, [Some(encoders.targets), encoders.topics].map(|it| Some(it?.member.record()))))
    }

    pub fn run(mut self, engine: &Engine) -> Result<Run> {
        tracing::debug!("found the plugins");
        let data = self.read_data()?;
        engine.progress.say(&plain_text(&data.summary.to_string()));
        ensure!(
            self.outside.is_empty() || data.outer.is_empty(),
            self.document.error(
                &["outside"],
                "an outside table needs a `test` set: its held-out scores come from models that saw the other folds' \
                 labels, which would flatter a cross-validation"
            )
        );
        let tables = self.outside.iter().map(|(name, path)| {
            Ok((name.clone(), outside::read(path, &data.sample, &data.split)?))
        });
        let outside = tables.collect::<Result<_>>()?;
        let (vectors, [encoder, topic_encoder]) = self.encode(&data, engine)?;
        self.settings.method = Some(self.method.clone());
        self.settings.limits = limits_for(&data, self.settings.limits);
        self.settings.language = Some(data.sample.language.clone());
        // A submitter may have the name of a plugin of the other kind.
        let (kept, renamed) = match self.settings.grade {
            Graded::Classifiers => (&self.participants, &mut self.combiners),
            Graded::Combiners => (&self.combiners, &mut self.participants),
        };
        for member in &mut renamed.members {
            while kept.has(&member.name) {
                member.name.push_str("-stock");
            }
        }
        let pipeline = Pipeline {
            participants: &self.participants,
            combiners: &self.combiners,
            outside,
            vectors: &vectors,
            method: &self.method,
        };
        let mut run = pipeline.run(data, self.settings, engine)?;
        (run.results.skipped, run.results.encoder) = (self.skipped, encoder);
        run.results.topic_encoder = topic_encoder;
        run.results.plugin_notes.extend(self.notes);
        Ok(run)
    }
}

/// The classifiers and the combiners that take part.
fn choose(
    document: &Document,
    catalog: &Catalog,
    settings: &Settings,
) -> Result<(Participants, Participants)> {
    let (listed, none) = (settings.combiners.as_deref(), ParamsByName::new());
    let mut combiners =
        Participants::choose(document, catalog, Kind::Combiner, listed, &none, &[])?;
    // A file that did not load is of no known kind, and has its one row among the classifiers.
    combiners
        .rejected
        .retain(|file| catalog.get(&file.name).is_some_and(|it| it.origin == file.origin));
    let (theirs, params) =
        settings.params.clone().into_iter().partition(|(name, _)| combiners.has(name));
    combiners.apply(document, &theirs)?;
    let listed = settings.classifiers.as_deref();
    let classifiers =
        Participants::choose(document, catalog, Kind::Classifier, listed, &params, &REFERENCE)?;
    for Member { name, .. } in &combiners.members {
        let is_free = !classifiers.has(name) && combiners::named(name).is_none();
        let taken = format!(
            "the combiner's name `{name}` is taken; rename it, or list it under `combiners` with `as`"
        );
        ensure!(is_free, document.error(&["combiners"], taken));
    }
    Ok((classifiers, combiners))
}

fn method(
    document: &Document,
    given: Option<&str>,
    plugins: &Participants,
    catalog: &Catalog,
) -> Result<String> {
    let own = combiners::ALL.iter().map(|&(name, _)| name);
    let names = own.chain(plugins.members.iter().map(|member| member.name.as_str()));
    let found = names.clone().find(|&name| given.is_none_or(|given| given == name));
    found.map(str::to_owned).ok_or_else(|| {
        let given = given.unwrap_or_default();
        let message = match catalog.rejected.iter().find(|file| file.name == given) {
            Some(file) => format!("the method `{given}` did not load: {file}"),
            None => format!("unknown method `{given}`; {}", suggestion(given, names)),
        };
        document.error(&["method"], message)
    })
}

fn outside_tables(
    document: &Document,
    settings: &Settings,
    plugins: [&Participants; 2],
) -> Result<BTreeMap<String, PathBuf>> {
    let members = plugins.iter().flat_map(|participants| &participants.members);
    let mut taken =
        Vec::from_iter(members.map(|member| member.name.as_str()).chain(RESERVED_NAMES));
    let mut tables = BTreeMap::new();
    for (name, file) in &settings.outside {
        let path = ["outside", name];
        check_name(name).map_err(|cause| document.error(&path, format!("this system {cause}")))?;
        let is_free = !taken.iter().any(|other| other.eq_ignore_ascii_case(name));
        ensure!(
            is_free,
            document.error(&path, format!("the name `{name}` is taken; choose another"))
        );
        taken.push(name);
        tables.insert(name.clone(), document.existing(&path, file)?);
    }
    Ok(tables)
}
