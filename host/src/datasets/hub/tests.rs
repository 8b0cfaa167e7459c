//! The download logic, against a pretend hub on this machine.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use tempfile::TempDir;

use super::Hub;
use crate::datasets::download::tests::{ABC, BUSY, serve};

/// The status, headers and body for a request, shaped as the real hub's are.
fn reply(path: &str, request: &str) -> (u16, String, &'static str) {
    let large = |place| {
        let headers = format!("X-Repo-Commit: c0ffee\r\nX-Linked-Etag: \"{ABC}\"\r\n");
        (302, format!("{headers}Location: /store/{place}\r\n"), "")
    };
    let small = |tag| (200, format!("X-Repo-Commit: c0ffee\r\nETag: W/\"{tag}\"\r\n"), "{}");
    match path.split('/').collect::<Vec<_>>()[1..] {
        ["store", "whole"] => (200, String::new(), "abc"),
        ["store", "damaged"] => (200, String::new(), "abd"),
        ["old", "resolve", ..] => (307, format!("Location: /lab/tiny{}\r\n", &path[4..]), ""),
        ["lab", "private", ..] if !request.contains("Bearer let-me-in") => (401, String::new(), ""),
        ["lab", "damaged", .., "weights"] => large("damaged"),
        ["lab", "odd", ..] => small("../../escape"),
        ["lab", _, "resolve", _, "weights"] => large("whole"),
        ["lab", _, "resolve", _, "config"] => small("1234"),
        _ => (404, String::new(), ""),
    }
}

struct Mirror {
    endpoint: String,
    home: TempDir,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Mirror {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = format!("http://{}/", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = requests.clone();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request =
                    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
                let (status, headers, body) = reply(request.split(' ').nth(1).unwrap(), &request);
                let length = format!("Content-Length: {}\r\nConnection: close\r\n", body.len());
                let body = if request.starts_with("HEAD") { "" } else { body };
                log.lock().unwrap().push(request);
                let response = format!("HTTP/1.1 {status} X\r\n{headers}{length}\r\n{body}");
                stream.write_all(response.as_bytes()).unwrap();
            }
        });
        Self { endpoint, home: TempDir::new().unwrap(), requests }
    }

    /// The folder relative to `HF_HOME`, or the error's text.
    fn get(&self, model: &str, files: &[&str], more: &[(&str, &str)]) -> Result<String, String> {
        let usual =
            [("HF_ENDPOINT", &*self.endpoint), ("HF_HOME", self.home.path().to_str().unwrap())];
        let variable = |name: &str| {
            let found = more.iter().chain(&usual).find(|(known, _)| *known == name);
            found.map(|(_, value)| value.to_string())
        };
        let files: Vec<String> = files.iter().map(|file| file.to_string()).collect();
        let folder = Hub::from_variables(variable).unwrap().folder(
            model,
            &files,
            crate::progress::Progress::Hidden,
        );
        let folder = folder.map_err(|error| format!("{error:#}"))?;
        Ok(folder.strip_prefix(&self.home).unwrap().to_str().unwrap().replace('\\', "/"))
    }

    fn read(&self, path: &str) -> Option<String> {
        fs::read_to_string(self.home.path().join(path)).ok()
    }

    fn count(&self, method: &str) -> usize {
        self.requests.lock().unwrap().iter().filter(|request| request.starts_with(method)).count()
    }
}

const BOTH: &[&str] = &["config", "weights"];

#[test]
fn a_model_lands_in_the_usual_cache_layout() {
    let mirror = Mirror::start();
    let folder = mirror.get("lab/tiny", BOTH, &[]).unwrap();
    assert_eq!(folder, "hub/models--lab--tiny/snapshots/c0ffee");
    let read = |path: &str| mirror.read(&format!("hub/models--lab--tiny/{path}")).unwrap();
    assert_eq!(read("refs/main"), "c0ffee");
    assert_eq!(read("snapshots/c0ffee/config"), "{}");
    assert_eq!(read("snapshots/c0ffee/weights"), "abc");
    assert_eq!(read(&format!("blobs/{ABC}")), "abc");
}

