// The tail of a double tap does nothing, and a button that is tapped again and again holds still.

import { byId, on, stored } from "./dom.js";

const DOUBLE_TAP_MS = 750;
const REACTION_MS = 350;
const FINGER_PX = 40;

// The last press is stored, since its tail may land on the next page.
const lastPress = stored("press");

on("click", "*", (target, event) => {
  if (!event.isTrusted) return;

  // The keyboard clicks with no count, and its second press lands on whatever has kept the focus.
  const button = target.closest("form button:not([type=button], [data-fill])");
  const [x, y] = event.detail ? [event.clientX, event.clientY] : [];
  const last = lastPress.get();
  const isSameSpot = event.detail
    ? Math.hypot(x - last?.x, y - last?.y) < FINGER_PX
    : button?.id && button.id === last?.id;

  if (isSameSpot && Date.now() < last.until) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (button) {
    lastPress.set({ x, y, id: button.id, until: Date.now() + DOUBLE_TAP_MS });
  }
});

on("input", "*", (_, event) => event.isTrusted && lastPress.set(null));

// A tap that is on its way when the step changes was aimed at the button that stood there before.

let before = null;

on("htmx:beforeSwap", "#step", (step, event) => {
  const pressed = event.detail.requestConfig.triggeringEvent?.submitter;
  const box = (pressed ?? step.querySelector(".actions"))?.getBoundingClientRect();

  before = { id: pressed?.id, box, isPress: Boolean(pressed), question: questionOf(step) };
});

on("htmx:afterSwap", "#step", (step, event) => {
  if (event.target !== step || !before) return;

  const again = before.id && byId(before.id);
  const last = lastPress.get();

  if (again) {
    holdStill(again, before.box.top);
  } else if (before.isPress && last) {
    lastPress.set({ ...last, until: Math.max(last.until, Date.now() + REACTION_MS) });
  } else if (before.box && before.question !== questionOf(step)) {
    pause(step.querySelector(".actions"));
  }
});

const questionOf = (step) => step.querySelector("form")?.dataset.draft;

function pause(buttons) {
  buttons?.toggleAttribute("inert", true);
  setTimeout(() => buttons?.toggleAttribute("inert", false), REACTION_MS);
}

function holdStill(button, top) {
  const drift = () => button.getBoundingClientRect().top - top;
  const dock = button.closest(".dock");

  if (drift() < 0) dock.style.marginTop = `${-drift()}px`;
  if (drift() > 0) scrollBy(0, drift());
}
