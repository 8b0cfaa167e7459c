//! The affixes that inflect words, which `paradigms.txt` lists for each language.

use rustc_hash::FxHashSet;

const VOWELS: &str = "aeiouáéíóúàèìòùâêôãäöüåøæıаеёиоуыэюяьй";

/// A line of `paradigms.txt`, whose head explains the fields.
pub struct Paradigm {
    language: &'static str,
    pub part_of_speech: char,
    pub keeps_stem: bool,
    pub accents_change: bool,
    stems: Vec<&'static str>,
    endings: FxHashSet<String>,
}

/// The paradigms of the language with this code, if it has any.
pub fn of(code: &str) -> Vec<Paradigm> {
    let code = if matches!(code, "nb" | "nn") { "no" } else { code };
    let lines = include_str!("paradigms.txt").lines();
    let own = lines.filter(|line| line.split(' ').next() == Some(code));
    own.map(|line| Paradigm::parse(line).expect("a paradigm has all its fields")).collect()
}

impl Paradigm {
    fn parse(line: &'static str) -> Option<Self> {
        let (head, lists) = line.split_once(" > ")?;
        let mut fields = head.split_whitespace();
        let (language, kind) = (fields.next()?, fields.next()?);
        let mut endings = FxHashSet::from_iter([String::new()]);
        for list in lists.split(' ') {
            let choices = || list.split(',').map(|choice| choice.trim_matches('0'));
            let longer = endings.iter().flat_map(|start| choices().map(|end| start.clone() + end));
            endings = longer.map(|ending| without_harmony(language, &ending)).collect();
        }
        Some(Self {
            language,
            part_of_speech: kind.chars().next()?,
            keeps_stem: kind.contains('='),
            accents_change: kind.contains('~'),
            stems: fields.collect(),
            endings,
        })
    }

    /// The stems of a citation form that take this paradigm's endings.
    pub fn stems(&self, citation: &str) -> impl Iterator<Item = String> {
        let ends_in_vowel = citation.ends_with(|last| VOWELS.contains(last))
            || self.language == "fi" && citation.ends_with('y');
        let stems = self.stems.iter().filter_map(move |stem| match stem.split_once(':') {
            Some((old, new)) => Some(citation.strip_suffix(old)?.to_owned() + new),
            None => (ends_in_vowel == (*stem == "V")).then(|| citation.to_owned()),
        });
        // One letter starts too many words, though one Korean syllable is a word.
        stems.filter(|stem| stem.chars().count() > 1 || stem.len() > 2)
    }

    pub fn has(&self, ending: &str) -> bool {
        self.endings.contains(ending)
    }

    pub fn allows(&self, stem: &str, ending: &str) -> bool {
        if self.language != "tr" {
            return self.has(&without_harmony(self.language, ending));
        }
        // An ending's first vowel is a front vowel if the stem's last one is.
        let is_front = |c| VOWELS.contains(c).then(|| "eiöü".contains(c));
        let ending = ending.trim_start_matches('\'');
        let first = ending.replace("yor", "").chars().find_map(is_front);
        (first.is_none()
            || ending.starts_with("yor")
            || first == stem.chars().rev().find_map(is_front))
            && self.has(&without_harmony(self.language, ending))
    }
}

/// One spelling for all the variants that vowel harmony gives an ending.
fn without_harmony(language: &str, ending: &str) -> String {
    let plain = |letter| match (language, letter) {
        ("tr", 'e') | ("fi", 'ä') => 'a',
        ("tr", 'i' | 'u' | 'ü') => 'ı',
        ("fi", 'ö') => 'o',
        ("fi", 'y') => 'u',
        _ => letter,
    };
    ending.chars().map(plain).collect()
}

/// The conjunctions, prepositions and articles that a token's script attaches to the next word.
pub fn proclitics(token: &str) -> impl Iterator<Item = String> + use<> {
    let (conjunctions, prepositions): (&[&str], &[&str]) = match token.chars().next() {
        Some('א'..='ת') => (&["", "ו", "ש", "וש", "כש"], &["", "ה", "ב", "ל", "כ", "מ", "מה"]),
        Some('ء'..='ي') => (&["", "و", "ف"], &["", "ال", "ب", "ل", "ك", "بال", "لل", "كال"]),
        _ => (&[], &[]),
    };
    let pairs = conjunctions.iter().flat_map(move |a| prepositions.iter().map(move |b| [*a, *b]));
    pairs.skip(1).map(|pair| pair.concat())
}
