//! Lesk's algorithm in a latent space (Basile et al. 2014), where `trout` is near `fish` although
//! no definition has both. The space is induced from the dictionary and the training text.

mod space;

use std::cell::OnceCell;
use std::rc::Rc;

use sensemble_api::prelude::*;
use sensemble_toolkit::check;
use sensemble_toolkit::dictionary::{Bags, cosines, sum};
use sensemble_toolkit::encoded::dot;

/// A meaning's vector takes in its relatives' this many times.
const STEPS: usize = 2;
/// What those weigh each time, beside its own.
const OF_RELATIVES: f32 = 0.8;
/// All of a word's senses are like the word, which says nothing. This much of that is taken out.
const OF_WORD: f32 = 0.8;
/// The most labelled examples that join a sense's vector, and what very many would weigh.
const MOST_EXAMPLES: usize = 10;
const OF_EXAMPLES: f32 = 1.4;
/// Turns a cosine into the logarithm of odds.
const SCALE: f32 = 3.0;

#[derive(Serialize, Deserialize)]
struct LatentLesk {
    /// The size of a word's vector.
    dimensions: usize,
}

impl Default for LatentLesk {
    fn default() -> Self {
        Self { dimensions: 256 }
    }
}

/// The vectors of stems, and those of meanings, which are worked out when they are first wanted.
struct Space {
    bags: Rc<Bags>,
    stems: Vec<Vec<f32>>,
    /// The senses of each stem that is too rare to have a vector, and their mean.
    rare: Vec<(Vec<SenseEntry>, OnceCell<Vec<f32>>)>,
    /// For each synset, after each number of steps.
    meanings: Vec<[OnceCell<Vec<f32>>; STEPS + 1]>,
}

impl Space {
    fn new(bags: Rc<Bags>, all: &AllWords, size: usize) -> Self {
        let stems: Vec<Vec<f32>> = all.stored_unlabelled("stems", |dictionary, text| {
            space::stem_vectors(&bags, dictionary, text, size)
        });
        let dictionary = all.dictionary();
        let mut rare = vec![(Vec::new(), OnceCell::new()); stems.len()];
        for entry in dictionary.entries().filter(|it| stems[it.word().stem.index()].is_empty()) {
            rare[entry.word().stem.index()].0.push(entry);
        }
        Self { bags, stems, rare, meanings: vec![<_>::default(); dictionary.synsets().len()] }
    }

    fn meaning(&self, entry: &SenseEntry, steps: usize) -> &[f32] {
        self.meanings[entry.synset()][steps].get_or_init(|| {
            let Some(fewer) = steps.checked_sub(1) else {
                let words = self.bags.bag(entry.synset()).iter();
                return sum(words.map(|&(stem, weight)| (weight, &self.stems[stem.index()])));
            };
            let relatives = sum(entry.relatives().map(|(_, it)| (1.0, self.meaning(&it, fewer))));
            sum([(1.0, self.meaning(entry, fewer)), (OF_RELATIVES, &relatives)])
        })
    }

    fn context(&self, instance: &Instance) -> Vec<f32> {
        sum(self.bags.context(instance).into_iter().map(|(stem, weight)| (weight, self.word(stem))))
    }

    /// A rare word is the best clue to a subject, and its own definitions place it.
    fn word(&self, stem: Word) -> &[f32] {
        match &self.rare[stem.index()] {
            (senses, _) if senses.is_empty() => &self.stems[stem.index()],
            (senses, mean) => {
                mean.get_or_init(|| sum(senses.iter().map(|it| (1.0, self.meaning(it, STEPS)))))
            }
        }
    }
}

impl Classifier for LatentLesk {
    type Model = (Rc<Space>, Vec<Vec<f32>>);

    fn train(&self, examples: &Examples) -> Self::Model {
        let bags = Bags::of(examples);
        let space =
            examples.across_folds(|_, _| Space::new(bags, examples.all_words(), self.dimensions));
        let vector = |entry: &SenseEntry| {
            let meaning = space.meaning(entry, STEPS);
            let word = sum([(1.0, &space.stems[entry.word().stem.index()])]);
            let shared = if word.len() == meaning.len() { dot(meaning, &word) } else { 0.0 };
            let defined = sum([(1.0, meaning), (-OF_WORD * shared, &word)]);
            let labelled = examples.all_words().examples_of(entry).take(MOST_EXAMPLES);
            let trust = labelled.len() as f32 / (labelled.len() as f32 + 3.0);
            let used = sum(labelled.map(|example| (1.0, space.context(&example))));
            sum([(1.0, defined), (OF_EXAMPLES * trust, used)])
        };
        (space.clone(), examples.entries().iter().map(vector).collect())
    }

    fn scores(&self, (space, senses): &Self::Model, instance: &Instance) -> Scores {
        cosines(senses, &space.context(instance), SCALE)
    }

    fn validate(&self) -> Result<(), String> {
        check::within("dimensions", self.dimensions, 2..=1000)
    }
}

export_classifier!("latent-lesk", LatentLesk, needs_dictionary = true);
