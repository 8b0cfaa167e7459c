//! The summary at the end of a run.

use std::path::Path;

use super::{classes_summary, sweep, wsd_summary};
use crate::runs::{Content, Finished, REPORT_FILE};
use crate::tasks::Run;
use crate::text::plain_text;

/// As many as fit across a terminal.
const MOST_SYSTEMS: usize = 6;

/// `folder` is where the run was written.
pub fn summary(run: &Finished, folder: &Path) -> String {
    let shown = folder.display();
    let board = format!("Whole board: sensemble board {shown}\n");
    let (text, next) = match &run.content {
        Content::Single(Run::Wsd(run)) => {
            (wsd_summary::summary(run), board + &wsd_summary::next_steps(&run.results, folder))
        }
        Content::Single(Run::Classes(run)) => (classes_summary::summary(&run.results), board),
        Content::Sweep(figures) => {
            let failures: String =
                figures.failures.iter().map(|failure| format!("\n{failure}\n")).collect();
            let section =
                |sweep::Section { basis, table }| format!("{basis}\n\n{}", table.to_terminal());
            let sections =
                Vec::from_iter(sweep::sections(figures, MOST_SYSTEMS).into_iter().map(section));
            (
                sections.join("\n") + &failures,
                format!("Every figure: {}\n", folder.join("sweep.csv").display()),
            )
        }
    };
    let report = folder.join(REPORT_FILE);
    plain_text(&format!(
        "{text}\nResults: {shown}\nOpen in a browser: {}\n{next}",
        report.display()
    ))
}
