//! Tags that can be joined back to the input.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::data::bank_rows;
use crate::support::{Project, assert_says, repository};

fn trained() -> Project {
    let more =
        "café,a,a café\nice cream,a,an [[ice cream]]\n银行,a,去[[银行]]\nl'eau,a,[[l'eau]]\n";
    let project = Project::on_rows(&(bank_rows(12) + more), "");
    let few = "classifiers=[nb-window1, nb-topical]";
    project.run_into("run", &["--set", "language=en", "--set", few]);
    project
}

#[track_caller]
fn tag(project: &Project, arguments: &[&str]) -> Vec<Value> {
    let lines = project.succeed(&[&["predict", "run", "--json"], arguments].concat());
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// As Python's `texts[row["line"] - 1][row["start"]:row["end"]] == row["form"]`.
#[track_caller]
fn assert_slices(rows: &[Value], texts: &[impl AsRef<str>]) {
    for row in rows {
        let [line, start, end] = ["line", "start", "end"].map(|key| row[key].as_u64().unwrap());
        let text = texts[line as usize - 1].as_ref();
        let slice = String::from_iter(text.chars().take(end as usize).skip(start as usize));
        assert_eq!(row["form"], slice, "{row} in {text:?}");
        // It is the word, and not merely the same wrong text twice.
        let first = |key: &str| row[key].as_str().unwrap().to_lowercase().chars().next();
        assert_eq!(first("form"), first("word"), "{row} in {text:?}");
    }
}

fn random_texts(count: usize, breaks: &[&str]) -> Vec<String> {
    let pieces = "bank¦Banks¦ba\u{ad}nk¦cafe\u{301}s¦café¦ice¦cream¦ice  creams¦银行¦l’eau¦[[bank]]¦[[¦]]¦[¦\
        🙂¦👩‍👩‍👧¦e\u{301}¦İ¦\u{1100}\u{1161}¦’s¦\"¦, ¦-¦\t¦\u{a0}¦\u{200b}¦\u{200e}¦\u{2028}¦ ¦ ¦ ¦ ¦ ¦ ¦ ";
    let pieces = Vec::from_iter(pieces.split('¦').chain(breaks.iter().copied()));
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = || (0..random.usize(..16)).map(|_| *random.choice(&pieces).unwrap()).collect();
    (0..count).map(|_| text()).collect()
}

#[test]
fn slicing_a_line_by_start_and_end_gives_the_form() {
    let (project, lines) = (trained(), random_texts(1500, &[]));
    for (end, context) in [("\n", "line"), ("\r\n", "paragraph"), ("\r", "paragraph")] {
        project.write("new.txt", lines.join(end));
        let rows = tag(&project, &["new.txt", "--context", context]);
        assert!(rows.len() > 500);
        assert_slices(&rows, &lines);
    }
}

#[test]
fn slicing_a_cell_by_start_and_end_gives_the_form() {
    let (project, texts) = (trained(), random_texts(1000, &["\n", "\r\n"]));
    for heading in ["title", "word"] {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record([heading, "text"]).unwrap();
        texts.iter().for_each(|text| writer.write_record(["bank", text]).unwrap());
        project.write("new.csv", writer.into_inner().unwrap());
        let objects =
            Vec::from_iter(texts.iter().map(|text| json!({heading: "bank", "text": text})));
        project.write("new.json", json!(objects).to_string());
        for file in ["new.csv", "new.json"] {
            let mut rows = tag(&project, &[file, "--unclear", "skip"]);
            // A stray `[[` may mark anything.
            rows.retain(|row| {
                let text = row["text"].as_str().unwrap();
                heading == "title" || !text.replace("[[bank]]", "").contains('[')
            });
            assert!(rows.len() > 100);
            assert_slices(&rows, &texts);
        }
    }
}

#[test]
fn slicing_a_line_of_xml_gives_the_form() {
    let project = Project::on_sample("classifiers: [knn]\n");
    project.run_into("run", &[]);
    let file = repository("experiments/sample/test.xml");
    let text = std::fs::read_to_string(&file).unwrap();
    assert_slices(&tag(&project, &[&file]), &Vec::from_iter(text.lines()));
}

#[test]
fn every_sense_has_a_probability() {
    let project = trained();
    let row = &tag(project.write("new.txt", "the river bank"), &["new.txt"])[0];
    let [shore, money] = ["shore", "money"].map(|sense| row["scores"][sense].as_f64().unwrap());
    assert!(row["confidence"] == shore && shore > money && shore + money < 1.001);
}

#[test]
fn a_tables_own_columns_follow_ours_and_never_replace_them() {
    let project = trained();
    project.write("new.csv", "id,body,line\nd1,no target,x\n,,\nd3,\"\"\"A\"\" river\nbank\",y\n");
    project.fail(&["predict", "run", "new.csv", "--columns", "text=bdy"], &["\"bdy\"", "\"body\""]);
    let output = project.succeed(&["predict", "run", "new.csv", "--columns", "text=body"]);
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(output.as_bytes());
    let header = Vec::from_iter(reader.headers().unwrap()).join(" ");
    assert!(header.starts_with("id word form sense confidence nb-"), "{header}");
    assert!(header.ends_with(" line start end input_id body input_line"), "{header}");
    let row = Vec::from_iter(&reader.records().next().unwrap().unwrap()).join("|");
    assert!(row.starts_with("3.1|bank|bank|shore|"), "{row}");
    assert!(row.ends_with("|3|10|14|d3|\"A\" river bank|y"), "{row}");
}

#[test]
fn new_rows_may_give_positions_as_the_runs_data_did_or_in_their_own_way() {
    let project = Project::new();
    project.write("train.csv", "lemma,label,s,at\nbank,a,a bank,2-6\nbank,b,my bank,3-7\n");
    let data = "{train: train.csv, columns: {word: lemma, sense: label, text: s, span: at}}";
    project.write("exp.yaml", format!("task: wsd\nclassifiers: [knn]\ndata: {data}\n"));
    project.run_into("run", &[]);
    project.write("same.csv", "lemma,s,at\nbank,é bank or bank,11-15\n");
    project.write("own.json", r#"[{"t": ["é", "bank", "or", "bank"], "i": 3}]"#);
    for arguments in [&["same.csv"][..], &["own.json", "--columns", "tokens=t,index=i"]] {
        let rows = tag(&project, arguments);
        assert_eq!((rows.len(), &rows[0]["start"], &rows[0]["end"]), (1, &10.into(), &14.into()));
    }
}

#[test]
fn a_folder_is_read_file_by_file() {
    let project = trained();
    project.write("docs/a.txt", "none\na bank").write("docs/.hidden", "a bank");
    project
        .write("docs/b/c.csv", "Our letters\nyear,text\n1999,the bank\n")
        .write("docs/empty", "");
    let output = project.succeed(&["predict", "run", "docs"]).replace('\\', "/");
    let ends = ["\tend\tfile\tyear\ttext", "\t2\t2\t6\tdocs/a.txt\t\t", "c.csv\t1999\tthe bank"];
    assert_eq!(output.lines().count(), 3);
    assert!(output.lines().zip(ends).all(|(line, end)| line.ends_with(end)), "{output}");
}

#[test]
fn paragraphs_give_the_answers_of_unwrapped_text_and_wrapping_is_noticed() {
    let project = trained();
    let paragraph = "It was late. We went and fished from the river\nbank until it was dark, and then she paid the\n\
        savings bank what we owed, and came to the river\nbank again.";
    project.write("wrapped", [paragraph; 3].join("\n\n"));
    project.write("flat", [&*paragraph.replace('\n', " "); 3].join("\n"));
    let scores = |arguments| {
        Vec::from_iter(tag(&project, arguments).iter().map(|row| row["scores"].clone()))
    };
    assert_eq!(scores(&["wrapped", "--context", "paragraph"]), scores(&["flat"]));
    assert_ne!(scores(&["wrapped"]), scores(&["flat"]));
    let notes = |file| project.run(&["predict", "run", file]).stderr;
    assert_says(&notes("wrapped"), &["hard-wrapped", "--context paragraph"]);
    project.write("rows", bank_rows(30).replace(',', " "));
    assert!(!(notes("flat") + &notes("rows")).contains("hard-wrapped"));
}

#[test]
fn per_line_answers_every_line_before_the_next_arrives() {
    let project = trained();
    let mut command = project.command(&["predict", "run", "--per-line"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, targets) in [("word,text", 0), ("a bank, a café", 2), ("", 0), ("banks", 1)] {
        writeln!(input, "{line}").unwrap();
        let rows: Vec<Value> = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(rows.len(), targets);
    }
    drop(input);
    assert!(child.wait().unwrap().success() && answers.next().is_none());
}

#[test]
fn lines_and_paragraphs_keep_their_numbers_through_a_long_file() {
    let project = trained();
    let filler = "nothing to see on this line at all\n".repeat(20_000);
    project.write("long.txt", format!("a bank\n{filler}a bank"));
    for context in ["line", "paragraph"] {
        let rows = tag(&project, &["long.txt", "--context", context]);
        assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["id"])), ["1.1", "20002.1"]);
    }
}
