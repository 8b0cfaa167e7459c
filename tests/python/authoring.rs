//! Plugins as students write them.

use super::{answers, classifier, project, run, scaffold, was_cached};
use crate::support::python::{has, interpreter};
use crate::support::{assert_says, system};

#[test]
fn each_scaffold_passes_its_checks_and_does_as_well_as_its_rust_twin() {
    let Some(project) = project() else { return };
    project.succeed(&["init"]);
    for kind in ["classifier", "combiner", "metric"] {
        project.succeed(&["new", kind, &format!("python-{kind}"), "--python"]);
        project.succeed(&["check", &format!("plugins/python-{kind}.py")]);
        project.succeed(&["new", kind, &format!("rust-{kind}")]);
    }
    project.fail(&["new", "metric", "rust-metric", "--python"], &["rust-metric.rs exists"]);
    run(&project, &["--set", "classifiers=[knn, svm]"]).expect_status(0);
    for kind in ["classifier", "combiner"] {
        let [python, rust] =
            ["python", "rust"].map(|it| answers(&project, &format!("{it}-{kind}")));
        // Single precision breaks a few ties in another way.
        assert!(python.lines().zip(rust.lines()).filter(|(a, b)| a == b).count() >= 98, "{kind}");
    }
    for method in ["default", "paper"] {
        let classes = |name: &str| {
            let out = format!("{name}-{method}");
            let settings = [format!("method={method}"), "metrics=[]".into()];
            std::fs::rename(project.path("plugins"), project.path("all")).ok();
            project.succeed(&[
                "run",
                "experiments/quickstart-classes.yaml",
                "--plugins",
                &format!("all/{name}"),
                "--set",
                &settings[0],
                "--set",
                &settings[1],
                "--out",
                &out,
            ]);
            project.read(&format!("{out}/classes.tsv"))
        };
        assert_eq!(classes("python-metric.py"), classes("rust-metric.rs"), "{method}");
    }
}

#[test]
fn a_file_as_editors_save_it_gives_the_same_answers_under_any_name() {
    let Some(project) = project() else { return };
    let plain = scaffold("classifier.py");
    let main = "\nif __name__ == '__main__':\n    raise SystemExit(1)\n";
    project
        .write("plugins/plain.py", &plain)
        .write("plugins/from-windows.py", format!("\u{feff}{}", plain.replace('\n', "\r\n")))
        .write("plugins/random.py", format!("{plain}\nimport random\nrandom.choice([1])"))
        .write("plugins/2nd_try.py", plain.replace("    ", "\t") + main)
        .write("plugins/derived.py", "from plain import MyClassifier\nclass It(MyClassifier): pass")
        .write(
            "plugins/two.py",
            format!("{plain}\nclass Trie: pass\nclass Better(MyClassifier): pass"),
        )
        .write("plugins/script.py", "import sensemble\nraise SystemExit(sensemble.run('x'))");
    run(&project, &[]).expect_status(0);
    for name in ["from-windows", "random", "2nd_try", "derived", "two"] {
        assert_eq!(answers(&project, name), answers(&project, "plain"), "{name}");
    }
}

#[test]
fn each_mistake_is_named_with_its_place_and_costs_only_its_own_row() {
    let Some(project) = project() else { return };
    let utf16 = format!("\u{feff}{}", classifier("", "return 0"));
    let utf16 = Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes));
    let second = "class Other(sensemble.Estimator):\n    def estimator(self): pass";
    project
        .write("plugins/good.py", classifier("", "return 0"))
        .write("plugins/syntax.py", classifier("if True", "return 0"))
        .write("plugins/helper.py", "def look_up(key):\n    return {}[key]\n")
        .write("plugins/deep.py", classifier("import helper", "return helper.look_up('gone')"))
        .write("plugins/lacks.py", classifier("import no_such_package", "return 0"))
        .write("plugins/nothing.py", classifier("", "pass"))
        .write("plugins/words.py", classifier("", "return {'shore': 1}"))
        .write("plugins/typo.py", classifier("", "return 0").replace("def scores", "def score"))
        .write("plugins/baseless.py", classifier("", "0").replace("(sensemble.Classifier)", ""))
        .write("plugins/both.py", classifier(second, "return 0"))
        .write("plugins/my idea.py", classifier("", "return 0"))
        .write("plugins/wide.py", utf16);
    let said = run(&project, &[]).expect_status(3).stdout;
    assert_says(
        &said,
        &[
            "SyntaxError at plugins/syntax.py:2",
            "KeyError at plugins/helper.py:2: 'gone'",
            "File \"plugins/deep.py\", line 9, in scores",
            "return helper.look_up('gone')",
            "-m pip install no_such_package",
            "`scores` returned None",
            "unknown sense: 'shore'",
            "lacks `scores` in its class `Mine`",
            "baseless.py is not a sensemble plugin",
            "defines the plugins `Other` and `Mine`",
            "has the name \"my idea\"",
            "save it as UTF-8",
        ],
    );
    assert!(!said.contains("_calls.py") && !said.contains(".cache"), "{said}");
    assert_eq!(answers(&project, "good").lines().count(), 100);
}

