//! The layouts in which people have WordNet and its corpora.

use std::io::{Cursor, Write};

use crate::support::Project;
use crate::support::wordnet::{files, token, training_documents};

const FEW: &str = "classifiers: [lesk, relatives, nb-window1]\n";

fn zip(members: impl IntoIterator<Item = (String, String)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The training documents as NLTK has SemCor, each with a name and a key of an older WordNet.
fn semcor() -> Vec<(String, String)> {
    let word = |(word, tag, target): (String, String, Option<(&str, String)>)| match target {
        Some((lemma, key)) => {
            let (word, code) = (word.replace(' ', "_"), key.split_once('%').unwrap().1);
            format!(
                "<wf cmd=\"done\" pos=\"{tag}\" lemma=\"{lemma}\" lexsn=\"{code}\">{word}</wf>\n"
            )
        }
        None if tag == "." => format!("<punc>{word}</punc>\n"),
        None => format!("<wf cmd=\"ignore\" pos=\"{tag}\">{word}</wf>\n"),
    };
    let others = "<wf pos=\"NNP\" lemma=\"person\" lexsn=\"1:03:00::\" pn=\"person\">Ada</wf>\n\
                  <wf pos=\"NN\" lemma=\"bank\" lexsn=\"1:14:09::\">bank</wf>\n";
    let document = |(at, sentences): (usize, Vec<&str>)| {
        let sentences =
            sentences.iter().map(|it| String::from_iter(it.split(' ').map(token).map(word)));
        let body = String::from_iter(
            sentences.map(|words| format!("<s snum=\"1\">\n{words}{others}</s>\n")),
        );
        let text = format!(
            "<contextfile>\n<context filename=\"br-{at}\">\n{body}</context>\n</contextfile>\n"
        );
        (format!("semcor/brown{}/tagfiles/br-{at}.xml", at % 2), text)
    };
    training_documents().into_iter().enumerate().map(document).collect()
}

#[test]
fn wordnet_is_the_same_in_a_zip_and_with_the_line_ends_of_windows() {
    let project = Project::on_all_words(FEW);
    project.run_into("folder", &[]);
    let members =
        files().into_iter().map(|(name, text)| (format!("a/{name}"), text.replace('\n', "\r\n")));
    project.write("wordnet.zip", zip(members));
    project.run_into("zip", &["--set", "inventory=wordnet.zip"]);
    assert_eq!(project.answers("folder"), project.answers("zip"));
}

#[test]
fn semcor_is_read_zipped_or_unpacked_without_its_names_and_stale_keys() {
    let project = Project::on_all_words(FEW);
    let labels = project.read("train.key").lines().count();
    project.write("semcor.zip", zip(semcor()));
    semcor().iter().for_each(|(name, text)| _ = project.write(name, text));
    let runs = ["semcor.zip", "semcor"].map(|train| {
        let (out, train) = (format!("run-{train}"), format!("data.train={train}"));
        let results = project.run_into(&out, &["--set", &train, "--set", "data.train_key=null"]);
        assert_eq!(results["data"]["train"], labels);
        assert!(results["data"]["notes"].to_string().contains("bank%1:14:09::"));
        project.answers(&out)
    });
    assert_eq!(runs[0], runs[1]);
}

#[test]
fn files_that_were_cut_short_are_refused() {
    for file in ["train.xml", "dict/data.noun"] {
        let project = Project::on_all_words(FEW);
        let text = project.read(file);
        project.write(file, text.split_inclusive('\n').take(14).collect::<String>());
        project.fail(&["run", "exp.yaml"], &["again"]);
    }
}
