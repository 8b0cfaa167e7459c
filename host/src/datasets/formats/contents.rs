//! What the readers of all formats find, and the checks that take all the files of a set.

use std::collections::BTreeSet;
use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::likeness;
use crate::datasets::draft::Draft;
use crate::datasets::faults::Fault;
use crate::text::note;

pub const FORMATS: &str = "sensemble reads XML (SENSEVAL's lexical samples, Raganato's all-words \
    corpora and SemCor, also in a zip), tables with the \
    columns word, sense and text (CSV, TSV, JSON or a workbook), folders of those, and \
    CoarseWSD-20 folders";
/// What other tools put between senses.
const SEPARATORS: [char; 3] = ['#', ';', ','];
/// What people put between senses, but as often inside one.
const DOUBTFUL_SEPARATORS: [char; 3] = ['/', '+', '&'];

/// What a reader found.
#[derive(Default)]
pub struct Contents {
    pub drafts: Vec<Draft>,
    /// The language as the file names it.
    pub language: Option<String>,
    pub notes: Vec<String>,
    pub files: Vec<PathBuf>,
}

impl Contents {
    /// Joins parts that were read in parallel. The error is that of the first that failed.
    pub fn concat(parts: Vec<anyhow::Result<Self>>) -> anyhow::Result<Self> {
        parts.into_iter().try_fold(Self::default(), |mut all, part| {
            let part = part?;
            all.drafts.extend(part.drafts);
            all.notes.extend(part.notes);
            all.files.extend(part.files);
            Ok(Self { language: all.language.or(part.language), ..all })
        })
    }

    /// Numbers the rows that have no id, and rejects those that clash with others.
    pub fn finish(mut self) -> Self {
        let mut counts = FxHashMap::<String, usize>::default();
        for instance in self.drafts.iter_mut().map(|draft| &mut draft.instance) {
            let count = counts.entry(instance.lexelt.clone()).or_default();
            *count += 1;
            if instance.id.is_empty() && !instance.lexelt.is_empty() {
                instance.id = format!("{}.{count}", instance.lexelt);
            }
        }
        let (joined, note) = self.joined_senses();
        for (at, fault) in self.repeated_ids().into_iter().chain(joined) {
            self.drafts[at].reject(fault);
        }
        self.notes.extend(note.into_iter().chain(likeness::check(&mut self.drafts)));
        self
    }

    fn repeated_ids(&self) -> Vec<(usize, Fault)> {
        let mut seen = FxHashMap::default();
        let named = self.drafts.iter().enumerate().filter(|(_, d)| !d.instance.lexelt.is_empty());
        let repeated = named.filter_map(|(at, Draft { instance, place, .. })| {
            let first = seen.insert((&instance.lexelt, &instance.id), place)?;
            let fault =
                format!("this id occurs twice, also at {first}; give each instance its own");
            Some((at, Fault::new(fault)))
        });
        repeated.collect()
    }

    /// The rows with a sense such as `a#b`, where the word also has the senses `a` and `b`, and
    /// a note on the senses that only may be several.
    fn joined_senses(&self) -> (Vec<(usize, Fault)>, Option<String>) {
        fn senses(draft: &Draft) -> impl Iterator<Item = (&str, &str)> {
            draft.instance.senses.iter().map(|sense| (&*draft.instance.lexelt, &**sense))
        }
        let known: FxHashSet<_> = self.drafts.iter().flat_map(senses).collect();
        let (mut faults, mut doubtful) = (Vec::new(), BTreeSet::new());
        for (at, draft) in self.drafts.iter().enumerate().filter(|(_, d)| d.has_plain_senses) {
            for (word, sense) in senses(draft) {
                let is_known = |part: &str| {
                    let part = part.trim_matches([' ', '[', ']', '{', '}']);
                    part != sense && known.contains(&(word, part))
                };
                if sense.split(SEPARATORS).all(is_known) {
                    let fault = format!(
                        "{sense:?} may be a list of senses or one sense; \
                         part senses with `|`, or write [{sense:?}] for one of that name"
                    );
                    faults.push((at, Fault::new(fault)));
                } else if sense.split(SEPARATORS).any(is_known)
                    || sense.split(DOUBTFUL_SEPARATORS).all(is_known)
                {
                    doubtful.insert(sense);
                }
            }
        }
        let title =
            "Senses that hold another, and are each read as one sense, since only `|` parts senses";
        (faults, note(title, doubtful.into_iter()))
    }
}
