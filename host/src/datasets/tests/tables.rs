//! CSV, TSV and JSON Lines, as people save them.

use super::*;

const CLEAN: &str = "word,sense,text\n\
    bank,river,\"The [[bank]] was steep, muddy and cold\"\n\
    bank,money,Two banks near the café charge £5\n";

pub(super) fn table(rows: &str) -> Result<Dataset> {
    read(format!("word,sense,text\n{rows}"), "en")
}

#[test]
fn a_clean_table_is_read() {
    let train = read(CLEAN, "en").unwrap().train;
    assert_eq!(
        contexts(&train),
        ["The <bank> was steep , muddy and cold", "Two <banks> near the café charge £ 5"]
    );
    assert_eq!(senses(&train), ["river", "money"]);
    assert_eq!(train.items[1].id, "bank.2");
}

#[test]
fn a_file_as_people_save_it_gives_the_same_result() {
    let (river, money) =
        ("The [[bank]] was steep, muddy and cold", "Two banks near the café charge £5");
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 14] = [
        format!("Text;Notes; SENSE ;Word\n{river};;river;bank\n{money};x;money ; bank\n").into(),
        format!("word\tsense\ttext\nbank\triver\t{river}\nbank\tmoney\t{money}").into(),
        format!("\u{feff}{CLEAN}").into(),
        utf16,
        encoding_rs::WINDOWS_1252.encode(CLEAN).0.into(),
        CLEAN.replace('\n', " \n").into(),
        gzip(CLEAN.as_bytes()),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', "\n\n,,\n").into(),
        format!("My \"bank\" examples, 2027\n\n{CLEAN}").into(),
        format!("sep=,\n{}", CLEAN.replace('é', "e\u{301}")).into(),
        format!("{{\"word\":\"bank\",\"sense\":\"river\",\"text\":\"{river}\"}}\n\n{{\"TEXT\":\"{money}\",\"word\":\"bank\",\"sense\":[\"money\"]}}").into(),
        format!("[{{\"word\":\"bank\",\"sense\":\"river\",\"text\":\"{river}\"}},\n{{\"text\":\"{money}\",\"word\":\"bank\",\"sense\":\"money\",\"id\":null}}]").into(),
    ];
    let clean = read(CLEAN, "en").unwrap().train;
    for variant in variants {
        assert_eq!(
            read(&variant, "en").unwrap().train,
            clean,
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn other_scripts_in_legacy_encodings_are_read() {
    let text = "word;sense;text\nключ;вода;Из-под камня бьёт холодный ключ с чистой водой\nключ;дверь;Он потерял ключи от квартиры\n";
    let legacy = encoding_rs::WINDOWS_1251.encode(text).0;
    assert_eq!(read(legacy, "ru").unwrap().train, read(text, "ru").unwrap().train);
}

#[test]
fn columns_can_have_other_names() {
    let scratch = Scratch::new();
    let mut source = scratch.source("Lemma,Label,Sentence,word\nbank,a,two banks,banks\n");
    assert_refused(load(&source, Some("en")), &["line 1", "\"text\"", "\"Sentence\"", "`columns`"]);
    let names = [("word", "lemma"), ("sense", "Label"), ("text", "Sentence"), ("form", "word")];
    source.columns = names.map(|(name, heading)| (name.to_owned(), heading.to_owned())).into();
    assert_eq!(contexts(&load(&source, Some("en")).unwrap().train), ["two <banks>"]);
    source.columns.insert("group".into(), "doc".into());
    assert_refused(load(&source, Some("en")), &["\"doc\""]);
}

#[test]
fn labels_that_differ_only_in_case_are_reported() {
    let notes = table("x,River,x\nx,river,x\ny,river,y").unwrap().notes;
    assert!(notes[0].ends_with("letter case, and are kept apart: 1 (\"x river\")."), "{notes:?}");
}

#[test]
fn awkward_labels_stay_text() {
    let train =
        table("x,<script>,x\nx,../up,x\nx,=1+1,x\nx,\"say \"\"a b\"\"\",x\nx,a | b,x\nx,,x")
            .unwrap()
            .train;
    assert_eq!(senses(&train), ["<script>", "../up", "=1+1", "say \"a b\"", "a+b", ""]);
}

#[test]
fn a_stray_quotation_mark_never_swallows_rows() {
    assert_refused(table("x,a,\"open x\nx,b,x\nx,c,\"x\"\n"), &["line 2", "quotation mark"]);
    let tsv = "word\tsense\ttext\nx\ta\t\"open x\nx\tb\t\"x\" it\n";
    assert_eq!(contexts(&read(tsv, "en").unwrap().train), ["\" open <x>", "\" <x> \" it"]);
}

#[test]
fn broken_rows_name_their_line() {
    assert_refused(table("x,a,\"x\non two lines\"\nx,a,x, unquoted\n"), &["line 4", "4 cells"]);
    assert_refused(table("x,a,x\n,a,x\n"), &["line 3", "no word"]);
    assert_refused(table("x,a,x\nx,a\n"), &["line 3", "no text"]);
    assert_refused(
        read("id,word,sense,text\n7,x,a,x\n7,x,b,x\n", "en"),
        &["line 3", "\"7\"", "twice"],
    );
    let object = "{\"word\":\"x\",\"sense\":1,\"text\":\"x\"}\n";
    assert_refused(read(format!("{object}{{\"word\":x}}\n"), "en"), &["line 2", "JSON"]);
    assert_refused(read(format!("{object}\n{{\"word\":\"x\"}}\n"), "en"), &["line 3", "\"text\""]);
}

#[test]
fn files_with_nothing_to_learn_from_are_errors() {
    assert_refused(read("", "en"), &["is empty"]);
    assert_refused(table(""), &["no instances"]);
    assert_refused(read("word,text\nx,x\n", "en"), &["no labels", "train_key"]);
    assert_refused(read("Just a sentence.", "en"), &["no known format", "CSV"]);
}

#[test]
fn plain_text_is_told_from_a_file_of_instances() {
    assert_eq!(contexts(&parse("word,text\nbank,two banks").unwrap().unwrap()), ["two <banks>"]);
    for text in ["A word, a text.", "<b>Banks</b> fail", "{sic} banks", ""] {
        assert!(parse(text).unwrap().is_none(), "{text}");
    }
}
