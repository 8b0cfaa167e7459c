//! Turns an induction's rows into words, and scores it against any gold classes.

use std::cmp::Reverse;

use sensemble_api::{Word, wire};

use super::gold::{Gold, Scores};
use super::induction::{Induction, Step};
use super::metrics::{Findings, MetricFindings};
use super::results::{
    ClassResults, CorpusFacts, HierarchyNode, InducedClass, Iteration, MetricRow, Reference,
};
use super::tree::{Class, Node};
use crate::datasets::corpus::Corpus;
use crate::engine::{Member, Participants, Standing};
use crate::experiment::classes::Method;
use crate::plugins::{Failure, FailureKind, Rejected};
use crate::store::cache::{self, Key};

/// A corpus with some or all of its gold classes.
pub struct Scorer<'a> {
    corpus: &'a Corpus,
    entries: &'a [(Word, String)],
    gold: Option<Gold>,
    gold_names: Vec<&'a str>,
}

impl<'a> Scorer<'a> {
    pub fn new(corpus: &'a Corpus, entries: &'a [(Word, String)]) -> Self {
        let mut gold_names: Vec<&str> = entries.iter().map(|(_, name)| name.as_str()).collect();
        gold_names.sort_unstable();
        gold_names.dedup();
        let gold = (!entries.is_empty()).then(|| {
            let (mut class_of, mut sizes) =
                (vec![None; corpus.counts.len()], vec![0; gold_names.len()]);
            for (word, name) in entries {
                let class = gold_names.partition_point(|other| *other < name.as_str());
                class_of[word.index()] = Some(class);
                sizes[class] += 1;
            }
            let candidates = corpus.text.candidates.iter();
            Gold { class_of: candidates.map(|word| class_of[word.index()]).collect(), sizes }
        });
        Self { corpus, entries, gold, gold_names }
    }

    fn iterations(&self, induction: &Induction, with_terminal: bool) -> Vec<Iteration> {
        let describe = |(iteration, step): (usize, &Step)| Iteration {
            iteration,
            classes: step.classes.len(),
            words: step.classes.iter().map(Vec::len).sum(),
            weights: step.weights.clone(),
            scores: self.scores(&step.classes),
            terminal: with_terminal
                .then(|| self.scores(&induction.tree.terminal(iteration)))
                .flatten(),
        };
        (1..).zip(&induction.steps).map(describe).collect()
    }

    fn scores(&self, classes: &[Class]) -> Option<Scores> {
        self.gold.as_ref().map(|gold| gold.score(classes))
    }

    fn ari_without_each(&self, classes: &[Class]) -> Vec<f64> {
        self.gold.as_ref().map_or(Vec::new(), |gold| gold.ari_without_each(classes))
    }

    fn gold_candidates(&self) -> Vec<String> {
        let classes = self.gold.iter().flat_map(|gold| gold.class_of.iter().enumerate());
        let rows = classes.filter(|(_, class)| class.is_some());
        rows.map(|(row, _)| self.corpus.spelling(row).to_owned()).collect()
    }

    /// Spells rows, commonest first.
    fn spell(&self, mut rows: Class) -> Vec<String> {
        rows.sort_by_key(|&row| (Reverse(self.corpus.count(row)), row));
        rows.into_iter().map(|row| self.corpus.spelling(row).to_owned()).collect()
    }

    fn class(&self, node: usize, rows: Class) -> InducedClass {
        let matched = self.gold.as_ref().and_then(|gold| Some((gold, gold.matching(&rows)?.0)));
        let is_stray =
            |&row: &usize| matched.is_some_and(|(gold, class)| gold.class_of[row] != Some(class));
        let strays = self.spell(rows.iter().copied().filter(is_stray).collect());
        let members = self.spell(rows);
        let gold = matched.map(|(_, class)| self.gold_names[class].to_owned());
        InducedClass { name: members[0].clone(), node, members, gold, strays }
    }