#[test]
fn helpers_and_files_are_found_in_every_usual_way_and_an_edit_runs_only_their_users_again() {
    let Some(project) = project() else { return };
    let reads = "import os, pathlib, importlib, shared\n\
        from plugins.shared import N\nfrom .shared import N\nfrom tools.more import N\n\
        from base import Base\n\
        importlib.import_module('late')\n\
        paths = ['n.txt', 'plugins/n.txt', pathlib.Path(__file__).parent / 'n.txt', 'reader/m.txt']\n\
        assert all(int(open(path).read()) < 2 for path in paths)";
    project
        .write("plugins/reader.py", classifier(reads, "return int(open('n.txt').read())"))
        .write("plugins/other.py", classifier("", "return 0"))
        .write("plugins/base.py", "import sensemble\nclass Base(sensemble.Classifier): pass")
        .write("plugins/shared.py", "N = 0")
        .write("plugins/late.py", "")
        .write("plugins/tools/more.py", "N = 0")
        .write("plugins/reader/m.txt", "0")
        .write("plugins/n.txt", "0");
    run(&project, &[]).expect_status(0);
    let before = answers(&project, "reader");
    for (edited, is_cached) in [("tools/more.py", [false, true]), ("other.py", [true, false])] {
        let edited = format!("plugins/{edited}");
        project.write(&edited, project.read(&edited) + "\n# More.");
        run(&project, &[]).expect_status(0);
        assert_eq!(["reader", "other"].map(|name| was_cached(&project, name)), is_cached);
    }
    project.write("plugins/n.txt", "1");
    run(&project, &[]).expect_status(0);
    assert_ne!(answers(&project, "reader"), before);
}

#[test]
fn a_resource_is_lent_to_a_plugin_that_asks_for_it() {
    let Some(project) = project() else { return };
    let source = classifier("", "return int(sensemble.resource('rank').read_text())");
    let asking = source.replace("    def train", "    resources = ['rank']\n    def train");
    project
        .write("rank.txt", "1")
        .write("plugins/asks.py", asking)
        .write("plugins/takes.py", source);
    let said = run(&project, &["--set", "resources.rank=rank.txt"]).expect_status(3).stdout;
    assert_says(&said, &["takes failed", "needs `resources = ['rank']`"]);
    assert_eq!(answers(&project, "asks").lines().count(), 100);
}

#[test]
fn parameters_are_listed_checked_swept_and_kept_for_predict() {
    let Some(project) = project() else { return };
    let more = "    window = 2\n    STOP = ['a']\n\n    def __init__(self, sizes=(1, 2)):\n        \
        assert isinstance(sizes, tuple)\n\n    def validate(self):\n        \
        if self.window < 1:\n            raise ValueError('too narrow')\n";
    project.write("plugins/mine.py", scaffold("classifier.py").replace("    window = 2\n", more));
    assert_says(&project.succeed(&["plugins"]), &["params: {sizes: [1,2], window: 2}", "Lets the"]);
    for (value, cause) in [("0", "too narrow"), ("wide", "must be a number")] {
        let set = format!("params.mine.window={value}");
        project.fail(&["run", "exp.yaml", "--set", &set], &["`mine` refuses", cause]);
    }
    project.write("sweep.yaml", project.read("exp.yaml") + "sweep: {params.mine.window: [1, 9]}");
    project.succeed(&["run", "sweep.yaml", "--out", "sweep"]);
    run(&project, &["--set", "params.mine.window=9"]).expect_status(0);
    assert!(was_cached(&project, "mine"));

    run(&project, &["--set", "params.mine={window: 9, sizes: [3]}"]).expect_status(0);
    let test = crate::support::repository("experiments/sample/test.xml");
    project.write("plugins/notes.txt", "This file is new, and no concern of the plugin's.");
    let predicted = project.succeed(&["predict", "out", &test, "--json"]);
    assert_eq!(predicted.lines().count(), 100);
    for line in predicted.lines().map(|line| line.parse::<serde_json::Value>().unwrap()) {
        let [id, vote] = [&line["id"], &line["votes"]["mine"]].map(|it| it.as_str().unwrap());
        assert!(answers(&project, "mine").contains(&format!("{id} {vote}\n")), "{line}");
    }
    project.write("plugins/mine.py", scaffold("classifier.py"));
    project.fail(&["predict", "out", &test], &["has changed since the run"]);
}

