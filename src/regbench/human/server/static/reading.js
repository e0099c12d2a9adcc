// Self-paced reading. A screen's time runs from the frame that draws it to the key or click that
// ends it, on the browser's monotonic clock, so waiting for the server is no part of it.
const SHORTEST_MS = 300;
const reading = document.getElementById("reading");
const text = document.getElementById("screen");
const choices = document.getElementById("choices");
const next = document.getElementById("next");
const trouble = document.getElementById("trouble");
const { address, step, visit } = reading.dataset;
let shown = null;

// ready, waiting, sentence or question
const state = () => reading.dataset.state;

// The server stores a report once, however often it arrives.
async function send(report) {
  for (;;) {
    try {
      const body = new URLSearchParams({ step, visit, ...report });
      const response = await fetch(address, { method: "POST", body, signal: AbortSignal.timeout?.(20_000) });
      if (response.status < 500) return response.ok ? await response.json() : {};
    } catch {
      // The connection failed, so try again.
    }
    trouble.hidden = false;
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

function draw(screen) {
  text.textContent = screen.text;
  screen.choices.forEach((answer, choice) => {
    const button = choices.appendChild(document.createElement("button"));
    button.textContent = answer;
    button.className = "quiet";
    button.addEventListener("click", (event) => goOn(event, { choice }));
  });
  reading.dataset.state = screen.choices.length ? "question" : "sentence";
  text.focus({ preventScroll: true });
  scrollTo(0, 0);
  shown = { part: screen.part, since: performance.now(), hidden: document.hidden };
}

async function goOn(event, answer = {}) {
  // Nobody reads a screen this quickly, so the key, click or tap was meant for the one before.
  if (state() === "waiting" || (shown && event.timeStamp - shown.since < SHORTEST_MS)) return;
  const report = shown && {
    part: shown.part,
    milliseconds: (event.timeStamp - shown.since).toFixed(1),
    hidden: shown.hidden,
    ...answer,
  };
  reading.dataset.state = "waiting";
  text.textContent = "";
  choices.replaceChildren();
  const screen = await send(report);
  trouble.hidden = true;
  if ("part" in screen) requestAnimationFrame(() => draw(screen));
  else location.replace(location.pathname); // the next text, or a page that says what has happened
}

next.addEventListener("click", (event) => goOn(event));
document.addEventListener("keydown", (event) => {
  if (event.key !== " " || state() === "question") return;
  event.preventDefault();
  if (!event.repeat) goOn(event); // a key that is held down must not run through the text
});
document.addEventListener("visibilitychange", () => {
  if (shown && document.hidden) shown.hidden = true;
});
