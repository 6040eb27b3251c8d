// The house-rules form. The server redraws it whenever one control bears on others.

import { byId, changed, on } from "./dom.js";
import { arrival, draftOf, keep } from "./drafts.js";

const FORM = "form#rules, #rules form";
const theForm = () => document.querySelector(FORM);

// Redraws

let lastAsked = null;

// The form is sent as it stands, but for `values`.
function redraw(values) {
  const source = theForm();
  const request = { source, values, target: "#rules", select: "#rules", swap: "morph" };

  lastAsked = values;
  // The trouble bar reports a failure.
  htmx.ajax("post", source.getAttribute("action"), request).catch(() => {});
}

function redrawFor(control) {
  const edit = control.name.startsWith("b-") ? "b-edit" : "edit";
  const choice = control.matches("select") ? { [control.name]: control.value } : {};

  redraw({ ...choice, [edit]: "redraw" });
}

on("change", "[data-redraws]", redrawFor);
on("input", ".cost-table [data-redraws]", (control, { inputType }) => {
  if (inputType === "insertFromPaste") redrawFor(control);
});

// A large section has no inputs until it is opened.
on("toggle", "#rules details", (fold) => {
  if (fold.open) fold.querySelector(":scope > .not-drawn button")?.click();
});

// A choice is taken back if the rest of the form could not follow it.
on("htmx:afterRequest", FORM, (form, { target, detail }) => {
  if (target !== form || detail.successful) return;

  for (const choice of form.querySelectorAll("select[data-redraws]:has([selected]:not(:checked))")) {
    choice.value = choice.querySelector("[selected]").value;
    changed(choice);
  }
});

on("retry", FORM, (form, event) => {
  if (event.target !== form) return;

  event.preventDefault();
  redraw(lastAsked);
});

on("htmx:afterSettle", "#rules", (rules, { target, detail }) => {
  markFaults();
  if (target !== rules) return;

  // Opening a section changes nothing, so it must not come back as an unsaved change.
  const isOpening = detail.requestConfig.formData.get("edit")?.startsWith("open-");

  if (theForm().dataset.draft && !isOpening) keep(theForm());
  // The figures that came know nothing of what was typed meanwhile.
  rules.querySelectorAll("[data-previewed][aria-busy]").forEach(changed);
});

// Drafts. The server draws one, since it may have rows and sections that this page has not.

on("restoring", FORM, (form, event) => {
  const { entries, query } = event.detail.draft;
  const asksForRules = arrival.type === "navigate" && location.href.includes("?");

  event.preventDefault();
  if (form.matches("[data-posted]") || query !== location.search) return;
  if (asksForRules) return draftOf(form).set(null);

  // A blank unticks what the draft does not have.
  const draft = new URLSearchParams(entries);
  const values = { edit: "restore" };

  for (const name of [...new FormData(form).keys(), ...draft.keys()]) {
    if (name !== "csrfmiddlewaretoken") values[name] = draft.has(name) ? draft.getAll(name) : "";
  }
  redraw(values);
});

// Back may bring the page as it was left, from before its draft was saved.
addEventListener("pageshow", () => byId("discard") && !draftOf(theForm()).get() && location.reload());

// Controls

// Enter in a setting means "done with this field", and must not save the campaign.
on("keydown", ".house-rules input", (_, event) => event.key === "Enter" && event.preventDefault());

on("input", ".methods :checked", (tick) => {
  const clashing = tick.matches("[data-alone]") ? ":checked:not([data-alone])" : ":checked[data-alone]";

  for (const other of tick.closest(".methods").querySelectorAll(clashing)) {
    other.checked = false;
    changed(other);
  }
});

// A control is marked for as long as the summary has a problem with it.
function markFaults() {
  const links = document.querySelectorAll("[id$=problems] a");
  const faulty = [...links].map((link) => link.hash.slice(1));

  for (const control of theForm().querySelectorAll(".house-rules [id^=id_]")) {
    if (faulty.includes(control.id)) control.setAttribute("aria-invalid", "true");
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
