// Small controls: copying, printing, filling in a field and stepping a number.

import { announce, byId, changed, on } from "./dom.js";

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
