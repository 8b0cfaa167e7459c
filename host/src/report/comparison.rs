//! Writes a comparison for the terminal.

use super::table::{Cell, Column, Table, p_value};
use crate::evaluation::{Comparison, Difference, Example, Measure, WordShare};
use crate::text::{counted, one_line, plain_text};

/// In each system's favour.
const SHOWN_WORDS: usize = 5;
const SIDES: [&str; 2] = ["A", "B"];

impl Comparison {
    pub fn to_terminal(&self) -> String {
        let mut parts = vec![self.scores_table().to_terminal(), self.verdict()];
        let words = self.words_table();
        if !words.rows.is_empty() {
            parts.push(format!(
                "The words that account for most of {}:\n{}",
                if self.held_out.is_some() { "the gap on the test set" } else { "it" },
                words.to_terminal()
            ));
        }
        for examples in self.examples.chunk_by(|a, b| a.winner == b.winner) {
            let heading = format!("Only {} is right:\n", self.systems[examples[0].winner]);
            parts.push(heading + &String::from_iter(examples.iter().map(example)));
        }
        parts.push(format!("{}\n", self.note));
        plain_text(&parts.join("\n"))
    }

    fn scores_table(&self) -> Table {
        let columns = vec![
            Column::text("", ""),
            Column::text("system", ""),
            Measure::HeldOutAccuracy.column(),
            self.measure.column(),
        ];
        let line = |side: usize| {
            vec![
                Cell::text(SIDES[side]),
                Cell::text(&self.systems[side]),
                self.measure.cell(self.held_out_scores.map(|scores| scores[side])),
                self.measure.cell(Some(self.scores[side])),
            ]
        };
        Table::new(columns, [0, 1].map(line))
    }

    fn verdict(&self) -> String {
        let show = |value| self.measure.show_signed(value);
        let gap = |Difference { gain, p }| {
            format!(
                "{} (95% interval {} to {}, {})",
                show(gain.value),
                show(gain.low),
                show(gain.high),
                p_value(p)
            )
        };
        let verdict = |difference: Difference| match (
            difference.is_significant(),
            difference.gain.value > 0.0,
        ) {
            (false, _) => "They tie: the gap could be chance.".to_owned(),
            (true, is_first) => format!("{} is better.", self.systems[usize::from(!is_first)]),
        };
        let mut text = self.held_out.map_or(String::new(), |held_out| {
            format!(
                "On held-out training instances, which are the ones to choose by:\n{}\nA minus B is {}.\n\nOn the test set:\n",
                verdict(held_out),
                gap(held_out)
            )
        });
        text += &format!("{}\n", verdict(self.difference));
        let items = counted(
            self.items,
            if self.measure.is_of_classes() { "gold word" } else { "instance" },
        );
        text += &format!("A minus B is {} on {items}.\n", gap(self.difference));
        text.extend(self.counts.map(|counts| {
            format!("Only A is right on {}, and only B on {}.\n", counts.wins, counts.losses)
        }));
        text
    }

    fn words_table(&self) -> Table {
        let for_first = self.words.iter().take(SHOWN_WORDS).filter(|word| word.gain > 0.0);
        let last = &self.words[self.words.len().saturating_sub(SHOWN_WORDS)..];
        let for_second = last.iter().filter(|word| word.gain < 0.0);
        let mut columns = vec![Column::text("word", "")];
        columns.extend(
            ["instances", "only A", "only B", "part of the gap"]
                .map(|name| Column::number(name, "")),
        );
        let line = |word: &WordShare| {
            let counts = word
                .counts
                .map(|counts| [counts.total, counts.wins, counts.losses].map(Cell::count));
            let gain = match self.measure.is_of_classes() {
                true => format!("{:+.4}", word.gain),
                false => format!("{:+.2}", 100.0 * word.gain),
            };
            [&[Cell::text(&word.word)], &counts.unwrap_or_default()[..], &[Cell::text(gain)]]
                .concat()
        };
        Table::new(columns, for_first.chain(for_second).map(line))
    }
}

fn example(example: &Example) -> String {
    let [a, b] = example.answers.each_ref().map(|answer| answer.as_deref().unwrap_or("nothing"));
    let heading = format!("{} {}: A says {a}, B says {b}", example.word, example.id);
    let text = example.text.as_ref().map(|text| format!("    {}\n", one_line(text, 400)));
    format!("  {}\n{}", one_line(&heading, 400), text.unwrap_or_default())
}
