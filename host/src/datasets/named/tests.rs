//! Getting a set, from a server that each test starts on this machine.

use super::catalogue::Part;
use super::install::install;
use super::*;
use crate::datasets::download::tests::{ABC, BUSY, serve};
use crate::progress::Progress;

/// Gets a set of two files that together should hold `abc`.
fn get(responses: &[&'static str], root: &Path) -> Result<()> {
    let files = vec!["one".into(), "sub/two".into()];
    let part = Part { origin: "them", remote: "data", files, sha256: ABC, hashes_members: false };
    install(&[part], &serve(responses).0, &root.join("set"), Progress::Hidden)
}

#[test]
fn a_set_with_the_pinned_hash_is_installed() {
    let root = tempfile::tempdir().unwrap();
    get(&["200 OK\r\n\r\na", "200 OK\r\nContent-Length: 2\r\n\r\nbc"], root.path()).unwrap();
    assert_eq!(fs::read(root.path().join("set/sub/two")).unwrap(), b"bc");
    assert_eq!(root.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_wrong_or_refused_download_leaves_nothing_behind() {
    let failures: [(&[&str], &str); 2] = [
        (&["200 OK\r\n\r\na", "200 OK\r\n\r\nxx"], "not the pinned"),
        (&["200 OK\r\n\r\na", "404 Not Found\r\n\r\n"], "404"),
    ];
    for (responses, expected) in failures {
        let root = tempfile::tempdir().unwrap();
        let message = format!("{:#}", get(responses, root.path()).unwrap_err());
        assert!(message.contains(expected), "{message}");
        assert_eq!(root.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn an_interrupted_set_is_resumed_without_fetching_its_finished_files() {
    let root = tempfile::tempdir().unwrap();
    let responses = ["200 OK\r\n\r\na", BUSY, BUSY, BUSY, BUSY, BUSY, BUSY];
    assert!(get(&responses, root.path()).is_err());
    assert!(!root.path().join("set").exists());
    get(&["200 OK\r\n\r\nbc"], root.path()).unwrap();
    assert_eq!(root.path().read_dir().unwrap().count(), 1);
}
