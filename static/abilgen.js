// What the pages gain from JavaScript. Every one of them works without it, and no rule of the
// game is here: whatever needs working out is asked of the server.
"use strict";

const byId = (id) => document.getElementById(id);

function on(type, selector, handler) {
  const listener = (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(element, event);
  };

  document.addEventListener(type, listener, { capture: true });
}

function changed(field, type) {
  field.dispatchEvent(new Event(type, { bubbles: true }));
}

function announce(text) {
  byId("announcer").textContent = text;
}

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

// Small controls

on("click", "[data-copy]", async (button) => {
  const field = byId(button.dataset.copy);
  field.select();

  // Over plain HTTP there is no clipboard API, but the older command still works.
  const copied = await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );

  button.textContent = copied ? "Copied" : "Now copy it";
  announce(button.textContent);
  setTimeout(() => (button.textContent = "Copy"), 2000);
});

on("click", "[data-print]", () => print());

on("click", "[data-fill]", (button, event) => {
  // Stopped here, or htmx would go on sending this button with the form.
  event.preventDefault();
  event.stopPropagation();

  const field = byId(button.dataset.fill);
  field.value = button.value;
  changed(field, "input");

  // A choice between two meanings is about to vanish, and focus would go with it.
  if (button.matches(".meaning")) field.focus();
});

on("click", "[data-step]", (button) => {
  const { lowest, highest } = button.parentElement.dataset;
  const field = button.parentElement.querySelector("input");
  const score = Number(field.value.normalize("NFKC").replace(/\s/g, "")) || 0;
  const stepped = score + Number(button.dataset.step);

  field.value = Math.min(Math.max(stepped, lowest), highest);
  changed(field, "input");
});

// Tap two abilities to swap their scores

on("click", "[data-swap]", (tile) => {
  const board = tile.closest("[data-arranging]");
  const held = board.querySelector("[aria-pressed=true]");

  if (!held) return tile.setAttribute("aria-pressed", "true");

  held.setAttribute("aria-pressed", "false");
  if (held === tile) return;

  const [first, second] = [held, tile].map((each) => each.parentElement.querySelector("select"));
  const label = (select) => `${select.labels[0].textContent} ${select.selectedOptions[0].text}`;

  if (board.dataset.arranging === "one-swap") undoOtherSwap(board, [first, second]);

  [first.value, second.value] = [second.value, first.value];

  // The server's figures follow in a moment, with any adjustment for ancestry.
  const [from, to] = [held, tile].map((each) => each.querySelector(".figures"));
  [from.innerHTML, to.innerHTML] = [to.innerHTML, from.innerHTML];

  announce(`${label(first)}, ${label(second)}`);
  changed(first, "change");
});

function undoOtherSwap(board, pair) {
  const rolled = board.dataset.rolled.split(" ");
  const selects = [...board.querySelectorAll("select")];
  const moved = selects.filter((select, place) => select.value !== rolled[place]);

  if (moved.some((select) => !pair.includes(select))) {
    selects.forEach((select, place) => (select.value = rolled[place]));
  }
}

// Presses

// The second tap of a double tap would land on the next step's button.
on("click", "#step .actions button", (button, event) => {
  if (event.detail > 1) event.preventDefault();
});

// A second press while the next page loads would make a second campaign.
on("submit", "form[method=post]:not([hx-post])", (form, event) => {
  if (form.dataset.sent) return event.preventDefault();

  form.dataset.sent = "true";
  setTimeout(() => delete form.dataset.sent, 3000);
});

// Swaps: keep panels open, put focus somewhere sensible, and say what happened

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

// Trouble

let retry = null;

function showTrouble(message, action) {
  retry = action;
  byId("trouble").firstElementChild.textContent = message;
  byId("trouble").hidden = false;
}

on("click", "#trouble button", () => retry());

on("htmx:afterRequest", "*", (source, event) => {
  if (event.detail.successful) byId("trouble").hidden = true;
});

for (const type of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  on(type, "*", (source, event) => {
    const { status } = event.detail.xhr;
    const { verb, path, triggeringEvent } = event.detail.requestConfig;

    // Sending a press again is safe: it names its place in the log, so it can count only once.
    const again = triggeringEvent?.submitter
      ? () => source.requestSubmit(triggeringEvent.submitter)
      : () => htmx.ajax(verb, path, { source });

    if (status === 403 || status === 404) {
      showTrouble("This page no longer works as it is.", () => location.reload());
    } else if (status === 429) {
      showTrouble("Too many requests have come from your network. Wait a minute.", again);
    } else if (status) {
      showTrouble("The server could not do that. Nothing is lost.", again);
    } else {
      showTrouble("The connection is lost. Your rolls so far are safe.", again);
    }
  });
}
