// What is typed in a form with `data-draft` outlasts a refresh, Back and a failed save.
// Such a form has `autocomplete="off"`, or a browser would restore it and leave its figures behind.

import { changed, on, stored } from "./dom.js";

export const draftOf = (form) => stored(`draft ${form.dataset.draft}`);

export const named = (form, name) => [...form.elements].filter((control) => control.name === name);
const asDrawn = (control) => control.defaultChecked || (control.defaultValue ?? "");
export const drawn = (form, name) => named(form, name).map(asDrawn).join();

// A draft is the whole form, and what the server had drawn in each field that was edited.
export function keep(form, name) {
  const over = draftOf(form).get()?.over ?? {};

  if (name) over[name] ??= drawn(form, name);
  draftOf(form).set({ over, entries: [...new FormData(form)], query: location.search });
}

on("input", "form[data-draft]", (form, { target }) => target.name && keep(form, target.name));

// The server redirects a form once it is saved or discarded. An address that is typed in has no referrer.
const sent = stored("sent");
export const [arrival] = performance.getEntriesByType("navigation");

if (arrival?.redirectCount && document.referrer) sessionStorage.removeItem(`draft ${sent.get()}`);

on("submit", "form:not([hx-post])", (form) => sent.set(form.dataset.draft ?? null));
addEventListener("pageshow", () => sent.set(null));

const restored = new WeakSet();

on("htmx:load", "*", (part) => part.querySelectorAll("form[data-draft]").forEach(restore));

function restore(form) {
  const draft = !restored.has(form) && draftOf(form).get();

  restored.add(form);
  // Other scripts may trim the draft, or cancel this and restore it themselves.
  if (!draft?.entries || !htmx.trigger(form, "restoring", { draft })) return;

  const saved = new URLSearchParams(draft.entries);
  const edited = Object.keys(draft.over).flatMap((name) => named(form, name));

  for (const control of edited.filter((control) => put(control, saved.getAll(control.name)))) {
    control.closest("details")?.toggleAttribute("open", true);
    changed(control);
  }
}

function put(control, values) {
  const isTick = control.matches("[type=checkbox], [type=radio]");
  const [property, value] = isTick ? ["checked", values.includes(control.value)] : ["value", values[0]];
  const isGone = control.options && ![...control.options].some((option) => option.value === value);

  if (isGone || control[property] === value) return false;

  control[property] = value;

  return true;
}

// Figures are marked as behind from each change until the server's new ones are in.
on("input", "[data-previewed]", (controls) => controls.setAttribute("aria-busy", "true"));
on("htmx:afterRequest", "[data-previewed]", (controls, { target, detail }) => {
  if (target === controls && detail.successful) controls.removeAttribute("aria-busy");
});

// A late preview must not draw over the reply to a press.
on("submit", "form[hx-post]", (form) => {
  form.querySelectorAll("[data-previewed]").forEach((each) => htmx.trigger(each, "htmx:abort"));
});
