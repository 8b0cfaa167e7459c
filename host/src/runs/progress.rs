//! The progress bar of a run, on standard error when that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn bar(label: &str, steps: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix} [{bar:30}] {percent:>3}% {elapsed} {wide_msg}");
    ProgressBar::new(steps as u64)
        .with_style(style.expect("the template is valid").progress_chars("=> "))
        .with_prefix(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}
