// A slider that was never touched is not an answer, so touching one ticks its box.
for (const slider of document.querySelectorAll("input[type=range]")) {
  slider.addEventListener("input", () => {
    slider.closest("fieldset").querySelector("input[type=checkbox]").checked = true;
  });
}
