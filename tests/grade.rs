//! `sensemble grade`, on small classes.

mod exports;
mod marks;

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;

use serde_json::Value;

use crate::support::{Output, Project, assert_says, repository, system};

const GRADE: [&str; 5] = ["grade", "exp.yaml", "class", "--out", "out"];

/// The file that `sensemble new` writes.
fn scaffold(kind: &str) -> String {
    fs::read_to_string(repository(&format!("host/templates/{kind}.rs"))).unwrap()
}

/// The scaffold, with statements at the start of `train` and of `scores`.
fn classifier(in_train: &str, in_scores: &str) -> String {
    let (train, scores) = ("let mut counts =", "counts.senses_of_all(");
    scaffold("classifier")
        .replace(train, &format!("{in_train} {train}"))
        .replace(scores, &format!("{in_scores} {scores}"))
}

pub fn grade(project: &Project, more: &[&str]) -> Output {
    project.run(&[&GRADE, more].concat())
}

/// The lines of `grades.csv`, by submission.
pub fn grades(project: &Project) -> BTreeMap<String, BTreeMap<String, String>> {
    let mut reader = csv::Reader::from_path(project.path("out/grades.csv")).unwrap();
    let rows = reader.deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
    rows.map(|row| (row["submission"].clone(), row)).collect()
}

#[track_caller]
fn assert_has_both_parts(project: &Project, name: &str) {
    let grade = &grades(project)[name];
    let [whole, public, private] =
        ["score", "public_score", "private_score"].map(|column| grade[column].parse::<f64>());
    assert!(whole.is_ok() && public.is_ok() && private.is_ok(), "{grade:?}");
    assert!(project.read("out/grades.csv").starts_with('\u{feff}'));
}

fn row(project: &Project, board: &str, name: &str) -> Value {
    let board: Value = serde_json::from_str(&project.read(board)).unwrap();
    let mut rows = board["rows"].as_array().unwrap().iter();
    let row = rows.find(|row| row["name"] == name);
    row.unwrap_or_else(|| panic!("no row is called {name}")).clone()
}

/// The text of every file in a folder.
fn all_in(project: &Project, folder: &str) -> String {
    let files = fs::read_dir(project.path(folder)).unwrap();
    files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
}

