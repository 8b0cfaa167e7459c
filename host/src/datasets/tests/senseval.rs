//! SENSEVAL XML and its keys, as they really come.

use super::*;

fn one(context: &str) -> String {
    lexelt("art.n", &[instance("a1", &["s"], context)])
}

fn context(context: &str) -> String {
    contexts(&read(one(context), "en").unwrap().train).remove(0)
}

#[test]
fn markup_is_dropped_and_entities_need_no_dtd() {
    assert_eq!(
        context(
            "[p] &bquo;Caf&eacute; [hi]<head>art</head>[/hi]&equo; &#163;5 [the rest] &lsqb;p&rsqb; &agr; [/p]"
        ),
        "“ Café <art> ” £ 5 [ the rest ] [ p ] agr"
    );
}

#[test]
fn ill_formed_text_is_read() {
    assert_eq!(
        context("R&D is dear; AT&T & co <head>art</head>"),
        "R & D is dear ; AT & T & co <art>"
    );
    assert_eq!(context("x & amp ; y \u{1a}&#1;<head>art</head>"), "x & y <art>");
    assert_eq!(context("1 < 2 <b <head>art</head> > <s snum=4> it"), "1 < 2 < b <art> > it");
    assert_eq!(
        context("<![CDATA[a<b]]><!-- <head>no</head> --> <head> fine art </head>"),
        "a < b <fine_art>"
    );
}

#[test]
fn spaces_are_kept_and_restored_around_the_head() {
    let train = read(one("The <head>art</head>gallery (ours), sir."), "en").unwrap().train;
    assert_eq!(
        running_text(&train.spellings, &train.items[0].tokens),
        "The art gallery (ours), sir."
    );
}

#[test]
fn satellites_are_flagged() {
    assert_eq!(
        context("<head sats=\"x\">called</head> it <sat id=\"x\">off</sat>."),
        "<called> it {off} ."
    );
}

#[test]
fn the_first_of_several_heads_is_the_target() {
    let data = read(one("<head>art</head> for <head>art</head>"), "en").unwrap();
    assert_eq!(contexts(&data.train), ["<art> for art"]);
    assert!(data.notes[0].contains("several heads"));
}

#[test]
fn parts_of_speech_line_up_with_tokens() {
    let xml = one(
        "<wf pos='\"'>\"</wf> <wf pos=\"JJ\">so-so</wf> <head> <wf pos=\"NN\">art</wf></head> bare",
    );
    let train = read(xml, "en").unwrap().train;
    assert_eq!(contexts(&train), ["\" so-so <art> bare"]);
    let tags: Vec<_> =
        train.items[0].tags.iter().map(|&tag| spelling(&train.spellings, tag)).collect();
    assert_eq!(tags, ["\"", "JJ", "NN", ""]);
}

#[test]
fn labels_are_kept_as_written_and_blank_ones_are_counted() {
    let labels: [&[&str]; 6] = [&["1/3"], &["U"], &["a", "P", "a"], &["two words"], &[" "], &[]];
    let instances: Vec<_> = (0..)
        .zip(labels)
        .map(|(n, labels)| instance(&format!("i{n}"), labels, "<head>x</head>"))
        .collect();
    let data = read(lexelt("x", &instances), "en").unwrap();
    assert_eq!(senses(&data.train), ["1/3", "U", "a+P", "two words", "", ""]);
    assert_eq!(
        data.notes,
        ["Training instances with no label, left out of training: 2 (the first is \"i4\")."]
    );
}

#[test]
fn the_corpus_names_its_language_unless_the_user_does() {
    let scratch = Scratch::new();
    let source = scratch.source(format!("<corpus lang='sp'>{}</corpus>", one("<head>art</head>")));
    assert_eq!(load(&source, None).unwrap().language.code(), "es");
    assert_eq!(load(&source, Some("fr")).unwrap().language.code(), "fr");
}

