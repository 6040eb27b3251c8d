// The tail of a double tap does nothing, and a button that is tapped again and again holds still.

import { byId, on, stored } from "./dom.js";

const DOUBLE_TAP_MS = 750;
const REACTION_MS = 350;
const FINGER_PX = 40;

// Whatever may bring something else under the finger.
const PRESSABLE = "a[href], form button:not([type=button], [data-fill])";

// The last press is stored, since its tail may land on the next page.
const lastPress = stored("press");

on("click", "*", (target, event) => {
  if (!event.isTrusted) return;

  // The keyboard clicks with no count, and its second press lands on whatever has kept the focus.
  const pressed = target.closest(PRESSABLE);
  const [x, y] = event.detail ? [event.clientX, event.clientY] : [];
  const last = lastPress.get();
  const isSameSpot = event.detail
    ? Math.hypot(x - last?.x, y - last?.y) < FINGER_PX
    : pressed?.id && pressed.id === last?.id;

  if (isSameSpot && Date.now() < last.until) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (pressed) {
    lastPress.set({ x, y, id: pressed.id, until: Date.now() + DOUBLE_TAP_MS });
  }
});

on("input", "*", (_, event) => event.isTrusted && lastPress.set(null));

// A tap that is on its way when the step changes was aimed at the button that stood there before.
let before = null;

on("htmx:beforeSwap", "#step", (step, event) => {
  const pressed = event.detail.requestConfig.triggeringEvent?.submitter;

  before = { pressed, top: pressed?.getBoundingClientRect().top, form: step.querySelector("form") };
});

on("htmx:afterSwap", "#step", (step, event) => {
  if (event.target !== step || !before) return;

  const again = before.pressed?.id && byId(before.pressed.id);
  const last = lastPress.get();

  if (again && !step.querySelector(".errorlist")) {
    holdStill(again, before.top);
  } else if (before.pressed && last) {
    lastPress.set({ ...last, until: Math.max(last.until, Date.now() + REACTION_MS) });
  } else if (before.form !== step.querySelector("form")) {
    ignoreTapsBriefly(step.querySelector("form .actions"));
  }
});

function ignoreTapsBriefly(buttons) {
  buttons?.toggleAttribute("inert", true);
  setTimeout(() => buttons?.toggleAttribute("inert", false), REACTION_MS);
}

function holdStill(button, top) {
  const drift = () => button.getBoundingClientRect().top - top;

  scrollBy(0, drift());

  // At the top of the page there is nothing left to scroll.
  if (drift() < 0) button.closest(".actions").style.paddingTop = `${-drift()}px`;
}
