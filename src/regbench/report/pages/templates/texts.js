// The text browser. Its state is the page's address: the controls write it, and `show` reads it.
const corpora = JSON.parse(document.getElementById("data").textContent);
const filters = document.getElementById("filters");
const list = document.getElementById("texts");
const PAGE = 10;

const corpusNamed = (wanted) => corpora.find(({ name }) => name === wanted);
const titleOf = (corpus, system) => (system === ORIGINAL ? "Original" : corpus.systems[system][1]);

// What the address asks for, with what the page lacks replaced, and `missing` to say so.
function readState() {
  const asked = new URLSearchParams(location.search);
  const hasText = ({ texts }) => texts.some(({ id }) => id === asked.get("text"));
  const corpus = corpusNamed(asked.get("corpus")) ?? corpora.find(hasText) ?? corpora[0];
  const systems = corpus.systems.map(([name]) => name); // the best first
  const [left, right] = ["left", "right"].map((side) => systems.find((name) => name === asked.get(side)));
  const shownRight = right ?? systems.find((name) => name !== left) ?? systems[0];
  const missing = [];
  if (asked.get("corpus") && !corpusNamed(asked.get("corpus"))) missing.push(`This page has no texts of the corpus “${asked.get("corpus")}”.`);
  for (const name of new Set([asked.get("left"), asked.get("right")])) {
    if (name && !systems.includes(name)) missing.push(`${corpus.title} has no texts by “${name}”.`);
  }
  if (asked.get("text") && !hasText(corpus)) missing.push(`This page has no text “${asked.get("text")}” of ${corpus.title}.`);
  const state = {
    corpus: corpus.name,
    left: [left, ...systems].find((name) => name && name !== shownRight) ?? shownRight,
    right: shownRight,
    search: asked.get("search") ?? "",
    disagree: asked.has("disagree") && systems.length > 1,
    text: hasText(corpus) ? asked.get("text") : "",
    shown: Math.max(Math.floor(asked.get("shown")) || 0, PAGE),
  };
  return { state, missing };
}

function addressOf(changes) {
  const state = { ...readState().state, text: "", shown: 0, ...changes };
  return `?${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}#browser`;
}

function go(changes, method = "pushState") {
  history[method](null, "", addressOf(changes));
  show();
}

function reference(slot, system, parts) {
  const differs = choiceOf(slot, system) !== 0;
  const isEmpty = !fillingOf(slot, system);
  const marked = element("mark", ...(isEmpty ? [differs ? "[left out]" : "[nothing]"] : parts));
  marked.classList.toggle("differs", differs);
  marked.classList.toggle("empty", isEmpty);
  return marked;
}

// One version of a text, as a <p> for each passage.
function version(text, system, title, pattern) {
  const hits = hitsIn(wordsOf(text, system), pattern);
  let start = 0;
  return text.passages.map(([, ...pieces]) => {
    const passage = element("p", ...pieces.flatMap((piece) => {
      const words = isSlot(piece) ? fillingOf(piece, system) : piece;
      const parts = withHits(words, hits, start);
      start += words.length;
      return isSlot(piece) ? reference(piece, system, parts) : parts;
    }));
    start += 1; // the space that `wordsOf` puts between passages
    passage.dataset.title = title;
    return passage;
  });
}

// Say where the search was found. A match that could be hard to find on the screen is quoted.
function whereFound(text, corpus, columns, pattern) {
  const { fields, systems } = placesOf(pattern, text, corpus);
  const named = (system) => (system === ORIGINAL ? "the original" : titleOf(corpus, system));
  const [shown, hidden] = [true, false].map((is) => systems.filter((system) => columns.includes(system) === is));
  const places = fields.map((field) => `the ${field}`);
  if (shown.length) {
    const numbers = paragraphsWith(pattern, text, shown);
    const within = text.passages.at(-1)[0] > 1 ? ` (paragraph${numbers.length > 1 ? "s" : ""} ${numbers.join(", ")})` : "";
    places.push(`the text of ${listed(shown.map(named))}${within}`);
  } else if (hidden.length) {
    places.push(`the text of ${listed(hidden.map(named))}`);
  }
  const isQuoted = shown.length ? text.passages.length > 1 : hidden.length;
  const quoted = isQuoted ? [": “", ...excerpt(wordsOf(text, shown[0] ?? hidden[0]), pattern), "”"] : ["."];
  return classed("found", element("p", `Found in ${listed(places)}`, ...quoted));
}

function article(text, corpus, columns, pattern) {
  const marked = (words) => withHits(words, hitsIn(words, pattern));
  const link = element("a", ...marked(text.id));
  link.href = addressOf({ text: text.id });
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go({ text: text.id, shown: readState().state.shown });
    focusOn(0);
    filters.scrollIntoView();
  });
  const titles = columns.map((system) => titleOf(corpus, system));
  const versions = columns.map((system, column) => version(text, system, titles[column], pattern));
  const rows = text.passages.map(([paragraph], row) => {
    const goesOn = paragraph === text.passages[row - 1]?.[0];
    return classed(goesOn ? "passage continued" : "passage", element("div", ...versions.map((passages) => passages[row])));
  });
  return element(
    "article",
    element("small", link, " ", ...marked(text.subset)),
    ...(pattern ? [whereFound(text, corpus, columns, pattern)] : []),
    classed("titles", element("div", ...titles.map((title) => element("b", title)))),
    ...rows,
  );
}

