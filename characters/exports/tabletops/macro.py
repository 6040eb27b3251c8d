"""The script that a player runs in Foundry."""

import json

from ...rules.house.abilities import Abilities, Scores
from ...rules.words import listing
from .targets import Target

# Foundry takes a write to a path that the sheet never reads, so the macro looks before it writes.
_MACRO = """\
const newName = %(name)s;
const scores = %(scores)s;
const systems = %(systems)s;

const places = systems[game.system.id];
const target = canvas.tokens?.controlled[0]?.actor ?? game.user.character;

if (!places) return ui.notifications.error(%(refusal)s);
if (!target) return ui.notifications.error("Select your token first.");

const changes = {};
const missed = [];

for (const [ability, score] of Object.entries(scores)) {
  const paths = places[ability] ?? [];
  const found = paths.filter((path) => foundry.utils.hasProperty(target.system, path));

  for (const path of found) changes[`system.${path}`] = score;
  if (!found.length) missed.push(ability);
}

if (!Object.keys(changes).length) {
  return ui.notifications.error("That token has no such scores. Select your character's token.");
}

await target.update({ name: newName, ...changes });

if (missed.length) {
  ui.notifications.warn(`The rest is set, but this sheet has no place for ${missed.join(", ")}.`);
} else {
  ui.notifications.info("The name and the scores are set.");
}"""


def macro(name: str, abilities: Abilities, scores: Scores, systems: list[Target]) -> str:
    places = {system.id: system.places(abilities) for system in systems}
    known = [each for each in abilities if any(each in found for found in places.values())]

    values = {
        "name": name,
        "scores": {each.label: each.of(scores) for each in known},
        "systems": {
            system: {each.label: paths for each, paths in found.items()}
            for system, found in places.items()
        },
        "refusal": f"This macro is for {listing((system.name for system in systems), 'or')}.",
    }

    return _MACRO % {key: json.dumps(value) for key, value in values.items()}
