//! Folders, lists and workbooks.

use std::fs;
use std::io::{Cursor, Write};

use super::positions::{EXAMPLES, characters, marked, outcome, project};
use crate::support::{Project, assert_says, repository};

const RUN: [&str; 5] = ["run", "exp.yaml", "--out", "run", "--force"];

/// An OpenDocument workbook. Each sheet is a name and rows whose cells are parted by `¦`.
pub fn workbook(sheets: &[(&str, &[String])]) -> Vec<u8> {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(_) => format!("<table:table-cell office:value-type='float' office:value='{text}'/>"),
        Err(_) => format!(
            "<table:table-cell office:value-type='string' office:string-value=\"{}\"/>",
            html_escape::encode_quoted_attribute(text)
                .replace('\t', "&#9;")
                .replace('\r', "&#13;")
                .replace('\n', "&#10;")
        ),
    };
    let mut content = String::from("<office:document-content><office:spreadsheet>");
    for (name, rows) in sheets {
        content += &format!("<table:table table:name='{name}'>");
        for cells in rows.iter().map(|row| String::from_iter(row.split('¦').map(cell))) {
            content += &format!("<table:table-row>{cells}</table:table-row>");
        }
        content += "</table:table>";
    }
    content += "</office:spreadsheet></office:document-content>";
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn sheet_of(csv: &str) -> Vec<u8> {
    workbook(&[("Sheet1", &Vec::from_iter(csv.lines().map(|line| line.replace(',', "¦"))))])
}

/// The examples in three quoted TSV files with byte offsets, among files that are no data.
fn in_files(data: &str) -> Project {
    let project =
        project("", &format!("{data}, columns: {{text: sentence, start: start, end: end}}"));
    for (number, examples) in EXAMPLES.chunks(4).enumerate() {
        let mut text = "\"word\"\t\"sense\"\t\"sentence\"\t\"start\"\t\"end\"\n".to_owned();
        for [word, sense, left, form, right] in examples {
            let sentence = [*left, form, right].concat().replace('"', "\"\"");
            let (start, end) = (left.len(), left.len() + form.len());
            text += &format!("\"{word}\"\t\"{sense}\"\t\"{sentence}\"\t{start}\t{end}\n");
        }
        project.write(&format!("set/{number}.tsv"), text);
    }
    project.write("set/README.md", "|word|sense|sentence|start|end|\n|a|b|a|0|1|\n");
    project.write("set/.DS_Store", [0; 9]).write("set/notes.txt", "Collected in May.");
    project
}

#[test]
fn a_folder_or_a_list_of_tables_gives_the_same_answers_as_one_file() {
    let expected = outcome(&project(marked(), "train: train"));
    assert_eq!(outcome(&in_files("train: [set/0.tsv, set/1.tsv, set/2.tsv]")), expected);
    let folder = in_files("train: set");
    assert_eq!(outcome(&folder), expected);
    assert_says(&folder.results("run")["data"]["notes"].to_string(), &["3 files", "README.md"]);
    folder.write("set/3.txt", "wrod\tsense\tsentence\nbank\ta\ta bank\n");
    folder.fail(&RUN, &["3.txt, line 1", "no column is headed"]);
    in_files("train: [set, set/1.tsv]").fail(&RUN, &["1.tsv twice"]);
    in_files("train: []").fail(&RUN, &["a list of files"]);
}

#[test]
fn a_test_file_in_the_training_folder_is_not_trained_on() {
    let data = &in_files("train: set, test: ./set/1.tsv").run_into("run", &[])["data"];
    assert_eq!((&data["train"], &data["test"]), (&8.into(), &4.into()));
}

#[test]
fn every_file_of_a_list_is_among_the_sources_files() {
    let source = sensemble::datasets::Source {
        train: "a".into(),
        more_train: vec!["b".into()],
        test: Some("c".into()),
        more_test: vec!["d".into()],
        train_key: Some("e".into()),
        test_key: Some("f".into()),
        ..Default::default()
    };
    assert_eq!(source.files(), ["a", "b", "c", "d", "e", "f"].map(std::path::PathBuf::from));
}

