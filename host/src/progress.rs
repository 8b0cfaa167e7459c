//! How long work shows that it is going on.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Progress {
    #[default]
    Hidden,
    /// Messages go to the `tracing` log, and bars to standard error when that is a terminal.
    Shown,
}

impl Progress {
    pub fn bar(self, label: &str, steps: usize) -> ProgressBar {
        self.styled(
            label,
            Some(steps as u64),
            "{prefix} [{bar:30}] {percent:>3}% {elapsed} {wide_msg}",
        )
    }

    pub fn download(self, name: &str, bytes: Option<u64>) -> ProgressBar {
        self.styled(name, bytes, "{prefix} [{wide_bar}] {bytes}/{total_bytes} {eta}")
    }

    fn styled(self, label: &str, length: Option<u64>, template: &str) -> ProgressBar {
        let target = if self == Self::Shown {
            ProgressDrawTarget::stderr()
        } else {
            ProgressDrawTarget::hidden()
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        ProgressBar::with_draw_target(length, target)
            .with_style(style.progress_chars("=> "))
            .with_prefix(label.to_owned())
            .with_finish(ProgressFinish::AndClear)
    }

    pub fn say(self, message: &str) {
        if self == Self::Shown {
            tracing::info!("{message}");
        }
    }
}
