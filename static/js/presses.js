// Presses: one to a tap, and sent again after trouble.

import { byId, on } from "./dom.js";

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
