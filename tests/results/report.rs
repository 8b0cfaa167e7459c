//! `report.html`, in a real browser.

use serde_json::json;

use super::browser::probe;
use super::hostile_project;
use crate::support::data::FEW;
use crate::support::{Project, repository, system};

#[test]
fn the_report_sorts_its_board_and_shows_every_error_with_every_vote() {
    let project = Project::on_sample(FEW);
    let results = project.run_into("run", &[]);
    let script = "
        const click = (name) => all('#board th').find((th) => th.textContent === name).click();
        click('held-out');
        const best = texts('#board td.name')[0];
        click('held-out');
        const worst = texts('#board td.name')[0];

        const choose = (id, index) => {
            all(id)[0].selectedIndex = index;
            all(id)[0].oninput();
        };
        choose('#system', texts('#system option').indexOf('knn'));
        let [errors, targets, votes] = [0, 0, 0];
        for (const word of all('#word option').keys()) {
            choose('#word', word);
            while (!all('#sentences .more')[0].hidden) all('#sentences .more')[0].click();
            errors += all('#sentences article').length;
            targets += texts('#sentences mark').filter((text) => /^(bank|cell|r[ua]n|sharp)/i.test(text)).length;
            votes += all('#sentences .ballot i').length;
        }
        choose('#word', 0);
        all('.confusion')[0].click();
        const filters = texts('#sentences h3')[0].endsWith(': ' + texts('.confusion > b')[0]);
        return { best, worst, errors, targets, votes, filters, plots: all('svg').length, pairs: all('.heat td[style]').length };";
    let Some(found) = probe(&project, "run", script) else {
        return;
    };
    let errors = 260 - system(&results, "knn")["held_out"]["correct"].as_u64().unwrap();
    assert_eq!(
        found,
        json!({
            "best": "knn", "worst": "baseline", "filters": true, "plots": 3, "pairs": 6,
            "errors": errors, "targets": errors, "votes": 3 * errors,
        })
    );
}

#[test]
fn markup_in_senses_and_sentences_stays_text() {
    let project = hostile_project();
    project.write("train.csv", project.read("train.csv").replace("bank,", "<img src=y>,"));
    project.write("test.csv", project.read("test.csv").replace("bank,", "<img src=y>,"));
    project.run_into("run", &["--set", "classifiers=[knn, nb-window1]"]);
    let script = "return [all('img').length, texts('#errors')[0], texts('svg').join('')];";
    let Some(found) = probe(&project, "run", script) else {
        return;
    };
    assert_eq!(found[0], 0);
    crate::support::assert_says(
        found[1].as_str().unwrap(),
        &["<img src=x onerror=alert(1)>", "</script>"],
    );
    crate::support::assert_says(found[2].as_str().unwrap(), &["<img src=y>"]);
}

#[test]
fn the_report_holds_test_sentences_only_on_request() {
    let project = hostile_project();
    project.write("exp.yaml", project.read("exp.yaml") + FEW);
    project.run_into("usual", &[]);
    project.run_into("asked", &["--test-errors"]);
    let holds = |run: &str| {
        ["trainonly", "testonly"]
            .map(|word| project.read(&format!("{run}/report.html")).contains(word))
    };
    assert_eq!([holds("usual"), holds("asked")], [[true, false], [false, true]]);
}

#[test]
fn a_search_finds_a_words_class_and_its_place_in_the_hierarchy() {
    let project = Project::new();
    project.succeed(&["run", &repository("experiments/quickstart-classes.yaml"), "--out", "run"]);
    let script = "
        const before = all('#found article').length;
        all('#search')[0].value = 'Tuesday';
        all('#search')[0].oninput();
        return {
            narrows: before > 1 && all('#found article').length === 1,
            fellow: texts('#found .word').includes('monday'),
            marked: [texts('#found mark'), texts('#tree mark')],
            plots: all('svg').length,
            recall: texts('#paper td.name'),
        };";
    let Some(found) = probe(&project, "run", script) else {
        return;
    };
    assert_eq!(
        found,
        json!({"narrows": true, "fellow": true, "marked": [["tuesday"], ["tuesday"]], "plots": 2, "recall": ["combined"]})
    );
}

#[test]
fn members_show_their_uses_and_unticked_ones_are_left_out_of_the_download() {
    let project = Project::new();
    project.succeed(&["run", &repository("experiments/quickstart-classes.yaml"), "--out", "run"]);
    let script = "
        const search = (text) => {
            all('#search')[0].value = text;
            all('#search')[0].oninput();
        };
        search('tuesday');
        const member = all('.member').find((it) => it.textContent.startsWith('tuesday'));
        member.querySelector('button').click();
        member.querySelector('input').click();
        const uses = texts('.uses mark');
        search('january');
        all('#found label input')[0].click();
        search('tuesday');
        const unticked = all('.member input').filter((box) => !box.checked).length;
        let saved;
        window.Blob = function (parts) { saved = parts.join(''); };
        URL.createObjectURL = () => '#';
        HTMLAnchorElement.prototype.click = () => {};
        all('#download')[0].click();
        return { uses, unticked, saved, figures: member.querySelector('small').textContent };";
    let Some(found) = probe(&project, "run", script) else {
        return;
    };
    assert_eq!((&found["uses"], &found["unticked"]), (&json!(vec!["tuesday"; 3]), &json!(1)));
    let (table, members) = (project.read("run/classes.tsv"), project.read("run/members.csv"));
    let count = members.split(",tuesday,").nth(1).unwrap().split(',').next().unwrap();
    assert!(found["figures"].as_str().unwrap().starts_with(&format!("{count} · 0.")));
    let months = table.lines().find_map(|line| line.strip_suffix("\tjanuary")).unwrap();
    let is_kept =
        |line: &&str| !line.ends_with("\ttuesday") && !line.starts_with(&format!("{months}\t"));
    assert!(found["saved"].as_str().unwrap().lines().eq(table.lines().filter(is_kept)));
}
