// Real dice are typed faster than a slow network answers. What comes meanwhile goes to the next step.

import { changed, on, warn } from "./dom.js";

const boxesIn = (part) => [...part.querySelectorAll(".results input")];

// While results are on their way: the boxes typed in since, and whether Enter was pressed again.
let meanwhile = null;

on("submit", "form:has(.results)", (form) => {
  if (form.matches(".htmx-request")) {
    meanwhile.isEntered = true;
  } else {
    meanwhile = { form, boxes: new Set(), isEntered: false, wasTyping: document.activeElement.matches("input") };

    // The next digits start a new result, in the next box if there is one.
    if (meanwhile.wasTyping) (boxesIn(form).find((box) => !box.value) ?? document.activeElement).select();
  }
});

on("input", "form.htmx-request .results input", (box) => meanwhile.boxes.add(box));

on("htmx:afterSettle", "#step", (step, event) => {
  if (event.target !== step || !meanwhile || meanwhile.form.isConnected) return;

  const { form, boxes, isEntered, wasTyping } = meanwhile;
  const results = boxesIn(form).filter((box) => boxes.has(box) && box.value).map((box) => box.value);
  const empty = boxesIn(step);

  meanwhile = null;

  for (const [place, box] of empty.slice(0, results.length).entries()) {
    box.value = results[place];
    changed(box);
  }

  // A result that is not entered yet may have more digits to come.
  if (wasTyping || results.length) empty[Math.max(results.length - 1, 0)]?.focus({ preventScroll: true });

  if (results.length > empty.length) {
    warn(step, `No more results are needed. Not used: ${results.slice(empty.length).join(", ")}.`);
  } else if (results.length && isEntered) {
    empty[0].form.requestSubmit();
  }
});
