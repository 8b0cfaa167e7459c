use std::fs;
use std::path::Path;

use super::sources::{Other, Source, matches};
use crate::plugins::templates;

const PYTHON: &str = r#""""Counts the words before the target."""
from collections import Counter, defaultdict
import sensemble

class Previous(sensemble.Classifier):
    def train(self, examples):
        counts = defaultdict(Counter)
        for example in examples:
            for offset in range(-3, 0):
                counts[offset, example.word_at(offset)][example.sense] += 1 / abs(offset)
        return counts

    def scores(self, counts, instance):
        return sum((counts[at, instance.word_at(at)] for at in range(-3, 0)), Counter())
"#;

/// Each stock classifier's name and text.
fn stock() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../plugins/classifiers");
    let read = |entry: fs::DirEntry| {
        let text = fs::read_to_string(entry.path().join("src/lib.rs")).unwrap();
        (entry.file_name().into_string().unwrap(), text)
    };
    Vec::from_iter(fs::read_dir(folder).unwrap().flatten().map(read))
}

/// For each of some files, the names of what it is like.
fn alike(files: &[(&str, &str)]) -> Vec<Vec<String>> {
    let stock = stock();
    let sources = Vec::from_iter(stock.iter().map(|(_, text)| Source::new([("lib.rs", &**text)])));
    let class = Vec::from_iter(files.iter().map(|&file| Source::new([file])));
    let mut names = vec![Vec::new(); files.len()];
    for found in matches(&class, &sources, &Source::new(templates::all())) {
        names[found.submission].push(match found.other {
            Other::Classmate(at) => files[at].0.to_owned(),
            Other::Stock(at) => stock[at].0.clone(),
            Other::Scaffold => crate::grading::scaffold::NAME.to_owned(),
        });
    }
    names
}

#[test]
fn a_stock_classifier_with_other_constants_is_like_itself_and_no_other_algorithm() {
    let stock = stock();
    let changed = Vec::from_iter(
        stock.iter().map(|(_, text)| text.replace("0.", "7.").replace("self.", "self.my_")),
    );
    let files =
        Vec::from_iter(stock.iter().zip(&changed).map(|((name, _), text)| (&**name, &**text)));
    for ((name, _), found) in files.iter().zip(alike(&files)) {
        assert!(found.iter().any(|other| other == name), "{name}: {found:?}");
        let is_same =
            |other: &String| other == name || (other.starts_with("nb-") && name.starts_with("nb-"));
        assert!(found.iter().all(is_same), "{name}: {found:?}");
    }
}

#[test]
fn names_comments_and_padding_hide_nothing_in_python() {
    let disguised = PYTHON.replace("counts", "таблица").replace("offset", "k").replace('3', "5");
    let disguised = disguised.replace(":\n", ":  # it's mine\n\n")
        + "def unused(a):\n    while a and not a.pop():\n        yield {b: [b] for b in a if b > 2}\n";
    let honest = "class Words(sensemble.Estimator):\n    def estimator(self):\n        \
                  return make_pipeline(TfidfVectorizer(), LinearSVC())\n";
    let found = alike(&[("a.py", PYTHON), ("b.py", &disguised), ("c.py", honest)]);
    assert_eq!(found, [vec!["b.py"], vec![], vec![]]);
}

#[test]
fn what_the_scaffold_gave_makes_no_two_students_alike() {
    let plain =
        &templates::source(sensemble_api::Kind::Classifier, "rs", templates::UNNAMED).unwrap();
    let with = |idea| plain.replace("clues.push((offset, token.lower));", idea);
    let stems = with(
        "if offset.abs() < 2 { clues.push((offset, token.stem)) } else { clues.push((0, token.stem)) }",
    );
    let pairs = with(
        "clues.extend(instance.window(1).map(|(at, near)| (at * offset, near.lower.max(token.lower))));",
    );
    let wider = plain.replace("window: 2", "window: 9").replace("clue", "hint");
    let found = alike(&[("a.rs", plain), ("b.rs", &wider), ("c.rs", &stems), ("d.rs", &pairs)]);
    assert_eq!(found, [vec!["scaffold"], vec!["scaffold"], vec![], vec![]]);
}
