//! Compares two metrics, or two runs of `task: classes`.

use anyhow::{Context, Result, bail, ensure};

use super::sides::{Side, System};
use super::{Comparison, WordShare, by_gain};
use crate::report::board::{Board, Measure, Outcomes, Row};
use crate::runs::classes::Figures;

pub fn compare(sides: &[Side; 2], figures: [&Figures; 2]) -> Result<Comparison> {
    let labels = sides.each_ref().map(|side| side.label.clone());
    ensure!(
        figures[0].corpus.hash == figures[1].corpus.hash,
        "{} and {} differ in corpus, candidates or gold classes, so they cannot be compared",
        labels[0],
        labels[1]
    );
    let (first, second) = (row(&sides[0], figures[0])?, row(&sides[1], figures[1])?);
    let ((a, b), difference) = first.score.zip(second.score).zip(first.versus(&second)).context(
        "both need a score; give the runs `gold` classes and, with `method: paper`, set `paper.alone` to score each metric",
    )?;
    let mut words = Vec::new();
    if let (Outcomes::Jackknife(a), Outcomes::Jackknife(b)) = (&first.outcomes, &second.outcomes) {
        // A word's part is how far the difference falls without it.
        let share = |(word, (a, b)): (&String, (&f64, &f64))| WordShare {
            word: word.clone(),
            gain: difference.gain.value - (a - b),
            duel: None,
        };
        words.extend(figures[0].gold_candidates.iter().zip(a.iter().zip(b)).map(share));
    }
    words.retain(|word| word.gain != 0.0);
    Ok(Comparison {
        systems: labels,
        measure: Measure::Ari,
        items: figures[0].corpus.gold_words,
        scores: [a, b],
        difference,
        duel: None,
        held_out: None,
        held_out_scores: None,
        words: by_gain(words),
        examples: Vec::new(),
        note: "`sensemble similar RUN WORD` shows a word's neighbours under each metric.",
    })
}

fn row(side: &Side, figures: &Figures) -> Result<Row> {
    let System::Named(name) = &side.system else {
        bail!("{} is an answer file, which only `task: wsd` has", side.label);
    };
    ensure!(
        figures.scores.is_some(),
        "{} has no `gold` classes to score against",
        side.run.display()
    );
    let mut rows = Board::of_classes(figures).rows;
    let at = side.find(name, rows.iter().map(|row| row.name.as_str()))?;
    if let Some(cause) = &rows[at].failure {
        bail!("{} failed, so it has no classes to compare: {cause}", side.label);
    }
    Ok(rows.swap_remove(at))
}
