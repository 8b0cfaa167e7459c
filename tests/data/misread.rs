//! Files that could be misread without a sign: each is read rightly, or refused with its cause.

use encoding_rs::{Encoding, WINDOWS_1250, WINDOWS_1252, WINDOWS_1254, WINDOWS_1257};
use serde_json::{Value, json};

use crate::support::data::bank_rows;
use crate::support::{Project, assert_says};

const RUN: [&str; 5] = ["run", "exp.yaml", "--out", "run", "--force"];

fn wsd(train: impl AsRef<[u8]>) -> Project {
    let project = Project::new();
    let settings = "task: wsd\nclassifiers: [nb-topical]\nlanguage: none\ndata: {train: train}\n";
    project.write("train", train).write("exp.yaml", settings);
    project
}

fn classes(corpus: impl AsRef<[u8]>, data: &str) -> Project {
    let project = Project::new();
    let settings = format!("task: classes\nmetrics: [window]\ndata: {{corpus: corpus, {data}}}\n");
    project.write("corpus/a", corpus).write("exp.yaml", settings);
    project
}

/// All that a run prints.
#[track_caller]
fn run(project: &Project, more: &[&str]) -> String {
    let output = project.run(&[&RUN, more].concat()).expect_status(0);
    output.stdout + &output.stderr
}

/// What a run made of its instances and labels, whatever their format.
#[track_caller]
fn hash(project: &Project, more: &[&str]) -> Value {
    run(project, more);
    project.results("run")["data"]["hash"].clone()
}

/// How many candidates a run had, and the hash of them and its corpus.
#[track_caller]
fn candidates(project: &Project, more: &[&str]) -> (u64, Value) {
    run(project, more);
    let corpus = &project.results("run")["corpus"];
    (corpus["candidates"].as_u64().unwrap(), corpus["hash"].clone())
}

fn banks(more: &str) -> String {
    format!("word,sense,text\n{}{more}", bank_rows(9))
}

fn examples(text: &str) -> String {
    let rows = (0..6).map(|n| format!("x;s{};{text} [[x]] {n}\r\n", n % 2));
    format!("word;sense;text\r\n{}", String::from_iter(rows))
}

#[test]
fn a_file_in_two_encodings_is_refused_with_the_line() {
    let utf8 = examples("La côte était très belle");
    let stray = [utf8.as_bytes(), b"x;s0;[[x]] d\x92agneau\n"].concat();
    wsd(&stray).fail(&RUN, &["train", "line 8 is not UTF-8"]);
    classes(&stray, "").fail(&RUN, &["line 8 is not UTF-8"]);
    let joined = [&WINDOWS_1252.encode(&utf8).0[..], "x;s0;[[x]] fermé\n".as_bytes()].concat();
    wsd(joined).fail(&RUN, &["line 2 is not UTF-8, though line 8 is"]);
}

