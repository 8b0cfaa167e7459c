// Builds the list of classes to search and prune, and their hierarchy as far as it is opened.
"use strict";

const [classes, nodes, examples] = JSON.parse(document.getElementById("data").textContent);
const search = document.getElementById("search");
const PREVIEWED_WORDS = 6;
const OPENED_AT_FIRST = 3;
/** A chain of joins can be thousands deep, which is too far to open unasked. */
const DEEPEST_OPENED = 100;

// Children come before their parents, so one pass is enough.
const classAt = new Map(classes.map((induced) => [induced.node, induced]));
const roots = new Set(nodes.keys());
for (const node of nodes) {
  const children = node.children.map((child) => nodes[child]).sort((a, b) => b.size - a.size);
  node.size = children.reduce((size, child) => size + child.size, node.words.length);
  node.preview = [...children.flatMap((child) => child.preview), ...node.words].slice(0, PREVIEWED_WORDS);
  for (const child of node.children) roots.delete(child);
}

/** The words that have been unticked. Each word is in one class. */
const pruned = new Set();

function tick(label, change) {
  const box = make("input", { type: "checkbox", ariaLabel: label });
  box.onchange = () => change(box.checked);
  return box;
}

function card({ name, members, counts, fits, gold, strays }, matches) {
  const uses = make("div", { className: "uses", ariaLive: "polite" });
  const showUses = (word) => {
    const use = ([before, after]) => make("p", {}, before, make("mark", {}, word.replaceAll("_", " ")), after);
    uses.replaceChildren(...examples[word].map(use));
  };
  const keep = (words, isKept) => {
    for (const word of words) isKept ? pruned.delete(word) : pruned.add(word);
    showTicks();
  };
  const boxes = members.map((word) => tick(`keep ${word}`, (isKept) => keep([word], isKept)));
  const whole = tick(`keep the class ${name}`, (isKept) => keep(members, isKept));
  const showTicks = () => {
    boxes.forEach((box, at) => (box.checked = !pruned.has(members[at])));
    whole.checked = boxes.some((box) => box.checked);
  };
  showTicks();
  const member = (word, at) => {
    const text = make(matches(word) ? "mark" : "span", { className: strays.includes(word) ? "word wrong" : "word" }, word);
    const figures = make("small", {}, `${counts[at]} · ${fits[at].toFixed(2)}`);
    return make("span", { className: "member" }, boxes[at], make("button", { onclick: () => showUses(word) }, text, figures));
  };
  const note = make("small", {}, ` ${members.length} words${gold ? `, gold class ${gold}` : ""}`);
  return make("article", {}, make("label", {}, whole, make("b", {}, name)), note, make("p", {}, members.map(member)), uses);
}

/** The ticked words, written as classes.tsv is. */
function prunedTable() {
  const cell = (text) => {
    const guarded = /^[' ]*[-=+@]/.test(text) && !Number.isFinite(Number(text)) ? `'${text}` : text;
    return /["\t\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
  };
  const lines = ({ name, members }) => members.filter((word) => !pruned.has(word)).map((word) => `${cell(name)}\t${cell(word)}\n`);
  return classes.flatMap(lines).join("");
}

document.getElementById("download").onclick = () => {
  const href = URL.createObjectURL(new Blob([prunedTable()], { type: "text/tab-separated-values" }));
  make("a", { href, download: "classes.tsv" }).click();
};

function showClasses(matches, isExact) {
  const found = classes.filter((it) => !search.value.trim() || it.members.some(matches) || matches(it.gold ?? ""));
  found.sort((a, b) => b.members.some(isExact) - a.members.some(isExact));
  const list = found.length ? paged(found, 12, (it) => card(it, matches)) : "No class holds such a word.";
  document.getElementById("found").replaceChildren(list);
}

function showTree(matches) {
  const holdsMatch = [];
  for (const node of nodes) holdsMatch.push(node.words.some(matches) || node.children.some((child) => holdsMatch[child]));
  const word = (text) => make(matches(text) ? "mark" : "span", { className: "word" }, text);
  const branch = (at, depth) => {
    const { size, preview, words, children, similarity, iteration } = nodes[at];
    const title = classAt.has(at) ? make("b", {}, `class ${classAt.get(at).name}: `) : "";
    const first = classAt.get(at)?.members.slice(0, PREVIEWED_WORDS) ?? preview;
    const note = make("small", {}, ` ${size} words, similarity ${similarity.toPrecision(3)}, iteration ${iteration}`);
    const summary = make("summary", {}, title, first.join(", ") + (size > first.length ? "…" : ""), note);
    const details = make("details", {}, summary);
    const fill = () => {
      if (details.childElementCount > 1) return;
      details.append(make("div", {}, words.map(word)), ...children.map((child) => branch(child, depth + 1)));
    };
    details.ontoggle = fill;
    details.open = depth < DEEPEST_OPENED && (search.value.trim() ? holdsMatch[at] : roots.size === 1 && depth < OPENED_AT_FIRST);
    if (details.open) fill();
    return details;
  };
  const shown = [...roots].filter((at) => !search.value.trim() || holdsMatch[at]);
  shown.sort((a, b) => nodes[b].size - nodes[a].size);
  document.getElementById("tree").replaceChildren(paged(shown, 15, (at) => branch(at, 0)));
}

/** People type `new york` for `new_york`, and leave out accents. */
const plain = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/[\s_-]+/g, " ").trim();

keepInAddress([search], (address) => {
  const typed = address.get("search") ?? "";
  if (search.value !== typed) search.value = typed;
  const query = plain(typed);
  const matches = (text) => query !== "" && plain(text).includes(query);
  showClasses(matches, (text) => query !== "" && plain(text) === query);
  showTree(matches);
});
