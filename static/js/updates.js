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

// Back and Reload now ask for this page, and never send a refused form again.
history.replaceState(history.state, "", location.href);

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

  const error = step.querySelector(".errorlist");
  if (error) return error.scrollIntoView({ block: "nearest" });

  // htmx has kept focus if the button that was pressed is there again.
  if (!step.contains(document.activeElement)) {
    step.querySelector("[tabindex='-1']")?.focus({ preventScroll: true });
  }

  // The sentence that says what happened must be in view.
  const sentence = step.querySelector("[data-announce]");
  if (sentence?.getBoundingClientRect().top < 0) step.scrollIntoView();
}

// A poll waits while nobody is looking, and while somebody is selecting or typing.

const TYPING_MS = 2000;
let typedAt = 0;

on("keydown", "input, textarea", () => (typedAt = Date.now()));

on("htmx:beforeRequest", "[data-poll]", (region, event) => {
  if (event.target !== region) return;

  const selection = getSelection();
  const selecting = !selection.isCollapsed && region.contains(selection.anchorNode);

  if (document.hidden || selecting || Date.now() - typedAt < TYPING_MS) event.preventDefault();
});
