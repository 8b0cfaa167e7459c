//! The summary of a `task: wsd` run, for the terminal.

use std::path::Path;

use super::table::{Cell, Column, Table, percent};
use crate::evaluation::Order;
use crate::tasks::Scored;
use crate::tasks::wsd::Run;
use crate::tasks::wsd::data::Evaluation;
use crate::tasks::wsd::scoring::breakdown::Subset;
use crate::tasks::wsd::scoring::{Role, System, WsdResults};

/// Of more of the user's plugins than this, only those that are being worked on are sure to show.
const MOST_OWN_ROWS: usize = 12;

const KEY: &str = "\
Choose between ideas by held-out accuracy, which uses no test label.
Brackets hold 95% intervals. A tie with the leader means that the gap could be chance.
Contribution is the points that a classifier adds to a small fixed ensemble.
";

pub fn summary(run: &Run) -> String {
    let (results, board) = (&run.results, run.board().ranked(Order::Score));
    let own = own_systems(results);
    let table = board.to_brief(|row| own.iter().any(|system| system.name == row.name));
    let mut parts = Vec::from_iter(held_out_standing(results, &own));
    if results.data.train + results.data.test > 0 {
        parts.extend([format!("{}\n", board.basis), table + KEY]);
    }
    parts.extend(
        (results.evaluation != Evaluation::Unscored).then(|| ensembles(results).to_terminal()),
    );
    parts.extend((!results.breakdown.is_empty()).then(|| breakdown(results, &own).to_terminal()));
    let notes: String = notes(results).into_iter().map(|note| note + "\n").collect();
    parts.extend((!notes.is_empty()).then_some(notes));
    parts.join("\n") + &board.failures_to_terminal()
}

/// Where the user's plugins stand without a test label, which is what should guide their next edit.
fn held_out_standing(results: &WsdResults, own: &[&System]) -> Option<String> {
    let accuracy =
        |system: &System| Some(system.held_out.filter(|score| score.attempted > 0)?.accuracy);
    let all = Vec::from_iter(results.members().filter_map(accuracy));
    let mut lines = String::new();
    for system in results.members().filter(|system| own.iter().any(|own| own.name == system.name)) {
        lines.extend(accuracy(system).map(|own| {
            let rank = 1 + all.iter().filter(|&&other| other > own).count();
            format!(
                "Held-out accuracy of {}: {}%, which ranks {rank} of {}.\n",
                system.name,
                percent(own),
                all.len()
            )
        }));
    }
    Some(lines).filter(|lines| !lines.is_empty())
}

/// The user's plugins or, among a crowd, those in `./plugins` and those that have just changed.
fn own_systems(results: &WsdResults) -> Vec<&System> {
    let local = std::path::absolute("plugins").unwrap_or_default();
    let is_local = |system: &System| {
        let origin = system.plugin.as_ref().and_then(|plugin| plugin.origin.as_ref());
        origin.is_some_and(|origin| origin.starts_with(&local))
    };
    let is_fresh = |system: &System| system.cost.is_some_and(|cost| !cost.cached);
    let tests: [&dyn Fn(&System) -> bool; 3] = [&|_| true, &is_local, &is_fresh];
    let groups = tests.map(|test| {
        Vec::from_iter(results.systems.iter().filter(|system| system.is_own() && test(system)))
    });
    groups.into_iter().filter(|group| group.len() <= MOST_OWN_ROWS).flatten().collect()
}

fn ensembles(results: &WsdResults) -> Table {
    let measures = ["accuracy", "macro-F1", "mean over words", "coarse", "mixed"];
    let mut columns = vec![Column::text("", "")];
    columns.extend(measures.map(|name| Column::number(name, "")));
    let line = |system: &System| {
        let name = match system.role {
            Role::Ensemble => format!("ensemble (method: {})", results.method),
            Role::Paper => "the paper's method".to_owned(),
            Role::Baseline => "most frequent sense".to_owned(),
            Role::Combiner if system.is_own() => format!("{} (combiner)", system.name),
            _ => return None,
        };
        let score = system.test.filter(|score| score.attempted > 0)?;
        let mut cells = vec![Cell::text(name)];
        cells.extend([score.accuracy, score.macro_f1, score.mean_over_words].map(Cell::percent));
        cells.push(Cell::percent(system.grains.map(|grains| grains.coarse)));
        cells.push(Cell::percent(system.grains.map(|grains| grains.mixed)));
        Some(cells)
    };
    Table::new(columns, results.systems.iter().filter_map(line))
}

/// F1 on each part of the test set, for the ensemble, the baseline and some `others`.
pub fn breakdown(results: &WsdResults, others: &[&System]) -> Table {
    let names = ["ensemble", "baseline"].into_iter().chain(others.iter().map(|it| &*it.name));
    let names = indexmap::IndexSet::<_>::from_iter(
        names.filter(|&it| results.breakdown.iter().any(|part| part.f1.contains_key(it))),
    );
    let mut columns = vec![Column::text("F1 on", ""), Column::number("instances", "")];
    columns.extend(names.iter().map(|&name| Column::number(name, "")));
    let line = |Subset { name, instances, f1 }: &Subset| {
        let scores = names.iter().map(|&system| Cell::percent(f1.get(system).copied()));
        [Cell::text(name), Cell::count(*instances)].into_iter().chain(scores).collect::<Vec<_>>()
    };
    Table::new(columns, results.breakdown.iter().map(line))
}

/// What the figures do not show.
pub fn notes(results: &WsdResults) -> Vec<String> {
    let mut notes = Vec::new();
    if results.evaluation == Evaluation::Unscored {
        let note = match results.data.test {
            0 if results.data.train == 0 => "There is no data to score. The run can `predict`.",
            0 => "No word has enough separate examples to be scored. The run can still `predict`.",
            _ => "The test instances have no labels, so their answers are written but not scored.",
        };
        notes.push(note.to_owned());
    }
    if let Some(encoder) = &results.encoder {
        let model = encoder.params["model"].as_str().map(|model| format!(" ({model})"));
        notes.push(format!("Encoder: {}{}.", encoder.plugin, model.unwrap_or_default()));
    }
    if results.evaluation == Evaluation::TestSet
        && results.systems.iter().any(|it| it.role == Role::Combiner)
    {
        let note = "A combiner has no held-out accuracy. To choose between combiners, add --set data.cross_validate=true.";
        notes.push(note.to_owned());
    }
    if !results.skipped.is_empty() {
        notes.push(format!("Skipped for want of an encoder: {}.", results.skipped.join(", ")));
    }
    [notes, results.plugin_notes.clone()].concat()
}

pub fn next_steps(results: &WsdResults, folder: &Path) -> String {
    let folder = folder.display();
    let mut text = String::new();
    if let Some(own) =
        own_systems(results).iter().find(|it| it.role == Role::Combiner && it.has_answers())
    {
        let rival = if own.name == results.method { "paper" } else { "ensemble" };
        text += &format!(
            "Where your combiner differs: sensemble compare {folder} {} {rival}\n",
            own.name
        );
    }
    let correct = |system: &&System| system.held_out_correct();
    let own = own_systems(results).into_iter().find(|system| correct(system) > 0);
    let rivals = results.members().filter(|system| own.is_some_and(|own| own.name != system.name));
    if let Some((own, rival)) = own.zip(rivals.max_by_key(correct)) {
        text += &format!(
            "Where yours differs: sensemble compare {folder} {} {}\n",
            own.name, rival.name
        );
    }
    text
}