#[test]
fn a_cached_model_needs_no_request_by_branch_or_by_commit() {
    let mirror = Mirror::start();
    let folder = mirror.get("lab/tiny", BOTH, &[]).unwrap();
    let requests = mirror.count("");
    assert_eq!(mirror.get("lab/tiny", BOTH, &[]).unwrap(), folder);
    assert_eq!(mirror.get("lab/tiny@c0ffee", BOTH, &[("HF_HUB_OFFLINE", "1")]).unwrap(), folder);
    assert_eq!(mirror.count(""), requests);
}

#[test]
fn a_pull_request_is_a_revision() {
    let mirror = Mirror::start();
    let folder = mirror.get("lab/tiny@refs/pr/1", BOTH, &[]).unwrap();
    assert_eq!(mirror.count("HEAD /lab/tiny/resolve/refs%2Fpr%2F1/config"), 1);
    assert_eq!(mirror.read("hub/models--lab--tiny/refs/refs/pr/1").unwrap(), "c0ffee");
    assert_eq!(mirror.get("lab/tiny@refs/pr/1", BOTH, &[("HF_HUB_OFFLINE", "1")]).unwrap(), folder);
}

#[test]
fn a_busy_hub_is_asked_again() {
    let listing = "200 OK\r\nX-Repo-Commit: c0ffee\r\nETag: 1234\r\n\r\n";
    let (endpoint, _) = serve(&[BUSY, listing, BUSY, "200 OK\r\n\r\n{}"]);
    Mirror::start().get("lab/tiny", &["config"], &[("HF_ENDPOINT", &endpoint)]).unwrap();
}

#[test]
fn offline_mode_makes_no_request() {
    let mirror = Mirror::start();
    let error = mirror.get("lab/tiny", BOTH, &[("HF_HUB_OFFLINE", "True")]).unwrap_err();
    assert!(error.contains("HF_HUB_OFFLINE"), "{error}");
    assert_eq!(mirror.count(""), 0);
}

#[test]
fn the_hub_cache_variable_overrides_the_home() {
    let mirror = Mirror::start();
    let cache = mirror.home.path().join("other");
    let folder = mirror.get("lab/tiny", BOTH, &[("HF_HUB_CACHE", cache.to_str().unwrap())]);
    assert_eq!(folder.unwrap(), "other/models--lab--tiny/snapshots/c0ffee");
}

#[test]
fn a_renamed_model_is_followed() {
    let mirror = Mirror::start();
    let folder = mirror.get("old", BOTH, &[]).unwrap();
    assert_eq!(mirror.read(&format!("{folder}/weights")).unwrap(), "abc");
}

#[test]
fn a_private_model_needs_a_token() {
    let mirror = Mirror::start();
    assert!(mirror.get("lab/private", BOTH, &[]).unwrap_err().contains("HF_TOKEN"));
    mirror.get("lab/private", BOTH, &[("HF_TOKEN", "let-me-in")]).unwrap();
}

#[test]
fn a_missing_file_is_reported_before_any_download() {
    let mirror = Mirror::start();
    let error = mirror.get("lab/tiny", &["weights", "absent"], &[]).unwrap_err();
    assert!(error.contains("has no absent for lab/tiny"), "{error}");
    assert_eq!(mirror.count("GET"), 0);
}

#[test]
fn damaged_weights_are_not_kept() {
    let mirror = Mirror::start();
    let error = mirror.get("lab/damaged", BOTH, &[]).unwrap_err();
    assert!(error.contains("SHA-256"), "{error}");
    assert_eq!(mirror.read(&format!("hub/models--lab--damaged/blobs/{ABC}")), None);
}

#[test]
fn no_name_leads_out_of_the_cache() {
    let mirror = Mirror::start();
    for model in ["../tiny", "lab/tiny/more", "lab/tiny@../x", "/tiny", ""] {
        assert!(mirror.get(model, BOTH, &[]).unwrap_err().contains("neither a folder"));
    }
    assert!(mirror.get("lab/tiny", &["../key"], &[]).is_err());
    assert_eq!(mirror.count(""), 0);
    assert!(mirror.get("lab/odd", BOTH, &[]).unwrap_err().contains("HF_ENDPOINT"));
}
