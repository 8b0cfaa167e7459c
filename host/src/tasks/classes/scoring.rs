//! Turns an induction's rows into words, and scores it against any gold classes.

use std::cmp::Reverse;

use sensemble_api::{Word, wire};

use super::gold::{Gold, LeftOut, Scores};
use super::induction::{Induction, Step};
use super::metrics::{Findings, MetricFindings};
use super::results::{
    ClassResults, CorpusFacts, HierarchyNode, InducedClass, Iteration, MetricRow, Reference,
};
use super::tree::{Class, Node};
use crate::datasets::corpus::Corpus;
use crate::engine::{Member, Participants, Standing};
use crate::evaluation::Measure;
use crate::experiment::classes::Method;
use crate::plugins::{Failure, FailureKind, Rejected};
use crate::store::cache::{self, Key};

/// A corpus with some or all of its gold classes.
pub struct Scorer<'a> {
    corpus: &'a Corpus,
    entries: &'a [(Word, String)],
    gold: Option<Gold>,
}

impl<'a> Scorer<'a> {
    pub fn new(corpus: &'a Corpus, entries: &'a [(Word, String)]) -> Self {
        let mut labels = vec![None; corpus.counts.len()];
        entries.iter().for_each(|(word, name)| labels[word.index()] = Some(name.as_str()));
        let of_rows =
            Vec::from_iter(corpus.text.candidates.iter().map(|word| labels[word.index()]));
        let gold = (!entries.is_empty()).then(|| Gold::new(&of_rows, labels.into_iter().flatten()));
        Self { corpus, entries, gold }
    }

    /// The gold words with their classes, in the order in which they are left out.
    pub fn gold_words(&self) -> Vec<(&'a str, &'a str)> {
        let text = &self.corpus.text;
        let spelt = |(word, name): &'a (Word, String)| (&*text.spellings[word.index()], &**name);
        let mut words = Vec::from_iter(self.entries.iter().map(spelt));
        words.sort_by_cached_key(|&(word, name)| self.corpus.row(word).ok_or(name));
        words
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

    fn left_out(&self, classes: &[Class]) -> LeftOut {
        self.gold.as_ref().map(|gold| gold.left_out(classes)).unwrap_or_default()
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

    fn class(&self, method: Method, induction: &Induction, node: usize) -> InducedClass {
        let mut rows = induction.tree.members(node);
        let matched = self.gold.as_ref().and_then(|gold| Some((gold, gold.matching(&rows)?.0)));
        let is_stray =
            |&row: &usize| matched.is_some_and(|(gold, class)| gold.class_of[row] != Some(class));
        let strays = self.spell(rows.iter().copied().filter(is_stray).collect());
        let fit = |&row: &usize| (induction.fits[row] * 1e3).round() / 1e3;
        rows.sort_by_key(|&row| Reverse(self.corpus.count(row)));
        let name = self.corpus.spelling(rows[0]).to_owned();
        if method == Method::Graph {
            rows.sort_by(|a, b| fit(b).total_cmp(&fit(a)));
        }
        InducedClass {
            name,
            node,
            members: rows.iter().map(|&row| self.corpus.spelling(row).to_owned()).collect(),
            counts: rows.iter().map(|&row| self.corpus.count(row)).collect(),
            fits: rows.iter().map(fit).collect(),
            gold: matched.map(|(gold, class)| gold.names[class].clone()),
            strays,
        }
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
            let of_paper = self.left_out(paper.classes());
            Some(Reference {
                metrics: participants.reference.iter().map(|member| member.name.clone()).collect(),
                scores: self.scores(classes)?,
                left_out: self.left_out(classes),
                paper: self.iterations(paper, true),
                paper_ari_without_each: of_paper.ari_without_each,
                paper_class_f1_without_each: of_paper.class_f1_without_each,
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
            measure: Measure::ClassF1,
            encoders: Vec::new(),
            corpus: self.facts(corpus_hash),
            notes: self.corpus.notes.iter().cloned().chain(notes).collect(),
            scores: self.scores(induction.classes()),
            left_out: self.left_out(induction.classes()),
            gold_candidates: self.gold_candidates(),
            iterations,
            stopped: induction.stopped.map(str::to_owned),
            classes: induction
                .best
                .iter()
                .map(|&node| self.class(method, induction, node))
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
            left_out: alone.map(|alone| self.left_out(alone.classes())).unwrap_or_default(),
            contribution: joined
                .zip(reference)
                .and_then(|(joined, before)| Some(joined.class_f1? - before.scores.class_f1?)),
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
            gold_classes: self.gold.as_ref().map_or(0, |gold| gold.names.len()),
            gold_missing: *gold_missing,
        }
    }
}

/// Its log is the compiler's whole message.
fn rejected_row(file: &Rejected) -> MetricRow {
    let failure = Some(Failure::new(FailureKind::Load, file));
    MetricRow { name: file.name.clone(), failure, log: file.to_string(), ..MetricRow::default() }
}
