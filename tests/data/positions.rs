//! Targets that are given by their position, and rows whose target is unclear.

use serde_json::{Value, json};

use crate::support::{Project, assert_says};

const RUN: [&str; 5] = ["run", "exp.yaml", "--out", "run", "--force"];

/// A word, its sense, and the text before the target, the target and the text after it.
pub type Example = [&'static str; 5];

pub const EXAMPLES: [Example; 12] = [
    ["bank", "shore", "The bank is near the muddy ", "bank", " of the river."],
    ["bank", "money", "Café 🙂 银行: the ", "bank", " by the river bank lends."],
    ["bank", "shore", "  \"Cafe\u{301}\" on both ", "banks", ", she said"],
    ["bank", "money", "", "Banks", " lend"],
    ["bank", "money", "A\tline\r\nbreak, and 👩‍👩‍👧 at the ", "bank", "’s door"],
    ["go", "move", "Ça ", "went", " far"],
    ["go", "move", "We ", "went", " where others go"],
    ["go", "game", "Über ", "go", " players"],
    ["银行", "money", "他说🙂我去", "银行", "了，银行关门"],
    ["银行", "firm", "这家", "银行", "很大"],
    ["ice cream", "food", "Déjà two ", "ice creams", " melted"],
    ["ice cream", "colour", "An ", "ice cream", " tone"],
];

/// A table with the cells that `row` makes of each example.
pub fn table(header: &str, delimiter: u8, row: impl Fn(Example) -> Vec<String>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new();
    writer.delimiter(delimiter).quote_style(csv::QuoteStyle::NonNumeric);
    let mut writer = writer.from_writer(Vec::new());
    writer.write_record(["word", "sense"].into_iter().chain(header.split(' '))).unwrap();
    for example @ [word, sense, ..] in EXAMPLES {
        writer.write_record([vec![word.into(), sense.into()], row(example)].concat()).unwrap();
    }
    writer.into_inner().unwrap()
}

pub fn marked() -> Vec<u8> {
    table("text", b',', |[_, _, left, form, right]| vec![format!("{left}[[{form}]]{right}")])
}

pub fn project(train: impl AsRef<[u8]>, data: &str) -> Project {
    let project = Project::new();
    let settings = "task: wsd\nlanguage: en\nclassifiers: [nb-topical, nb-window1]";
    project.write("train", train).write("exp.yaml", format!("{settings}\ndata: {{{data}}}\n"));
    project
}

/// The hash of a run's instances, and its answers.
#[track_caller]
pub fn outcome(project: &Project) -> (Value, String) {
    let results = project.run_into("run", &["--force"]);
    (results["data"]["hash"].clone(), project.read("run/answers/ensemble.txt"))
}

#[track_caller]
fn outcome_of(train: impl AsRef<[u8]>, columns: &str) -> (Value, String) {
    outcome(&project(train, &format!("train: train, columns: {{{columns}}}")))
}

pub fn characters(text: &str) -> usize {
    text.chars().count()
}

#[test]
fn offsets_and_spans_in_any_unit_give_the_same_answers_as_marks() {
    let expected = outcome_of(marked(), "");
    let units: [fn(&str) -> usize; 3] = [characters, str::len, |text| text.encode_utf16().count()];
    for (length, last) in units.into_iter().flat_map(|unit| [(unit, 0), (unit, 1)]) {
        let ends = |left, form| (length(left), length(left) + length(form) - last);
        let offsets = table("text from to", b'\t', |[_, _, left, form, right]| {
            let (start, end) = ends(left, form);
            vec![[left, form, right].concat(), format!("{start}.0"), end.to_string()]
        });
        assert_eq!(outcome_of(offsets, "start: from, end: to"), expected);
        let spans = table("at text", b'\t', |[_, _, left, form, right]| {
            let (start, end) = ends(left, form);
            vec![format!("{start}-{end}, 90-95"), [left, form, right].concat()]
        });
        assert_eq!(outcome_of(spans, "span: at"), expected);
    }
}

#[test]
fn concordance_lines_give_the_same_answers_as_marks() {
    let expected = outcome_of(marked(), "");
    for is_trimmed in [false, true] {
        let lines = table("l kwic r", b';', |row| {
            row[2..].iter().map(|c| if is_trimmed { c.trim() } else { c }.into()).collect()
        });
        assert_eq!(outcome_of(lines, "left: l, form: kwic, right: r"), expected);
    }
}

#[test]
fn token_lists_give_the_same_answers_as_marks_and_need_no_word() {
    let tokens = |n: usize| {
        let last = ["trees", "waves"][n % 2];
        (vec!["é🙂", "", "银行", "a b", "RF", "or", "RF", last], 4 + 2 * (n % 2), last)
    };
    let (mut marks, mut python, mut array) =
        ("word,sense,text\n".to_owned(), String::new(), vec![]);
    for (mut tokens, index, sense) in (0..8).map(tokens) {
        array.push(json!({"acronym": index, "expansion": sense, "tokens": tokens}));
        python += &format!("{index}\t{sense}\t['{}']\n", tokens.join("', '"));
        tokens[index] = "[[RF]]";
        marks += &format!("RF,{sense},{}\n", tokens.join(" "));
    }
    let (expected, columns) =
        (outcome_of(marks, ""), "tokens: tokens, index: acronym, sense: expansion");
    assert_eq!(outcome_of(json!(array).to_string(), columns), expected);
    assert_eq!(outcome_of(serde_json::to_string_pretty(&array).unwrap(), columns), expected);
    assert_eq!(outcome_of(format!("acronym\texpansion\ttokens\n{python}"), columns), expected);
    array[2]["acronym"] = 8.into();
    project(json!(array).to_string(), &format!("train: train, columns: {{{columns}}}"))
        .fail(&RUN, &["line 1, item 3", "no token 8"]);
}

#[test]
fn columns_of_positions_count_only_when_they_are_named() {
    let timed = table("text start end", b',', |[_, _, left, form, right]| {
        vec![format!("{left}[[{form}]]{right}"), "1".into(), "2".into()]
    });
    assert_eq!(outcome_of(timed, ""), outcome_of(marked(), ""));
    for (columns, phrase) in [("end: e", "needs `start`"), ("span: s, index: i", "keep one")] {
        project(marked(), &format!("train: train, columns: {{{columns}}}"))
            .fail(&RUN, &["exp.yaml, line 4", phrase]);
    }
}

#[test]
fn offsets_that_miss_the_word_are_an_error_that_shows_the_row() {
    let good = "bank,a,é bank,2,6\nbank,b,éé bank,3,7\n";
    for (offsets, found) in [
        ("11,15", "\"ank\""),
        ("4,9", "\"river\""),
        ("40,44", "nothing"),
        ("14,10", "nothing"),
        ("9,10", "nothing"),
    ] {
        let rows = format!("word,sense,text,s,e\n{good}bank,a,thé river bank floods,{offsets}\n");
        project(rows, "train: train, columns: {start: s, end: e}")
            .fail(&RUN, &["train, line 4", found, "thé river bank floods"]);
    }
}

#[test]
fn quotation_marks_that_r_escapes_do_not_shift_offsets() {
    let rows = |quote: &str| {
        let row = |n| format!("\"bank\"\t\"s{}\"\t\"{quote}a{quote} bank {n}\"\t4\n", n % 2);
        format!("\"word\"\t\"sense\"\t\"text\"\t\"at\"\n{}", String::from_iter((0..4).map(row)))
    };
    assert_eq!(outcome_of(rows("\\\""), "start: at"), outcome_of(rows("\"\""), "start: at"));
}

#[test]
fn all_unclear_rows_are_counted_and_can_be_skipped() {
    let unclear = "bank,shore,a bank by the bank\nbank,shore,nothing\nbank,shore,the [[bank\n";
    let train = [marked(), unclear.repeat(4).into()].concat();
    let project = project(&train, "train: train, test: test");
    project.write("test", "word,sense,text\nbank,shore,\nbank,shore,a bank\n");
    let refusal = project.run(&RUN).expect_status(1).stderr;
    assert_says(&refusal, &["13 rows", "train, line 15", "train, line 24", "`unclear: skip`"]);
    assert!(!refusal.contains("line 25"));

    let skip = [&RUN[..], &["--set", "data.unclear=skip"]].concat();
    let said = project.run(&skip).expect_status(0);
    assert_says(&(said.stdout + &said.stderr), &["Training rows left out", ": 12 (", "Test rows"]);
    assert_eq!(project.results("run")["data"]["train"], EXAMPLES.len());
    assert!(project.read("run/answers/ensemble.txt").starts_with("bank bank.2 "));

    // A doubtful label is no unclear target.
    project.write("train", [train, b"bank,N/A,a bank\nbank,N/A,none\n".into()].concat());
    project.fail(&skip, &["2 rows", "line 27", "line 28", "missing label"]);
}
