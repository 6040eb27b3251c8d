"""**Use this character**, with the Foundry macro run against a stand-in for each system."""

import re

import pytest
from playwright.sync_api import expect

from ..visitor import Visitor

AWKWARD = 'Zoë "`${x}`" \\ </textarea>\'); alert(1);//'

# Foundry runs a script macro as the body of an async function, with these among its arguments.
FOUNDRY = """async ([macro, id, selected, abilities]) => {
  const updates = [], notes = [];
  const actorOf = (who) => ({ system: { abilities }, update: async (c) => updates.push([who, c]) });
  const character = selected === null ? null : actorOf("own");

  window.game = { system: { id }, user: { character } };
  window.canvas = { tokens: { controlled: selected ? [{ actor: actorOf("token") }] : [] } };
  window.ui = { notifications: { info() {}, error: (text) => notes.push(text) } };

  await new (async () => {}).constructor("actor", "token", "character", macro)();

  return { updates, notes };
}"""


def use_page(open_page, **rules):
    player = Visitor().join(Visitor().create(method="array", **rules), AWKWARD)
    player.finish()

    page = open_page()
    page.goto(player.page.path)
    page.get_by_role("link", name="Use this character").click()

    return page


def run_macro(page, system, selected=True, abilities=None):
    macro = page.get_by_label("Text for Foundry").input_value()

    return page.context.new_page().evaluate(FOUNDRY, [macro, system, selected, abilities or {}])


def test_the_macro_sets_the_name_and_the_scores_in_each_system(open_page):
    page = use_page(open_page)
    scores = {"str": 15, "dex": 14, "con": 13, "int": 12, "wis": 10, "cha": 8}

    for system in ("dnd5e", "pf1", "D35E", "archmage", "ose"):
        group = "scores" if system == "ose" else "abilities"
        changes = {f"system.{group}.{key}.value": score for key, score in scores.items()}

        assert run_macro(page, system)["updates"] == [["token", {"name": AWKWARD, **changes}]]

    assert run_macro(page, "ose", selected=False)["updates"][0][0] == "own"
    assert run_macro(page, "ose", selected=None) == {
        "updates": [],
        "notes": ["Select your token first."],
    }
    assert run_macro(page, "pf2e")["updates"] == []
    assert not page.get_by_role("link", name="Base").count()


@pytest.mark.parametrize(("choice", "strength"), [("Final", 17), ("Base", 15)])
def test_every_hand_over_follows_the_choice_of_base_or_final_scores(open_page, choice, strength):
    page = use_page(open_page, game="5e-2024")
    page.get_by_role("link", name=choice).click()

    expect(page.get_by_label("Text for Roll20")).to_have_value(
        re.compile(rf"^!setattr --sel --strength_base\|{strength} .* --charisma_base\|8$")
    )
    assert f"Strength {strength}\n" in page.get_by_label("Text for D&D Beyond").input_value()
    assert run_macro(page, "dnd5e")["updates"][0][1]["system.abilities.str.value"] == strength

    page.get_by_role("button", name="Copy for Roll20").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()


def test_an_ability_is_set_only_where_the_actor_has_it(open_page):
    page = use_page(open_page, abilities="Strength, Intuition, Honor, Sanity", array="15 14 13 12")
    ((_, changes),) = run_macro(page, "dnd5e", abilities={"san": {}})["updates"]

    assert changes.keys() == {"name", "system.abilities.str.value", "system.abilities.san.value"}
    expect(page.get_by_text("Type in Intuition yourself")).to_be_visible()
