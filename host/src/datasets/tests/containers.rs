//! Zips, CoarseWSD-20's folders, and the limits on size.

use std::io::Cursor;

use super::*;

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_zip_is_read_in_order_of_name() {
    let file =
        |word: &str| lexelt(word, &[instance(word, &["s"], &format!("<head>{word}</head>"))]);
    let (line, hard) = (file("line"), file("hard"));
    let archive = zip(&[
        ("s/line.pos", line.as_bytes()),
        ("s/README", b"Hello"),
        ("s/hard.pos", hard.as_bytes()),
    ]);
    assert_eq!(contexts(&read(&archive, "en").unwrap().train), ["<hard>", "<line>"]);
    assert_refused(read(&archive[..archive.len() / 2], "en"), &["damaged"]);
}

#[test]
fn a_damaged_workbook_is_an_error() {
    assert_refused(
        read(zip(&[("xl/workbook.xml", b"<workbook/>")]), "en"),
        &["input.txt", "damaged"],
    );
}

fn coarse_folder() -> (Scratch, Source) {
    let scratch = Scratch::new();
    scratch.write("seal/classes_map.txt", r#"{"0": "animal", "1": "wax (stamp)"}"#);
    scratch.write("seal/train.data.txt", "3\tthe seal 's seal .\n0\tseals swim\n");
    scratch.write("seal/train.gold.txt", "1\n0\n");
    scratch.write("seal/test.data.txt", "2\ta well-fed seal\n");
    scratch.write("seal/test.gold.txt", "0\n");
    scratch.write("README.txt", "");
    let source = Source { train: scratch.0.path().to_owned(), ..Source::default() };
    (scratch, source)
}

#[test]
fn a_coarsewsd_folder_holds_both_splits() {
    let (_scratch, source) = coarse_folder();
    let data = load(&source, Some("en")).unwrap();
    assert_eq!(contexts(&data.train), ["the seal 's <seal> .", "<seals> swim"]);
    assert_eq!(senses(&data.train), ["wax (stamp)", "animal"]);
    assert_eq!(contexts(&data.test.unwrap()), ["a well - fed <seal>"]);
}

#[test]
fn coarsewsd_files_that_are_out_of_step_are_errors() {
    for (file, content, expected) in [
        ("seal/train.gold.txt", "1\n", "1 labels for 2 sentences"),
        ("seal/train.gold.txt", "1\n7\n", "train.gold.txt, line 2"),
        ("seal/test.data.txt", "3\ta grey seal\n", "test.data.txt, line 1"),
    ] {
        let (scratch, source) = coarse_folder();
        scratch.write(file, content);
        assert_refused(load(&source, Some("en")), &[expected]);
    }
}

#[test]
fn bombs_are_refused_before_they_are_unpacked() {
    let megabyte = vec![b' '; 1 << 20];
    assert_refused(read(gzip(&megabyte).repeat(4000), "en"), &["input.txt", "200 times"]);
    assert_refused(read(zip(&[("a", &megabyte.repeat(40))]), "en"), &["200 times"]);
}

#[test]
fn oversized_input_is_refused() {
    let scratch = Scratch::new();
    let path = scratch.write("huge", "");
    std::fs::File::create(&path).unwrap().set_len((1 << 30) + 1).unwrap();
    assert_refused(read_text(&path), &["1024 MB"]);
    assert_refused(
        read(format!("word,sense,text\nx,a,x {}", "y ".repeat(600_000)), "en"),
        &["line 2", "1 MB"],
    );
    let nested =
        format!("{{\"word\":\"x\",\"text\":{}{}}}", "[".repeat(100_000), "]".repeat(100_000));
    assert_refused(read(nested, "en"), &["line 1", "nested"]);
}

#[test]
fn damaged_and_binary_files_are_errors() {
    let packed = gzip(b"word,sense,text\nx,a,x\n");
    assert_refused(read(&packed[..packed.len() - 6], "en"), &["cut short"]);
    assert_refused(read(b"w\0o\0r\0d\0,\0", "en"), &["save it as UTF-8"]);
}
