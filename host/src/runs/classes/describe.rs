//! Turns an induction's rows into words, and scores it against any gold classes.

use std::cmp::Reverse;

use sensemble_api::wire;

use super::{CorpusFacts, Figures, HierarchyNode, InducedClass, Iteration, Outcome};
use crate::classes::evaluate::Gold;
use crate::classes::{Class, Induction, Step};
use crate::data::corpus::Corpus;
use crate::experiment::classes::Method;
use crate::runs::cache::{self, Key};

/// A corpus with its gold classes, which only scoring reads.
pub struct Judged<'a> {
    pub corpus: &'a Corpus,
    pub gold: Option<Gold>,
    gold_names: Vec<&'a str>,
}

impl<'a> Judged<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        let mut gold_names: Vec<&str> =
            corpus.gold.iter().flatten().map(|(_, name)| name.as_str()).collect();
        gold_names.sort_unstable();
        gold_names.dedup();
        let gold = corpus.gold.as_ref().map(|entries| {
            let (mut class_of, mut sizes) =
                (vec![None; corpus.counts.len()], vec![0; gold_names.len()]);
            for (word, name) in entries {
                let class = gold_names.partition_point(|other| *other < name.as_str());
                class_of[word.index()] = Some(class);
                sizes[class] += 1;
            }
            Gold {
                class_of: corpus
                    .text
                    .candidates
                    .iter()
                    .map(|word| class_of[word.index()])
                    .collect(),
                sizes,
            }
        });
        Self { corpus, gold, gold_names }
    }

    pub fn candidates(&self) -> usize {
        self.corpus.text.candidates.len()
    }

    pub fn iterations(&self, induction: &Induction, with_terminal: bool) -> Vec<Iteration> {
        let describe = |(iteration, step): (usize, &Step)| Iteration {
            iteration,
            classes: step.classes.len(),
            words: step.classes.iter().map(Vec::len).sum(),
            weights: step.weights.clone(),
            scores: self.gold.as_ref().map(|gold| gold.score(&step.classes)),
            terminal: self
                .gold
                .as_ref()
                .filter(|_| with_terminal)
                .map(|gold| gold.score(&induction.tree.terminal(step.nodes))),
        };
        (1..).zip(&induction.steps).map(describe).collect()
    }

    /// See [`Gold::ari_without_each`]. It is of an induction's last classes.
    pub fn ari_without_each(&self, induction: &Induction) -> Vec<f64> {
        let last = self.gold.as_ref().zip(induction.steps.last());
        last.map_or(Vec::new(), |(gold, step)| gold.ari_without_each(&step.classes))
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

    pub(super) fn figures(&self, method: Method, outcome: Outcome, corpus_hash: Key) -> Figures {
        let Outcome { induction, mut rows, reference, .. } = outcome;
        let mut iterations = self.iterations(&induction, method == Method::Paper);
        // The method knew only the metrics that worked.
        for iteration in &mut iterations {
            let mut known = std::mem::take(&mut iteration.weights).into_iter();
            for row in &mut rows {
                row.weight = row.is_combined().then(|| known.next()).flatten().unwrap_or(0.0);
                iteration.weights.push(row.weight);
            }
        }
        let classes = induction.steps.last().map_or(&[][..], |step| &step.classes);
        let node = |node: &crate::classes::Node| HierarchyNode {
            words: self.spell(node.words.clone()),
            children: node.children.clone(),
            iteration: node.iteration,
            similarity: node.similarity,
        };
        Figures {
            method,
            corpus: self.facts(corpus_hash),
            notes: self.corpus.notes.clone(),
            scores: self.gold.as_ref().map(|gold| gold.score(classes)),
            ari_without_each: self.ari_without_each(&induction),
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

    fn facts(&self, corpus_hash: Key) -> CorpusFacts {
        let Corpus { counts, gold, gold_missing, .. } = self.corpus;
        let entries: Vec<_> =
            gold.iter().flatten().map(|(word, class)| (word.index(), class)).collect();
        CorpusFacts {
            hash: cache::key(&[corpus_hash.as_bytes(), &wire::encode(&entries)]).to_string(),
            tokens: counts[1..].iter().sum(),
            lines: counts[0],
            vocabulary: counts.len() - 1,
            candidates: self.candidates(),
            gold_words: entries.len(),
            gold_classes: self.gold_names.len(),
            gold_missing: *gold_missing,
        }
    }
}
