// Back and Forward can bring an earlier text out of the browser's memory. Without a connection the
// page stays, because the browser's error page would take its place.
const askServer = () => fetch(location.href, { method: "HEAD" });
const showCurrentPage = () => location.replace(location.href);
addEventListener("pageshow", (event) => {
  if (event.persisted) askServer().then(showCurrentPage, () => {});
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
      askServer().catch(() => {});
    });
  }
}

// What a rater has entered stays in the tab, under the page's own step, until the server has it.
function keepDraft(form, key) {
  const draft = JSON.parse(sessionStorage.getItem(key));
  for (const field of draft ? form.querySelectorAll("[name]") : []) {
    if (["radio", "checkbox"].includes(field.type)) field.checked = draft[field.name] === field.value;
    else field.value = draft[field.name] ?? field.value;
  }
  if (draft?.comment) form.querySelector("details").open = true;
  const save = () => sessionStorage.setItem(key, JSON.stringify(Object.fromEntries(new FormData(form))));
  for (const change of ["input", "pointerup", "pointercancel"]) form.addEventListener(change, save);
}

// An answer is sent from the page, so that the page stays if the server cannot be reached.
function sendFromPage(form, forgetDraft) {
  const button = form.querySelector("button");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form));
    button.disabled = true;
    const options = { method: "POST", body, redirect: "manual", signal: AbortSignal.timeout?.(20_000) };
    const response = await fetch(location.href, options).catch(() => null);
    button.disabled = false;
    if (response?.type === "opaqueredirect") {
      forgetDraft();
      showCurrentPage();
    } else if (response?.status < 500) {
      form.submit(); // the answer was refused, and the server's page says why
    } else {
      form.querySelector(".unsent").hidden = false;
      button.focus();
    }
  });
}

const answerForm = document.querySelector("[name=step]")?.form;
if (answerForm) {
  const key = `${location.pathname} ${answerForm.elements.step.value}`;
  let forgetDraft = () => {};
  try {
    keepDraft(answerForm, key);
    forgetDraft = () => sessionStorage.removeItem(key);
  } catch {
    // This browser allows no storage.
  }
  sendFromPage(answerForm, forgetDraft);
}
