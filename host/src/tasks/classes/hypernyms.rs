//! The phrase that asks an encoder what kind of thing a word names.

use sensemble_api::encoder::Passage;

use crate::text::Language;

/// A phrase whose target stands where a word for the candidate's kind would (Hearst 1992).
pub fn hearst_pattern(word: &str, language: &Language) -> Passage {
    let and_other = match language.code() {
        "ca" => "i altres",
        "da" | "nb" | "no" => "og andre",
        "de" => "und andere",
        "es" => "y otros",
        "fr" => "et autres",
        "it" => "e altri",
        "nl" => "en andere",
        "pl" => "i inne",
        "pt" => "e outros",
        "ru" => "и другие",
        "sv" => "och andra",
        "tr" => "ve diğer",
        _ => "and other",
    };
    let before = format!("{word} {and_other} ");
    Passage { target: before.len()..before.len() + 1, text: before + "X." }
}

#[test]
fn the_pattern_is_in_the_corpus_language_or_else_in_english() {
    let pattern = |word, code| hearst_pattern(word, &Language::parse(code).unwrap());
    assert_eq!(pattern("árboles", "es"), Passage::marked("árboles y otros [[X]]."));
    assert_eq!(pattern("new york", "und"), Passage::marked("new york and other [[X]]."));
}
