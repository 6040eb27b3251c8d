// What is typed or picked outlasts a refresh, Back and a redraw, and figures keep in step with it.
//
// A form with `data-draft` also has `autocomplete="off"`: a browser would restore its controls
// without a word, and leave the figures as they were first drawn.

import { changed, on, stored } from "./dom.js";

const draftOf = (form) => stored(`draft ${form.dataset.draft}`);
const sentDraft = stored("sent");

on("input", "form[data-draft]", (form, { target: { name } }) => {
  const draft = draftOf(form);

  if (name) draft.set({ ...draft.get(), [name]: new FormData(form).getAll(name) });
});

on("submit", "form[data-draft]:not([hx-post])", (form) => sentDraft.set(form.dataset.draft));

function restore(form) {
  const draft = draftOf(form).get() ?? {};
  const altered = [...form.elements].filter((c) => c.name in draft && put(c, draft[c.name]));

  for (const control of altered) changed(control);
}

function put(control, values) {
  const isTick = control.type === "checkbox" || control.type === "radio";
  const [property, value] = isTick ? ["checked", values.includes(control.value)] : ["value", values[0]];
  const differs = control[property] !== value;

  control[property] = value;

  return differs;
}

// A draft is done with once its form has been sent, and the reply does not refuse it.
if (sentDraft.get() && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") {
  if (!document.querySelector("form .errorlist")) stored(`draft ${sentDraft.get()}`).set(null);

  sentDraft.set(null);
}

on("htmx:load", "*", (drawn) => drawn.querySelectorAll("form[data-draft]").forEach(restore));

// Figures are marked as behind from each change until the server's new ones are in.

on("input", "[data-previewed]", (controls) => controls.setAttribute("aria-busy", "true"));

on("htmx:afterRequest", "[data-previewed]", (controls, { detail }) => {
  if (detail.successful) controls.removeAttribute("aria-busy");
});

// A late preview must not draw over the reply to a press.
on("submit", "form[hx-post]", (form) => {
  form.querySelectorAll("[data-previewed]").forEach((each) => htmx.trigger(each, "htmx:abort"));
});
