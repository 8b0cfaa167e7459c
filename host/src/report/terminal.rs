//! The summary at the end of a run.

use crate::runs::{Figures, Run};

pub fn summary(run: &Run) -> String {
    let mut text = String::new();
    match &run.results.figures {
        Figures::Wsd(figures) => {
            let percent = |score: Option<crate::wsd::Score>| {
                score.map_or(String::new(), |score| {
                    format!("{:.1}", 100.0 * score.accuracy)
                })
            };
            text += &format!(
                "{:24}{:>9}{:>7}{:>9}{:>7}\n",
                "", "held-out", "test", "seconds", "MB"
            );
            for system in &figures.systems {
                let cost = system.cost.map_or(String::new(), |cost| {
                    format!("{:9.3}{:7.0}", cost.seconds, cost.memory_mb)
                });
                text += &format!(
                    "{:24}{:>9}{:>7}{cost}\n",
                    system.name,
                    percent(system.held_out),
                    percent(system.test)
                );
            }
        }
        Figures::Classes(figures) => text += &super::classes_summary::summary(figures),
        Figures::Sweep(figures) => text += &String::from_utf8_lossy(&figures.to_csv()),
    }
    run.results
        .failures()
        .iter()
        .for_each(|failure| text += &format!("{failure}\n"));
    crate::plugins::plain_text(&text)
}
