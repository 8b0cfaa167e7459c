//! The tokeniser, languages, and finding words in plain text.

use super::targets::trained;
use super::*;

fn cut(text: &str) -> String {
    words(text).join(" ")
}

#[test]
fn punctuation_in_prose_is_tokens() {
    assert_eq!(
        cut("\"Well,\" she said (twice)... it costs $1,200.50!"),
        "\" Well , \" she said ( twice ) ... it costs $ 1,200.50 !"
    );
    assert_eq!(
        cut("The U.S. team--ours--left St._Louis."),
        "The U.S. team -- ours -- left St._Louis ."
    );
}

#[test]
fn tokenised_text_keeps_its_tokens() {
    let text = "st._louis at 5_o'clock , o'clock a_cambio_de new_york's washington_d.c. `` -- ''";
    assert_eq!(cut(text), text);
}

#[test]
fn clitics_are_the_same_in_raw_and_tokenised_text() {
    for (raw, tokenised) in [
        ("I don’t think it's Ann's", "I do n't think it 's Ann 's"),
        ("WE'LL see the U.S.'s", "WE 'LL see the U.S. 's"),
        ("l'avocat qu'il aime", "l' avocat qu' il aime"),
    ] {
        assert_eq!([cut(raw), cut(tokenised)], [tokenised; 2]);
    }
}

#[test]
fn a_sentence_without_spaces_is_not_one_token() {
    assert_eq!(cut("我去银行。"), "我 去 银 行 。");
    assert!(words("ฉันไปธนาคาร").len() > 3);
}

#[test]
fn text_that_looks_the_same_gives_the_same_tokens() {
    assert_eq!(cut("cafe\u{301}\u{a0}co\u{ad}op\u{1}x"), "café coop x");
}

#[test]
fn tokenised_corpora_are_told_from_prose_and_kept_whole() {
    let tokenised = "i'd like an x-ray in st. paul , please\nthe u.s. is far .";
    assert!(is_tokenised(tokenised));
    assert!(!is_tokenised("I'd like an x-ray, please."));
    assert!(!is_tokenised("我今天早上去了银行"));
    let (mut tokeniser, mut tokens) = (Tokeniser::default(), Vec::new());
    tokeniser.push_tokenised("i'd x-ray i'd", &mut tokens);
    assert_eq!(tokens, [0, 1, 0]);
    assert_eq!(tokeniser.spellings(), ["i'd", "x-ray"]);
}

#[test]
fn languages_are_known_by_name_or_code() {
    let names = [
        ("english", "en"),
        ("sp", "es"),
        ("ES-mx", "es"),
        ("deu", "de"),
        ("Basque", "eu"),
        ("Chinese", "zh"),
    ];
    for (name, code) in names {
        assert_eq!(Language::parse(name).unwrap().code(), code);
    }
    assert_refused(Language::parse("englsh"), &["englsh", "ISO 639"]);
}

#[test]
fn each_language_has_its_own_stemmer_or_none() {
    let stem = |language, word| Language::parse(language).unwrap().stem(word).into_owned();
    assert_eq!(stem("en", "running"), "run");
    assert_eq!(stem("es", "cantaban"), "cant");
    assert_eq!(stem("ko", "running"), "running");
    assert_eq!(stem("none", "running"), "running");
}

#[test]
fn an_unnamed_language_is_detected_and_reported() {
    let table = "word,sense,text\nbanco,a,Ayer nos sentamos en los bancos del parque porque los niños querían jugar allí\n";
    let data = load(&Scratch::new().source(table), None).unwrap();
    assert_eq!(data.language.code(), "es");
    assert!(data.notes[0].contains("Spanish"), "{:?}", data.notes);
}

#[test]
fn every_language_that_can_be_detected_finds_its_stemmer() {
    let languages = whatlang::Lang::all().iter().map(|lang| Language::parse(lang.code()).unwrap());
    // Stemmers are listed by two-letter codes.
    assert_eq!(Vec::from_iter(languages.filter(|language| language.code().len() != 2)), []);
    let (persian, _) = Language::detect("او دیروز برای گرفتن پول به بانک رفت و چند کتاب هم خرید");
    assert_eq!((persian.code(), persian.has_stemmer()), ("fa", true));
}

#[test]
fn trained_words_are_found_in_any_form() {
    let rows = "word,sense,text\nbank.n,a,bank\ndraw.v,a,[[drew]]\ncafé,a,café\n\
        ice_cream,a,ice cream\n银行,a,银行\n";
    let mut forms = trained(rows, "en");
    let (found, targets) = forms.find((1..).zip([
        "Banks drew crowds.",
        "A bankrupt drawer",
        "cafe\u{301}s sell ice creams",
        "我去银行了",
    ]));
    let expected = [
        "<Banks> drew crowds .",
        "Banks <drew> crowds .",
        "<cafés> sell ice creams",
        "cafés sell <ice_creams>",
        "我 去 <银行> 了",
    ];
    assert_eq!(contexts(&found), expected);
    assert_eq!(found.items[1].lexelt, "draw.v");
    assert_eq!(targets.concat(), [0..5, 6..10, 0..7, 13..23, 6..12]);
    assert_eq!(running_text(&found.spellings, &found.items[4].tokens), "我去银行了");
}