#[test]
fn windows_bytes_in_a_latin_1_file_are_read() {
    let xml = format!(
        "<?xml version=\"1.0\" encoding=\"iso-8859-1\"?>{}",
        one("the café — <head>art</head> for £5")
    );
    let train = read(encoding_rs::WINDOWS_1252.encode(&xml).0, "en").unwrap().train;
    assert_eq!(contexts(&train), ["the café — <art> for £ 5"]);
}

#[test]
fn a_missing_target_names_file_line_and_id() {
    for context in ["no head", "<head> </head>", "<head>open"] {
        assert_refused(read(one(context), "en"), &["input.txt, line 2", "\"a1\"", "target"]);
    }
}

#[test]
fn a_repeated_id_names_both_lines() {
    let twice = instance("a1", &["s"], "<head>x</head>");
    assert_refused(
        read(lexelt("x", &[twice.clone(), twice]), "en"),
        &["input.txt, line 3", "\"a1\"", "line 2"],
    );
}

#[test]
fn a_file_may_not_end_anywhere_inside_an_instance() {
    let (first, second) = (
        instance("a1", &["s"], "<head>x</head>"),
        instance("a2", &["s"], "y &amp; <head>x</head>"),
    );
    for length in 1..second.len() - 1 {
        let xml = format!("<lexelt item=\"x\">\n{first}{}", &second[..length]);
        assert_refused(read(xml, "en"), &["input.txt, line 3"]);
    }
}

#[test]
fn a_target_outside_any_lexelt_or_sentence_is_refused() {
    let xml = "<corpus lang='en'><text id='d0'>The <head id='d0.t1'>art</head></text></corpus>";
    assert_refused(read(xml, "en"), &["no <sentence> and no <lexelt>", "CSV"]);
}

#[test]
fn declared_entities_expand_but_a_bomb_is_refused() {
    let with = |declarations: &str| {
        format!("<!DOCTYPE corpus [{declarations}]>{}", one("&b; <head>art</head>"))
    };
    assert_eq!(contexts(&read(with("<!ENTITY b 'bee'>"), "en").unwrap().train), ["bee <art>"]);
    assert_refused(
        read(with("<!ENTITY a 'ha'><!ENTITY b '&a;&a;&a;'>"), "en"),
        &["line 1", "entity"],
    );
    assert_refused(read(with(&format!("<!ENTITY b '{}'>", "ha".repeat(5000))), "en"), &["limit"]);
}

#[test]
fn a_key_replaces_inline_labels_however_it_names_the_word() {
    let scratch = Scratch::new();
    let item = |id| instance(id, &["inline"], "<head>x</head>");
    let xml = lexelt("art.n", &[item("1"), item("2")]) + &lexelt("grey.a", &[item("gray.1")]);
    let key = scratch.write("key", "art 1 a b\r\n\r\ngray gray.1 1/3\r\nart 9 a\r\n");
    let data = load(&Source { train_key: Some(key), ..scratch.source(xml) }, Some("en")).unwrap();
    assert_eq!(senses(&data.train), ["a+b", "", "1/3"]);
    assert!(data.notes[0].contains("match no instance: 1 (\"9\")"), "{:?}", data.notes);
}

#[test]
fn a_key_that_matches_nothing_shows_an_id_from_each_side() {
    let scratch = Scratch::new();
    let source = Source {
        train_key: Some(scratch.write("key", "art b7 s")),
        ..scratch.source(one("<head>x</head>"))
    };
    assert_refused(load(&source, Some("en")), &["art b7", "art.n a1"]);
}

#[test]
fn test_ids_may_repeat_training_ids_and_new_test_words_are_reported() {
    let scratch = Scratch::new();
    let test = lexelt("art.n", &[instance("a1", &[""], "new <head>arts</head>")])
        + &lexelt("bar.n", &[instance("b1", &[""], "<head>bar</head>")]);
    let source = Source {
        test: Some(scratch.write("test", test)),
        ..scratch.source(one("<head>art</head>"))
    };
    let data = load(&source, Some("en")).unwrap();
    assert_eq!(contexts(&data.test.unwrap()), ["new <arts>", "<bar>"]);
    assert_eq!(data.notes.len(), 1);
    assert!(data.notes[0].contains("never occur in training") && data.notes[0].contains("bar.n"));
}
