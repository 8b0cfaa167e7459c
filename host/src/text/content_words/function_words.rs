//! The closed classes of English. WordNet has many of their words as nouns: `a`, `in`, `is`, `who`.

use crate::text::PartOfSpeech;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tag {
    Open(PartOfSpeech),
    Determiner,
    Possessive,
    Pronoun,
    Preposition,
    Conjunction,
    Modal,
    /// A form of `be`, `have` or `do`, which may also be the main verb.
    Auxiliary,
    /// `to`, and the ending `'s`.
    Particle,
    /// An adverb that is only grammar, as `how` is.
    Adverbial,
    Number,
    Punctuation,
    Other,
}

impl Tag {
    /// As an all-words corpus has it.
    pub fn universal(self) -> &'static str {
        match self {
            Self::Open(part) => ["NOUN", "VERB", "ADJ", "ADV"][part as usize],
            Self::Determiner => "DET",
            Self::Possessive | Self::Pronoun => "PRON",
            Self::Preposition => "ADP",
            Self::Conjunction => "CONJ",
            Self::Modal | Self::Auxiliary => "VERB",
            Self::Particle => "PRT",
            Self::Adverbial => "ADV",
            Self::Number => "NUM",
            Self::Punctuation => ".",
            Self::Other => "X",
        }
    }

    pub fn number(self) -> u64 {
        let closed = || WORDS.iter().position(|&(tag, _)| tag == self).unwrap_or(WORDS.len());
        match self {
            Self::Open(part) => part as u64,
            _ => 4 + closed() as u64,
        }
    }
}

/// After a colon are the parts of speech in which a word may also be a content word.
const WORDS: [(Tag, &str); 11] = [
    (
        Tag::Determiner,
        "a an the this that these those each every either neither some any no all both another \
         whichever whatever",
    ),
    (Tag::Possessive, "my your his her its our their whose thy ur"),
    (
        Tag::Pronoun,
        "i me you he him she it we us they them mine:nv yours hers ours theirs myself yourself \
         himself herself itself oneself ourselves yourselves themselves who whom whoever what which \
         one:a ones none someone somebody something anyone anybody anything everyone everybody \
         everything nobody nothing others there:r thou thee ye ya em",
    ),
    (
        Tag::Preposition,
        "aboard:r about:r above:ar across:r after against along:r alongside amid amidst among \
         amongst around:r as at atop before:r behind:r below:r beneath beside besides:r between \
         beyond by despite down:r during except for from in inside:nar into like:v minus near:avr of \
         off:r on onto opposite:na out:r outside:nar over:r past:nar per plus since than through \
         throughout till toward towards under underneath unlike until unto up:r upon versus via vs \
         with within without because if although though unless whereas whether while:n whilst \
         according regarding",
    ),
    (Tag::Conjunction, "and or but nor so:r yet:r"),
    (
        Tag::Modal,
        "can:n cannot could may might:n must shall should will:n would ought ca wo sha 'll 'd \
         gonna wanna gotta cant wont dont didnt doesnt isnt",
    ),
    (
        Tag::Auxiliary,
        "be am is are was were been being:n 'm 're ai have has had having 've do does did doing done:a",
    ),
    (Tag::Particle, "to 's"),
    (Tag::Adverbial, "n't when where why how whenever wherever whereby wherein"),
    (
        Tag::Other,
        "oh ah eh um uh hm hmm hey hi ha haha lol wow yeah yep nope etc etc. e.g. i.e. vs. \
         ii iii iv vi vii viii ix",
    ),
    (Tag::Number, ""),
];

/// Before a hyphen these are no words of their own.
pub const PREFIXES: [&str; 16] = [
    "anti", "bi", "co", "de", "ex", "inter", "mid", "multi", "neo", "non", "post", "pre", "pro",
    "re", "semi", "sub",
];

/// A full stop after these does not end a sentence.
pub const ABBREVIATIONS: [&str; 34] = [
    "mr", "mrs", "ms", "dr", "prof", "rev", "gen", "gov", "sen", "rep", "col", "lt", "sgt", "capt",
    "st", "mt", "jr", "sr", "inc", "corp", "co", "ltd", "vs", "etc", "cf", "approx", "jan", "feb",
    "aug", "sep", "sept", "oct", "nov", "dec",
];

/// Each function word with its tag, and the letters of the open classes that it also belongs to.
pub fn all() -> impl Iterator<Item = (&'static str, (Tag, &'static str))> {
    WORDS.into_iter().flat_map(|(tag, words)| {
        let entries =
            words.split_whitespace().map(|word| word.split_once(':').unwrap_or((word, "")));
        entries.map(move |(word, parts)| (word, (tag, parts)))
    })
}

/// The verb that an auxiliary is a form of.
pub fn auxiliary_lemma(form: &str) -> &'static str {
    match form {
        "'ve" => "have",
        _ if form.starts_with('h') => "have",
        _ if form.starts_with('d') => "do",
        _ => "be",
    }
}
