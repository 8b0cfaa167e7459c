//! The summary of a `task: classes` run, for the terminal.

use super::table::{Cell, Column, Table, thousandths};
use crate::evaluation::Order;
use crate::experiment::classes::Method;
use crate::tasks::classes::{ClassResults, Iteration, Scores, board};
use crate::text::{counted, one_line};

const SHOWN_CLASSES: usize = 12;
const SHOWN_ITERATIONS: usize = 5;
/// The weights of more metrics than this do not fit on a line.
const SHOWN_WEIGHTS: usize = 6;
const MEMBERS_WIDTH: usize = 84;

pub fn summary(results: &ClassResults) -> String {
    let board = board(results).ranked(Order::Score);
    let mut parts = vec![corpus(results) + "\n"];
    parts.extend((!results.classes.is_empty()).then(|| classes(results)));
    parts.extend((results.method == Method::Paper).then(|| iterations(results)));
    let ranking = format!("{}\n{}", board.basis, board.to_brief(|row| row.is_own));
    parts.extend([ranking, outcome(results) + "\n"]);
    parts.join("\n") + &board.failures_to_terminal()
}

fn corpus(results: &ClassResults) -> String {
    let facts = &results.corpus;
    let mut text = format!("{} tokens, {} candidates", facts.tokens, facts.candidates);
    if facts.gold_words > 0 {
        text += &format!(", {} gold words in {} classes", facts.gold_words, facts.gold_classes);
    }
    results.notes.iter().fold(text, |text, note| format!("{text}\nNote: {note}."))
}

fn classes(results: &ClassResults) -> String {
    let shown = &results.classes[..results.classes.len().min(SHOWN_CLASSES)];
    let rows = shown.iter().map(|class| {
        let gold = class.gold.as_ref().map_or(String::new(), |gold| one_line(gold, 20));
        vec![
            Cell::count(class.members.len()),
            Cell::text(gold),
            Cell::text(one_line(&class.members.join(" "), MEMBERS_WIDTH)),
        ]
    });
    let title = format!("The best {} of {} classes", shown.len(), results.classes.len());
    let columns = vec![
        Column::number("size", ""),
        Column::text("gold class", ""),
        Column::text("members", ""),
    ];
    format!("{title}\n{}", Table::new(columns, rows).to_terminal())
}

fn iterations(results: &ClassResults) -> String {
    let (last, every) =
        (results.iterations.len(), results.iterations.len().div_ceil(SHOWN_ITERATIONS - 1));
    let is_shown = |at: &&Iteration| {
        at.iteration == 1 || at.iteration == last || at.iteration.is_multiple_of(every)
    };
    let rows = results.iterations.iter().filter(is_shown).map(|at| {
        let weights = at.weights.iter().filter(|_| at.weights.len() <= SHOWN_WEIGHTS);
        let weights = Vec::from_iter(weights.copied().map(thousandths));
        let figure = |value: Option<f64>| Cell::number(value, thousandths);
        vec![
            Cell::count(at.iteration),
            Cell::count(at.classes),
            figure(at.scores.and_then(|scores| scores.class_f1)),
            figure(at.scores.map(|scores| scores.precision)),
            figure(at.scores.map(|scores| scores.recall)),
            figure(at.scores.map(|scores| scores.ari)),
            figure(at.terminal.map(|scores| scores.precision)),
            Cell::text(weights.join(" ")),
        ]
    });
    let numbers =
        ["iteration", "classes", "class F1", "precision", "recall", "ARI", "terminal precision"];
    let mut columns = Vec::from(numbers.map(|name| Column::number(name, "")));
    columns.push(Column::text("weights", ""));
    Table::new(columns, rows).to_terminal()
}

fn outcome(results: &ClassResults) -> String {
    let scored = |Scores { class_f1, precision, recall, ari }| {
        let first = class_f1.map_or(String::new(), |f1| format!("class F1 {f1:.3}, "));
        format!("{first}ARI {ari:.3}, precision {precision:.3}, recall {recall:.3}")
    };
    let method = match results.method {
        Method::Graph => "The default method",
        Method::Paper => "The paper's method",
    };
    let words: usize = results.classes.iter().map(|class| class.members.len()).sum();
    let classes = counted(results.classes.len(), "class");
    let mut text = format!("{method}: {} in {classes}", counted(words, "word"));
    text.extend(results.scores.map(|scores| format!(", {}", scored(scores))));
    if let (Some(reference), Some(scores)) = (&results.reference, results.paper_scores()) {
        text += &format!(
            "\nThe paper's method, with {}: {}",
            reference.metrics.join(" and "),
            scored(scores)
        );
        // On a small corpus, twenty iterations are enough to merge everything.
        let by_iteration =
            reference.paper.iter().filter_map(|at| Some((at.scores?.class_f1?, at.iteration)));
        let best = by_iteration
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|best| Some(best.0) > scores.class_f1);
        text.extend(
            best.map(|(f1, at)| format!(" (at its best, class F1 {f1:.3} on iteration {at})")),
        );
    }
    text.extend(results.stopped.as_ref().map(|reason| format!("\nIt stopped early: {reason}.")));
    text
}
