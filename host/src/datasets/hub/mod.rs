//! Gets a pretrained model's files from the Hugging Face Hub.
//!
//! They are kept where and how Hugging Face's own tools keep them, so a model is downloaded
//! once for all. The hf-hub crate would do this, but it brings a second HTTP client.

mod server;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};

use crate::progress::Progress;
use server::Server;
pub use server::is_plain_name;

/// A server, and the cache of what has come from it.
pub struct Hub {
    server: Server,
    cache: PathBuf,
    offline: bool,
}

impl Hub {
    /// Follows `HF_HOME`, `HF_HUB_CACHE`, `HF_ENDPOINT`, `HF_HUB_OFFLINE` and `HF_TOKEN`.
    pub fn from_environment() -> Result<Self> {
        Self::from_variables(|name| env::var(name).ok().filter(|value| !value.is_empty()))
    }

    fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let path = |name| variable(name).map(PathBuf::from);
        let home = path("HF_HOME").or_else(|| {
            let caches = path("XDG_CACHE_HOME").or_else(|| Some(dirs::home_dir()?.join(".cache")));
            Some(caches?.join("huggingface"))
        });
        let in_home = |name| home.as_ref().map(|home| home.join(name));
        let token = variable("HF_TOKEN").or_else(|| {
            fs::read_to_string(path("HF_TOKEN_PATH").or_else(|| in_home("token"))?).ok()
        });
        Ok(Self {
            server: Server::new(variable("HF_ENDPOINT"), token),
            cache: path("HF_HUB_CACHE")
                .or_else(|| in_home("hub"))
                .context("there is no home folder to keep models in; set HF_HOME")?,
            offline: variable("HF_HUB_OFFLINE")
                .is_some_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase())),
        })
    }

    /// A folder that holds these `files` of `model`, which is `owner/name` or
    /// `owner/name@revision`.
    ///
    /// A model in the cache is used as it is, with no request. So a run needs no network, and
    /// its results do not change when the model's owner uploads a new revision.
    pub fn folder(&self, model: &str, files: &[String], progress: Progress) -> Result<PathBuf> {
        let (name, revision) = model.split_once('@').unwrap_or((model, "main"));
        ensure!(
            name.splitn(2, '/').chain(revision.split('/')).all(is_plain_name),
            "{model:?} is neither a folder nor a model's name, such as FacebookAI/roberta-base"
        );
        for file in files {
            ensure!(is_plain_name(file), "{file:?} is not the name of a file in a model");
        }
        let store = self.cache.join(format!("models--{}", name.replace('/', "--")));
        let reference = store.join("refs").join(revision);
        let snapshot = |commit: &str| store.join("snapshots").join(commit);
        let known = fs::read_to_string(&reference).unwrap_or_else(|_| revision.to_owned());
        let cached = snapshot(known.trim());
        let Some(missing) = files.iter().find(|file| !cached.join(file).is_file()) else {
            return Ok(cached);
        };
        ensure!(
            !self.offline,
            "{missing} of {model} is not in {}, and HF_HUB_OFFLINE forbids downloading it; \
             unset that, or set `model` to a folder",
            self.cache.display()
        );

        // Every file is looked up first, so that a missing one costs no long download.
        let mut commit = None;
        let mut listings = Vec::new();
        for file in files {
            let listing = self.server.look_up(name, commit.as_deref().unwrap_or(revision), file)?;
            commit.get_or_insert(listing.commit.clone());
            listings.push(listing);
        }
        let commit = commit.expect("a file is missing, so there is one");
        let keep = || {
            for (file, listing) in files.iter().zip(&listings) {
                let (blob, link) =
                    (store.join("blobs").join(&listing.tag), snapshot(&commit).join(file));
                if link.is_file() {
                    continue;
                }
                self.server.fetch(listing, &blob, progress)?;
                fs::create_dir_all(snapshot(&commit))?;
                link_to_blob(&link, &listing.tag).or_else(|cause| {
                    // Another run may have got there first.
                    if link.is_file() { Ok(()) } else { Err(cause) }
                })?;
            }
            if commit != revision {
                fs::create_dir_all(reference.parent().unwrap_or(&store))?;
                fs::write(&reference, &commit)?;
            }
            anyhow::Ok(snapshot(&commit))
        };
        keep().with_context(|| format!("cannot get {model} into {}", self.cache.display()))
    }
}

fn link_to_blob(link: &Path, tag: &str) -> io::Result<()> {
    let blob = Path::new("../../blobs").join(tag);
    #[cfg(unix)]
    return std::os::unix::fs::symlink(blob, link);
    // Windows lets few users make symbolic links.
    #[cfg(not(unix))]
    return fs::hard_link(link.with_file_name(blob), link);
}
