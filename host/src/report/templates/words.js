// Builds one system's confusions and misjudged sentences for one word, when they are asked for.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const systemMenu = document.getElementById("system");
const wordMenu = document.getElementById("word");
const members = [...data.systems.keys()].filter((system) => data.systems[system].is_member);
const SHOWN_CONFUSIONS = 10;

const voteOf = (word, system, row) => word.votes[system].charCodeAt(row) - data.first_vote - 1;
const isRight = (word, system, row) => word.gold[row].includes(voteOf(word, system, row));
const senseName = (word, sense) => word.senses[sense] ?? "no answer";
const definition = (word, sense) => (word.definitions[sense] ? make("small", {}, ` (${word.definitions[sense]})`) : "");
const errorsOf = (word, system) => [...word.gold.keys()].filter((row) => !isRight(word, system, row));
const goldName = (word, row) => word.gold[row].map((sense) => senseName(word, sense)).join(" or ");

/** The items under each key, with the largest group first. */
function groups(items, keyOf) {
  const found = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!found.has(key)) found.set(key, []);
    found.get(key).push(item);
  }
  return [...found.values()].sort((a, b) => b.length - a.length);
}

function mistake(word, system, row) {
  const right = make("b", { className: "right" }, goldName(word, row));
  const wrong = make("b", { className: "wrong" }, senseName(word, voteOf(word, system, row)));
  const defined = [word.gold[row][0], voteOf(word, system, row)].map((sense) => definition(word, sense));
  return make("span", {}, right, defined[0], " taken for ", wrong, defined[1]);
}

/** A square for each member, which opens to say who voted for what. */
function ballot(word, row) {
  const style = (member) => (isRight(word, member, row) ? "right" : "wrong");
  const sense = (member) => senseName(word, voteOf(word, member, row));
  const name = (member) => data.systems[member].name;
  const square = (member) => make("i", { className: style(member), title: `${name(member)}: ${sense(member)}` });
  const camp = (voters) =>
    make("p", {}, make("b", { className: style(voters[0]) }, sense(voters[0])), `: ${voters.map(name).join(", ")}`);
  const right = members.filter((member) => isRight(word, member, row)).length;
  const summary = make("summary", {}, `${right} of ${members.length} classifiers right `, members.map(square));
  return make("details", { className: "ballot" }, summary, groups(members, sense).map(camp));
}

function showSentences(word, system, rows) {
  const sentence = (row) => {
    const [id, [before, target, after]] = word.sentences[row];
    const text = make("p", { dir: "auto" }, before, make("mark", {}, target), after);
    return make("article", {}, text, mistake(word, system, row), make("small", {}, ` ${id}`), ballot(word, row));
  };
  const kept = rows.filter((row) => row < word.sentences.length);
  const note = kept.length < rows.length ? `, of which this page holds ${kept.length}` : "";
  const heading = make("h3", {}, `Misjudged sentences: ${rows.length}${note}`);
  document.getElementById("sentences").replaceChildren(heading, paged(kept, 5, sentence));
}

function showWord() {
  const [word, system] = [data.words.find((it) => it.name === wordMenu.value), systemMenu.selectedIndex];
  const errors = errorsOf(word, system);
  const confusions = groups(errors, (row) => `${word.gold[row]}/${voteOf(word, system, row)}`);
  const panel = document.getElementById("confusions");
  const confusion = (rows) => {
    const button = make("button", { className: "confusion" }, mistake(word, system, rows[0]), make("b", {}, rows.length));
    button.style.setProperty("--size", `${(100 * rows.length) / confusions[0].length}%`);
    button.onclick = () => {
      const isOn = button.ariaPressed !== "true";
      for (const other of panel.querySelectorAll(".confusion")) other.ariaPressed = isOn && other === button;
      showSentences(word, system, isOn ? rows : errors);
    };
    return button;
  };
  const weights = word.weights.toSorted((a, b) => b[1] - a[1]).map(([name, weight]) => `${name} ${weight.toFixed(2)}`);
  panel.replaceChildren(
    make("h3", {}, "Confusions"),
    errors.length ? paged(confusions, SHOWN_CONFUSIONS, confusion) : "None.",
    make("details", { className: "ballot" }, make("summary", {}, "This word's ensemble"), weights.join(", ")),
  );
  showSentences(word, system, errors);
}

/** Shows the system and word that the address names, or else your own and its worst word. */
function showChoice(address) {
  const named = data.systems.findIndex((it) => it.name === address.get("system"));
  const system = named < 0 ? Math.max(0, data.systems.findIndex((it) => it.is_own)) : named;
  systemMenu.selectedIndex = system;
  const counts = data.words.map((word) => ({ word, errors: errorsOf(word, system).length }));
  const option = ({ word, errors }) =>
    new Option(`${word.name} (${errors} of ${word.gold.length} wrong)`, word.name, false, word.name === address.get("word"));
  wordMenu.replaceChildren(...counts.sort((a, b) => b.errors - a.errors).map(option));
  const caveat = data.systems[system].is_flattered ? " An ensemble was fitted on them, which flatters it a little." : "";
  document.getElementById("source").textContent = `${data.source}${caveat} Click a confusion to see only its sentences.`;
  if (data.words.length) showWord();
}

systemMenu.append(...data.systems.map((system) => new Option(system.name, system.name)));
keepInAddress([systemMenu, wordMenu], showChoice);
