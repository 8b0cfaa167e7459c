//! Each reader and command on a usual input, and on ten times as much.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::Write as _;

use anyhow::Result;
use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::inputs::{self, Shape};
use crate::measure::{Bench, Target, run};

/// Short contexts of a few words.
const SHAPE: Shape = Shape { words: 20, instances: 100, tokens: 25, senses: 4 };

/// With one quick classifier, a run's time is mostly that of reading.
const READ: &str = "task: wsd\nlanguage: en\nclassifiers: [nb-window1]\n";
const ALL_WORDS: &str = "task: wsd\nlanguage: en\ninventory: glossary.csv\n";

/// What is timed, and its command. It must leave its output in `out`.
const WORK: [(&str, &str); 15] = [
    ("a workbook", "run workbook.yaml --no-cache --out out"),
    ("targets by offset", "run offsets.yaml --no-cache --out out"),
    ("token lists in JSON", "run tokens.yaml --no-cache --out out"),
    ("a glossary alone", "run glossary.yaml --no-cache --out out"),
    ("all-words XML", "run xml.yaml --no-cache --out out"),
    ("a combiner plugin", "run table.yaml --plugins vote.rs --no-cache --out out"),
    ("a sweep's points", "run sweep.yaml --no-cache --out out"),
    ("a shard of them", "run sweep.yaml --no-cache --out out --shard 1/2"),
    ("`predict` on raw text", "predict table raw.txt"),
    ("`predict` on a workbook", "predict table table.xlsx"),
    ("`predict` with a glossary", "predict xml raw.txt"),
    ("`select`", "select table raw.txt"),
    ("`export`", "export table --out out"),
    ("`export --keys`", "export xml --keys --out out"),
    ("`grow`", "grow classes ba da"),
];

pub fn growth(bench: &mut Bench) -> Result<()> {
    run(&mut bench.sensemble("new combiner vote"))?;
    fs::rename(bench.folder().join("plugins/vote.rs"), bench.folder().join("vote.rs"))?;
    run(&mut bench.sensemble("plugins --plugins vote.rs"))?;
    let mut targets = [Target::None; WORK.len()];
    for times in [1, 10] {
        write_inputs(bench, times)?;
        for name in ["table", "xml", "classes"] {
            run(&mut bench.sensemble(&format!("run {name}.yaml --out {name} --force")))?;
        }
        for ((work, arguments), target) in WORK.iter().zip(&mut targets) {
            let (work, mut command) = (format!("{work}, × {times}"), bench.sensemble(arguments));
            let seconds = bench.time_after(&work, &mut command, *target, |bench, _| {
                let _ = fs::remove_dir_all(bench.folder().join("out"));
                Ok(())
            })?;
            *target = Target::SecondsAndMb(12.0 * seconds, 12.0 * bench.last_megabytes);
        }
    }
    Ok(())
}

/// A labelled instance.
struct Row<'a> {
    word: &'a str,
    sense: &'a str,
    before: &'a str,
    after: &'a str,
}

impl Row<'_> {
    fn text(&self) -> String {
        [self.before, self.word, self.after].concat()
    }
}

