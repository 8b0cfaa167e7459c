//! Names, detects and stems languages.

use std::borrow::Cow;

use anyhow::{Context, Result};
use snowball_stemmers_rs::{Algorithm, Stemmer};

/// Any language of ISO 639.
#[derive(Clone, Debug, PartialEq)]
pub struct Language {
    iso: isolang::Language,
    stemmer: Option<Algorithm>,
    is_guess: bool,
}

impl Language {
    /// Reads an English name or a code: `Spanish`, `es`, `spa`, `es-MX`. `und` is no language at all.
    pub fn parse(name: &str) -> Result<Self> {
        let lower = name.trim().to_lowercase();
        let code = match lower.split(['-', '_']).next().unwrap_or_default() {
            // Names that corpora use, though ISO does not.
            "sp" | "español" => "es",
            "jp" => "ja",
            "cz" => "cs",
            "greek" => "el",
            "none" => "und",
            code => code,
        };
        isolang::Language::from_639_1(code)
            .or_else(|| isolang::Language::from_639_3(code))
            .or_else(|| isolang::Language::from_name_lowercase(&lower))
            .map(Self::new)
            .with_context(|| {
                format!(
                    "{name:?} is not a known language; give an ISO 639 code such as `es`, \
                     an English name such as `Spanish`, or `none` for no stemming"
                )
            })
    }

    /// Guesses the language of a text, and says in a sentence what was guessed.
    pub fn detect(text: &str) -> (Self, String) {
        let guess = whatlang::detect(&text[..text.floor_char_boundary(20_000)]);
        let iso =
            guess.as_ref().and_then(|guess| isolang::Language::from_639_3(guess.lang().code()));
        let is_guess = !guess.as_ref().is_some_and(whatlang::Info::is_reliable);
        let language = Self { is_guess, ..Self::new(iso.unwrap_or(isolang::Language::Und)) };
        let verdict = match guess {
            Some(guess) if guess.is_reliable() => format!("it reads as {}", language.name()),
            Some(_) => format!("{} is only a guess", language.name()),
            None => "none was recognised".to_owned(),
        };
        let note = format!("The data names no language, and {verdict}; set `language` to choose.");
        (language, note)
    }

    fn new(iso: isolang::Language) -> Self {
        use isolang::Language::*;
        // These have their two-letter code, and so their stemmer, through their macrolanguage.
        let iso = match iso {
            Pes | Prs => Fas,
            Cmn => Zho,
            Arb => Ara,
            Ekk => Est,
            Npi => Nep,
            Ydd => Yid,
            iso => iso,
        };
        Self { iso, stemmer: iso.to_639_1().and_then(snowball), is_guess: false }
    }

    /// Whether it was detected from too little text to be sure.
    pub fn is_guess(&self) -> bool {
        self.is_guess
    }

    /// The shortest ISO 639 code.
    pub fn code(&self) -> &str {
        self.iso.to_639_1().unwrap_or(self.iso.to_639_3())
    }

    /// The name in English.
    pub fn name(&self) -> &str {
        self.iso.to_name()
    }

    pub fn has_stemmer(&self) -> bool {
        self.stemmer.is_some()
    }

    /// A word in lower case. Turkish and Azerbaijani pair `I` with `ı`, and `İ` with `i`.
    pub fn lower(&self, word: &str) -> String {
        use isolang::Language::{Aze, Tur};
        match self.iso {
            Tur | Aze => word.replace('I', "ı").replace('İ', "i").to_lowercase(),
            // Unicode would keep the dot as a character of its own.
            _ if word.contains('İ') => word.replace('İ', "i").to_lowercase(),
            _ => word.to_lowercase(),
        }
    }

    /// The Snowball stem of a word in lower case, or the word itself where there is no stemmer.
    pub fn stem<'a>(&self, lower: &'a str) -> Cow<'a, str> {
        match self.stemmer {
            Some(algorithm) => Stemmer::create(algorithm).stem(lower),
            None => Cow::Borrowed(lower),
        }
    }
}

fn snowball(code: &str) -> Option<Algorithm> {
    use Algorithm::*;
    #[rustfmt::skip]
    let stemmers = [
        ("ar", Arabic), ("ca", Catalan), ("cs", Czech), ("da", Danish), ("de", German),
        ("el", Greek), ("en", English), ("eo", Esperanto), ("es", Spanish), ("et", Estonian),
        ("eu", Basque), ("fa", Persian), ("fi", Finnish), ("fr", French), ("ga", Irish),
        ("hi", Hindi), ("hu", Hungarian), ("hy", Armenian), ("id", Indonesian), ("it", Italian),
        ("lt", Lithuanian), ("nb", Norwegian), ("ne", Nepali), ("nl", Dutch), ("nn", Norwegian),
        ("no", Norwegian), ("pl", Polish), ("pt", Portuguese), ("ro", Romanian), ("ru", Russian),
        ("sr", Serbian), ("st", Sesotho), ("sv", Swedish), ("ta", Tamil), ("tr", Turkish),
        ("uk", Ukrainian), ("yi", Yiddish),
    ];
    stemmers.into_iter().find(|(known, _)| *known == code).map(|(_, algorithm)| algorithm)
}
