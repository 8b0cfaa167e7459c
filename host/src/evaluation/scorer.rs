//! The SENSEVAL scorer.

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use crate::datasets::SenseMap;
use crate::datasets::key::{Key, answer_field, fields, is_sense_key};
use crate::input::lines::numbered_lines;

/// How finely senses are told apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Grain {
    /// Only the key's own senses are right
    #[default]
    Fine,
    /// Senses with the same root in the sense map are the same
    Coarse,
    /// A descendant of a key's sense is right, and an ancestor partly right
    Mixed,
}

/// What one answered sense earns, from 0 to 1, where `gold` holds the right ones.
pub fn credit(answer: &str, gold: &[String], grain: Grain, map: &SenseMap) -> f64 {
    let answer = answer_field(answer);
    let earned = |gold: &str| match grain {
        Grain::Fine => f64::from(answer == gold),
        Grain::Coarse => f64::from(map.root(&answer) == map.root(gold)),
        Grain::Mixed if map.lineage(&answer).any(|(ancestor, _)| ancestor == gold) => 1.0,
        Grain::Mixed => {
            let as_ancestor = map.lineage(gold).find(|&(ancestor, _)| ancestor == answer);
            as_ancestor.map_or(0.0, |(_, chance)| chance)
        }
    };
    gold.iter().map(|gold| earned(&answer_field(gold))).sum::<f64>().min(1.0)
}

/// One line of an answer file.
pub struct Answer {
    pub lexelt: String,
    pub id: String,
    /// Senses with weights that sum to at most 1.
    pub senses: Vec<(String, f64)>,
}

/// Parses lines of `word id sense[/weight]... [!! comment]`, which need no `word` before a
/// WordNet sense key. `file` names the text in errors.
pub fn parse_answers(text: &str, file: &str) -> Result<Vec<Answer>> {
    let mut answers = Vec::new();
    for (number, line) in numbered_lines(text) {
        let answer = |lexelt: &str, id: &str, senses| {
            let senses = weigh(senses).with_context(|| format!("{file}, line {number}"))?;
            anyhow::Ok(Answer { lexelt: lexelt.to_owned(), id: id.to_owned(), senses })
        };
        let fields = fields(line);
        match fields.as_slice() {
            [] => {}
            [id, senses @ ..] if senses.first().is_some_and(|it| is_sense_key(it)) => {
                answers.push(answer("", id, senses)?)
            }
            [lexelt, id, senses @ ..] => answers.push(answer(lexelt, id, senses)?),
            _ => bail!("{file}, line {number}: expected `word id sense`, with spaces between them"),
        }
    }
    Ok(answers)
}

fn weigh(fields: &[&str]) -> Result<Vec<(String, f64)>> {
    let mut senses = Vec::new();
    let mut all_weighted = true;
    for field in fields {
        let (sense, weight) = field.split_once('/').unwrap_or((field, ""));
        all_weighted &= !weight.is_empty();
        let weight = if weight.is_empty() { 1.0 } else { weight.parse().unwrap_or(f64::NAN) };
        ensure!(
            (0.0..1e300).contains(&weight),
            "{field:?} has no valid weight after its `/`; write a `/` inside a sense as `_`"
        );
        senses.push((sense.to_owned(), weight));
    }
    if !all_weighted {
        senses.iter_mut().for_each(|(_, weight)| *weight = 1.0);
    }
    // Weights that sum to less than 1 stay: the instance is partly attempted.
    let total = senses.iter().map(|(_, weight)| weight).sum::<f64>().max(1.0);
    senses.iter_mut().for_each(|(_, weight)| *weight /= total);
    Ok(senses)
}

/// The counts that precision and recall come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Score {
    pub correct: f64,
    pub attempted: f64,
    /// Instances in the key.
    pub total: usize,
    /// Answers for instances that the key lacks.
    pub unknown: usize,
    /// Answers for instances that an earlier line had answered.
    pub repeated: usize,
}

impl Score {
    pub fn precision(&self) -> f64 {
        if self.attempted > 0.0 { self.correct / self.attempted } else { 0.0 }
    }

    pub fn f1(&self) -> f64 {
        2.0 * self.correct / (self.attempted + self.total as f64).max(1.0)
    }

    pub fn recall(&self) -> f64 {
        self.correct / self.total.max(1) as f64
    }
}

/// Scores answers against a key. It is an error if they have no instance in common.
pub fn score(answers: &[Answer], key: &Key, grain: Grain, map: &SenseMap) -> Result<Score> {
    let first =
        answers.first().context("there are no answers; each line should be `word id sense`")?;
    let mut score = Score { total: key.entries().len(), ..Score::default() };
    let mut answered = vec![false; score.total];
    for answer in answers {
        let Some(at) = key.position(&answer.lexelt, &answer.id) else {
            score.unknown += 1;
            continue;
        };
        if std::mem::replace(&mut answered[at], true) {
            score.repeated += 1;
            continue;
        }
        for (sense, weight) in &answer.senses {
            score.attempted += weight;
            score.correct += weight * credit(sense, &key.entries()[at].senses, grain, map);
        }
    }
    ensure!(
        score.unknown < answers.len(),
        key.mismatch("the answer file", &first.lexelt, &first.id)
    );
    Ok(score)
}
