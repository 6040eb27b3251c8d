"""Foundry, as far as a macro and DCC's importer meet it, with each system's own shape of actor."""

import json

USUAL = "str dex con int wis cha"


def _each(keys, **fields):
    return {key: dict(fields) for key in keys.split()}


# A new character in each system. After a space comes the version, where the shape has changed.
ACTORS = {
    "dnd5e": {"abilities": _each(USUAL, value=10, max=None)},
    "dnd5e with sanity": {"abilities": _each(f"{USUAL} san", value=10, max=None)},
    "pf1": {"abilities": _each(USUAL, value=10, base=10)},
    "D35E": {"abilities": _each(USUAL, value=10)},
    "archmage": {"abilities": _each(USUAL, value=10)},
    "ose": {"scores": _each(USUAL, value=0, bonus=0)},
    "shadowdark": {"abilities": _each(USUAL, value=10)},
    "shadowdark 3": {"abilities": _each(USUAL, base=10, bonus=0)},
    "shadowdark monster": {"abilities": _each(USUAL, mod=0)},
    "swnr": {"stats": _each(USUAL, base=9, bonus=0, boost=0)},
    "wwn": {"abilities": _each(USUAL, value=10, baseMod=0)},
    "wwn 1": {"scores": _each(USUAL, value=0, bonus=0)},
    "dcc": {"abilities": _each("str agl sta per int lck", value=10, max=10)},
    "cairn": {"abilities": _each("STR DEX WIL", value=10, max=10)},
    "mgt2e": {"characteristics": _each("STR DEX END INT EDU SOC CHA LCK", value=7)},
    "twodsix": {
        "characteristics": _each(
            "strength dexterity endurance intelligence education socialStanding stamina",
            value=7,
            damage=0,
        )
    },
    "CoC7": {
        "characteristics": _each("str con siz dex app int pow edu", value=None),
        "attribs": _each("hp mp lck san", value=None),
    },
    "pf2e": {"abilities": _each(USUAL, mod=0)},
}

# Foundry runs a script macro as the body of an async function, with these among its arguments.
# An update drops, without a word, any path that the system's data model does not have.
_RUN = """async ([macro, id, system, selected]) => {
  const changed = {}, notes = [];

  const hasProperty = (object, path) => path.split(".").every((key) => {
    const isThere = typeof object === "object" && object !== null && key in object;
    object = object?.[key];
    return isThere;
  });

  const actorOf = (who) => ({
    name: "New Actor",
    system,
    async update(changes) {
      const kept = Object.entries(changes).filter(([path]) => hasProperty(this, path));
      changed[who] = Object.fromEntries(kept);
    },
  });

  const note = (text) => notes.push(text);

  window.foundry = { utils: { hasProperty } };
  window.game = { system: { id }, user: { character: selected === null ? null : actorOf("own") } };
  window.canvas = { tokens: { controlled: selected ? [{ actor: actorOf("token") }] : [] } };
  window.ui = { notifications: { info() {}, warn: note, error: note } };

  const AsyncFunction = (async () => {}).constructor;
  await new AsyncFunction("speaker", "actor", "token", "character", "scope", macro)();

  return [changed, notes];
}"""


def run_macro(browser_page, macro, actor, selected=True):
    """What was changed on the "token" or the user's "own" character, and any complaints."""
    return browser_page.evaluate(_RUN, [macro, actor.split()[0], ACTORS[actor], selected])


def import_dcc(text):
    """Each new actor's name and scores. The importer gives 10 for a score that it does not find."""
    abilities = ("strength", "agility", "stamina", "personality", "intelligence", "luck")

    return [
        (each["name"], [each.get(f"{ability}Score") or 10 for ability in abilities])
        for each in json.loads(text)["characters"]
    ]
