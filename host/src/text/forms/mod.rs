//! Finds a word in a sentence, however it is inflected. In doubt, it finds nothing.

mod case;
mod expression;
mod guesses;
mod lexelt;
mod line;
mod morphology;
mod paradigms;
mod summary;

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

pub use case::Case;
pub use guesses::{Guesser, Guesses};
use lexelt::{Lexelt, features};
use line::Line;
pub use line::{PARTICLES, Unbracketed, set_target};
use morphology::{Folded, Likeness, Morphology};
use summary::Summary;
pub use summary::Tally;

use super::alignment::places;
use super::instances::{ID_MASK, Instance, Instances, SATELLITE, running_text};
use super::{Language, Tokeniser, citation_form};

/// How many tokens on each side of a word found in plain text are its context.
const MAX_REACH: usize = 1000;

/// The forms of some lexelts, to be found in plain text.
pub struct Forms {
    morphology: Morphology,
    lexelts: Vec<Lexelt>,
    /// The positions of a lexelt and one of its heads, under the initials of its first word.
    by_initials: FxHashMap<[char; 2], BTreeSet<(usize, usize)>>,
    summary: Summary,
}

/// A place in a line where a lexelt may stand. Places are positions among the line's tokens.
struct Occurrence<'a> {
    lexelt: &'a Lexelt,
    likeness: Likeness,
    head: Range<usize>,
    /// The rest of an expression.
    needed: Vec<usize>,
    /// The tokens that training would mark.
    satellites: Vec<usize>,
}