    pub fn results(
        &self,
        method: Method,
        participants: &Participants,
        found: &Findings,
        corpus_hash: Key,
    ) -> ClassResults {
        let (induction, members) =
            (&found.ensemble, participants.members.iter().zip(&found.metrics));
        let reference = found.reference.as_ref().and_then(|(classes, paper)| {
            Some(Reference {
                metrics: participants.reference.iter().map(|member| member.name.clone()).collect(),
                scores: self.scores(classes)?,
                ari_without_each: self.ari_without_each(classes),
                paper: self.iterations(paper, true),
                paper_ari_without_each: self.ari_without_each(paper.classes()),
            })
        });
        let rows =
            members.clone().map(|(member, own)| self.row(method, member, own, reference.as_ref()));
        let mut rows = Vec::from_iter(rows.chain(participants.rejected.iter().map(rejected_row)));
        let mut iterations = self.iterations(induction, method == Method::Paper);
        // The method knew only the metrics that it combined.
        for iteration in &mut iterations {
            let mut known = std::mem::take(&mut iteration.weights).into_iter();
            for row in &mut rows {
                let is_combined = row.failure.is_none()
                    && row.plugin.as_ref().is_some_and(|it| it.standing != Standing::ForComparison);
                row.weight = is_combined.then(|| known.next()).flatten().unwrap_or(0.0);
                iteration.weights.push(row.weight);
            }
        }
        let node = |node: &Node| HierarchyNode {
            words: self.spell(node.words.clone()),
            children: node.children.clone(),
            iteration: node.iteration,
            similarity: node.similarity,
        };
        let notes = members.flat_map(|(member, own)| own.outcome.notes(&member.name));
        ClassResults {
            method,
            corpus: self.facts(corpus_hash),
            notes: self.corpus.notes.iter().cloned().chain(notes).collect(),
            scores: self.scores(induction.classes()),
            ari_without_each: self.ari_without_each(induction.classes()),
            gold_candidates: self.gold_candidates(),
            iterations,
            stopped: induction.stopped.map(str::to_owned),
            classes: induction
                .best
                .iter()
                .map(|&node| self.class(node, induction.tree.members(node)))
                .collect(),
            hierarchy: induction.tree.0.iter().map(node).collect(),
            metrics: rows,
            reference,
        }
    }

    fn row(
        &self,
        method: Method,
        member: &Member,
        found: &MetricFindings,
        reference: Option<&Reference>,
    ) -> MetricRow {
        let (outcome, alone) = (&found.outcome, found.alone.as_ref());
        let joined = found.with_reference.as_ref().and_then(|classes| self.scores(classes));
        MetricRow {
            name: member.name.clone(),
            plugin: Some(member.record()),
            weight: 0.0,
            evidence: found.weight.map(|weight| weight.evidence),
            copies: found.weight.map(|weight| weight.copies),
            scores: alone.and_then(|alone| self.scores(alone.classes())),
            ari_without_each: alone
                .map_or(Vec::new(), |alone| self.ari_without_each(alone.classes())),
            contribution: joined
                .zip(reference)
                .map(|(joined, before)| joined.ari - before.scores.ari),
            alone: alone
                .filter(|_| method == Method::Paper)
                .map_or(Vec::new(), |alone| self.iterations(alone, true)),
            seconds: outcome.cost.seconds,
            peak_memory_mb: outcome.cost.memory_mb,
            failure: outcome.faults.first().map(|fault| fault.failure.clone()),
            log: outcome.log.clone(),
        }
    }

    fn facts(&self, corpus_hash: Key) -> CorpusFacts {
        let Corpus { counts, gold_missing, .. } = self.corpus;
        let entries: Vec<_> =
            self.entries.iter().map(|(word, class)| (word.index(), class)).collect();
        CorpusFacts {
            hash: cache::key(&[corpus_hash.as_bytes(), &wire::encode(&entries)]).to_string(),
            tokens: counts[1..].iter().sum(),
            lines: counts[0],
            vocabulary: counts.len() - 1,
            candidates: self.corpus.text.candidates.len(),
            gold_words: entries.len(),
            gold_classes: self.gold_names.len(),
            gold_missing: *gold_missing,
        }
    }
}

/// Its log is the compiler's whole message.
fn rejected_row(file: &Rejected) -> MetricRow {
    let failure = Some(Failure::new(FailureKind::Load, file));
    MetricRow { name: file.name.clone(), failure, log: file.to_string(), ..MetricRow::default() }
}
