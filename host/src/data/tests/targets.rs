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
