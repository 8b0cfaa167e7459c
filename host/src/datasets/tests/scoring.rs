//! The scorer, against values worked out by hand.

use super::*;
use crate::evaluation::scorer::{Grain, Score, parse_answers, score};

/// `top` has the children `left` and `right`, and `left` has three.
const MAP: &str = "top\nleft 2 top\nright 2 top\nleaf 3 left 2 top\ntwig 3 left 2 top\n";

fn run(answers: &str, key: &str, grain: Grain) -> Result<Score> {
    score(
        &parse_answers(answers, "answers")?,
        &Key::parse(key, "key")?,
        grain,
        &SenseMap::parse(MAP, "map")?,
    )
}

/// What is correct and attempted, where one instance has the senses `gold`.
fn fine(answer: &str, gold: &str) -> (f64, f64) {
    let score = run(&format!("w 1 {answer}"), &format!("w 1 {gold}"), Grain::Fine).unwrap();
    (score.correct, score.attempted)
}

#[test]
fn any_sense_of_the_key_is_right() {
    assert_eq!(fine("b !! a comment", "a b"), (1.0, 1.0));
    assert_eq!(fine("U", "U"), (1.0, 1.0));
    assert_eq!(fine("c", "a b"), (0.0, 1.0));
    assert_eq!(fine("", "a"), (0.0, 0.0));
}

#[test]
fn weights_are_normalised_only_downwards() {
    assert_eq!(fine("a/3 b/1", "a"), (0.75, 1.0));
    assert_eq!(fine("a/0.25 b/0.25", "a"), (0.25, 0.5));
    assert_eq!(fine("a/0.9 b", "a"), (0.5, 1.0));
}

#[test]
fn the_first_line_for_an_instance_wins() {
    let score = run(
        "w.n 1 b\nw.n 1 a\nw.n 9 a\nw.n 2 a",
        "Word\tID\tSense\r\nw 1 a\r\nw 2 a\r\nw 3 a\r\n",
        Grain::Fine,
    )
    .unwrap();
    assert_eq!(score, Score { correct: 1.0, attempted: 2.0, total: 3, unknown: 1, repeated: 1 });
}

#[test]
fn words_that_share_ids_are_kept_apart() {
    let score = run("w.v 1 b\nw.n 1 a\nx 1 c", "w.n 1 a\nw.v 1 b\nx 1 c", Grain::Fine).unwrap();
    assert_eq!(score.correct, 3.0);
}

#[test]
fn coarse_and_mixed_grains_follow_the_sense_map() {
    for (answer, gold, coarse, mixed) in [
        ("leaf", "top", 1.0, 1.0),
        ("top", "leaf", 1.0, 1.0 / 6.0),
        ("left", "leaf twig", 1.0, 2.0 / 3.0),
        ("right", "leaf", 1.0, 0.0),
        ("other", "leaf", 0.0, 0.0),
    ] {
        let correct =
            |grain| run(&format!("w 1 {answer}"), &format!("w 1 {gold}"), grain).unwrap().correct;
        assert_eq!(correct(Grain::Coarse), coarse);
        assert!((correct(Grain::Mixed) - mixed).abs() < 1e-12, "{answer} for {gold}");
    }
}

#[test]
fn written_answers_score_against_the_original_labels() {
    assert_eq!(fine(&answer_field("1/3"), "1/3"), (1.0, 1.0));
    let scratch = Scratch::new();
    let key = Key::read(&scratch.write("t", "id,word,sense,text\nrow 1,ice cream,a b/c,ice cream"))
        .unwrap();
    let line = answer_line("ice cream", "row 1", "a b/c");
    assert_eq!(line, "ice_cream row_1 a_b_c");
    let answers = parse_answers(&line, "answers").unwrap();
    assert_eq!(score(&answers, &key, Grain::Fine, &SenseMap::default()).unwrap().correct, 1.0);
}

#[test]
fn bad_input_is_an_error_and_never_a_zero() {
    assert_refused(run("w x1 a", "w y1 a", Grain::Fine), &["w x1", "w y1"]);
    assert_refused(run("\n", "w 1 a", Grain::Fine), &["no answers"]);
    assert_refused(run("w 1 a\nw 2 a/-1", "w 1 a", Grain::Fine), &["answers, line 2", "weight"]);
    assert_refused(run("w 1 a", "w 1 a\nw 1 b", Grain::Fine), &["key, line 2", "twice"]);
    assert_refused(SenseMap::parse("a 2 b\nb 2 a", "map"), &["map, line 2", "own ancestor"]);
    assert_refused(SenseMap::parse("a 0 b", "map"), &["map, line 1", "children"]);
}
