// A page that Back or Forward brings out of the browser's memory holds an earlier text's answers.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  for (const form of document.forms) form.reset();
  location.replace(location.href);
});

// A rater who returns to a page that was left open sends nothing until the next answer, so any
// sign of life tells the server. That renews the place.
if ("minutes" in document.body.dataset) {
  const pause = Math.min(30_000, (document.body.dataset.minutes * 60_000) / 10);
  let told = Date.now(); // unlike performance.now(), it goes on while a laptop sleeps
  for (const sign of ["pointerdown", "keydown", "scroll", "visibilitychange"]) {
    document.addEventListener(sign, () => {
      if (document.hidden || Date.now() - told < pause) return;
      told = Date.now();
      fetch(location.pathname, { method: "HEAD" }).catch(() => {});
    });
  }
}