const focusOn = (row) => (list.children[row]?.querySelector("a") ?? filters.search).focus();

function offer(select, options, chosen) {
  const names = JSON.stringify(options);
  if (select.dataset.offers !== names) select.replaceChildren(...options.map(([name, title]) => new Option(title, name)));
  select.dataset.offers = names;
  select.value = chosen;
}

function setControls(state, corpus) {
  offer(filters.corpus, corpora.map(({ name, title }) => [name, title]), state.corpus);
  offer(filters.left, corpus.systems, state.left);
  offer(filters.right, corpus.systems, state.right);
  if (filters.search.value !== state.search) filters.search.value = state.search;
  filters.disagree.checked = state.disagree;
  for (const control of [filters.left, filters.disagree]) control.disabled = corpus.systems.length < 2;
}

// The texts that pass the filters. Those that match only by id or subset come last.
function passing(corpus, sides, disagree, pattern) {
  const isDisputed = (piece) => isSlot(piece) && choiceOf(piece, sides[0]) !== choiceOf(piece, sides[1]);
  const texts = corpus.texts.filter(({ passages }) => !disagree || passages.some(([, ...pieces]) => pieces.some(isDisputed)));
  if (!pattern) return texts;
  const places = texts.map((text) => placesOf(pattern, text, corpus));
  return [
    ...texts.filter((_, n) => places[n].systems.length),
    ...texts.filter((_, n) => !places[n].systems.length && places[n].fields.length),
  ];
}

// The controls are not printed, so a sentence says what they were set to.
function inWords(state, corpus, sides, picked, count) {
  const conditions = [state.search.trim() && `containing “${state.search.trim()}”`, state.disagree && "where the two disagree"].filter(Boolean);
  const which = picked ? `the text ${picked.id}` : conditions.length ? `only the texts ${conditions.join(" and ")}` : "all texts";
  const part = count > state.shown ? ` The first ${state.shown} are printed.` : "";
  return `${corpus.title}, as filled by ${listed(sides.map((system) => titleOf(corpus, system)))}: ${which}.${part}`;
}

function show() {
  const { state, missing } = readState();
  const corpus = corpusNamed(state.corpus);
  setControls(state, corpus);
  const sides = [...new Set([filters.left.selectedIndex, filters.right.selectedIndex])];
  const pattern = patternOf(state.search);
  const passed = passing(corpus, sides, state.disagree, pattern);
  const picked = passed.find(({ id }) => id === state.text);
  if (state.text && !picked) missing.push(`The text “${state.text}” does not pass the filters.`);
  const texts = picked ? [picked] : passed;
  const sampled = corpus.texts.length < corpus.total ? `, a random part of the ${corpus.total}` : "";
  document.getElementById("message").textContent = missing.join(" ");
  document.getElementById("count").textContent = `${texts.length} of ${corpus.texts.length} texts${sampled}.`;
  document.getElementById("chosen").textContent = inWords(state, corpus, sides, picked, texts.length);
  list.replaceChildren(...texts.slice(0, state.shown).map((text) => article(text, corpus, [ORIGINAL, ...sides], pattern)));
  document.getElementById("more").hidden = texts.length <= state.shown;
  document.getElementById("all").hidden = !picked;
}

// What a control's new value changes. A text that was picked stays for as long as it passes.
function changesBy(control) {
  const { state } = readState();
  if (control === filters.corpus) {
    const kept = (side) => (corpusNamed(control.value).systems.some(([name]) => name === state[side]) ? state[side] : "");
    return { corpus: control.value, left: kept("left"), right: kept("right") };
  }
  if (control === filters.search) return { search: control.value };
  if (control === filters.disagree) return { disagree: control.checked };
  const other = control === filters.left ? "right" : "left";
  const swapped = control.value === state[other] ? { [other]: state[control.name] } : {};
  return { [control.name]: control.value, ...swapped, text: state.text };
}

let isTyping = false; // a search is one step of the history, not one for each letter
filters.addEventListener("submit", (event) => event.preventDefault());
filters.addEventListener("input", ({ target }) => {
  const isSearch = target === filters.search;
  go(changesBy(target), isSearch && isTyping ? "replaceState" : "pushState");
  isTyping = isSearch;
});
filters.search.addEventListener("blur", () => { isTyping = false; });
document.getElementById("more").addEventListener("click", () => {
  const { shown } = readState().state;
  go({ shown: shown + PAGE }, "replaceState");
  focusOn(shown);
});
document.getElementById("all").addEventListener("click", () => {
  const { text, shown } = readState().state;
  go({ shown });
  focusOn(Math.max(0, [...list.querySelectorAll("a")].findIndex((link) => link.textContent === text)));
});
addEventListener("popstate", () => {
  isTyping = false;
  show();
});
show();
// A link to a text shows that text, or the message, even if it has lost its #browser.
if (new URLSearchParams(location.search).has("text") && !location.hash) filters.scrollIntoView();
