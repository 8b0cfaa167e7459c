//! The cosine of the bags of words around two words: equation 1 of Iosif et al. (2006).
//!
//! A narrow window finds words that play the same role, and a wide one words of the same topic.

mod sets;

use sensemble_api::metric::{Cosines, Merges, Occurrence, Sparse};
use sensemble_api::prelude::*;
use sensemble_toolkit::contexts::Contexts;
use sensemble_toolkit::cooccurrences::Cooccurrences;
use sets::Sets;

#[derive(Deserialize, Serialize)]
struct Window {
    /// How many words on each side are context.
    size: usize,
    counts: Counts,
    /// Whether the window reads on past the end of a line.
    cross_lines: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Counts {
    /// Whether a word was ever seen in the window.
    Binary,
    /// How often it was.
    Frequency,
}

impl Default for Window {
    fn default() -> Self {
        Self { size: 3, counts: Counts::Frequency, cross_lines: false }
    }
}

enum Table {
    Binary(Sets),
    Frequency(Cooccurrences, Cosines),
}

impl Window {
    /// Calls `visit` with each word in the window around one occurrence.
    fn visit(&self, at: Occurrence, visit: impl FnMut(Word)) {
        if self.cross_lines {
            at.window_across_lines(self.size).for_each(visit);
        } else {
            at.window(self.size).for_each(visit);
        }
    }
}

fn vectors(corpus: &Corpus, counts: &Cooccurrences) -> Vec<Sparse> {
    corpus.candidates().iter().map(|&word| counts.of(word).clone()).collect()
}

impl RowMetric for Window {
    type Table = Table;

    fn prepare(&self, corpus: &Corpus) -> Table {
        match self.counts {
            Counts::Binary => Table::Binary(Sets::new(corpus, |word, set| {
                for at in corpus.occurrences(word) {
                    self.visit(at, |context| set.insert(context));
                }
            })),
            Counts::Frequency => {
                let counts = Cooccurrences::new(corpus, |at, tally| {
                    self.visit(at, |context| tally.add(context.index()));
                });
                let cosines = Cosines::to_update(corpus, vectors(corpus, &counts));
                Table::Frequency(counts, cosines)
            }
        }
    }

    fn fill_row(&self, table: &Table, row: usize, out: &mut [f64]) {
        match table {
            Table::Binary(sets) => sets.fill_row(row, out),
            Table::Frequency(_, cosines) => cosines.fill_row(row, out),
        }
    }

    fn update(&self, table: &mut Table, corpus: &Corpus, merges: &Merges) {
        match table {
            Table::Binary(sets) => sets.update(merges),
            Table::Frequency(counts, cosines) => {
                counts.merge(merges);
                cosines.update_sparse(merges, vectors(corpus, counts));
            }
        }
    }

    fn validate(&self) -> Result<(), String> {
        Contexts::Bag(self.size).validate()
    }
}

export_metric!("window", Window);

#[cfg(test)]
mod tests {
    use sensemble_api::testing::{similarity, similarity_after_merging};

    use super::*;

    fn window(size: usize, counts: Counts, cross_lines: bool) -> Window {
        Window { size, counts, cross_lines }
    }

    #[test]
    fn cosines_match_values_worked_by_hand() {
        // Within lines a has x twice and y once, and b has x and z. Across them, b also has y.
        let text = "x a\nx a y\nb x\nz b";
        let of = |window| similarity(&window, text, "a", "b");
        assert!((of(window(1, Counts::Frequency, false)) - 2.0 / 10_f64.sqrt()).abs() < 1e-12);
        assert!((of(window(1, Counts::Binary, false)) - 0.5).abs() < 1e-12);
        assert!((of(window(1, Counts::Binary, true)) - 2.0 / 6_f64.sqrt()).abs() < 1e-12);
    }

    #[test]
    fn updating_after_merges_equals_counting_again() {
        let mut random = fastrand::Rng::with_seed(1);
        let word = |at| format!("w{}{}", random.u8(10..99), if at % 7 == 6 { '\n' } else { ' ' });
        let text: String = (0..1200).map(word).collect();
        let parsed = text.replace("w50", "w20").replace("w98", "w20").replace("w20", "w10");
        let classes: [&[&str]; 2] = [&["w20", "w50", "w98"], &["w10", "w20"]];
        for window in [window(2, Counts::Frequency, false), window(4, Counts::Binary, true)] {
            for (a, b) in (11..20).flat_map(|a| [(a, 10), (10, a + 40), (a, a + 78)]) {
                let (a, b) = (format!("w{a}"), format!("w{b}"));
                let updated = similarity_after_merging(&window, &text, &classes, &a, &b);
                assert!((updated - similarity(&window, &parsed, &a, &b)).abs() < 1e-12, "{a} {b}");
            }
        }
    }
}
