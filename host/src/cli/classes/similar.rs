//! `sensemble similar`: a word's class and its neighbours under each metric.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use crate::tasks::classes::{Lookup, NeighbourTable};
use crate::text::one_line;

const SHOWN_MEMBERS: usize = 30;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of a `task: classes` run
    run: PathBuf,
    /// One of its candidates
    word: String,
    /// How many neighbours to show for each metric
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u64).range(1..=NeighbourTable::KEPT as u64))]
    top: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (figures, language) = super::read(&args.run)?;
    let record = NeighbourTable::read(&args.run)?;
    let words = record.words.iter().map(|(word, _)| word.as_str());
    let row = Lookup::new(words, language.as_deref())?.find(&args.word)?;
    let (word, count) = &record.words[row];
    let class = figures.classes.iter().find(|class| class.members.contains(word));
    let metrics = record.metrics.iter().map(|(name, lists)| {
        let metric = figures.metrics.iter().find(|metric| metric.name == *name);
        let nearest = lists[row].iter().take(args.top as usize);
        let nearest =
            nearest.map(|&(near, similarity)| (&record.words[near as usize].0, similarity));
        (name, metric.map_or(0.0, |metric| metric.weight), Vec::from_iter(nearest))
    });
    let mut out = std::io::stdout().lock();
    if args.json {
        let metrics: Vec<_> = metrics
            .map(|(name, weight, near)| json!({"name": name, "weight": weight, "neighbours": near}))
            .collect();
        let class = class.map(|class| &class.members);
        writeln!(
            out,
            "{:#}",
            json!({"word": word, "count": count, "class": class, "metrics": metrics})
        )?;
        return Ok(ExitCode::SUCCESS);
    }
    let shown = |word: &String| one_line(word, 40);
    writeln!(out, "{} (count {count})", shown(word))?;
    match class {
        Some(class) => {
            let members: Vec<String> =
                class.members.iter().take(SHOWN_MEMBERS).map(shown).collect();
            let more = if members.len() < class.members.len() { " …" } else { "" };
            writeln!(out, "Its class of {}: {}{more}\n", class.members.len(), members.join(" "))?;
        }
        None => writeln!(out, "It is in no class.\n")?,
    }
    let width = record.metrics.iter().map(|(name, _)| name.len()).fold("metric".len(), usize::max);
    writeln!(out, "{:width$}  weight  neighbours", "metric")?;
    for (name, weight, nearest) in metrics {
        let nearest: Vec<String> = nearest
            .iter()
            .map(|(word, similarity)| format!("{} {similarity:.2}", shown(word)))
            .collect();
        let nearest =
            if nearest.is_empty() { "(none stands out)".to_owned() } else { nearest.join(", ") };
        writeln!(out, "{name:width$}  {weight:6.3}  {nearest}")?;
    }
    Ok(ExitCode::SUCCESS)
}
