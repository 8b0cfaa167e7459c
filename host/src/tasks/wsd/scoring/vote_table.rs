//! Every system's vote on every instance, beside the right senses.

use serde::{Deserialize, Serialize};

use crate::evaluation::Estimate;
use crate::tasks::wsd::data::InventorySense;

/// A lexelt and every sense that it has in training or test data, sorted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Inventory {
    pub lexelt: String,
    pub senses: Vec<String>,
}

impl Inventory {
    pub fn number(&self, sense: &str) -> InventorySense {
        InventorySense(self.senses.partition_point(|other| other.as_str() < sense) as u32)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// Its position in the sample.
    pub instance: usize,
    pub id: String,
    /// The position of its lexelt's [`Inventory`], which numbers the senses here.
    pub lexelt: usize,
    /// Empty if it has no label.
    pub gold: Vec<InventorySense>,
}

impl Item {
    pub fn accepts(&self, vote: InventorySense) -> bool {
        self.gold.contains(&vote)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct VoteTable {
    /// In the order of the sample.
    pub items: Vec<Item>,
    /// For each system, for each item: a sense, or [`InventorySense::NONE`].
    pub votes: Vec<Vec<InventorySense>>,
}

/// Figures over the labelled items. An unanswered one is wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub correct: usize,
    pub attempted: usize,
    pub total: usize,
    /// Fine-grained, from 0 to 1.
    pub accuracy: f64,
    /// The mean of the lexelts' accuracies.
    pub mean_over_words: f64,
    /// The mean over lexelts of the mean F1 of their senses.
    pub macro_f1: f64,
}

impl Score {
    /// The accuracy with its 95% interval.
    pub fn interval(&self) -> Estimate {
        Estimate::proportion(self.correct, self.total)
    }
}

#[derive(Clone, Copy, Default)]
struct SenseCounts {
    right: usize,
    gold: usize,
    voted: usize,
}

impl VoteTable {
    /// The labelled items' positions, for each of so many lexelts.
    pub fn rows_by_lexelt(&self, lexelts: usize) -> Vec<Vec<usize>> {
        let mut rows = vec![Vec::new(); lexelts];
        for (row, item) in self.items.iter().enumerate().filter(|(_, item)| !item.gold.is_empty()) {
            rows[item.lexelt].push(row);
        }
        rows
    }

    pub fn rows_of(&self, instances: &[usize]) -> Vec<usize> {
        let row = |&instance: &usize| self.items.partition_point(|item| item.instance < instance);
        instances.iter().map(row).collect()
    }

    /// The votes of a system that has answered nothing.
    pub fn blank_column(&self) -> Vec<InventorySense> {
        vec![InventorySense::NONE; self.items.len()]
    }

    pub fn labelled_rows(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.items.len()).filter(|&row| !self.items[row].gold.is_empty())
    }

    /// The same items with no votes, and with only some of their labels.
    pub fn labelled_where(&self, is_kept: impl Fn(usize, &Item) -> bool) -> Self {
        let mut items = self.items.clone();
        for (row, item) in items.iter_mut().enumerate() {
            if !is_kept(row, item) {
                item.gold.clear();
            }
        }
        Self { items, votes: Vec::new() }
    }

    /// Whether the vote on each labelled item is right.
    pub fn hits(&self, votes: &[InventorySense]) -> Vec<bool> {
        let labelled = self.items.iter().zip(votes).filter(|(item, _)| !item.gold.is_empty());
        labelled.map(|(item, &vote)| item.accepts(vote)).collect()
    }

    /// Scores a vote for each item. There is no score if no item has a label.
    pub fn score(&self, votes: &[InventorySense], inventories: &[Inventory]) -> Option<Score> {
        let blank = |inventory: &Inventory| vec![SenseCounts::default(); inventory.senses.len()];
        let mut lexelts: Vec<Vec<SenseCounts>> = inventories.iter().map(blank).collect();
        for (item, &vote) in self.items.iter().zip(votes).filter(|(item, _)| !item.gold.is_empty())
        {
            let senses = &mut lexelts[item.lexelt];
            // Of several right senses, the one that was voted for is the gold one.
            let gold = if item.accepts(vote) { vote } else { item.gold[0] };
            senses[gold.index()].gold += 1;
            senses[gold.index()].right += usize::from(vote == gold);
            senses.get_mut(vote.index()).into_iter().for_each(|sense| sense.voted += 1);
        }
        lexelts.iter_mut().for_each(|senses| senses.retain(|sense| sense.gold + sense.voted > 0));
        lexelts.retain(|senses| !senses.is_empty());

        let mut score = Score::default();
        for senses in &lexelts {
            let sum = |count: fn(&SenseCounts) -> usize| senses.iter().map(count).sum::<usize>();
            let (correct, total) = (sum(|sense| sense.right), sum(|sense| sense.gold));
            let f1 = senses
                .iter()
                .map(|sense| 2.0 * sense.right as f64 / (sense.gold + sense.voted) as f64);
            score.correct += correct;
            score.total += total;
            score.attempted += sum(|sense| sense.voted);
            score.mean_over_words += correct as f64 / total as f64 / lexelts.len() as f64;
            score.macro_f1 += f1.sum::<f64>() / (senses.len() * lexelts.len()) as f64;
        }
        (score.total > 0)
            .then(|| Score { accuracy: score.correct as f64 / score.total as f64, ..score })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn senses(numbers: &[u32]) -> Vec<InventorySense> {
        numbers.iter().copied().map(InventorySense).collect()
    }

    fn table(gold: &[(usize, &[u32])]) -> VoteTable {
        let item = |&(lexelt, gold): &(usize, &[u32])| Item {
            instance: 0,
            id: String::new(),
            lexelt,
            gold: senses(gold),
        };
        VoteTable { items: gold.iter().map(item).collect(), votes: Vec::new() }
    }

    #[test]
    fn scores_match_values_worked_out_by_hand() {
        let inventories =
            vec![Inventory { lexelt: String::new(), senses: vec![String::new(); 3] }; 2];
        let table = table(&[(0, &[0]), (0, &[0]), (0, &[1]), (0, &[]), (1, &[0, 1]), (1, &[1])]);
        let score = table.score(&senses(&[0, 1, 1, 2, 1, u32::MAX]), &inventories).unwrap();
        assert_eq!((score.correct, score.attempted, score.total), (3, 4, 5));
        assert!((score.mean_over_words - (2.0 / 3.0 + 0.5) / 2.0).abs() < 1e-12);
        // Each sense that occurs has one right answer, and three gold or voted ones in all.
        assert!((score.macro_f1 - 2.0 / 3.0).abs() < 1e-12);
    }

    #[test]
    fn independence_is_the_share_of_errors_that_only_one_makes() {
        let table = table(&[(0, &[0_u32] as &[u32]); 5]);
        let [first, second] = [[1, 1, 1, 0, 0], [2, 0, 0, 1, 0]].map(|it| table.hits(&senses(&it)));
        assert_eq!(crate::evaluation::Contingency::of(&first, &second).independence(), 0.75);
    }
}
