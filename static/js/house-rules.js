// The house-rules form. The server redraws it whenever one control bears on others.

import { byId, changed, on, stored } from "./dom.js";

const theForm = () => document.querySelector("form#rules, #rules form");

let again = null;

// If it fails, a choice that it was for is taken back, since the rest of the form has not followed.
function redraw(values, choice) {
  const form = theForm();
  const target = byId("rules");

  form.querySelectorAll("[data-previewed]").forEach((each) => htmx.trigger(each, "htmx:abort"));
  target.inert = true;
  again = choice ? chooseAgain(choice, choice.value) : () => redraw(values);

  htmx
    .ajax("post", form.getAttribute("action"), { source: target, target, values, select: "#rules", swap: "outerHTML" })
    .catch(() => {})
    .finally(() => {
      target.inert = false;

      if (choice?.isConnected) {
        choice.value = choice.querySelector("[selected]").value;
        changed(choice);
      }
    });
}

const chooseAgain = (choice, value) => () => {
  choice.value = value;
  htmx.trigger(choice, "change");
};

on("retry", "#rules", (rules, event) => {
  if (event.target !== rules) return;

  event.preventDefault();
  again();
});

function valuesWith(entries, edit, prefix = "") {
  const values = {};

  for (const [name, value] of entries) (values[name] ??= []).push(value);

  return { ...values, [`${prefix}edit`]: edit };
}

let focusAfter = null;

on("change", "[data-redraws]", (control) => {
  // A moment's wait lets a press of Save, which is what took the focus away, go first.
  setTimeout(() => {
    if (!control.isConnected || theForm().dataset.sent) return;

    focusAfter = document.activeElement.id;
    const values = valuesWith(new FormData(theForm()), "redraw", control.name.match(/^b-/)?.[0]);

    redraw(values, control.closest("select"));
  }, control.matches("select") ? 0 : 300);
});

// A large section has no inputs until it is opened.
on("toggle", "#rules details", (fold) => {
  const button = fold.querySelector(":scope > .not-drawn button");
  if (!fold.open || !button || byId("rules").inert) return;

  focusAfter = fold.querySelector("summary").id;
  redraw(valuesWith(new FormData(theForm()), button.value, button.name.replace(/edit$/, "")));
});

on("submit", "form", (form) => (form.dataset.sent = "true"));

addEventListener("pageshow", () => delete theForm().dataset.sent);

// Enter in a setting means "done with this field", and must not save the campaign.
on("keydown", ".house-rules input", (_, event) => event.key === "Enter" && event.preventDefault());

// A draft is the whole form, since its rows and sections come from the server.

function keep() {
  const form = theForm();
  const key = form.dataset.wholeDraft;

  if (key) stored(`draft ${key}`).set([...new FormData(form)]);
}

on("input", "[data-whole-draft]", keep);

on("htmx:afterSettle", "#rules", (rules, { target, detail }) => {
  if (target !== rules) return markFaults();

  // Opening a section changes nothing, so it must not come back as an unsaved change.
  const edit = detail.requestConfig.formData.get("edit");
  if (edit === "discard") stored(`draft ${theForm().dataset.wholeDraft}`).set(null);
  else if (!edit?.startsWith("open-")) keep();

  byId(focusAfter)?.focus();
  focusAfter = null;
});

addEventListener("DOMContentLoaded", () => {
  const draft = stored(`draft ${theForm().dataset.wholeDraft}`).get();
  const isRefusal = document.querySelector(".problems:not([hidden])");
  const token = theForm().elements.csrfmiddlewaretoken.value;

  if (!draft || isRefusal) return;

  // A redraw leaves the name as it stands.
  byId("id_name").value = Object.fromEntries(draft).name;
  redraw({ ...valuesWith(draft, "restore"), csrfmiddlewaretoken: token });
});

// A control is marked for as long as the summary has a problem with it.
function markFaults() {
  for (const control of theForm().querySelectorAll(".house-rules [id^=id_]")) {
    const isFaulty = document.querySelector(`[id$=problems] [href="#${control.id}"]`);

    if (isFaulty) control.setAttribute("aria-invalid", "true");
    else control.removeAttribute("aria-invalid");
  }
}

on("input", "#id_name", (name) => {
  name.removeAttribute("aria-invalid");
  document.querySelectorAll("#id_name_error, .notice:has([href='#id_name'])").forEach((error) => error.remove());
});

on("click", "[id$=problems] a", (link) => {
  for (let fold = byId(link.hash.slice(1)); fold; fold = fold.parentElement?.closest("details")) {
    if (fold.matches("details")) fold.open = true;
  }
});
