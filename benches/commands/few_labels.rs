//! Accuracy and calibration for a user who has one word and a few labels.
//!
//! Every second word of SENSEVAL-2 English and Spanish is run alone, on a random few of its
//! training instances. These words are a development set.

use std::collections::BTreeMap;
use std::fs;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::measure::{Bench, run};

/// The number of labels, the number of draws, and the accuracy to reach.
const SIZES: [(usize, u64, f64); 3] = [(10, 3, 49.5), (30, 3, 58.5), (usize::MAX, 1, 72.0)];
const MOST_CALIBRATION_ERROR: f64 = 0.06;
const SYSTEMS: [&str; 3] = ["ensemble", "induced-kernel", "paper"];

#[derive(Deserialize, Serialize)]
struct Row {
    #[serde(skip_serializing)]
    split: String,
    word: String,
    #[serde(rename(serialize = "sense"))]
    senses: String,
    text: String,
}

pub fn few_labels(bench: &mut Bench) -> Result<()> {
    let mut words = Vec::new();
    for language in ["en", "es"] {
        let data = format!("--set data=senseval2-{language} --set classifiers=[nb-window1]");
        run(&mut bench
            .sensemble(&format!("run experiments/senseval2.yaml {data} --out all --force")))?;
        run(&mut bench.sensemble(&format!("export all --out {language}")))?;
        let mut by_word: BTreeMap<String, Vec<Row>> = BTreeMap::new();
        let path = bench.folder().join(language).join("instances.csv");
        for row in csv::Reader::from_path(path)?.deserialize::<Row>() {
            let row = row?;
            by_word.entry(row.word.clone()).or_default().push(row);
        }
        words.extend(by_word.into_values().step_by(2).map(|rows| (language, rows)));
    }
    bench.write("few.yaml", "task: wsd\ndata: {train: few.csv, test: rest.csv}\n")?;
    println!("\n| labels | {} | calibration error | target |", SYSTEMS.join(" | "));
    println!("|---|--:|--:|--:|--:|---|");
    for (labels, draws, target) in SIZES {
        let (mut correct, mut total, mut excess) = ([0.0; SYSTEMS.len()], 0.0, [0.0; 10]);
        for seed in 0..draws {
            let mut random = fastrand::Rng::with_seed(seed);
            for (language, rows) in &words {
                let (mut train, test): (Vec<_>, _) =
                    rows.iter().partition(|it| it.split == "train");
                random.shuffle(&mut train);
                train.truncate(labels);
                let results = run_alone(bench, language, [train, test])?;
                let (number, list) = (
                    |it: &Value| it.as_f64().unwrap_or(0.0),
                    |key: &str| results[key].as_array().into_iter().flatten(),
                );
                for system in list("systems") {
                    if let Some(at) = SYSTEMS.iter().position(|&name| system["name"] == name) {
                        correct[at] += number(&system["test"]["correct"]);
                    }
                }
                for bin in list("reliability") {
                    let [count, confidence, accuracy] =
                        ["count", "confidence", "accuracy"].map(|key| number(&bin[key]));
                    excess[((confidence * 10.0) as usize).min(9)] +=
                        count * (confidence - accuracy);
                    total += count;
                }
            }
        }
        let [ensemble, single, paper] = correct.map(|count| 100.0 * count / total);
        let error = excess.map(f64::abs).iter().sum::<f64>() / total;
        let is_met = ensemble >= target.max(single) && error < MOST_CALIBRATION_ERROR;
        bench.misses += usize::from(!is_met);
        println!(
            "| {} | {ensemble:.1} | {single:.1} | {paper:.1} | {error:.3} | {}{target:.1} |",
            if labels == usize::MAX { "all".to_owned() } else { labels.to_string() },
            if is_met { "" } else { "**missed:** " }
        );
    }
    Ok(())
}

fn run_alone(bench: &Bench, language: &str, parts: [Vec<&Row>; 2]) -> Result<Value> {
    for (name, rows) in ["few.csv", "rest.csv"].into_iter().zip(parts) {
        let mut writer = csv::Writer::from_path(bench.folder().join(name))?;
        rows.into_iter().try_for_each(|row| writer.serialize(row))?;
        writer.flush()?;
    }
    let arguments = format!("run few.yaml --set language={language} --no-cache --out few --force");
    run(&mut bench.sensemble(&arguments))?;
    Ok(serde_json::from_slice(&fs::read(bench.folder().join("few/results.json"))?)?)
}
