// What is typed or picked outlasts a refresh, Back and a redraw, and figures keep in step with it.
//
// A form with `data-draft` also has `autocomplete="off"`: a browser would restore its controls
// without a word, and leave the figures as they were first drawn.

import { changed, on, stored } from "./dom.js";

const draftOf = (form) => stored(`draft ${form.dataset.draft}`);
const sentDraft = stored("sent");

const isTick = (control) => control.type === "checkbox" || control.type === "radio";
const named = (form, name) => [...form.elements].filter((control) => control.name === name);

// What the server drew in a field, as text to compare.
function drawn(form, name) {
  const each = (control) => control.defaultChecked || (control.defaultValue ?? "");

  return named(form, name).map(each).join();
}

on("input", "form[data-draft]", (form, { target: { name } }) => {
  if (!name) return;

  const draft = draftOf(form).get() ?? {};

  draft[name] = { over: draft[name]?.over ?? drawn(form, name), values: new FormData(form).getAll(name) };
  draftOf(form).set(draft);
});

on("submit", "form:is([data-draft], [data-whole-draft]):not([hx-post])", ({ dataset }) => {
  sentDraft.set(dataset.draft ?? dataset.wholeDraft);
});

function restore(form) {
  const draft = draftOf(form).get() ?? {};
  const isSetting = form.matches("[data-settings]");
  const altered = [];

  for (const [name, { over, values }] of Object.entries(draft)) {
    const controls = named(form, name);
    const now = new FormData(form).getAll(name);

    if (!controls.length || now.join() === values.join()) continue;

    // A draft must not undo what has been saved since, nor name a choice that has gone.
    const isGone = controls[0].options && ![...controls[0].options].some((o) => o.value === values[0]);

    if (isGone || (isSetting && drawn(form, name) !== over)) {
      const typed = controls[0].matches("textarea, [type=text]") ? `: ${values}` : ".";

      note(controls[0], `This has changed elsewhere, so your unsaved entry was left out${typed}`);
      delete draft[name];
    } else {
      altered.push(...controls.filter((control) => put(control, values)));
      if (isSetting) note(controls[0], "Your change here is not saved yet.");
    }
  }

  draftOf(form).set(draft);
  altered.forEach(changed);
}

function note(control, text) {
  const remark = Object.assign(document.createElement("p"), { className: "notice", textContent: text });

  (control.closest(".field") ?? control).after(remark);
}

function put(control, values) {
  const [property, value] = isTick(control) ? ["checked", values.includes(control.value)] : ["value", values[0]];
  const differs = control[property] !== value;

  control[property] = value;

  return differs;
}

// A draft is done with once its form has been sent, and the reply does not refuse it.
if (sentDraft.get() && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") {
  if (!document.querySelector("form :is(.errorlist, .notice.error)")) stored(`draft ${sentDraft.get()}`).set(null);

  sentDraft.set(null);
}

on("htmx:load", "*", (part) => part.querySelectorAll("form[data-draft]").forEach(restore));

// Figures are marked as behind from each change until the server's new ones are in.

on("input", "[data-previewed]", (controls) => controls.setAttribute("aria-busy", "true"));

on("htmx:afterRequest", "[data-previewed]", (controls, { detail }) => {
  if (detail.successful) controls.removeAttribute("aria-busy");
});

// A late preview must not draw over the reply to a press.
on("submit", "form[hx-post]", (form) => {
  form.querySelectorAll("[data-previewed]").forEach((each) => htmx.trigger(each, "htmx:abort"));
});