#[test]
fn legacy_encodings_are_read_and_the_guess_is_named() {
    let cases: [(&'static Encoding, &str); 7] = [
        (WINDOWS_1250, "Na wzgórzu stał piękny zamek, który zbudował książę"),
        (WINDOWS_1250, "Na kopci stojí starý zámek, dveře mají klíč"),
        (WINDOWS_1254, "Çocuğun yüz ifadesi değişti ve ağlamaya başladı"),
        (WINDOWS_1257, "Ąžuolas auga prie upės, žmonės į jį žiūri"),
        (WINDOWS_1252, "It costs £5 or €6, ¥7 – “cheap”"),
        (WINDOWS_1252, "Lunedì è più caldo"),
        (WINDOWS_1252, "Er sagte „groß“ und ging"),
    ];
    for (encoding, text) in cases {
        let table = examples(text);
        let project = wsd(encoding.encode(&table).0);
        assert_says(&run(&project, &[]), &["train is not UTF-8", encoding.name()]);
        assert_eq!(project.results("run")["data"]["hash"], hash(&wsd(&table), &[]), "{text}");
    }
}

#[test]
fn an_encoding_can_be_named_for_both_tasks() {
    let (table, set) = (examples("mały"), ["--set", "data.encoding=windows-1250"]);
    let project = wsd(WINDOWS_1250.encode(&table).0);
    assert_eq!(hash(&project, &set), hash(&wsd(&table), &set));
    project.fail(&["run", "exp.yaml", "--set", "data.encoding=polish"], &["known encoding"]);
    let project = classes(WINDOWS_1250.encode("mały kot pies").0, "");
    assert_says(&run(&project, &[]), &["windows-1252 is a guess"]);
    assert_eq!(candidates(&project, &set), candidates(&classes("mały kot pies", ""), &[]));
}

#[test]
fn two_stray_quotation_marks_do_not_swallow_the_rows_between_them() {
    let table = banks("bank,shore,\"the muddy bank\nbank,money,the bank shut\"\n");
    wsd(&table).fail(&RUN, &["line 11", "quotation mark"]);
    let project = wsd(table.replace(',', "\t"));
    run(&project, &[]);
    assert_eq!(project.results("run")["data"]["train"], 11);

    let wrapped = "the muddy\nbank, wet, cold and steep, was\nfar";
    let [broken, flat] = [wrapped, &wrapped.replace('\n', " ")]
        .map(|text| hash(&wsd(banks(&format!("bank,shore,\"{text}\"\n"))), &[]));
    assert_eq!(broken, flat);
}

#[test]
fn lists_of_labels_are_lists() {
    let table = |both: &str, one: &str, none: &str| {
        let rows = format!("bank,\"{both}\",a bank\nbank,{one},my bank\nbank,{none},no bank\n");
        hash(&wsd(banks(&rows)), &[])
    };
    let plain = table("shore|money", "shore", "");
    assert_eq!(table("['shore', 'money']", "['shore']", "[]"), plain);
    assert_eq!(table("['shore' 'money']", "\"('shore',)\"", "set()"), plain);
    assert_eq!(table("[\"\"shore\"\",\"\"money\"\"]", "c(\"shore\")", "character(0)"), plain);
}

#[test]
fn doubtful_labels_are_refused_with_a_way_to_say_what_is_meant() {
    for (label, phrase) in [
        ("money#shore", "part senses with `|`"),
        ("money; shore", "part senses with `|`"),
        ("[money, shore]", "part senses with `|`"),
        ("[{\"\"start\"\": 2, \"\"labels\"\": [\"\"shore\"\"]}]", "span"),
        ("[(2, 6, 'shore')]", "span"),
        ("NA", "missing label"),
        ("nan", "missing label"),
    ] {
        wsd(banks(&format!("bank,\"{label}\",a bank\n"))).fail(&RUN, &["line 11", phrase]);
    }
    run(&wsd(banks("bank,['NA'],a bank\nbank,['money#shore'],my bank\nbank,bank#n#1,bank\n")), &[]);
}

#[test]
fn a_bare_na_from_r_is_no_label_and_a_quoted_one_is_a_sense() {
    let quoted = banks("").replace(',', "\",\"").replace('\n', "\"\n\"");
    let from_r = format!("\"{quoted}bank\",NA,\"a bank\"\n\"bank\",\"NA\",\"my bank\"\n");
    assert_eq!(
        hash(&wsd(from_r), &[]),
        hash(&wsd(banks("bank,,a bank\nbank,['NA'],my bank")), &[])
    );
}

#[test]
fn swapped_columns_are_named_as_the_cause() {
    let swapped = banks("").replace("word,sense", "sense,word");
    wsd(swapped.replace(" bank ", " [[banks]] ")).fail(&RUN, &["line 2", "swapped"]);
    wsd(swapped).fail(&RUN, &["line 2", "swapped"]);
    for tagged in ["O we\nO meet\nB-day monday\n", "word,tag\nwe,O\nmeet,O\nmonday,B-day\n"] {
        classes(tagged, "").fail(&RUN, &["IOB", "line 1", "word first"]);
    }
}

#[test]
fn binary_files_are_not_text() {
    let mut random = fastrand::Rng::with_seed(1);
    let numbers = (0..60).flat_map(|_| random.f32().to_le_bytes()).filter(|&byte| byte != 0);
    let vectors = Vec::from_iter(b"3 20\nbank ".iter().copied().chain(numbers));
    for bytes in [&vectors[..], b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n"] {
        classes("a b c", "").write("corpus/odd", bytes).fail(&RUN, &["odd", "not plain text"]);
        for set in ["data.unlabelled=odd", "data.train_key=odd"] {
            let arguments = ["run", "exp.yaml", "--set", set];
            wsd(banks("")).write("odd", bytes).fail(&arguments, &["odd", "not plain text"]);
        }
    }
}

#[test]
fn predict_tells_wrong_headings_from_prose() {
    let project = wsd(banks(""));
    run(&project, &[]);
    for header in ["word,sentence", "Lemma;Context", "New cases\n\nword\tsentence"] {
        project.write("new", format!("{header}\nbank,the river bank\n"));
        project.fail(&["predict", "run", "new"], &["no column is headed", "\"text\""]);
    }
    project
        .write("new", "Word, they say, gets round the bank.\n")
        .succeed(&["predict", "run", "new"]);
}

#[test]
fn words_in_yaml_stay_as_typed() {
    let corpus = "say 1.10 007 1e3 null True 0x1F now";
    let project = classes(corpus, "candidates: [1.10, 007, 1e3, null, True, 0x1F]");
    assert_eq!(candidates(&project, &[]).0, 6);
    assert_eq!(candidates(&project, &["--set", "data.candidates=[1.10, now]"]).0, 2);

    let project = wsd(banks("").replace("bank", "1.10").replace("sense", "2.50"));
    let changes = ["--set", "data.columns.sense=2.50", "--set", "sweep.words=[[1.10], null]"];
    run(&project, &changes);
    assert_eq!(project.results("run")["axes"][0]["values"], json!([["1.10"], null]));
}

#[test]
fn a_parameter_that_is_text_stays_as_typed() {
    let (project, fixture) =
        (wsd(banks("")), crate::support::repository("tests/fixtures/misbehaving.rs"));
    run(&project, &["--plugins", &fixture, "--set", "params.misbehaving.target=1.10"]);
    let results = project.results("run");
    assert_eq!(
        crate::support::system(&results, "misbehaving")["plugin"]["params"]["target"],
        "1.10"
    );
}

#[test]
fn predict_and_unlabelled_text_name_a_guessed_encoding_and_take_a_given_one() {
    let project = wsd(banks(""));
    project.write("raw", WINDOWS_1250.encode("Piękny bank, który zbudował książę").0);
    assert_says(&run(&project, &["--set", "data.unlabelled=raw"]), &["raw is not UTF-8"]);
    let predict = |more: &[&str]| {
        project.run(&[&["predict", "run", "raw"], more].concat()).expect_status(0).stderr
    };
    assert_says(&predict(&[]), &["windows-1250 is a guess"]);
    assert!(!predict(&["--encoding", "windows-1250"]).contains("is a guess"));
}

#[test]
fn numbers_in_json_lines_stay_as_typed() {
    let rows = |senses: [&str; 2]| {
        let row = |n: usize| {
            format!("{{\"word\":\"x\",\"sense\":{},\"text\":\"x {n}\"}}\n", senses[n % 2])
        };
        hash(&wsd(String::from_iter((0..6).map(row))), &[])
    };
    assert_eq!(rows(["1.1", "1.10"]), rows(["\"1.1\"", "\"1.10\""]));
}

#[test]
fn a_list_of_candidates_may_come_from_a_spreadsheet() {
    let project = classes("cat dog 1,000 word", "candidates: list");
    for list in
        ["cat\n1,000\ndog", "cat,,\r\n\"1,000\",,\r\ndog,,", "Count;Word\n3;cat\n1;1,000\n2;dog"]
    {
        assert_eq!(candidates(project.write("list", list), &[]).0, 3, "{list}");
    }
}

#[test]
fn classes_take_their_lower_case_from_the_language() {
    let project = classes("Işık geldi, ışık gitti. İnsan geldi, insan gitti.", "");
    assert_eq!(candidates(&project, &["--set", "language=tr"]).0, 4);
    assert_eq!(candidates(&project, &["--set", "language=en"]).0, 5);
}
