from dataclasses import replace

import pytest

from characters.rules.dice import parse
from characters.rules.engine.moves import type_results
from characters.rules.errors import RuleError
from characters.rules.house import HouseRules
from characters.rules.house.abilities import USUAL, Abilities, numbered
from characters.rules.house.modifiers import Scale
from characters.rules.house.standard import Standard
from characters.rules.methods import check_rules

from ..table import Player

SEVEN = Abilities((*USUAL.names, "Honor"))


def test_a_key_is_the_first_three_letters():
    assert SEVEN.keys == ("str", "dex", "con", "int", "wis", "cha", "hon")


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (("Strength", "Stress", "Luck"), "Strength and Stress both begin with “str”"),
        (("Body", "Mind"), "can be 3 to 10, and not 2"),
        (("Body", "Mind", "12"), "has a letter in it"),
    ],
)
def test_an_impossible_list_is_refused(names, cause):
    with pytest.raises(RuleError, match=cause):
        Abilities(names)


@pytest.mark.parametrize(
    ("abilities", "target", "rolls", "sentence"),
    [
        (
            numbered(3),
            15,
            (12, 14),
            "The two rolls cost 10. To make 15 points, the last score must cost 5, "
            "so the third is 13.",
        ),
        (
            SEVEN,
            35,
            (9, 11, 9, 14, 14, 13),
            "The six rolls cost 22. To make 35 points, the last score must cost 13, "
            "so the seventh is 17.",
        ),
    ],
)
def test_the_balanced_roll_rolls_all_but_one(abilities, target, rolls, sentence):
    rules = replace(
        HouseRules().with_abilities(abilities), dice=parse("3d6"), target=target, real_dice=True
    )
    player = Player(rules, real=True).play(type_results(rolls))

    assert player.log[-1].describe(abilities) == sentence


def test_another_count_keeps_the_spare_rolls_and_the_target():
    rules = HouseRules(rolls=8).with_abilities(SEVEN)

    assert (rules.rolls, rules.target) == (9, 30)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"methods": ("bonus-first",)}, "needs old-school modifiers"),
        (
            {"methods": ("classic",), "standard": Standard(least_modifiers=1)},
            "no modifiers to add up",
        ),
    ],
)
def test_no_modifiers_cannot_go_with_what_needs_them(changes, cause):
    with pytest.raises(RuleError, match=cause):
        check_rules(HouseRules(scale=Scale.NONE, **changes))
