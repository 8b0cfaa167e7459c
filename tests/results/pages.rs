//! Finding one's way in the pages, in a real browser.

use serde_json::json;

use super::browser::{probe, probe_page};
use crate::support::data::FEW;
use crate::support::{Project, assert_says, repository};

#[test]
fn the_chosen_system_and_word_survive_back_and_reload() {
    let project = Project::on_sample(FEW);
    project.run_into("run", &[]);
    let script = "
        const state = () => [...all('select').map((it) => it.value), texts('#sentences')[0]];
        if (sessionStorage.states) return [...JSON.parse(sessionStorage.states), state()];
        const choose = (id, value) => {
            all(id)[0].value = value;
            all(id)[0].oninput();
        };
        choose('#system', 'knn');
        choose('#word', 'cell.n');
        const states = [state()];
        choose('#system', 'baseline');
        states.push(state());
        await new Promise((done) => { addEventListener('popstate', done); history.back(); });
        sessionStorage.states = JSON.stringify([...states, state()]);
        await new Promise(() => location.reload());";
    let Some(found) = probe(&project, "run", script) else { return };
    assert_eq!([&found[0][0], &found[0][1], &found[1][1]], ["knn", "cell.n", "cell.n"]);
    assert_ne!(found[0][2], found[1][2]);
    assert_eq!([&found[2], &found[3]], [&found[0], &found[0]]);
}

#[test]
fn the_search_finds_what_people_type_and_puts_an_exact_match_first() {
    let project = Project::new();
    let corpus = std::fs::read_to_string(repository("experiments/sample/corpus.txt")).unwrap();
    let corpus =
        corpus.to_lowercase().replace("kitchen", "salle_à_manger").replace("tuesday", "day");
    project.write(
        "corpus.txt",
        corpus.replace("january", "janu").replace("apples", "apple").replace("apple", "janus"),
    );
    project.write("exp.yaml", "task: classes\ndata: {corpus: corpus.txt}\n");
    project.run_into("run", &[]);
    let script = "return ['Salle a manger', 'janu', 'janus'].map((text) => {
        all('#search')[0].value = text;
        all('#search')[0].oninput();
        return [texts('#found mark')[0], location.search];
    });";
    let Some(found) = probe(&project, "run", script) else { return };
    assert_eq!(found[0], json!(["salle_à_manger", "?search=Salle+a+manger"]));
    assert_eq!([&found[1][0], &found[2][0]], ["janu", "janus"]);
}

#[test]
fn a_merged_board_names_its_runs_and_order_and_sorts_the_leader_by_its_gap() {
    let project = Project::on_sample(FEW);
    project.run_into("a", &[]);
    project.run_into("b", &["--set", "params.knn.k=1"]);
    let page = project.succeed(&["board", "a", "b", "--by", "held-out", "--format", "html"]);
    project.write("board.html", page);
    let script = "
        const heading = all('th').find((it) => it.textContent === 'vs best score');
        const best = () => heading.click() ?? all('tbody tr').findIndex((it) => it.textContent.includes('best score'));
        return { runs: [...new Set(texts('td.runs'))].sort(), moves: best() !== best(), text: texts('.lede, .key').join() };";
    let Some(found) = probe_page(&project, "board.html", &[], script) else { return };
    assert_eq!((&found["runs"], &found["moves"]), (&json!(["a", "a, b", "b"]), &json!(true)));
    let key = ["Ranked by held-out accuracy", "±", "colours", "most frequent sense"];
    assert_says(found["text"].as_str().unwrap(), &key);
}

#[test]
fn a_sweeps_page_has_every_system_in_one_colour_and_can_be_read_in_the_dark() {
    let project = Project::on_sample("words: [bank]\nsweep: {fraction: [0.5, 1]}\n");
    let results = project.run_into("run", &[]);
    let script = "
        const entries = new Set(all('.legend li').map((it) => it.textContent + it.firstChild.style.background));
        const light = (element, name) => getComputedStyle(element)[name].match(/\\d+/)[0] > 128;
        return {
            counts: [entries.size, new Set(texts('.legend li')).size],
            light: [light(all('section')[0], 'backgroundColor'), light(all('td')[0], 'color'), light(all('svg text')[0], 'fill')],
        };";
    let dark = ["--blink-settings=preferredColorScheme=0"];
    let Some(found) = probe_page(&project, "run/report.html", &dark, script) else { return };
    let systems = results["rows"].as_array().unwrap().len() / 2;
    assert_eq!(found, json!({"counts": [systems, systems], "light": [false, true, true]}));
}

#[test]
fn a_page_of_very_many_words_shows_the_largest_and_says_so() {
    let project = Project::new();
    let rows = |word: usize| {
        let count = if word == 999 { 6 } else { 4 };
        (0..count).map(move |at| format!("w{word},s{},c{} [[w{word}]] x{at}\n", at % 2, at % 2))
    };
    let table = format!("word,sense,text\n{}", String::from_iter((0..1000).flat_map(rows)));
    project.write("all.csv", table);
    project.write(
        "exp.yaml",
        format!("task: wsd\ndata: {{train: all.csv, test: all.csv}}\nlanguage: en\n{FEW}"),
    );
    let results = project.run_into("run", &[]);
    assert_eq!(results["paper"]["table1"].as_array().unwrap().len(), 1000);
    let page = project.read("run/report.html");
    assert_says(&page, &["Of 1000 words, these 500 have most instances", ">w999<"]);
    assert!(!page.contains(">w998<") && page.matches("<circle").count() < 600);
}
