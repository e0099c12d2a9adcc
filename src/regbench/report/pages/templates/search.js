// The versions of a text, and searching them.
const ORIGINAL = -1; // in place of a system's index
const AROUND = 40; // the characters that an excerpt has on each side

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children); // strings become text, never markup
  return made;
}
const classed = (className, made) => Object.assign(made, { className });
const listed = (names) => new Intl.ListFormat("en-GB").format(names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names);

// A passage is its paragraph's number and then its pieces. A piece is plain text, or a slot: a
// character for each system's choice, then the fillings.
const isSlot = (piece) => typeof piece !== "string";
const choiceOf = (slot, system) => (system === ORIGINAL ? 0 : slot[0].charCodeAt(system) - 64);
const fillingOf = (slot, system) => slot[1 + choiceOf(slot, system)];
const passageOf = ([, ...pieces], system) => pieces.map((piece) => (isSlot(piece) ? fillingOf(piece, system) : piece)).join("");

function wordsOf(text, system) {
  text.words ??= [];
  return (text.words[system + 1] ??= text.passages.map((passage) => passageOf(passage, system)).join(" "));
}

// A search ignores letter case, the kind of apostrophe and the amount of space.
function patternOf(search) {
  const literal = search.normalize("NFC").trim().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return literal ? new RegExp(literal.replace(/['’]/g, "['’]").replace(/\s+/g, "\\s+"), "giu") : null;
}

// Each match, as its start and end.
const hitsIn = (words, pattern) => (pattern ? [...words.matchAll(pattern)].map(({ 0: hit, index }) => [index, index + hit.length]) : []);

// Mark the hits in `words`, which begin at `start` of the string that was searched.
function withHits(words, hits, start = 0) {
  const parts = [];
  let done = 0;
  for (const hit of hits) {
    const [from, to] = [Math.max(hit[0] - start, 0), Math.min(hit[1] - start, words.length)];
    if (from >= to) continue;
    parts.push(words.slice(done, from), classed("hit", element("mark", words.slice(from, to))));
    done = to;
  }
  return [...parts, words.slice(done)];
}

function excerpt(words, pattern) {
  const [[from, to]] = hitsIn(words, pattern);
  const [start, end] = [Math.max(from - AROUND, 0), to + AROUND];
  return [start ? "…" : "", ...withHits(words.slice(start, end), [[from, to]], start), end < words.length ? "…" : ""];
}

// The fields of a text, and the systems in whose version of it, the pattern is found.
function placesOf(pattern, text, corpus) {
  return {
    fields: ["id", "subset"].filter((field) => text[field].search(pattern) >= 0),
    systems: [ORIGINAL, ...corpus.systems.keys()].filter((system) => wordsOf(text, system).search(pattern) >= 0),
  };
}

// The numbers of the paragraphs in which a match starts, in any of these systems' versions.
function paragraphsWith(pattern, text, systems) {
  const numbers = systems.flatMap((system) => hitsIn(wordsOf(text, system), pattern).map(([from]) => {
    let end = 0;
    return text.passages.find((passage) => (end += passageOf(passage, system).length + 1) > from)[0];
  }));
  return [...new Set(numbers)].sort((a, b) => a - b);
}