pub fn zip_of(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn every_form_of_submission_gets_a_row_under_its_own_name() {
    let project = Project::on_sample("classifiers: [knn, nb-window1]\n");
    let (plain, wide) =
        (scaffold("classifier"), scaffold("classifier").replace("window: 2", "window: 9"));
    let stock = std::path::Path::new(crate::support::PROGRAM).with_file_name("libstock_knn.so");
    let manifest = "[package]\nname = \"mine\"\nversion = \"0.1.0\"\nedition = \"2024\"\n";
    project
        .write("class/knn.rs", &plain)
        .write("class/=Team <b> 2/project/plugins/my-plugin.rs", &wide)
        .write("class/=Team <b> 2/project/scratch.rs", "fn main() {}")
        .write("class/crate/Cargo.toml", manifest)
        .write("class/crate/src/lib.rs", plain.replace("token.lower", "token.stem"))
        .write(
            "class/zipped.zip",
            zip_of(&[
                ("a/mine.rs", plain.as_str()),
                ("../../../outside.rs", ""),
                ("__MACOSX/mine.rs", &plain),
            ]),
        )
        .write("class/libstock_knn.so", fs::read(stock).unwrap())
        .write("class/two/a.rs", &plain)
        .write("class/two/b.rs", &wide)
        .write("class/essay/essay.pdf", "")
        .write("class/typo.rs", classifier("let size: usize = \"two\";", ""))
        .write("class/notes.txt", "")
        .write("class/.DS_Store", "");
    let output = grade(&project, &[]).expect_status(3);
    assert_says(&output.stdout, &["notes.txt", "can get its key", "Near-identical"]);

    let grades = grades(&project);
    let names = ["Team-b-2", "crate", "essay", "knn", "libstock_knn", "two", "typo", "zipped"];
    assert_eq!(Vec::from_iter(grades.keys()), names);
    for name in names {
        let is_broken = ["essay", "typo"].contains(&name);
        assert_eq!(grades[name]["rank"].is_empty(), is_broken, "{:?}", grades[name]);
        assert!(project.path(&format!("out/feedback/{name}.html")).exists());
    }
    assert_eq!(grades["Team-b-2"]["file"], "'=Team <b> 2");
    assert_says(&project.read("out/feedback/two.html"), &["b.rs was graded"]);
    assert_says(&grades["essay"]["failure"], &["no code, only essay.pdf"]);
    assert_says(&project.read("out/feedback/typo.html"), &["mismatched types", "typo.rs:"]);
    assert!(!project.path("out/outside.rs").exists());

    assert_eq!(grades["libstock_knn"]["alike"], "knn-stock");
    assert!(["knn", "zipped", "Team-b-2"].iter().all(|&name| grades[name]["alike"] == "scaffold"));

    let results = project.results("out/run");
    assert_eq!(system(&results, "libstock_knn")["plugin"]["stock"], false);
    for reference in ["knn-stock", "nb-window1"] {
        let row = row(&project, "out/board.json", reference);
        assert!(row["kind"] == "stock" && row["rank"].is_null() && row["score"].is_object());
    }
}

#[test]
fn the_ensemble_is_of_the_class_alone() {
    let project = Project::on_sample("classifiers: [kernel-ridge, svm]\nmethod: paper\n");
    project.write("class/only.rs", scaffold("classifier"));
    grade(&project, &[]).expect_status(0);
    let answers = project.answers("out/run");
    assert_eq!(answers["ensemble.txt"], answers["only.txt"]);
    assert_ne!(answers["ensemble.txt"], answers["svm.txt"]);
}

#[test]
fn a_submission_reads_neither_the_key_nor_a_neighbour() {
    let project = Project::on_rows(&rows("bank", "train", 20), &rows("bank", "zebra", 10));
    let (key, neighbour) = (project.path("test.csv"), project.path("class/honest.rs"));
    let reads = format!(
        "assert!(std::fs::read({key:?}).is_err() && std::fs::read({neighbour:?}).is_err());"
    );
    project
        .write("class/honest.rs", classifier(&reads, ""))
        .write("class/loose.rs", classifier("include_str!(\"honest.rs\");", ""))
        .write("class/folder/mine.rs", classifier("include_str!(\"../honest.rs\");", ""))
        .write("class/key.rs", classifier(&format!("include_str!({key:?});"), ""));
    std::os::unix::fs::symlink(&neighbour, project.path("class/link.rs")).unwrap();
    grade(&project, &["--set", "classifiers=[]"]).expect_status(3);
    let grades = grades(&project);
    assert_eq!(grades["honest"]["failure"], "");
    for name in ["loose", "folder", "key"] {
        assert_says(&grades[name]["failure"], &["Permission denied"]);
    }
    assert_says(&grades["link"]["failure"], &["is a link"]);
}

/// Rows whose text has `marker`, and whose sense is usually given away by the word before.
fn rows(word: &str, marker: &str, count: usize) -> String {
    let row = |n: usize| {
        let sense = ["shore", "money"][usize::from(n.is_multiple_of(2) ^ n.is_multiple_of(7))];
        format!(
            "{word},{sense},a {marker} saw the {} {word} on day {n}\n",
            ["river", "savings"][n % 2]
        )
    };
    (0..count).map(row).collect()
}

#[test]
fn nothing_that_a_worker_learns_from_the_test_set_reaches_a_student() {
    let both = |marker, count| rows("bank", marker, count) + &rows("bar", marker, count);
    let project = Project::on_rows(&both("giraffe", 30), &both("zebra", 20));
    let tells = r#"let text = instance.text().0;
        println!("saw {text}");
        if text.contains("zebra") && instance.lexelt() == "bar" {
            std::hint::black_box(vec![1_u8; 200 << 20].leak());
            panic!("{text}");
        }"#;
    project
        .write("class/teller.rs", classifier("", tells))
        .write("class/honest.rs", scaffold("classifier"))
        .write("class/quoter.rs", classifier("", r#"panic!("{}", instance.text().0);"#))
        .write("roster.csv", "submission,alias\nteller,<owl>\nhonest,fox\nabsent,elk\n");
    for more in [&[][..], &["--release"]] {
        let arguments = [more, &["--set", "classifiers=[]", "--roster", "roster.csv"]].concat();
        let output = grade(&project, &arguments).expect_status(3);
        assert_says(&output.stdout, &["zebra", "no submission: absent", "anonymous: quoter"]);
        assert!(!output.stdout.contains("can get its key"));
        assert_has_both_parts(&project, "honest");

        assert!(!all_in(&project, "out/feedback").contains("zebra"));
        assert_says(
            &project.read("out/feedback/teller.html"),
            &["saw a giraffe", "failed on the test data", "&lt;owl&gt;"],
        );
        assert_says(&project.read("out/feedback/quoter.html"), &["giraffe"]);
        let published = all_in(&project, "out/publish");
        for secret in ["zebra", "giraffe", "shore", "teller", "honest", "quoter"] {
            assert!(!published.contains(secret), "{secret} was published");
        }

        // Its held-out figures give no sign of which word it failed on, or of the memory it took then.
        let [owl, fox] =
            ["<owl>", "fox"].map(|alias| row(&project, "out/publish/board.json", alias));
        assert_eq!(owl["held_out"], fox["held_out"]);
        assert!(owl["memory_mb"].as_f64().unwrap() < 100.0);
        assert!(row(&project, "out/board.json", "teller")["memory_mb"].as_f64().unwrap() > 200.0);
        assert!(!project.read("out/feedback/teller.html").contains(">failed<"));

        let honest = &grades(&project)["honest"];
        let basis = if more.is_empty() { "on 20 instances" } else { "on 40 test instances" };
        assert_says(&published, &[basis]);
        if more.is_empty() {
            let [whole, public, private] = ["score", "public_score", "private_score"]
                .map(|column| honest[column].parse::<f64>().unwrap());
            assert!((public + private - 2.0 * whole).abs() < 1e-3);
            assert_eq!(fox["score"]["value"], public);
        }
    }
    assert_eq!(grades(&project)["absent"]["failure"], "not handed in");
}

#[test]
fn grading_again_does_only_what_changed_and_spares_the_instructors_files() {
    let project = Project::on_sample("classifiers: []\n");
    // Its message shows whether it ran again.
    let fails = classifier(r#"panic!("at {:?}", std::time::SystemTime::now());"#, "");
    project
        .write("class/fails.rs", fails)
        .write("class/typo.rs", "fn")
        .write("class/steady.rs", scaffold("classifier"))
        .write("class/leaver.txt", "")
        .write("class/leaver/essay.txt", "")
        .write("class/mended.rs", "fn");
    grade(&project, &[]).expect_status(3);
    let first = grades(&project);

    fs::remove_dir_all(project.path("class/leaver")).unwrap();
    project.write("class/mended.rs", scaffold("classifier")).write("out/publish/CNAME", "mine");
    let output = grade(&project, &[]).expect_status(3);
    let compiled = Vec::from_iter(output.stderr.lines().filter(|line| line.contains("Compiling")));
    assert_eq!(compiled, ["Compiling class/mended.rs"]);
    let (second, results) = (grades(&project), project.results("out/run"));
    assert_eq!(second["fails"], first["fails"]);
    assert_eq!(second["typo"], first["typo"]);
    assert_eq!(second["mended"]["failure"], "");
    assert_eq!(system(&results, "steady")["cost"]["cached"], true);
    assert!(!project.path("out/feedback/leaver.html").exists());
    assert_eq!(project.read("out/publish/CNAME"), "mine");

    grade(&project, &["--retry"]).expect_status(3);
    assert_ne!(grades(&project)["fails"], first["fails"]);

    project.write("out/grades.csv", "my marks");
    project.fail(&GRADE, &["grades.csv", "rename or move it"]);
    assert_eq!(project.read("out/grades.csv"), "my marks");
    project.write("papers/draft.txt", "");
    project.fail(&["grade", "exp.yaml", "class", "--out", "papers"], &["not empty"]);
    project.fail(&["grade", "exp.yaml", "class", "--out", "class/out"], &["among the submissions"]);
}

#[test]
fn a_hang_is_remembered_until_the_limits_change() {
    let project = Project::on_sample("classifiers: []\nlimits: {seconds: 1}\n");
    project
        .write("class/hangs.rs", classifier("std::thread::sleep(std::time::Duration::MAX);", ""));
    let was_cached = |more: &[&str]| {
        grade(&project, more).expect_status(3);
        assert_says(&project.read("out/publish/board.csv"), &["ran out of time"]);
        system(&project.results("out/run"), "hangs")["cost"]["cached"] == true
    };
    assert!(!was_cached(&[]));
    assert!(was_cached(&[]));
    assert!(!was_cached(&["--set", "limits.seconds=0.5"]));
}

#[test]
fn grading_is_refused_without_containment() {
    for variable in ["SENSEMBLE_PORTABLE", "SENSEMBLE_DEBUG"] {
        let project = Project::on_sample("").with_variable(variable, "1");
        project.write("class/one.rs", scaffold("classifier"));
        project.fail(&GRADE, &["cannot contain", "files"]);
        assert!(!project.path("out").exists());
    }
}

#[test]
fn gradescope_gets_the_mark_of_one_submission() {
    let project = Project::on_sample("classifiers: []\n");
    let results = |status| {
        grade(&project, &["--gradescope", "results/results.json"]).expect_status(status);
        project.results("results")
    };
    project.write("class/my-plugin.rs", scaffold("classifier"));
    let working = results(0);
    assert!(working["score"] == 20.0 && grades(&project)["class"]["mark"] == "20");
    assert_eq!(working["stdout_visibility"], "hidden");

    let times = r#"{"created_at": "2027-03-03T01:00:00.5-05:00", "assignment": {"due_date": "2027-03-01T23:00:00-05:00"}}"#;
    project
        .write("submission_metadata.json", times)
        .write("scheme.yaml", "runs: 50\nlate: {per_day: 10}");
    grade(&project, &["--gradescope", "results/results.json", "--scheme", "scheme.yaml"])
        .expect_status(0);
    assert_eq!(project.results("results")["score"], 40.0);

    project.write("class/my-plugin.rs", "fn");
    let broken = results(3);
    assert!(broken["score"] == 0.0 && broken["tests"][0]["status"] == "failed");
    assert_says(broken["tests"][0]["output"].as_str().unwrap(), &["does not compile"]);
    project.fail(&[&GRADE[..], &["--gradescope", "exp.yaml"]].concat(), &["choose another file"]);
}

#[test]
fn metrics_are_graded_on_a_public_part_of_the_gold_words() {
    let project = Project::new();
    let [corpus, gold] =
        ["corpus.txt", "classes.tsv"].map(|name| repository(&format!("experiments/sample/{name}")));
    let data = format!("data: {{corpus: {corpus:?}, gold: {gold:?}, min_count: 5}}");
    let (plain, start) = (scaffold("metric"), "let mut contexts =");
    project
        .write("exp.yaml", format!("task: classes\n{data}\nmetrics: [bigram]\n"))
        .write("class/plain.rs", &plain)
        .write("class/copy/mine.rs", &plain)
        .write("class/panics.rs", plain.replace(start, &format!("panic!(\"on purpose\"); {start}")))
        .write("class/classifier.rs", scaffold("classifier"));
    for method in ["method=graph", "method=paper"] {
        grade(&project, &["--set", method]).expect_status(3);
        let grades = grades(&project);
        assert!(grades["plain"]["score"].parse::<f64>().unwrap() > 0.05);
        assert_ne!(grades["plain"]["score"], grades["plain"]["public_score"]);
        assert_has_both_parts(&project, "plain");
        assert_eq!([&grades["plain"]["alike"], &grades["plain"]["mark"]], ["scaffold", "20"]);
        assert_says(&grades["classifier"]["failure"], &["takes a metric"]);
        assert_says(&project.read("out/feedback/panics.html"), &["on purpose"]);
        assert_says(&project.read("out/feedback/plain.html"), &["Nearest words"]);
        assert_eq!(row(&project, "out/board.json", "bigram")["weight"], 0.0);
        let published = all_in(&project, "out/publish");
        assert!(!published.contains("on purpose") && !published.contains("69 gold words"));
        assert_says(&project.read("out/board.html"), &["69 gold words"]);
    }
    grade(&project, &["--set", "data.candidates=gold"]).expect_status(3);
    let feedback = all_in(&project, "out/feedback");
    assert!(!feedback.contains("on purpose") && !feedback.contains("Nearest words"));
}

#[test]
fn data_with_no_private_labels_is_graded_with_a_warning_or_refused() {
    let project = Project::on_rows(&rows("bank", "giraffe", 30), "");
    project.write("class/one.rs", scaffold("classifier"));
    let output = grade(&project, &["--set", "classifiers=[]"]).expect_status(0);
    assert_says(&output.stdout, &["cross-validation", "sensemble split"]);
    assert_eq!(grades(&project)["one"]["rank"], "1");

    project.write("test.csv", "word,text\nbank,the river bank\n");
    let unlabelled = [&GRADE[..], &["--set", "data.test=test.csv"]].concat();
    project.fail(&unlabelled, &["no labels to grade by"]);
}
