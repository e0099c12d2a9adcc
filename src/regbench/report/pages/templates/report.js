// Scrolling, the keyboard's focus and printing, for the whole page.
const menu = document.querySelector("nav");
const frames = document.querySelectorAll(".scroll");

// A table's frame scrolls sideways, so CSS can stick its headings only to the frame. This tells
// them how much of the frame is behind the menu.
const onScreen = new Set();
function keepHeadings() {
  const edge = menu.getBoundingClientRect().bottom;
  for (const frame of onScreen) {
    frame.querySelector("thead").style.top = `${Math.max(0, edge - frame.getBoundingClientRect().top)}px`;
  }
}
const watcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) onScreen[isIntersecting ? "add" : "delete"](target);
  keepHeadings();
});
frames.forEach((frame) => watcher.observe(frame));
for (const event of ["scroll", "resize"]) addEventListener(event, keepHeadings);

// The menu and the tables show on which side there is more to scroll to.
function showEdges(strip) {
  strip.classList.toggle("more-left", strip.scrollLeft > 1);
  strip.classList.toggle("more-right", strip.scrollLeft + strip.clientWidth < strip.scrollWidth - 1);
}
const sizes = new ResizeObserver((changes) => changes.forEach(({ target }) => showEdges(target)));
for (const strip of [menu, ...frames]) {
  sizes.observe(strip);
  strip.addEventListener("scroll", () => showEdges(strip));
}

// A browser leaves the focus where it is if any of it is in the window, even behind what sticks.
addEventListener("focusin", ({ target }) => {
  if (!target.matches(":focus-visible")) return;
  const isTall = target.offsetHeight > innerHeight / 2;
  target.scrollIntoView({ block: isTall ? "start" : "nearest", inline: "nearest" });
});

// Closed sections are printed too.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  closed.forEach((details) => { details.open = true; });
  addEventListener("afterprint", () => closed.forEach((details) => { details.open = false; }), { once: true });
});
