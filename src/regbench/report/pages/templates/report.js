// The text browser. Its state is the page's address: the controls write it, and `show` reads it.
const corpora = JSON.parse(document.getElementById("data").textContent);
const filters = document.getElementById("filters");
const PAGE = 10;
const ORIGINAL = -1; // in place of a system's index

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children); // strings become text, never markup
  return made;
}

// A piece is plain text, or a slot: a character for each system's choice, then the fillings.
const isSlot = (piece) => typeof piece !== "string";
const choiceOf = (slot, system) => (system === ORIGINAL ? 0 : slot[0].charCodeAt(system) - 64);
const fillingOf = (slot, system) => slot[1 + choiceOf(slot, system)];
const folded = (words) => words.normalize("NFC").toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ");

function readState() {
  const asked = new URLSearchParams(location.search);
  const corpus = corpora.find(({ name }) => name === asked.get("corpus")) ?? corpora[0];
  const systems = corpus.systems.map(([name]) => name);
  const system = (...wanted) => wanted.find((name) => systems.includes(name));
  return {
    corpus: corpus.name,
    left: system(asked.get("left"), corpus.runnerUp),
    right: system(asked.get("right"), corpus.best),
    search: asked.get("search") ?? "",
    disagree: asked.has("disagree"),
    text: corpus.texts.find(({ id }) => id === asked.get("text"))?.id ?? "",
    shown: Math.max(Number(asked.get("shown")) || 0, PAGE),
  };
}

function addressOf(changes) {
  const state = { ...readState(), text: "", shown: 0, ...changes };
  return `?${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}#browser`;
}

function go(changes, method = "pushState") {
  history[method](null, "", addressOf(changes));
  show();
}

function mark(slot, system) {
  const filling = fillingOf(slot, system);
  const differs = choiceOf(slot, system) !== 0;
  const marked = element("mark", filling || (differs ? "[left out]" : "[nothing]"));
  marked.classList.toggle("differs", differs);
  marked.classList.toggle("empty", !filling);
  return marked;
}

function column(text, title, system) {
  const paragraph = (pieces) => element("p", ...pieces.map((piece) => (isSlot(piece) ? mark(piece, system) : piece)));
  return element("div", element("b", title), ...text.paragraphs.map(paragraph));
}

// The original, as ORIGINAL, and the systems whose version of the text contains `search`.
function versionsWith(search, text, corpus) {
  const words = (system) => text.paragraphs.map((pieces) => pieces.map((piece) => (isSlot(piece) ? fillingOf(piece, system) : piece)).join("")).join(" ");
  text.versions ??= [`${text.id} ${text.subset} ${words(ORIGINAL)}`, ...corpus.systems.map((_, system) => words(system))].map(folded);
  return text.versions.flatMap((version, index) => (version.includes(search) ? [index - 1] : []));
}

function article(text, corpus, sides, search) {
  const link = element("a", text.id);
  link.href = addressOf({ text: text.id });
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go({ text: text.id });
    filters.scrollIntoView();
  });
  const title = (system) => corpus.systems[system][1];
  const matching = search ? versionsWith(search, text, corpus) : [];
  const isElsewhere = matching.length && !matching.some((system) => [ORIGINAL, ...sides].includes(system));
  const hint = isElsewhere ? ` The words were written by ${matching.map(title).join(", ")}.` : "";
  return element(
    "article",
    element("small", link, ` ${text.subset}${hint}`),
    column(text, "Original", ORIGINAL),
    ...sides.map((system) => column(text, title(system), system)),
  );
}

function offer(select, options, chosen) {
  const names = JSON.stringify(options);
  if (select.dataset.offers !== names) select.replaceChildren(...options.map(([name, title]) => new Option(title, name)));
  select.dataset.offers = names;
  select.value = chosen;
}

function show() {
  const state = readState();
  const corpus = corpora.find(({ name }) => name === state.corpus);
  offer(filters.corpus, corpora.map(({ name, title }) => [name, title]), state.corpus);
  offer(filters.left, corpus.systems, state.left);
  offer(filters.right, corpus.systems, state.right);
  if (filters.search.value !== state.search) filters.search.value = state.search;
  filters.disagree.checked = state.disagree;

  const sides = [filters.left.selectedIndex, filters.right.selectedIndex];
  const search = folded(state.search).trim();
  const isDisputed = (piece) => isSlot(piece) && choiceOf(piece, sides[0]) !== choiceOf(piece, sides[1]);
  const passes = (text) => (!state.disagree || text.paragraphs.flat().some(isDisputed))
    && (!search || versionsWith(search, text, corpus).length);
  const texts = corpus.texts.filter((text) => (state.text ? text.id === state.text : passes(text)));
  const sampled = corpus.texts.length < corpus.total ? `, a random part of the ${corpus.total}` : "";
  document.getElementById("count").textContent = `${texts.length} of ${corpus.texts.length} texts${sampled}.`;
  document.getElementById("texts").replaceChildren(...texts.slice(0, state.shown).map((text) => article(text, corpus, sides, search)));
  document.getElementById("more").hidden = texts.length <= state.shown;
  document.getElementById("all").hidden = !state.text;
}

if (corpora.length) {
  let isTyping = false; // a search is one step of the history, not one for each letter
  filters.addEventListener("submit", (event) => event.preventDefault());
  filters.addEventListener("input", ({ target }) => {
    const isSearch = target === filters.search;
    const changes = { [target.name]: target === filters.disagree ? target.checked : target.value };
    // A text that was picked stays while its systems change.
    if ([filters.left, filters.right].includes(target)) changes.text = readState().text;
    go(changes, isSearch && isTyping ? "replaceState" : "pushState");
    isTyping = isSearch;
  });
  filters.search.addEventListener("blur", () => { isTyping = false; });
  document.getElementById("more").addEventListener("click", () => go({ shown: readState().shown + PAGE }, "replaceState"));
  document.getElementById("all").addEventListener("click", () => go({}));
  addEventListener("popstate", () => {
    isTyping = false;
    show();
  });
  show();
}

// Closed sections are printed too.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  closed.forEach((details) => { details.open = true; });
  addEventListener("afterprint", () => closed.forEach((details) => { details.open = false; }), { once: true });
});
