// Only dice that have just landed move. Those that were there already stay still, wherever they go.

import { on } from "./dom.js";

const throws = () => [...document.querySelectorAll(".place[id]")];
const seen = new Set(throws().map((place) => place.id));

on("htmx:afterSwap", "[data-poll]", () => {
  const turns = new Map();

  for (const place of throws().filter(({ id }) => !seen.has(id))) {
    const turn = turns.get(place.parentElement) ?? 0;

    turns.set(place.parentElement, turn + 1);
    seen.add(place.id);
    place.style.setProperty("--turn-in-lane", turn);
    place.classList.add("landing");
  }
});
