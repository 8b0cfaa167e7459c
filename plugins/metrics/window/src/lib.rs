//! The cosine of the bags of words around two words: equation 1 of Iosif et al. (2006).
//!
//! A narrow window finds words that play the same role, and a wide one words of the same topic.

mod sets;

use std::cell::RefCell;

use sensemble_api::metric::{Cosines, Merges};
use sensemble_api::prelude::*;
use sensemble_toolkit::contexts::{Contexts, Tally};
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
        Self {
            size: 3,
            counts: Counts::Frequency,
            cross_lines: false,
        }
    }
}

enum Table {
    Binary(Sets),
    Frequency(Cosines),
}

impl Window {
    /// Calls `visit` with each word in each window around `word`.
    fn visit(&self, corpus: &Corpus, word: Word, mut visit: impl FnMut(Word)) {
        for at in corpus.occurrences(word) {
            if self.cross_lines {
                at.window_across_lines(self.size).for_each(&mut visit);
            } else {
                at.window(self.size).for_each(&mut visit);
            }
        }
    }

    /// Gives the function from a word to its vector of counts.
    fn frequencies(&self, corpus: &Corpus) -> impl Fn(Word) -> Vector {
        // Counting in a table first means that each context word is hashed once.
        let tally = RefCell::new(Tally::default());
        move |word| {
            let (mut tally, mut vector) = (tally.borrow_mut(), Vector::default());
            self.visit(corpus, word, |context| tally.add(context.index()));
            for (context, count) in tally.take() {
                vector.add(context, count);
            }
            vector
        }
    }
}

impl RowMetric for Window {
    type Table = Table;

    fn prepare(&self, corpus: &Corpus) -> Table {
        match self.counts {
            Counts::Binary => Table::Binary(Sets::new(corpus, |word, set| {
                self.visit(corpus, word, |context| set.insert(context));
            })),
            Counts::Frequency => {
                Table::Frequency(Cosines::new(corpus, self.frequencies(corpus)))
            }
        }
    }

    fn fill_row(&self, table: &Table, row: usize, out: &mut [f64]) {
        match table {
            Table::Binary(sets) => sets.fill_row(row, out),
            Table::Frequency(cosines) => cosines.fill_row(row, out),
        }
    }

    fn update(&self, table: &mut Table, corpus: &Corpus, merges: &Merges) {
        match table {
            Table::Binary(sets) => sets.update(merges),
            Table::Frequency(cosines) => {
                cosines.update(corpus, merges, self.frequencies(corpus))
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
        Window {
            size,
            counts,
            cross_lines,
        }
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
        let word = |at| {
            format!(
                "w{}{}",
                random.u8(10..99),
                if at % 7 == 6 { '\n' } else { ' ' }
            )
        };
        let text: String = (0..1200).map(word).collect();
        let parsed = text
            .replace("w50", "w20")
            .replace("w98", "w20")
            .replace("w20", "w10");
        let classes: [&[&str]; 2] = [&["w20", "w50", "w98"], &["w10", "w20"]];
        for window in [
            window(2, Counts::Frequency, false),
            window(4, Counts::Binary, true),
        ] {
            for (a, b) in (11..20).flat_map(|a| [(a, 10), (10, a + 40), (a, a + 78)]) {
                let (a, b) = (format!("w{a}"), format!("w{b}"));
                let updated = similarity_after_merging(&window, &text, &classes, &a, &b);
                assert!(
                    (updated - similarity(&window, &parsed, &a, &b)).abs() < 1e-12,
                    "{a} {b}"
                );
            }
        }
    }
}
