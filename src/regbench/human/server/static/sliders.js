const THUMB_PIXELS = 26; // as in study.css

for (const slider of document.querySelectorAll("input[type=range]")) {
  const fieldset = slider.closest("fieldset");
  const box = fieldset.querySelector("input[type=checkbox]");
  const sides = JSON.parse(slider.dataset.sides);
  const middle = (Number(slider.min) + Number(slider.max)) / 2;
  let byPointer = false;
  let earlier = null; // the answer as it was when a pointer came down

  function showValue() {
    const value = slider.valueAsNumber;
    const words = sides ? `${Math.abs(value)} ${sides[Math.sign(value - middle) + 1]}` : `${value}`;
    fieldset.querySelector("output").value = box.checked ? words : "not answered yet";
    slider.setAttribute("aria-valuetext", words);
  }

  // A slider that was never touched is not an answer, so touching one ticks its box.
  function touched() {
    // No hand hits the exact middle. The arrow keys still reach every value.
    const perPixel = (slider.max - slider.min) / (slider.clientWidth - THUMB_PIXELS);
    const reach = Math.max(Number(slider.dataset.snap), (perPixel * THUMB_PIXELS) / 2);
    const isNear = Math.abs(slider.valueAsNumber - middle) <= reach + slider.step / 10;
    if (byPointer && isNear) slider.value = middle;
    box.checked = true;
    showValue();
  }

  slider.addEventListener("pointerdown", () => {
    byPointer = true;
    earlier = [slider.value, box.checked];
  });
  // A finger that lands on the slider moves it, even if it then scrolls the page instead.
  slider.addEventListener("pointercancel", () => {
    [slider.value, box.checked] = earlier;
    showValue();
  });
  slider.addEventListener("keydown", () => (byPointer = false));
  slider.addEventListener("input", touched);
  slider.addEventListener("pointerup", touched); // a click or tap on the thumb moves nothing
  box.addEventListener("change", showValue);
  showValue();
}