#[test]
fn a_model_that_is_kept_in_self_serves_its_own_word_in_predict() {
    let Some(project) = project() else { return };
    let scores = "assert self.word == instance.lexelt\n        return 0";
    let source =
        classifier("", scores).replace("return examples", "self.word = examples[0].lexelt");
    project.write("plugins/mine.py", source);
    run(&project, &[]).expect_status(0);
    let script = "import subprocess as it, sys\n\
        tagger = it.Popen(sys.argv[1:], stdin=it.PIPE, stdout=it.PIPE, text=True)\n\
        for line in ['a bank', 'a cell', 'the bank']:\n    \
            print(line, file=tagger.stdin, flush=True)\n    \
            assert 'mine' in tagger.stdout.readline()";
    let arguments = ["-c", script, crate::support::PROGRAM, "predict", "out", "--per-line"];
    assert!(project.command_of(interpreter().as_ref(), &arguments).status().unwrap().success());
}

#[test]
fn every_form_of_answer_gives_the_sense_that_its_author_meant() {
    let Some(project) = project().filter(|_| has("pandas")) else { return };
    let rest = "(examples.sense_count - 2)";
    let forms = [
        "1".to_owned(),
        "np.int64(1)".into(),
        "{np.int32(1): np.float32(0.5)}".into(),
        "{1: -3.2}".into(),
        "np.array([1])".into(),
        "np.eye(examples.sense_count)[1:2]".into(),
        "pd.Series([1, 1, 0]).value_counts()".into(),
        "Counter({0: -1})".into(),
        format!("np.array([0, 1] + [0] * {rest})"),
        format!("(it for it in [1e-200, 1e-190] + [0] * {rest})"),
        format!("[1e60, 1e70] + [0] * {rest}"),
        format!("[-1000.00000002, -1000.00000001] + [-2000] * {rest}"),
    ];
    for (at, form) in forms.iter().enumerate() {
        let imports = "import numpy as np, pandas as pd\nfrom collections import Counter";
        project.write(
            &format!("plugins/form-{at}.py"),
            classifier(imports, &format!("return {form}")),
        );
    }
    run(&project, &[]).expect_status(0);
    for (at, form) in forms.iter().enumerate() {
        assert_eq!(answers(&project, &format!("form-{at}")), answers(&project, "form-0"), "{form}");
    }
    assert_ne!(answers(&project, "form-0"), answers(&project, "baseline"));
}

#[test]
fn unseeded_random_numbers_and_sets_are_the_same_on_each_run() {
    let Some(project) = project().filter(|_| has("numpy")) else { return };
    let draws = "random.random() + random.Random().random() + np.random.rand() \
        + np.random.default_rng().random() + os.urandom(1)[0] + len(next(iter(set(instance.words))))";
    let scores = format!("return [{draws} for _ in examples.senses]");
    project.write("plugins/dice.py", classifier("import os, random\nimport numpy as np", &scores));
    project.succeed(&["check", "plugins/dice.py"]);
    let outcome = |jobs| {
        run(&project, &["--no-cache", "--jobs", jobs]).expect_status(0);
        (answers(&project, "dice"), system(&project.results("out"), "dice")["held_out"].clone())
    };
    assert_eq!(outcome("1"), outcome("3"));
    assert_ne!(answers(&project, "dice"), answers(&project, "baseline"));
}

#[test]
fn a_plugin_sees_the_text_and_an_encoders_vectors_but_no_held_out_label() {
    let Some(project) = project().filter(|_| has("numpy")) else { return };
    let encoder = crate::support::repository("tests/fixtures/letters.rs");
    project.write("plugins/looks.py", include_str!("../fixtures/looks.py"));
    let said = run(&project, &["--plugins", &encoder, "--set", "encoder=letters"]).expect_status(0);
    assert_says(&(said.stdout + &said.stderr), &["looks: all is in order"]);
}

#[test]
fn a_failing_unit_test_fails_the_check() {
    let Some(project) = project() else { return };
    project.write("mine.py", scaffold("classifier.py").replace("== \"shore\"", "== \"money\""));
    let said = project.run(&["check", "mine.py"]).expect_status(1).stdout;
    assert_says(&said, &["FAIL  passes its own unit tests", "in test_a_river_bank_is_a_shore"]);
}
