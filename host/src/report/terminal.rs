//! The summary at the end of a run.

use std::path::Path;

use super::{classes_summary, html, sweep, wsd_summary};
use crate::plugins::plain_text;
use crate::runs::{Details, Figures, Run};

/// `folder` is where the run was written.
pub fn summary(run: &Run, folder: &Path) -> String {
    let shown = folder.display();
    let (text, next) = match (&run.results.figures, &run.details) {
        (Figures::Wsd(figures), Details::Wsd(record)) => {
            (wsd_summary::summary(figures, &record.votes), wsd_summary::next_steps(figures, folder))
        }
        (Figures::Wsd(_), _) => Default::default(),
        (Figures::Classes(figures), _) => {
            (classes_summary::summary(figures), format!("Whole board: sensemble board {shown}\n"))
        }
        (Figures::Sweep(figures), _) => {
            let failures: String =
                figures.failures.iter().map(|failure| format!("\n{failure}\n")).collect();
            let section =
                |sweep::Section { basis, table }| format!("{basis}\n\n{}", table.to_terminal());
            let sections = Vec::from_iter(sweep::sections(figures).into_iter().map(section));
            (
                sections.join("\n") + &failures,
                format!("Every figure: {}\n", folder.join("sweep.csv").display()),
            )
        }
    };
    let report = folder.join(html::FILE);
    plain_text(&format!(
        "{text}\nResults: {shown}\nOpen in a browser: {}\n{next}",
        report.display()
    ))
}
