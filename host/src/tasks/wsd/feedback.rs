//! What the author of a classifier is told: only what it did before it saw a test instance.

use super::data::{Lexelt, LexicalSample, TrainingSense};
use super::first_tier::HeldOutVotes;
use super::scoring::{System, SystemFailure};
use crate::evaluation::Estimate;
use crate::plugins::Failure;
use crate::tasks::feedback::{Feedback, Mistake, WordScore};

/// Feedback shows about this many mistakes, and a few for each word where there are many words.
const MISTAKES: usize = 60;
const FEWEST_MISTAKES_PER_WORD: usize = 2;
const CONTEXT_TOKENS: usize = 20;

/// A submission that did not load has no `outcome`.
pub fn feedback(
    system: &System,
    outcome: Option<&HeldOutVotes>,
    lexelts: &[Lexelt],
    sample: &LexicalSample,
) -> Feedback {
    let Some(outcome) = outcome else {
        return Feedback {
            failure: system.failure.as_ref().map(|failure| failure.cause.clone()),
            ..Feedback::default()
        };
    };
    let failure = SystemFailure::of(&outcome.faults);
    let failed_in_all = system.failure.as_ref().map_or(0, |failure| failure.lexelts.len());

    let scored = lexelts.iter().zip(&outcome.output).filter(|(lexelt, _)| lexelt.can_hold_out());
    let words = Vec::from_iter(scored.clone().map(|(lexelt, votes)| WordScore {
        lexelt: lexelt.name.clone(),
        instances: lexelt.train.len(),
        correct: votes.as_ref().map(|votes| lexelt.hits(votes)),
        baseline: lexelt.hits(&lexelt.held_out_baseline()),
    }));
    let correct = words.iter().filter_map(|word| word.correct).reduce(|sum, count| sum + count);
    let per_word = (MISTAKES / words.len().max(1)).max(FEWEST_MISTAKES_PER_WORD);
    let answered = scored.filter_map(|(lexelt, votes)| Some((lexelt, votes.as_ref()?)));
    Feedback {
        failure: failure.map(|whole| Failure::verbatim(whole.cause.kind, whole.to_string())),
        failed_on_test: !outcome.ran_out_of_time() && failed_in_all > outcome.faults.len(),
        held_out: correct.map(|correct| {
            Estimate::proportion(correct, words.iter().map(|word| word.instances).sum())
        }),
        cost: Some(outcome.cost),
        log: outcome.log.clone(),
        mistakes: answered
            .flat_map(|(lexelt, votes)| mistakes(lexelt, votes, sample).take(per_word))
            .collect(),
        words,
        neighbours: Vec::new(),
    }
}

fn mistakes(
    lexelt: &Lexelt,
    votes: &[TrainingSense],
    sample: &LexicalSample,
) -> impl Iterator<Item = Mistake> {
    let answered = lexelt.train.iter().zip(&lexelt.labels).zip(votes);
    let wrong = answered.filter(|((_, labels), vote)| !labels.contains(vote));
    wrong.map(|((&instance, _), vote)| Mistake {
        lexelt: lexelt.name.clone(),
        context: sample.context(instance, CONTEXT_TOKENS),
        right: sample.instances[instance].senses.join(" or "),
        answer: lexelt.senses[vote.index()].clone(),
    })
}
