//! Corpora, slot files and gold classes, as people have them.

use std::fs;
use std::io::Write;

use flate2::write::GzEncoder;

use super::*;

/// Loads the files under `corpus`, with the file `gold` if there is one.
fn load_files(files: &[(&str, &[u8])], adjust: impl FnOnce(&mut Source)) -> Result<Corpus> {
    let folder = tempfile::tempdir()?;
    fs::create_dir_all(folder.path().join("corpus/inner"))?;
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes)?;
    }
    let gold = Some(folder.path().join("gold")).filter(|gold| gold.exists());
    let mut source = Source {
        corpus: vec![folder.path().join("corpus")],
        gold,
        max_candidates: 100,
        ..Source::default()
    };
    adjust(&mut source);
    load(&source)
}

fn load_text(text: &str, adjust: impl FnOnce(&mut Source)) -> Result<Corpus> {
    load_files(&[("corpus/a", text.as_bytes())], adjust)
}

fn load_gold(gold: &str) -> Result<Corpus> {
    load_files(&[("corpus/a", b"cat dog oslo rome"), ("gold", gold.as_bytes())], |_| ())
}

/// The tokens, with `|` for a line end.
fn tokens(corpus: &Corpus) -> String {
    let spell = |&word: &Word| {
        if word == Word::BOUNDARY { "|" } else { &corpus.text.spellings[word.index()] }
    };
    corpus.text.tokens[1..].iter().map(spell).collect::<Vec<_>>().join(" ")
}

fn candidates(corpus: &Corpus) -> Vec<&str> {
    (0..corpus.text.candidates.len()).map(|row| corpus.spelling(row)).collect()
}

fn gold(corpus: &Corpus) -> String {
    let entry =
        |(word, class): &(Word, String)| format!("{class}:{}", corpus.text.spellings[word.index()]);
    let mut entries: Vec<String> = corpus.gold.iter().flatten().map(entry).collect();
    entries.sort();
    entries.join(" ")
}

#[track_caller]
fn assert_refused(outcome: Result<Corpus>, phrase: &str) {
    let message = format!("{:#}", outcome.err().expect("it was accepted"));
    assert!(message.contains(phrase), "{message}");
}

#[test]
fn raw_prose_is_tokenised_and_its_punctuation_is_no_candidate() {
    let corpus = load_text("Hello, World!\r\n\r\nHello again.", |_| ()).unwrap();
    assert_eq!(tokens(&corpus), "hello , world ! | hello again . |");
    assert_eq!(candidates(&corpus), ["again", "hello", "world"]);
}

#[test]
fn tokenised_text_keeps_its_tokens() {
    let text = "i'd fly US-Air to st._louis at 5 o'clock";
    assert_eq!(tokens(&load_text(text, |_| ()).unwrap()), format!("{text} |"));
}

#[test]
fn a_folder_is_read_in_order_of_name_with_gzip_and_without_hidden_files() {
    let mut packed = GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(b"c d").unwrap();
    let files: [(&str, &[u8]); 3] = [
        ("corpus/inner/b", &packed.finish().unwrap()),
        ("corpus/a", b"a b"),
        ("corpus/.x", b"\0\0"),
    ];
    assert_eq!(tokens(&load_files(&files, |_| ()).unwrap()), "a b | c d |");
}

#[test]
fn the_longest_phrase_wins_and_none_crosses_a_line() {
    let phrases = WordList::Inline(vec!["New York".into(), "new york city".into()]);
    let corpus =
        load_text("New York City, New York, new\nYork.", |source| source.phrases = Some(phrases));
    assert_eq!(tokens(&corpus.unwrap()), "new_york_city , new_york , new | york . |");
}

#[test]
fn both_layouts_of_slot_file_give_the_same_corpus_and_gold() {
    let sentences = "BOS to new york now EOS\tO O B-to.city I-to.city B-time O\nBOS oslo rome to EOS\tO B-from.city B-from.city B-city O\n";
    let columns = "-DOCSTART- X O\n\nto X O\nnew X B-to.city\nyork X I-to.city\nnow X B-time\n\noslo X B-from.city\nrome X B-from.city\nto X B-city";
    for text in [sentences, columns] {
        let corpus = load_text(text, |_| ()).unwrap();
        assert_eq!(tokens(&corpus), "to new_york now | oslo rome to |");
        // `to` is a city only half of the time, and `now` is alone in its type.
        assert_eq!(gold(&corpus), "city:new_york city:oslo city:rome");
    }
    assert_refused(load_text("a b\tO B-x\na b c\tO B-x", |_| ()), "line 2 has 3 words");
}

#[test]
fn a_huge_vocabulary_is_cut_to_its_commonest_words() {
    let corpus = load_text("d d d c c a b b", |source| source.max_candidates = 2).unwrap();
    assert_eq!(candidates(&corpus), ["b", "d"]);
    assert!(corpus.notes[0].contains("commonest 2 of 4"));
}

#[test]
fn too_little_text_is_an_error() {
    assert_refused(load_text(" \n", |_| ()), "has no words");
    assert_refused(load_files(&[], |_| ()), "has no words");
    assert_refused(load_text("one one .", |_| ()), "at least two candidates");
}

#[test]
fn gold_classes_are_read_as_spreadsheets_save_them() {
    for text in [
        "pet\tcat\nPet\tdog\ncity\toslo\n",
        "\u{feff}pet;cat\r\n;\r\n\"pet\"; dog \r\ncity;oslo\r\npet;cat",
        "My classes,,\nWord,Note,Class\ncat,,pet\ndog,barks,pet\noslo,,city",
    ] {
        assert_eq!(gold(&load_gold(text).unwrap()), "city:oslo pet:cat pet:dog");
    }
}

#[test]
fn gold_words_that_the_corpus_lacks_are_counted() {
    let corpus = load_gold("pet\tcat\npet\tdog\npet\tyak").unwrap();
    assert_eq!((gold(&corpus).as_str(), corpus.gold_missing), ("pet:cat pet:dog", 1));
}

#[test]
fn faulty_gold_classes_are_refused() {
    assert_refused(load_gold("cat\tpet\ndog\tpet\noslo\tcity"), "swapped");
    assert_refused(load_gold("pet\tcat\npet\tdog\n\ncity\tcat"), "line 4: \"cat\" is already");
    assert_refused(load_gold("pet\tcat\tdog"), "line 1: expected a class");
    assert_refused(load_gold("pet\t\"cat\npet\tdog\npet\tyak"), "quotation mark");
    assert_refused(load_gold("pet\tyak\npet\tgnu"), "only 0 of the 2");
    assert_refused(load_gold(""), "no gold classes");
}
