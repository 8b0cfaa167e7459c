//! Runs an experiment's encoder, for those instances whose vectors are not in the cache.

mod processor;
mod shelves;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use sensemble_api::Kind;
use sensemble_api::encoder::Passage;

use super::assignment::Vectors;
use crate::experiment::{Document, Limits, PluginChoice, suggestion};
use crate::plugins::encoder::{self, MODEL, Model, STOCK_ENCODER};
use crate::plugins::{self, Budget, Catalog, Failure, FailureKind, Launch, Worker};
use crate::runs::cache::{self, Cache, Key};
use crate::runs::members::{Member, listed_member};
use crate::runs::progress;
use crate::wsd::Corpus;
use shelves::Shelves;

/// A request is long enough to keep every thread busy, and short enough to show progress.
const PASSAGES_PER_THREAD: usize = 128;

/// The default limits leave room for a large model at full precision on a slow laptop.
const BASE_SECONDS: f64 = 120.0;
const SECONDS_PER_PASSAGE: f64 = 5.0;
const BASE_MEMORY_MB: u64 = 1024;
const MEMORY_MB_PER_THREAD: u64 = 64;

/// The encoder that the experiment names. A stock one is built the first time that it is asked for.
pub fn choose(document: &Document, catalog: &Catalog, choice: &PluginChoice) -> Result<Member> {
    let (name, mut catalog) = (&choice.plugin, catalog.clone());
    if catalog.get(name).is_none() {
        if let Some(file) = catalog.rejected.iter().find(|file| file.name == *name) {
            bail!("{file}");
        }
        let stock = plugins::load_optional_stock(name)?.ok_or_else(|| {
            let manifests = catalog.plugins.iter().map(|plugin| &plugin.manifest);
            let present = manifests.filter(|manifest| manifest.kind == Kind::Encoder);
            let known =
                BTreeSet::from_iter(present.map(|manifest| &*manifest.name).chain([STOCK_ENCODER]));
            document.error(
                &["encoder"],
                format!("there is no encoder `{name}`; {}", suggestion(name, known.into_iter())),
            )
        })?;
        catalog.plugins.push(stock);
    }
    let mut member = listed_member(document, &catalog, Kind::Encoder, choice, &["encoder"])?
        .expect("the catalog has it");
    if let Some(model) = choice.params.get(MODEL).and_then(|model| model.as_str()) {
        let (place, path) = (["encoder", "params", MODEL], Path::new(model));
        let looks_local = path.is_absolute() || model.starts_with(['.', '~']);
        if looks_local || document.locate(&place, path).is_dir() {
            let folder = std::path::absolute(document.existing(&place, path)?)?;
            member.params[MODEL] = serde_json::to_value(folder)?;
        }
    }
    Ok(member)
}

/// An encoder whose model is on this machine.
pub struct Encoder {
    /// Its `model` parameter is pinned, so that `predict` finds the same weights.
    pub member: Member,
    model: Model,
    limits: Limits,
    /// A hash of all that a vector depends on, besides its passage.
    identity: Key,
}

impl Encoder {
    /// Downloads the model, if it is not here yet.
    pub fn open(mut member: Member, language: &str, limits: Limits) -> Result<Self> {
        let wanted =
            start(&member, &Model::default(), BASE_MEMORY_MB, limits.time_or(BASE_SECONDS))
                .and_then(|mut worker| encoder::wanted(&mut worker, language))
                .map_err(|failure| failed(&member, &failure))?;
        let model = Model::fetch(wanted, &member.plugin, &member.params)?;
        if let (Some(pinned), Some(parameter)) = (&model.pinned, member.params.get_mut(MODEL)) {
            *parameter = pinned.as_str().into();
        }
        // Hashing the weights would take longer than the rest of a cached run.
        let mut stamps = String::new();
        for file in &model.files {
            let about =
                fs::metadata(file).with_context(|| format!("cannot read {}", file.display()))?;
            stamps += &format!("{file:?} {} {:?}\n", about.len(), about.modified()?);
        }
        let (params, processor) = (member.params.to_string(), processor::kind());
        let parts = ["vectors", &member.plugin.hash, &params, &stamps, &processor];
        Ok(Self { identity: cache::key(&parts.map(str::as_bytes)), member, model, limits })
    }

    /// Adds a row for each instance of the corpus that has none yet. Those that are not
    /// `is_wanted` get zeros.
    pub fn extend(
        &self,
        vectors: &mut Vectors,
        corpus: &Corpus,
        is_wanted: impl Fn(usize) -> bool,
        cache: &Cache,
    ) -> Result<()> {
        let first = vectors.values.len() / vectors.size.max(1);
        let wanted =
            Vec::from_iter((first..corpus.instances.len()).filter(|&index| is_wanted(index)));
        let passage = |&index: &usize| {
            let parts = corpus.context(index, usize::MAX);
            let target = parts[0].len()..parts[0].len() + parts[1].len();
            (corpus.instances[index].lexelt.as_str(), Passage { text: parts.concat(), target })
        };
        let mut shelves = Shelves::open(cache, self.identity, wanted.iter().map(passage));
        self.fill(&mut shelves).map_err(|failure| failed(&self.member, &failure))?;

        if vectors.size == 0 {
            vectors.size = shelves.vectors().next().map_or(0, <[f32]>::len);
        }
        let size = vectors.size;
        encoder::check_lengths(size, shelves.vectors())
            .map_err(|failure| failed(&self.member, &failure))?;
        vectors.values.resize(corpus.instances.len() * size, 0.0);
        for (index, vector) in wanted.iter().zip(shelves.vectors()) {
            vectors.values[index * size..][..size].copy_from_slice(vector);
        }
        Ok(())
    }

    fn fill(&self, shelves: &mut Shelves) -> Result<(), Failure> {
        let missing = shelves.missing();
        if missing == 0 {
            return Ok(());
        }
        let threads = rayon::current_num_threads();
        let sizes = self.model.files.iter().filter_map(|file| Some(fs::metadata(file).ok()?.len()));
        // Weights saved in 16 bits double in size.
        let model_mb = (2 * sizes.sum::<u64>()) >> 20;
        let memory_mb = BASE_MEMORY_MB + model_mb + MEMORY_MB_PER_THREAD * threads as u64;
        let time = self.limits.time_or(BASE_SECONDS + SECONDS_PER_PASSAGE * missing as f64);
        let mut worker =
            start(&self.member, &self.model, self.limits.memory_mb_or(memory_mb), time)?;
        let bar = progress::bar("Encoding", missing);
        self.model.load(&mut worker, threads)?;
        shelves.fill(PASSAGES_PER_THREAD * threads, |passages| {
            encoder::encode(&mut worker, passages).inspect(|vectors| bar.inc(vectors.len() as u64))
        })
    }
}

fn start(
    member: &Member,
    model: &Model,
    memory_mb: u64,
    time: Duration,
) -> Result<Worker, Failure> {
    Worker::start(&Launch {
        plugin: &member.plugin,
        params: &member.params,
        inputs: &[],
        readable: &model.files,
        memory_mb,
        budget: &Budget::new(time),
    })
}

/// Every classifier may depend on the vectors, so an encoder's failure ends the run.
fn failed(member: &Member, failure: &Failure) -> anyhow::Error {
    let remedy = match failure.kind {
        FailureKind::Timeout | FailureKind::Memory => "; `encoder_limits` can raise that",
        _ => "",
    };
    anyhow!("the encoder `{}` failed: {failure}{remedy}", member.name)
}