fn write_inputs(bench: &Bench, times: usize) -> Result<()> {
    let shape = Shape { words: SHAPE.words * times, ..SHAPE };
    let table = inputs::table(shape, shape.instances, 1);
    let rows = Vec::from_iter(table.lines().skip(1).filter_map(|line| {
        let [word, sense, before, _, _, _, after] = Vec::from_iter(line.split([',', '[', ']']))[..]
        else {
            return None;
        };
        Some(Row { word, sense, before, after })
    }));
    assert_eq!(rows.len(), shape.words * shape.instances);
    let lines = |line: &dyn Fn(&Row) -> String| String::from_iter(rows.iter().map(line));
    let offsets =
        lines(&|it| format!("{},{},{},{}\n", it.word, it.sense, it.text(), it.before.len()));
    let tokens = lines(&|it| {
        let (text, index) = (it.text(), it.before.split_whitespace().count());
        let tokens = Vec::from_iter(text.split_whitespace());
        json!({"sense": it.sense, "tokens": tokens, "index": index}).to_string() + "\n"
    });
    // The dictionary has many more words than the corpus.
    let entries = inputs::table(Shape { words: 50 * shape.words, ..shape }, 8, 2);
    let entries = entries.split_inclusive('\n').skip(1).map(|row| row.replacen(',', ",,", 1));
    let glossary = format!("word,definition,sense,example\n{}", String::from_iter(entries));
    let seeds = Vec::from_iter(0..4 * times);
    let by_position = "data: {train: offsets.csv, columns: {start: start}}";
    let by_index = "data: {train: tokens.jsonl, columns: {tokens: tokens, index: index}}";
    let corpus = "data: {train: all.xml, train_key: all.key, test: all.xml, test_key: all.key}";
    let files = [
        ("table.csv", table.clone()),
        ("offsets.csv", format!("word,sense,text,start\n{offsets}")),
        ("tokens.jsonl", tokens),
        ("glossary.csv", glossary),
        ("raw.txt", lines(&|it| it.text() + "\n")),
        ("corpus.txt", inputs::corpus(100_000 * times)),
        ("table.yaml", "task: wsd\nlanguage: en\ndata: {train: table.csv}".into()),
        ("workbook.yaml", format!("{READ}data: {{train: table.xlsx}}")),
        ("offsets.yaml", format!("{READ}{by_position}")),
        ("tokens.yaml", format!("{READ}{by_index}")),
        ("glossary.yaml", ALL_WORDS.into()),
        ("xml.yaml", format!("{ALL_WORDS}classifiers: [nb-window1, lesk]\n{corpus}")),
        (
            "sweep.yaml",
            format!("{READ}data: {{train: experiments/sample/train.xml}}\nseed: {seeds:?}"),
        ),
        (
            "classes.yaml",
            format!("task: classes\ndata: {{corpus: corpus.txt, max_candidates: {}}}", 500 * times),
        ),
    ];
    files.iter().try_for_each(|(name, text)| bench.write(name, text))?;
    write_all_words(bench, &rows)?;
    write_workbook(bench, &table)
}

/// The XML of Raganato et al., with 50 sentences to a document.
fn write_all_words(bench: &Bench, rows: &[Row]) -> Result<()> {
    let (mut xml, mut key) = (String::from("<corpus lang=\"en\">\n"), String::new());
    let plain = |text: &str| {
        let form = |word| format!("<wf lemma=\"{word}\" pos=\"X\">{word}</wf>\n");
        String::from_iter(text.split_whitespace().map(form))
    };
    for (document, rows) in rows.chunks(50).enumerate() {
        writeln!(xml, "<text id=\"d{document}\">")?;
        for (at, Row { word, sense, before, after }) in rows.iter().enumerate() {
            let (id, before, after) = (format!("d{document}.s{at}"), plain(before), plain(after));
            let target =
                format!("<instance id=\"{id}.t0\" lemma=\"{word}\" pos=\"NOUN\">{word}</instance>");
            writeln!(xml, "<sentence id=\"{id}\">\n{before}{target}\n{after}</sentence>")?;
            writeln!(key, "{id}.t0 {sense}")?;
        }
        xml += "</text>\n";
    }
    bench.write("all.xml", &(xml + "</corpus>\n"))?;
    bench.write("all.key", &key)
}

fn write_workbook(bench: &Bench, table: &str) -> Result<()> {
    let cell = |text: &str| format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>");
    let row = |line: &str| format!("<row>{}</row>", String::from_iter(line.split(',').map(cell)));
    let rows = String::from_iter(table.lines().map(row));
    let relation = |kind, target| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            "<Relationships><Relationship Id=\"a\" Type=\"{kind}\" Target=\"{target}\"/></Relationships>"
        )
    };
    let sheets = "<workbook><sheets><sheet name=\"a\" r:id=\"a\"/></sheets></workbook>";
    let mut zip = ZipWriter::new(File::create(bench.folder().join("table.xlsx"))?);
    for (name, text) in [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", sheets.into()),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/a.xml")),
        ("xl/worksheets/a.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ] {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(text.as_bytes())?;
    }
    zip.finish()?;
    Ok(())
}
