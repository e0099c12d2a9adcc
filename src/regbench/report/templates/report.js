const corpora = JSON.parse(document.getElementById("data").textContent);
const filters = document.getElementById("filters");
const PAGE = 10;
let shown = PAGE;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children); // strings become text, never markup
  return made;
}

function offer(select, names, chosen) {
  select.replaceChildren(...names.map((name, index) => new Option(name, index)));
  select.value = Math.max(chosen, 0);
}

// A piece is plain text, or a slot: its fillings, and the one that each system took.
function column(text, title, system) {
  const paragraphs = text.paragraphs.map((pieces) => element("p", ...pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    const choice = system === null ? 0 : piece[1][system];
    const mark = element("mark", piece[0][choice]);
    mark.className = choice ? "differs" : "";
    return mark;
  })));
  return element("div", element("b", title), ...paragraphs);
}

function show() {
  const corpus = corpora[filters.corpus.value];
  const [left, right] = [filters.left.value, filters.right.value].map(Number);
  const search = filters.search.value.toLowerCase();
  const texts = corpus.texts.filter((text) => {
    const pieces = text.paragraphs.flat();
    const disagree = pieces.some((piece) => typeof piece !== "string" && piece[1][left] !== piece[1][right]);
    const words = pieces.map((piece) => (typeof piece === "string" ? piece : piece[0][0])).join("");
    return (disagree || !filters.disagree.checked) && `${text.id} ${text.subset} ${words}`.toLowerCase().includes(search);
  });
  const sampled = corpus.texts.length < corpus.total ? `, a random part of the ${corpus.total}` : "";
  document.getElementById("count").textContent = `${texts.length} of ${corpus.texts.length} texts${sampled}.`;
  document.getElementById("texts").replaceChildren(...texts.slice(0, shown).map((text) => element(
    "article",
    element("small", `${text.id} ${text.subset}`),
    column(text, "Original", null),
    column(text, corpus.systems[left], left),
    column(text, corpus.systems[right], right),
  )));
  document.getElementById("more").hidden = texts.length <= shown;
}

function chooseCorpus() {
  const { systems } = corpora[filters.corpus.value];
  offer(filters.left, systems, systems.indexOf("ML-L"));
  offer(filters.right, systems, systems.length - 1);
}

if (corpora.length) {
  offer(filters.corpus, corpora.map((corpus) => corpus.title), 0);
  chooseCorpus();
  show();
  filters.addEventListener("submit", (event) => event.preventDefault());
  filters.addEventListener("input", (event) => {
    if (event.target === filters.corpus) chooseCorpus();
    shown = PAGE;
    show();
  });
  document.getElementById("more").addEventListener("click", () => {
    shown += PAGE;
    show();
  });
}
