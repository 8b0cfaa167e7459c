//! Runs an experiment's encoder, for those instances whose vectors are not in the cache.

mod processor;
mod protocol;
mod vector_cache;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, bail};
use sensemble_api::Kind;
use sensemble_api::encoder::{Passage, Purpose};

use self::protocol::MODEL;
pub use self::protocol::{Model, STOCK_ENCODER, encode, wanted};
pub use self::vector_cache::VectorCache;
use super::job::{Inputs, Job, Session};
use super::member::Member;
use super::outcome::blame;
use super::participants::listed_member;
use super::runner::Engine;
use crate::experiment::{Document, Limits, PluginChoice, suggestion};
use crate::plugins::{Catalog, Failure, FailureKind};
use crate::store::cache::{self, Key};

/// A request is long enough to keep every thread busy, and short enough to show progress.
const TEXTS_PER_THREAD: usize = 128;

/// The default limits leave room for a large model at full precision on a slow laptop.
const BASE_SECONDS: f64 = 120.0;
const SECONDS_PER_PASSAGE: f64 = 5.0;
const BASE_MEMORY_MB: u64 = 1024;
const MEMORY_MB_PER_THREAD: u64 = 64;

/// The encoder that the experiment names. A stock one is built the first time that it is asked for.
pub fn choose(
    document: &Document,
    catalog: &Catalog,
    choice: &PluginChoice,
    engine: &Engine,
) -> Result<Member> {
    let (name, mut catalog) = (&choice.plugin, catalog.clone());
    if catalog.get(name).is_none() {
        if let Some(file) = catalog.rejected.iter().find(|file| file.name == *name) {
            bail!("{file}");
        }
        let stock = engine.installation.load_optional_stock(name)?.ok_or_else(|| {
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

/// The encoder as it is for one purpose, if it tells them apart.
pub fn for_purpose(member: &Member, purpose: Purpose) -> Member {
    let mut member = member.clone();
    if let Some(parameter) = member.params.get_mut("purpose") {
        *parameter = serde_json::json!(purpose);
    }
    member
}

/// An encoder whose model is on this machine.
pub struct Encoder {
    /// Its `model` parameter is pinned, so that `predict` finds the same weights.
    pub member: Member,
    model: Model,
    limits: Limits,
    /// A hash of all that a vector depends on, besides its passage.
    pub identity: Key,
    /// Its worker keeps the model loaded, for a stream of new text.
    session: Mutex<Option<Session>>,
}

impl Encoder {
    /// Downloads the model, if it is not here yet.
    pub fn open(
        mut member: Member,
        language: &str,
        limits: Limits,
        engine: &Engine,
    ) -> Result<Self> {
        let job = Job::new(&member, (limits.time_or(BASE_SECONDS), BASE_MEMORY_MB));
        let wanted = job.session(&Inputs::default()).ask(|worker| wanted(worker, language));
        let wanted = wanted.map_err(|failure| failed(&member, &failure))?;
        let model = Model::fetch(wanted, &member.plugin, &member.params, engine.progress)?;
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
        let identity = cache::key(&parts.map(str::as_bytes));
        Ok(Self { identity, member, model, limits, session: Mutex::default() })
    }

    /// The vector of each passage, which comes with a name by which to group it in the cache.
    /// All must have `size` numbers, unless that is 0, in which case it is set.
    pub fn encode<'a, 'b>(
        &self,
        passages: impl Iterator<Item = (&'b str, Passage)>,
        size: &mut usize,
        engine: &'a Engine,
    ) -> Result<VectorCache<'a>> {
        let mut cache = VectorCache::open(&engine.cache, self.identity, passages);
        let checked = self.fill(&mut cache, engine).and_then(|()| {
            if *size == 0 {
                *size = cache.vectors().next().map_or(0, <[f32]>::len);
            }
            protocol::check_lengths(*size, cache.vectors())
        });
        checked.map(|()| cache).map_err(|failure| failed(&self.member, &failure))
    }

    fn fill(&self, cache: &mut VectorCache, engine: &Engine) -> Result<(), Failure> {
        let missing = cache.missing();
        if missing == 0 {
            return Ok(());
        }
        let threads = rayon::current_num_threads();
        let sizes = self.model.files.iter().filter_map(|file| Some(fs::metadata(file).ok()?.len()));
        // Weights saved in 16 bits double in size.
        let model_mb = (2 * sizes.sum::<u64>()) >> 20;
        let memory_mb = BASE_MEMORY_MB + model_mb + MEMORY_MB_PER_THREAD * threads as u64;
        let time = self.limits.time_or(BASE_SECONDS + SECONDS_PER_PASSAGE * missing as f64);
        let mut kept = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        let mut session = match kept.take().filter(|it| it.job.budget.limit >= time) {
            Some(session) => session,
            None => {
                let job = Job::new(&self.member, (time, self.limits.memory_mb_or(memory_mb)));
                let mut session = job.session(&Inputs::reading(&self.model.files));
                session.ask(|worker| self.model.load(worker, threads))?;
                session
            }
        };
        let bar = engine.progress.bar("Encoding", missing);
        cache.fill(TEXTS_PER_THREAD * threads, |passages| {
            let vectors = session.ask(|worker| encode(worker, passages))?;
            bar.inc(vectors.len() as u64);
            Ok(vectors)
        })?;
        session.job.budget.renew();
        *kept = Some(session);
        Ok(())
    }
}

/// Every classifier may depend on the vectors, so an encoder's failure ends the run.
fn failed(member: &Member, failure: &Failure) -> anyhow::Error {
    let remedy = match failure.kind {
        FailureKind::Timeout | FailureKind::Memory => "; `encoder_limits` can raise that",
        _ => "",
    };
    let own = || anyhow!("the encoder `{}` failed: {failure}{remedy}", member.name);
    blame(&member.name, failure).err().unwrap_or_else(own)
}
