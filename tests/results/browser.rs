//! Opens a page in headless Chromium.

use std::process::Command;

use serde_json::Value;

use crate::support::{Project, say_skipped};

const FLAGS: [&str; 9] = [
    // The page is printed only after its script has waited, gone back or reloaded.
    "--virtual-time-budget=20000",
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    // About the narrowest window that Chromium opens.
    "--window-size=500,900",
];

/// Records whatever should not happen, from before the page's own scripts run.
const WATCH: &str = "<script>
    const faults = [];
    window.alert = () => faults.push('injected code ran');
    window.onerror = (message) => faults.push(message);
    const all = (selector) => [...document.querySelectorAll(selector)];
    const texts = (selector) => all(selector).map((element) => element.textContent);
</script>";

#[cfg(unix)]
fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

#[cfg(not(unix))]
fn is_root() -> bool {
    false
}

/// The same as [`probe_page`], for a run's report.
#[track_caller]
pub fn probe(project: &Project, run: &str, script: &str) -> Option<Value> {
    probe_page(project, &format!("{run}/report.html"), &[], script)
}

/// What the body of a JavaScript function returns once a page has loaded, which it must do without
/// an error and without overflowing sideways. There is nothing if Chromium is not installed.
#[track_caller]
pub fn probe_page(project: &Project, page: &str, flags: &[&str], script: &str) -> Option<Value> {
    let Ok(chromium) = which::which("chromium") else {
        say_skipped("chromium is not on PATH");
        return None;
    };
    let page = project.read(page);
    let page = page.replacen("<style>", &format!("{WATCH}<style>"), 1);
    let ending = format!(
        "<script>window.onload = async () => {{
            const found = await (async () => {{ {script} }})();
            if (document.documentElement.scrollWidth > innerWidth) faults.push('the page is too wide');
            document.documentElement.textContent = JSON.stringify({{ found, faults }});
        }};</script>"
    );
    project.write("probe.html", page + &ending);

    let output = Command::new(chromium)
        .args(FLAGS)
        .args(flags)
        .args(is_root().then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", project.path("browser").display()))
        .arg("--dump-dom")
        .arg(project.path("probe.html"))
        .output()
        .unwrap();
    let dom = String::from_utf8(output.stdout).unwrap();
    let json =
        dom.split_once("<html lang=\"en\">").and_then(|(_, rest)| rest.split_once("</html>"));
    let json = html_escape::decode_html_entities(json.expect("Chromium prints the page").0);
    let mut outcome: Value = serde_json::from_str(&json).expect("the probe finishes");
    assert_eq!(outcome["faults"], serde_json::json!([]));
    Some(outcome["found"].take())
}
