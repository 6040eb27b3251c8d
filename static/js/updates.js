// When part of a page is redrawn: keep panels open, put focus somewhere sensible, and say what
// happened.

import { announce, byId, on } from "./dom.js";

// Times, in the reader's own zone

const timeFormat = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
  second: "2-digit",
});

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = timeFormat.format(new Date(time.dateTime));
  }
}

showLocalTimes();

// A refused form may be far down its page. The house rules have a summary at the top instead.
if (!document.querySelector(".notice.error")) {
  document.querySelector("form[method=post] [aria-invalid]")?.focus();
}

let openPanels = [];

on("htmx:beforeSwap", "*", () => {
  openPanels = [...document.querySelectorAll("details[id][open]")].map((panel) => panel.id);
});

on("htmx:afterSwap", "*", (swapped, event) => {
  for (const id of openPanels) byId(id)?.setAttribute("open", "");
  showLocalTimes();

  if (swapped.id !== "step") return;

  const news = swapped.querySelectorAll(".errorlist, .fault, .notice");
  const said = news.length ? news : swapped.querySelectorAll("[data-announce]");
  announce([...said].map((element) => element.textContent).join(" "));

  if (event.detail.requestConfig.verb === "post") focusStep(swapped);
});

function focusStep(step) {
  const invalid = step.querySelector("input[aria-invalid]");
  if (invalid) return invalid.focus();

  // htmx has kept focus if the button that was pressed is there again.
  if (step.contains(document.activeElement)) return;

  step.querySelector("[tabindex='-1']")?.focus({ preventScroll: true });
  if (step.getBoundingClientRect().top < 0) step.scrollIntoView();
}

on("htmx:beforeRequest", "[data-poll]", (region, event) => {
  const selection = getSelection();
  const selecting = !selection.isCollapsed && region.contains(selection.anchorNode);

  if (document.hidden || selecting) event.preventDefault();
});
