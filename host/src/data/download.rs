//! Fetches a file over HTTP, with progress, a check of its hash and no half-written result.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha256};
use ureq::config::RedirectAuthHeaders;
use ureq::http::{Response, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, RequestBuilder};

const MAX_DOWNLOAD: u64 = 8 << 30;

/// One agent, so that many small files share a connection. It obeys `HTTPS_PROXY` and `NO_PROXY`.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    Agent::config_builder()
        // The system's certificates include those of a company's or a campus's proxy.
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .redirect_auth_headers(RedirectAuthHeaders::SameHost)
        .timeout_connect(Some(Duration::from_secs(30)))
        .timeout_recv_response(Some(Duration::from_secs(120)))
        .timeout_recv_body(Some(Duration::from_secs(4 * 3600)))
        .build()
        .into()
});

/// Downloads `url` to `path`, which appears only once it is whole and has the hash `sha256`.
pub fn fetch(url: &str, path: &Path, sha256: Option<&str>) -> Result<()> {
    fetch_with_token(url, None, path, sha256)
}

/// Like [`fetch`], for a server that may want a bearer token. No other host is sent the token.
pub(super) fn fetch_with_token(
    url: &str,
    token: Option<&str>,
    path: &Path,
    sha256: Option<&str>,
) -> Result<()> {
    let download = || {
        let folder = path.parent().context("the destination has no folder")?;
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let mut response = prepare(AGENT.get(url), url, token)?.call()?;
        let progress = progress_bar(response.body().content_length(), path)?;
        let body = response.body_mut().with_config().limit(MAX_DOWNLOAD).reader();
        // Made by `File::create`, it gets the usual permissions and not a temporary file's.
        let mut partial =
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        io::copy(&mut progress.wrap_read(body), &mut partial)?;
        if let Some(expected) = sha256 {
            check_hash(&sha256_of([partial.path()])?, expected)?;
        }
        partial.as_file().sync_all()?;
        partial.persist(path)?;
        anyhow::Ok(())
    };
    download().with_context(|| format!("cannot download {url}"))
}

/// The status and headers at `url` itself, even if they are a redirection or an error.
pub(super) fn head(url: &str, token: Option<&str>) -> Result<Response<Body>> {
    let request = prepare(AGENT.head(url), url, token)?.config();
    Ok(request.max_redirects(0).http_status_as_error(false).build().call()?)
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

fn progress_bar(size: Option<u64>, path: &Path) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes} {eta}")?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(size
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style)
        .with_message(name))
}

/// The SHA-256 of some files' bytes, one file after another, as `cat FILE... | sha256sum` gives it.
pub fn sha256_of(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<String> {
    let mut hash = Sha256::new();
    let mut buffer = vec![0; 1 << 16];
    for path in paths {
        let mut file =
            File::open(&path).with_context(|| super::files::cannot_read(path.as_ref()))?;
        while let count @ 1.. = file.read(&mut buffer)? {
            hash.update(&buffer[..count]);
        }
    }
    Ok(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

pub(super) fn check_hash(found: &str, expected: &str) -> Result<()> {
    ensure!(
        found.eq_ignore_ascii_case(expected),
        "its SHA-256 is {found}, not the pinned {expected}, so nothing was kept; \
         try again, and check whether a proxy alters downloads"
    );
    Ok(())
}
