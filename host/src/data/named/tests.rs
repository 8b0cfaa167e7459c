//! Downloads, from a server that each test starts on this machine.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use super::*;

/// The SHA-256 of `abc`, from the examples in FIPS 180.
const ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

/// Answers each request with the next response, and returns the server's address.
fn serve(responses: &'static [&str]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for (response, stream) in responses.iter().zip(listener.incoming()) {
            let mut stream = stream.unwrap();
            BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
            write!(stream, "HTTP/1.0 {response}").unwrap();
        }
    });
    address
}

/// Gets a set of two files that together should hold `abc`.
fn get(responses: &'static [&str], root: &Path) -> Result<()> {
    let part = Part { remote: "data", files: vec!["one".into(), "sub/two".into()], sha256: ABC };
    install(&[part], &serve(responses), &root.join("set"))
}

#[test]
fn a_set_with_the_pinned_hash_is_installed() {
    let root = tempfile::tempdir().unwrap();
    get(&["200 OK\r\n\r\na", "200 OK\r\nContent-Length: 2\r\n\r\nbc"], root.path()).unwrap();
    assert_eq!(fs::read(root.path().join("set/sub/two")).unwrap(), b"bc");
    assert_eq!(root.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_failed_download_leaves_nothing_behind() {
    let failures: [(&[&str], &str); 3] = [
        (&["200 OK\r\n\r\na", "200 OK\r\n\r\nxx"], "not the pinned"),
        (&["200 OK\r\n\r\na", "404 Not Found\r\n\r\n"], "404"),
        (&["200 OK\r\nContent-Length: 9\r\n\r\na"], "cannot download"),
    ];
    for (responses, expected) in failures {
        let root = tempfile::tempdir().unwrap();
        let message = format!("{:#}", get(responses, root.path()).unwrap_err());
        assert!(message.contains(expected), "{message}");
        assert_eq!(root.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_file_with_another_hash_never_replaces_a_good_one() {
    let root = tempfile::tempdir().unwrap();
    let (path, url) =
        (root.path().join("file"), serve(&["200 OK\r\n\r\nabc", "200 OK\r\n\r\nabd"]));
    fetch(&url, &path, Some(ABC)).unwrap();
    assert!(fetch(&url, &path, Some(ABC)).is_err());
    assert_eq!(fs::read(path).unwrap(), b"abc");
}
