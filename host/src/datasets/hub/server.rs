//! Speaks to the Hugging Face Hub, or to a mirror of it.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::datasets::download;
use crate::progress::Progress;

const MAX_REDIRECTIONS: usize = 5;
const SHA256_DIGITS: usize = 64;

pub(super) struct Server {
    endpoint: String,
    token: Option<String>,
}

/// What the server says of one file.
pub(super) struct Listing {
    url: String,
    /// The commit that the revision names now.
    pub commit: String,
    /// A hash of the content: its SHA-256 for a large file, else Git's.
    pub tag: String,
}

impl Server {
    pub fn new(endpoint: Option<String>, token: Option<String>) -> Self {
        let endpoint = endpoint.as_deref().unwrap_or("https://huggingface.co");
        Self {
            endpoint: endpoint.trim_end_matches('/').to_owned(),
            token: token.map(|token| token.trim().to_owned()).filter(|token| !token.is_empty()),
        }
    }

    pub fn look_up(&self, model: &str, revision: &str, file: &str) -> Result<Listing> {
        let endpoint = &self.endpoint;
        let address = |revision: &str| {
            format!("{endpoint}/{model}/resolve/{}/{file}", revision.replace('/', "%2F"))
        };
        let mut url = address(revision);
        for _ in 0..MAX_REDIRECTIONS {
            let response = download::head(&url, self.token.as_deref()).with_context(|| {
                format!(
                    "cannot reach {endpoint} for {model}; check the network and HTTPS_PROXY, \
                     or set `model` to a folder"
                )
            })?;
            match response.status().as_u16() {
                200..=399 => {}
                status @ (401 | 403) => bail!(
                    "{endpoint} refuses {model} (status {status}), and no folder has that name; \
                     check the spelling, and set HF_TOKEN if the model is private or gated"
                ),
                404 => bail!(
                    "{endpoint} has no {file} for {model}, and no folder has that name; \
                     check the spelling, and that the model has this file"
                ),
                status => bail!("{url} answers with status {status}; try again later"),
            }
            let header = |name| response.headers().get(name)?.to_str().ok();
            // Both become file names.
            let commit = header("x-repo-commit").filter(|commit| is_plain_name(commit));
            let tag = (header("x-linked-etag").or_else(|| header("etag")))
                .map(|tag| tag.trim_start_matches("W/").trim_matches('"'))
                .filter(|tag| is_plain_name(tag));
            match (commit, tag, header("location")) {
                (Some(commit), Some(tag), _) => {
                    let (commit, tag) = (commit.to_owned(), tag.to_owned());
                    return Ok(Listing { url: address(&commit), commit, tag });
                }
                // The model has been renamed.
                (_, _, Some(path)) if path.starts_with('/') => url = format!("{endpoint}{path}"),
                _ => break,
            }
        }
        bail!("{url} does not answer as the Hugging Face Hub does; check HF_ENDPOINT")
    }

    pub fn fetch(&self, listing: &Listing, path: &Path, progress: Progress) -> Result<()> {
        let sha256 = (listing.tag.len() == SHA256_DIGITS).then_some(&*listing.tag);
        download::fetch(&listing.url, self.token.as_deref(), path, sha256, progress)
    }
}

/// Whether `name` is safe as one part of a path and of a URL.
pub fn is_plain_name(name: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    !name.is_empty() && !name.starts_with('.') && name.chars().all(is_plain)
}
