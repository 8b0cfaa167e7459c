//! Finding the target in a table's text.

use super::tables::table;
use super::*;

#[test]
fn the_target_is_found_by_mark_then_form_then_stem() {
    let rows = "word,sense,form,group,text\n\
        bank,a,,g,bank on the [[bank]]\n\
        draw.v,a,Drew,,she drew a drawing\n\
        bank.n,a,,,BANKS fail\n\
        café,a,,,two cafe\u{301}s\n\
        hard,a,,,a harder one\n\
        call off,a,,,[[call]] it [[off]]\n\
        ice cream,a,,,some ice creams\n\
        银行,a,,,我去银行了\n";
    let train = read(rows, "en").unwrap().train;
    let expected = [
        "bank on the <bank>",
        "she <drew> a drawing",
        "<BANKS> fail",
        "two <cafés>",
        "a <harder> one",
        "<call> it {off}",
        "some <ice_creams>",
        "我 去 <银行> 了",
    ];
    assert_eq!(contexts(&train), expected);
    assert_eq!(
        (train.items[0].group.as_deref(), train.items[1].group.as_deref()),
        (Some("g"), None)
    );
}

#[test]
fn an_unclear_target_is_an_error_that_says_how_to_mark_it() {
    for text in ["bank on the bank", "banks and a bank", "nothing here", "the [[bank"] {
        assert_refused(
            table(&format!("\r\nbank,a,{text}")),
            &["input.txt, line 3", "\"bank.1\"", "[[like this]]"],
        );
    }
}

/// The forms that a table teaches.
pub(super) fn trained(rows: &str, language: &str) -> Forms {
    let Dataset { language, train, guesses, .. } = read(rows, language).unwrap();
    let lexelts = train.items.chunk_by(|a, b| a.lexelt == b.lexelt);
    let training = lexelts.map(|items| (items[0].lexelt.as_str(), items.iter().collect()));
    Forms::new(&language, training, |id| spelling(&train.spellings, id), &guesses)
}

#[test]
fn satellites_are_marked_as_they_were_in_training() {
    let rows = "word,sense,text\n\
        call off,a,they [[called]] it [[off]]\n\
        ice cream,a,some [[ice cream]]\n\
        give up,a,she [[gave]] it up\n\
        look after,a,we [[look]] [[after]] it\n\
        turn.v,a,we [[turn]] left\nturn.v,b,it [[turned]] [[out]] well\n\
        anrufen,a,er [[ruft]] sie [[an]]\n";
    let lines = [
        "calling off ice creams",
        "he calls the game off",
        "I called and he ran off",
        "he gave it away, and gives up",
        "she looked tired after that",
        "it turns out so",
        "er ruft laut",
        "er ruft uns an",
        "[[call]] all of the very long games [[off]] and turn",
    ];
    let expected = [
        "<calling> {off} ice creams",
        "calling off <ice_creams>",
        "he <calls> the game {off}",
        "he gave it away , and <gives> up",
        "it <turns> {out} so",
        "er <ruft> uns {an}",
        "<call> all of the very long games {off} and turn",
    ];
    assert_eq!(contexts(&trained(rows, "en").find((1..).zip(lines)).0), expected);
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_line_gives_sound_instances(
        line in r"(\[\[|\]\]|\[|call|off|e|-|s|İ|ה|ספר|\u{301}|\u{5b5}|\u{2060}|\u{640}| | ){0,14}"
    ) {
        let rows = "word,sense,text\ncall off,a,[[call]] [[off]]\ne-s,a,e-s\nספר,a,ספר\n";
        let found = trained(rows, "en").find([(1, line.as_str())]).0;
        proptest::prop_assert!(found.items.iter().all(|item| item.target < item.tokens.len()));
    }
}