impl Forms {
    /// Learns from each lexelt's training instances, except from targets that were guessed.
    pub fn new<'a>(
        language: &Language,
        training: impl IntoIterator<Item = (&'a str, Vec<&'a Instance>)>,
        spell: impl Fn(u32) -> &'a str,
        guesses: &Guesses,
    ) -> Self {
        let mut morphology = Morphology::new(language);
        let spell = |token| spell(token & ID_MASK);
        let lexelts =
            Vec::from_iter(training.into_iter().map(|(name, instances)| {
                Lexelt::new(name, &instances, &spell, guesses, &morphology)
            }));
        let mut by_initials = FxHashMap::<_, BTreeSet<_>>::default();
        let mut pairs = Vec::new();
        for (at, lexelt) in lexelts.iter().enumerate() {
            for (head, words) in lexelt.heads.iter().map(|head| &head.words).enumerate() {
                for initials in morphology.initials(&words[0]) {
                    by_initials.entry(initials).or_default().insert((at, head));
                }
                if let [word] = &words[..] {
                    pairs.push((citation_form(&lexelt.name), word.folded.text.as_str()));
                }
            }
        }
        morphology.learn(pairs.into_iter());
        Self { morphology, lexelts, by_initials, summary: Summary::default() }
    }

    /// Sentences about the forms that were taken and passed over so far.
    pub fn notes(&self) -> Vec<String> {
        self.summary.notes()
    }

    /// An unlabelled instance for each occurrence of a lexelt in some numbered lines, with its
    /// line as the context and no id. A line that marks any of them `[[like this]]` gives only
    /// those. For each line, it also gives the bytes that its instances' targets are.
    pub fn find<'a>(
        &mut self,
        lines: impl IntoIterator<Item = (usize, &'a str)>,
    ) -> (Instances, Vec<Vec<Range<usize>>>) {
        let mut summary = std::mem::take(&mut self.summary);
        let mut tokeniser = Tokeniser::default();
        let (mut readings, mut heads) = (Vec::new(), Vec::new());
        let (mut items, mut targets) = (Vec::new(), Vec::new());
        for (number, text) in lines {
            let text = Unbracketed::new(text);
            let (tokens, marks) = text.tokenise(&mut tokeniser);
            let spellings = tokeniser.spellings();
            for spelling in &spellings[readings.len()..] {
                let token = self.morphology.readings(spelling);
                heads.push(self.heads_starting_with(&token));
                readings.push(token);
            }
            let line = Line { tokens: &tokens, marks: &marks, spellings, readings: &readings };
            let found = self.search(&line, number, &heads, &mut summary);
            let places = places(&tokens, spellings);
            let places = found.iter().map(|found| places[found.head.start]..places[found.head.end]);
            targets.push(text.source_ranges(places));
            for found in found {
                // A whole book on one line must not be copied for each of its words.
                let start = found.head.start.saturating_sub(MAX_REACH);
                let mut context =
                    tokens[start..tokens.len().min(found.head.end + MAX_REACH)].to_vec();
                for at in found.satellites.iter().filter_map(|at| at.checked_sub(start)) {
                    context.get_mut(at).into_iter().for_each(|token| *token |= SATELLITE);
                }
                let mut instance = Instance {
                    lexelt: found.lexelt.name.clone(),
                    tokens: context.into(),
                    ..Instance::default()
                };
                let head = found.head.start - start..found.head.end - start;
                set_target(&mut instance, head, &mut tokeniser);
                items.push(instance);
            }
        }
        self.summary = summary;
        (Instances { spellings: tokeniser.into_spellings(), items }, targets)
    }

    fn heads_starting_with(&self, token: &[Folded]) -> Vec<Start> {
        let heads = token.iter().filter_map(|reading| self.by_initials.get(&reading.initials()));
        let start = |&(at, head): &(usize, usize)| {
            let Lexelt { heads, parts_of_speech, .. } = &self.lexelts[at];
            let likeness =
                self.morphology.compare(token, &heads[head].words[0], parts_of_speech)?;
            Some(Start { lexelt: at, head, likeness })
        };
        heads.flatten().filter_map(start).collect()
    }

    /// The occurrences in a line, no two of which share a token.
    fn search(
        &self,
        line: &Line,
        number: usize,
        starts: &[Vec<Start>],
        summary: &mut Summary,
    ) -> Vec<Occurrence<'_>> {
        let (mut found, mut taken) = (Vec::new(), FxHashSet::default());
        let text =
            |places: &Range<usize>| running_text(line.spellings, &line.tokens[places.clone()]);
        for (at, token) in line.tokens.iter().enumerate() {
            let starts = &starts[(token & ID_MASK) as usize];
            if starts.is_empty() || taken.contains(&at) {
                continue;
            }
            let (sure, near): (Vec<_>, Vec<_>) = starts
                .iter()
                .filter_map(|start| self.occurrence(line, at, start))
                .partition(|found| found.likeness >= Likeness::Inflected);
            if let Some(best) = likeliest(sure, line, summary) {
                taken.extend(best.head.clone().chain(best.needed.iter().copied()));
                found.push(best);
            } else if let Some(miss) = near.iter().max_by_key(|miss| miss.likeness) {
                summary.near_misses.add(format!("{} ({})", text(&miss.head), miss.lexelt.name));
            }
        }
        let mut marked = FxHashSet::default();
        for mark in line.marks {
            let at = found.binary_search_by_key(&mark.start, |found| found.head.start);
            let owner = &found[..at.map_or_else(|next| next, |at| at + 1)];
            // A mark may hold a head, a satellite or a whole expression, but not a longer name.
            let holds = |found: &Occurrence, at| {
                found.head.contains(&at)
                    || found.needed.contains(&at)
                    || found.satellites.contains(&at)
            };
            let owner =
                owner.last().filter(|found| holds(found, mark.start) && holds(found, mark.end - 1));
            match owner {
                Some(owner) => marked.extend([owner.head.start]),
                None => summary.stray_marks.add(format!("[[{}]] on line {number}", text(mark))),
            }
        }
        found.retain(|found| marked.is_empty() || marked.contains(&found.head.start));
        for Occurrence { lexelt, head, .. } in &found {
            let form = self.morphology.fold(&text(head)).text;
            if !lexelt.forms.is_empty() && !lexelt.forms.contains(&form.replace(' ', "_")) {
                summary.new_forms.add(format!("{form} ({})", lexelt.name));
            }
        }
        found
    }

    /// Follows a head from its first word, and looks for the rest of its expression.
    fn occurrence(&self, line: &Line, at: usize, start: &Start) -> Option<Occurrence<'_>> {
        let lexelt = &self.lexelts[start.lexelt];
        let (head, mut likeness) = (&lexelt.heads[start.head], start.likeness);
        let places = at..at + head.words.len();
        let tokens = line.tokens.get(places.clone())?;
        for (at, word) in places.clone().zip(&head.words).skip(1) {
            let next = self.morphology.compare(line.readings(at), word, &lexelt.parts_of_speech)?;
            likeness = likeness.min(next);
        }
        if lexelt.case > Case::Lower
            && (Case::of(&running_text(line.spellings, tokens)) < lexelt.case
                || lexelt.case == Case::Capitals && line.is_in_capitals(at))
        {
            likeness = likeness.min(Likeness::Doubtful);
        }
        let others = lexelt.satellites.iter().filter_map(|(satellites, &gap)| {
            let found = line.satellites(&places, satellites, gap, head.needs_satellites)?;
            Some((found, satellites.are_marked))
        });
        let (others, are_marked) =
            others.max_by_key(|(found, are_marked)| (found.len(), *are_marked)).unwrap_or_default();
        if head.needs_satellites && others.is_empty() {
            likeness = likeness.min(Likeness::Doubtful);
        }
        let needed = if head.needs_satellites { others.clone() } else { Vec::new() };
        let satellites = if are_marked { others } else { Vec::new() };
        Some(Occurrence { lexelt, likeness, head: places, needed, satellites })
    }
}

/// A head whose first word a token is like.
struct Start {
    lexelt: usize,
    head: usize,
    likeness: Likeness,
}

/// Chooses among the lexelts that fit one token: the longest expression, then a word that is the
/// token itself (`uses`) before one that it could be a form of (`use`), then the most probable.
fn likeliest<'a>(
    mut fits: Vec<Occurrence<'a>>,
    line: &Line,
    summary: &mut Summary,
) -> Option<Occurrence<'a>> {
    let length = |found: &Occurrence| found.head.len() + found.needed.len();
    let longest = fits.iter().map(length).max()?;
    fits.retain(|found| length(found) == longest);
    let token = &line.readings(fits[0].head.start)[0].text;
    if fits.iter().any(|found| citation_form(&found.lexelt.name) == token) {
        fits.retain(|found| found.likeness == Likeness::Same);
    }
    let names = BTreeSet::from_iter(fits.iter().map(|found| found.lexelt.name.as_str()));
    if names.len() > 1 {
        summary.shared.add(format!("{token} ({})", Vec::from_iter(names).join(" or ")));
    }
    let probability = |Occurrence { lexelt, head, .. }: &Occurrence| {
        let form = running_text(line.spellings, &line.tokens[head.clone()]).replace(' ', "_");
        lexelt.probability(features(line.tokens, head.start, head.end, &form, &|t| line.spell(t)))
    };
    fits.into_iter().max_by(|a, b| probability(a).total_cmp(&probability(b)))
}
