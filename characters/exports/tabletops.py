"""A character's scores, in the form that each place to play takes them."""

import json
from dataclasses import dataclass

from ..rules.house.abilities import USUAL, Abilities, Scores
from ..rules.words import listing

# Another game's ability may share a key with one of these, as Intuition does, so it goes by name.
_USUAL = {name.lower(): each for each in USUAL for name in (each.label, each.key)}
_OPTIONAL_IN_5E = {"honor": "hon", "honour": "hon", "hon": "hon", "sanity": "san", "san": "san"}

_MACRO = """\
const newName = %(name)s;
const scores = %(scores)s;
const optional = %(optional)s;

const group = new Map([
  ["dnd5e", "abilities"], ["pf1", "abilities"], ["D35E", "abilities"],
  ["archmage", "abilities"], ["ose", "scores"],
]).get(game.system.id);
const target = canvas.tokens?.controlled[0]?.actor ?? game.user.character;

if (!group) {
  ui.notifications.error("This macro knows 5e, Pathfinder 1, 3.5, 13th Age and OSE only.");
} else if (!target) {
  ui.notifications.error("Select your token first.");
} else {
  const changes = { name: newName };
  const inUse = Object.entries(optional).filter(([key]) => target.system?.[group]?.[key]);

  for (const [key, score] of [...Object.entries(scores), ...inUse]) {
    changes[`system.${group}.${key}.value`] = score;
  }

  await target.update(changes);
  ui.notifications.info("The name and the scores are set.");
}"""


@dataclass(frozen=True)
class HandOver:
    key: str
    title: str
    instructions: str
    wants: str
    text: str
    left_out: str = ""

    @property
    def lines(self) -> int:
        return self.text.count("\n") + 1


def hand_overs(name: str, abilities: Abilities, scores: Scores) -> list[HandOver]:
    by_label = dict(zip(abilities.names, scores, strict=True))
    usual = {_USUAL[k.lower()]: score for k, score in by_label.items() if k.lower() in _USUAL}
    optional = {
        _OPTIONAL_IN_5E[k.lower()]: n for k, n in by_label.items() if k.lower() in _OPTIONAL_IN_5E
    }

    def others(*known: str) -> str:
        names = [label for label in by_label if label.lower() not in known]

        return listing(names) if names else ""

    values = {"name": name, "scores": {a.key: n for a, n in usual.items()}, "optional": optional}

    foundry = HandOver(
        "foundry",
        "Foundry",
        "Paste it into a new Script macro, select your token, and run it.",
        "final scores, but base scores for Pathfinder, "
        "or for 5e if you will add a race or background afterwards",
        _MACRO % {key: json.dumps(value) for key, value in values.items()},
        others(*_USUAL, *_OPTIONAL_IN_5E),
    )
    roll20 = HandOver(
        "roll20",
        "Roll20",
        "Select your token, and paste it into the chat. It needs the ChatSetAttr script, in a Pro "
        "game with the 2014 5e sheet.",
        "final scores",
        " ".join(["!setattr --sel", *(f"--{a.label.lower()}_base|{n}" for a, n in usual.items())]),
        others(*_USUAL),
    )
    plain = HandOver(
        "plain",
        "D&D Beyond and the rest",
        "Type these in. On D&D Beyond, choose the manual method under Abilities.",
        "base scores on D&D Beyond, which adds the bonuses itself, and final scores on paper",
        "\n".join([name, *(f"{label} {score}" for label, score in by_label.items())]),
    )

    return [foundry, roll20, plain] if usual else [plain]
