//! Fetches a file over HTTP, with progress, retries and a check of its hash.

mod hash;
mod retry;
#[cfg(test)]
pub(super) mod tests;

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use ureq::config::RedirectAuthHeaders;
use ureq::http::{Response, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, RequestBuilder};

use crate::progress::Progress;

pub(super) use hash::{check_hash, sha256_of, sha256_of_open};
pub(super) use retry::Interrupted;

const MAX_DOWNLOAD: u64 = 8 << 30;
/// A connection that is silent for this long has stalled.
const STALL_SECONDS: u32 = 15;

/// One agent, so that many small files share a connection. It obeys `HTTPS_PROXY` and `NO_PROXY`.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    let stall = std::env::var("HF_HUB_DOWNLOAD_TIMEOUT").ok().and_then(|value| value.parse().ok());
    let stall = if cfg!(test) { 2 } else { stall.unwrap_or(STALL_SECONDS) };
    Agent::config_builder()
        // The system's certificates include those of a company's or a campus's proxy.
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .redirect_auth_headers(RedirectAuthHeaders::SameHost)
        .http_status_as_error(false)
        .timeout_connect(Some(Duration::from_secs(30)))
        .timeout_per_read(Some(Duration::from_secs(stall.into())))
        .build()
        .into()
});

/// Downloads `url` to `path`, unless that exists. It appears only once it is whole and has the
/// hash `sha256`. Until then it is `PATH.partial`, which a later call resumes, so what `url`
/// holds must never change.
/// No other host is sent the bearer `token`.
pub fn fetch(
    url: &str,
    token: Option<&str>,
    path: &Path,
    sha256: Option<&str>,
    progress: Progress,
) -> Result<()> {
    if path.is_file() {
        return Ok(());
    }
    let partial = path.with_added_extension("partial");
    let download = || {
        let folder = path.parent().context("the destination has no folder")?;
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(&partial)?;
        // Another run may be fetching the same file. Some network file systems have no locks.
        file.lock().ok();
        if path.is_file() {
            fs::remove_file(&partial).ok();
            return Ok(());
        }
        let length = || file.metadata().map_or(0, |about| about.len());
        let fetched = retry::persist(|| resume(url, token, &file, progress), length);
        if fetched.is_err() && length() == 0 {
            fs::remove_file(&partial).ok();
        }
        fetched?;
        if let Some(expected) = sha256 {
            file.rewind()?;
            check_hash(&hash::sha256_of_open([Ok(&file)])?, expected).inspect_err(|_| {
                fs::remove_file(&partial).ok();
            })?;
        }
        file.sync_all()?;
        anyhow::Ok(fs::rename(&partial, path)?)
    };
    download().with_context(|| format!("cannot download {url}"))
}

/// Appends to `file` what it lacks of `url`.
fn resume(url: &str, token: Option<&str>, mut file: &File, progress: Progress) -> Result<()> {
    let start = file.seek(SeekFrom::End(0))?;
    let mut request = prepare(AGENT.get(url), url, token)?;
    if start > 0 {
        request = request.header("Range", format!("bytes={start}-"));
    }
    let mut response = retry::unless_busy(request.call()?)?;
    let range = response.headers().get("content-range").and_then(|range| range.to_str().ok());
    let start = match response.status().as_u16() {
        206 if range.is_some_and(|range| range.starts_with(&format!("bytes {start}-"))) => start,
        // The server has some other part, or nothing so far on.
        206 | 416 if start > 0 => {
            file.set_len(0)?;
            return resume(url, token, file, progress);
        }
        200..=203 => 0,
        _ => bail!("the server answers {}", response.status()),
    };
    file.set_len(start)?;
    file.seek(SeekFrom::Start(start))?;

    let size = response.body().content_length().map(|rest| start.saturating_add(rest));
    let progress =
        progress.download(url.rsplit('/').next().unwrap_or_default(), size).with_position(start);
    let limit = MAX_DOWNLOAD.saturating_sub(start);
    let mut body = progress.wrap_read(response.body_mut().with_config().limit(limit).reader());
    // `io::copy` would not tell a broken connection from a full disk.
    let mut buffer = vec![0; 1 << 16];
    while let count @ 1.. = body.read(&mut buffer).map_err(ureq::Error::from)? {
        file.write_all(&buffer[..count])?;
    }
    Ok(())
}

/// The status and headers at `url` itself, even if they are a redirection or a refusal.
pub(super) fn head(url: &str, token: Option<&str>) -> Result<Response<Body>> {
    let ask = || {
        let request = prepare(AGENT.head(url), url, token)?.config().max_redirects(0).build();
        retry::unless_busy(request.call()?)
    };
    retry::persist(ask, || 0)
}

fn prepare<T>(
    mut request: RequestBuilder<T>,
    url: &str,
    token: Option<&str>,
) -> Result<RequestBuilder<T>> {
    if let Some(token) = token {
        request = request.header("Authorization", format!("Bearer {token}"));
    }
    if matches!(url.parse::<Uri>()?.host(), Some("localhost" | "127.0.0.1" | "[::1]")) {
        // A proxy cannot reach a mirror on this machine.
        request = request.config().proxy(None).build();
    }
    Ok(request)
}