#[test]
fn the_sheets_of_a_workbook_give_the_same_answers_as_one_table() {
    let mut rows = vec!["word¦sense¦text¦at".to_owned()];
    rows.extend(EXAMPLES.map(|[word, sense, left, form, right]| {
        format!("{word}¦{sense}¦{left}{form}{right}¦{}", characters(left))
    }));
    let second = [&rows[..1], &rows[7..]].concat();
    let book = workbook(&[("About", &["By us".into()]), ("A", &rows[..7]), ("B", &second)]);
    let settings = "train: train, columns: {start: at}";
    assert_eq!(outcome(&project(book, settings)), outcome(&project(marked(), "train: train")));
    // The sixth row has a line break in it.
    rows[7] = "go¦move¦we go¦1".into();
    project(workbook(&[("A", &rows)]), settings).fail(&RUN, &["train, line 8"]);
}

#[test]
fn excel_workbooks_old_and_new_are_read() {
    let csv = "word,sense,text\nbank,1,Café 🙂 by the [[bank]]\nbank,2.5,\"\"\"银行\"\" [[bank]] bank\"\n";
    let expected = outcome(&project(csv, "train: train"));
    for name in ["banks.xlsx", "banks.xls"] {
        let book = fs::read(repository(&format!("tests/data/{name}"))).unwrap();
        assert_eq!(outcome(&project(&book, "train: train, columns: {span: at}")), expected);
        project(&book[..book.len() / 2], "train: train").fail(&RUN, &["train", "damaged"]);
    }
}

#[test]
fn gold_classes_and_candidates_may_be_workbooks() {
    let project = Project::new();
    let data = "data: {corpus: corpus, gold: gold, candidates: list}";
    project.write("exp.yaml", format!("task: classes\nmetrics: [window]\n{data}\n"));
    project.write("corpus", "a cat sat\na dog sat\nto oslo now\nto rome now\n");
    let (gold, list) = ("pet,cat\npet,dog\ncity,oslo\ncity,rome", "cat\ndog\noslo\nrome");
    let as_text = project.write("gold", gold).write("list", list).run_into("text", &[]);
    project.write("gold", sheet_of(gold)).write("list", sheet_of(list));
    assert_eq!(project.run_into("book", &[])["corpus"], as_text["corpus"]);
    project.write("gold", workbook(&[("Old", &["a¦b".into()]), ("New", &["c¦d".into()])]));
    project.fail(&RUN, &["\"Old\"", "\"New\"", "all sheets but one"]);
}

#[test]
fn an_outside_table_and_predicts_input_may_be_workbooks() {
    let project = Project::on_sample("classifiers: [knn]\n");
    project.run_into("run", &[]);
    project.succeed(&["export", "run", "--out", "csv"]);
    project.write("mine.ods", sheet_of(&project.read("csv/scores/knn.csv")));
    project.run_into("back", &["--set", "outside.mine=mine.ods"]);
    assert_eq!(project.read("back/answers/mine.txt"), project.read("run/answers/knn.txt"));
    project.write("new.ods", sheet_of("text\nNo target\nA river bank"));
    let row = project.succeed(&["predict", "run", "new.ods", "--json"]);
    assert_says(&row, &[r#""line":2,"start":8,"end":12"#, r#""text":"A river bank""#]);
}

#[test]
fn a_class_corpus_may_have_paragraphs_as_contexts() {
    let paragraph = "The cat sat on the mat, and the dog lay\nby the door. Then the rain came down on\n\
        the roof, so both of them went to sleep\nuntil morning.";
    let run = |corpus: String, more: &[&str]| {
        let project = Project::new();
        project.write("exp.yaml", "task: classes\nmetrics: [window]\ndata: {corpus: corpus}\n");
        let said = project.write("corpus", corpus).run(&[&RUN, more].concat()).expect_status(0);
        let is_told = (said.stdout + &said.stderr).contains("looks hard-wrapped");
        (project.results("run")["corpus"]["hash"].clone(), is_told)
    };
    let wrapped = [paragraph; 3].join("\r\n \r\n");
    let flat = run([&*paragraph.replace('\n', " "); 3].join("\n"), &[]);
    assert_eq!(run(wrapped.clone(), &["--set", "data.context=paragraph"]), flat);
    let by_line = run(wrapped, &[]);
    assert!(by_line.0 != flat.0 && by_line.1 && !flat.1);
}
