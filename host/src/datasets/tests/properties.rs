//! Seeded property tests of the tokeniser and the readers.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::evaluation::scorer::{Grain, parse_answers, score};

const TEXT: &str = "[a-dA-B1 '’._,;\"<>&\t\nñé\u{301}\u{a0}银行ก-]{0,40}";

/// Pieces of every format, to be put together in any order.
fn rubble() -> impl Strategy<Value = String> {
    let pieces = "<instance id='1'>¦</instance>¦<context>¦</context>¦<head>¦</head>¦<sat>¦</sat>¦<wf pos=N>¦</wf>¦\
        <¦>¦&¦;¦&amp;¦[p]¦[[¦]]¦[¦\"¦'¦,¦\t¦\n¦\r¦\u{feff}¦é¦x¦x,a,¦ ¦/¦1¦!!¦{¦}¦<!--¦<![CDATA[¦<!DOCTYPE ¦<!ENTITY ";
    let starts = vec![
        "<lexelt item='x'><instance id='0'><context>",
        "word,sense,text\n",
        "word\ttext\nx\t",
        "{\"word\":\"x\",\"text\":\"",
        "",
    ];
    let ends = vec!["<head>x</head></context></instance>", "\"}", ""];
    (select(starts), vec(select(pieces.split('¦').collect::<Vec<_>>()), 0..12), select(ends))
        .prop_map(|(start, pieces, end)| [start, &pieces.concat(), end].concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn tokens_lose_nothing_but_space(text in TEXT) {
        let expected: String = crate::text::words::normalise(&text).split_whitespace().collect();
        prop_assert_eq!(words(&text).concat(), expected);
    }

    #[test]
    fn the_fast_tokeniser_agrees_with_the_plain_rules(text in TEXT) {
        let (mut tokeniser, mut tokens) = (Tokeniser::default(), Vec::new());
        tokeniser.push(&text, &mut tokens);
        tokeniser.push(&text, &mut tokens);
        let found: Vec<_> = tokens.iter().map(|token| tokeniser.spellings()[(token & ID_MASK) as usize].clone()).collect();
        prop_assert_eq!(found, words(&format!("{text} {text}")));
    }

    #[test]
    fn each_token_is_found_in_the_text_that_it_came_from(text in "([ae '’.\t\u{301}\u{ad}\u{200b}\u{200e}银🙂-]|\u{1100}\u{1161}){0,30}") {
        let tokens = words(&text);
        let places = alignment::places(&Vec::from_iter(0..tokens.len() as u32), &tokens);
        let ranges = alignment::source_ranges(&text, places.windows(2).map(|pair| pair[0]..pair[1]));
        for (token, range) in tokens.iter().zip(ranges) {
            prop_assert_eq!(&crate::text::words::normalise(&text[range]), token);
        }
    }

    #[test]
    fn every_format_gives_the_same_instances(before in TEXT, after in TEXT, sense in "[a-c/<\",;][a-c ]{0,3}[a-c]") {
        let escape = |text: &str| html_escape::encode_quoted_attribute(text).into_owned();
        let context = format!("{} <head>x</head> {}", escape(&before), escape(&after));
        let xml = parse(&lexelt("x", &[instance("x.1", &[&escape(&sense)], &context)])).unwrap();
        let text = format!("{before} [[x]] {after}");
        let json = serde_json::json!({"word": "x", "sense": sense, "text": text});
        prop_assert_eq!(&parse(&json.to_string()).unwrap(), &xml);
        for delimiter in *b",;\t" {
            let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
            writer.write_record(["word", "sense", "text"]).unwrap();
            writer.write_record(["x", &sense, &text]).unwrap();
            prop_assert_eq!(&parse(&Decoder::default().decode(&writer.into_inner().unwrap(), "table").unwrap()).unwrap(), &xml);
        }
    }

    #[test]
    fn any_text_gives_sound_instances_or_an_error_that_names_the_file(text in rubble()) {
        match parse(&text) {
            Err(error) => prop_assert!(error.to_string().contains("input"), "{error:#}"),
            Ok(instances) => {
                for item in instances.unwrap_or_default().items {
                    prop_assert!(item.target < item.tokens.len());
                    prop_assert!(item.tags.is_empty() || item.tags.len() == item.tokens.len());
                }
            }
        }
    }

    #[test]
    fn scores_stay_within_their_bounds(answers in "(w [12]( [a-c](/[0-9](.5)?)?){0,3}\n){1,4}", map in "([a-c] [1-3] [a-d]\n){0,3}") {
        let key = Key::parse("w 1 a\nw 2 b c", "key").unwrap();
        if let (Ok(answers), Ok(map)) = (parse_answers(&answers, "answers"), SenseMap::parse(&map, "map")) {
            let [fine, mixed, coarse] = [Grain::Fine, Grain::Mixed, Grain::Coarse].map(|grain| score(&answers, &key, grain, &map).unwrap());
            let rising = [0.0, fine.correct, mixed.correct, coarse.correct, coarse.attempted, 2.0];
            prop_assert!(rising.is_sorted_by(|low, high| *low <= high + 1e-9), "{rising:?}");
        }
    }
}

#[test]
fn the_result_does_not_depend_on_the_number_of_threads() {
    let rows: String = (0..9000).map(|n| format!("x,a,v{} x w{n}.\n", n % 97)).collect();
    let table = format!("word,sense,text\n{rows}");
    let with = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| parse(&table).unwrap())
    };
    assert!(with(1) == with(3));
}
