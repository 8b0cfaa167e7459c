//! Downloads, from a server that each test starts on this machine.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};

use tempfile::TempDir;

use super::*;

/// The SHA-256 of `abc`, from the examples in FIPS 180.
pub const ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

const WHOLE: &str = "200 OK\r\nContent-Length: 3\r\n\r\nabc";
const START: &str = "200 OK\r\nContent-Length: 3\r\n\r\na";
const REST: &str = "206 Part\r\nContent-Range: bytes 1-2/3\r\n\r\nbc";
pub const BUSY: &str = "503 Busy\r\n\r\n";

/// Answers each request with the next response, and keeps the connection open after one that ends
/// in `...`. Gives the server's address, and the requests in lower case.
pub fn serve(responses: &[&'static str]) -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let (responses, (log, requests)) = (responses.to_vec(), channel());
    std::thread::spawn(move || {
        let mut stalled = Vec::new();
        for (response, stream) in responses.into_iter().zip(listener.incoming()) {
            let mut stream = stream.unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            log.send(String::from_iter(lines.take_while(|line| !line.is_empty())).to_lowercase())
                .ok();
            stream
                .write_all(format!("HTTP/1.0 {}", response.trim_end_matches("...")).as_bytes())
                .unwrap();
            stalled.extend(response.ends_with("...").then_some(stream));
        }
    });
    (address, requests)
}

/// Fetches `abc` into `folder`, and gives the requests or the error.
fn get(folder: &TempDir, responses: &[&'static str]) -> Result<Vec<String>, String> {
    let (url, requests) = serve(responses);
    fetch(&url, None, &folder.path().join("file"), Some(ABC), Progress::Hidden)
        .map_err(|error| format!("{error:#}"))?;
    assert_eq!(fs::read(folder.path().join("file")).unwrap(), b"abc");
    assert_eq!(names_in(folder), ["file"]);
    Ok(requests.try_iter().collect())
}

fn names_in(folder: &TempDir) -> Vec<std::ffi::OsString> {
    folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect()
}

#[test]
fn a_busy_server_is_asked_again() {
    let responses = ["429 Slow\r\n\r\n", "500 Oops\r\n\r\n", "", BUSY, WHOLE];
    assert_eq!(get(&TempDir::new().unwrap(), &responses).unwrap().len(), 5);
}

#[test]
fn a_long_wait_that_a_server_asks_for_is_left_to_the_user() {
    let folder = TempDir::new().unwrap();
    let error = get(&folder, &["429 Slow\r\nRetry-After: 3600\r\n\r\n", WHOLE]).unwrap_err();
    assert!(error.contains("a wait of 3600 s"), "{error}");
    assert!(names_in(&folder).is_empty());
}

#[test]
fn a_broken_or_stalled_download_resumes_even_through_a_redirection() {
    for start in [START, "200 OK\r\nContent-Length: 3\r\n\r\na..."] {
        let responses = [start, "302 Found\r\nLocation: /store\r\n\r\n", REST];
        let requests = get(&TempDir::new().unwrap(), &responses).unwrap();
        assert!(requests[2].contains("range: bytes=1-"), "{requests:?}");
    }
}

#[test]
fn a_server_that_cannot_resume_starts_again() {
    let other_part = "206 Part\r\nContent-Range: bytes 2-2/3\r\n\r\nc";
    get(&TempDir::new().unwrap(), &[START, WHOLE]).unwrap();
    get(&TempDir::new().unwrap(), &[START, "416 No\r\n\r\n", WHOLE]).unwrap();
    get(&TempDir::new().unwrap(), &[START, other_part, WHOLE]).unwrap();
}

#[test]
fn a_download_that_gave_up_is_resumed_by_the_next() {
    let folder = TempDir::new().unwrap();
    assert!(get(&folder, &[START; 6]).unwrap_err().contains("it will resume"));
    assert_eq!(names_in(&folder), ["file.partial"]);
    get(&folder, &[REST]).unwrap();
}

#[test]
fn a_refusal_or_a_wrong_hash_is_final_and_leaves_nothing() {
    for (response, cause) in [("404 No\r\n\r\n", "404"), ("200 OK\r\n\r\nabd", "not the pinned")] {
        let folder = TempDir::new().unwrap();
        assert!(get(&folder, &[response, WHOLE]).unwrap_err().contains(cause));
        assert!(names_in(&folder).is_empty());
    }
}

#[test]
fn runs_that_want_the_same_file_fetch_it_once() {
    let (folder, (url, requests)) = (TempDir::new().unwrap(), serve(&[START, REST, WHOLE]));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                fetch(&url, None, &folder.path().join("file"), Some(ABC), Progress::Hidden).unwrap()
            });
        }
    });
    assert_eq!(requests.try_iter().count(), 2);
    assert_eq!(names_in(&folder), ["file"]);
}
